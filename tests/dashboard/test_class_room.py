"""A class's record, its file and what is shown of it, with no server."""

import csv
import io
import json
import sqlite3
import time
from dataclasses import replace
from math import pi

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pifpt
from pifpt import InputError
from pifpt_dash.classroom.record import MOST_PHONES, Plan, Poll, Student
from pifpt_dash.classroom.reports import Report, read_report
from pifpt_dash.classroom.results import class_csv, pool_so_far
from pifpt_dash.classroom.room import Room
from pifpt_dash.classroom.views import phone_view
from pifpt_dash.page.components.vote_bars import vote_content
from pifpt_dash.page.dashboard import Dashboard
from pifpt_dash.page.tabs.classroom.invitation import invitation
from pifpt_dash.page.tabs.classroom.phones import PhonesSection
from pifpt_dash.page.tabs.classroom.projection import Looks, project
from pifpt_dash.page.tabs.classroom.rows import RowsSection
from pifpt_dash.serving.updates import page_updates
from pifpt_dash.state.store import SettingsStore

POLL = Poll("mine 1", "Which?", ["=this", "that"])


@pytest.fixture
def room(tmp_path):
    room = Room(tmp_path)
    room.start()
    return room


def token(phone):
    return f"{phone:032x}"


def report(room, phone, version=1, **row):
    room.receive(Report(room.plan.id, token(phone), version, **row))
    room.save()


def totals(room):
    return [(each.throws, each.hits) for each in room.snapshot.record.students]


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_nothing_is_written_before_a_class_and_only_the_key_outlasts_it(tmp_path):
    room = Room(tmp_path / "data")
    room.save()
    assert not list(tmp_path.iterdir())
    room.start()
    report(room, 1, name="Somebody")
    room.end()
    assert [path.name for path in (tmp_path / "data").iterdir()] == ["teacher-key"]
    again = Room(tmp_path / "data")
    assert again.plan is None and again.key.fits(room.key.text)
    assert not any(map(again.key.fits, ["", "é", None, room.key.text[:-1]]))


def test_a_report_counts_once_however_often_or_late_it_comes(room):
    for version, throws in [(1, 1), (3, 3), (3, 3), (2, 2)]:
        report(room, 1, version, throws=throws, hits=1)
    room.receive(Report("an earlier class", token(1), 9, throws=50))
    room.save()
    assert totals(room) == [(3, 1)]


def test_a_pause_holds_reports_and_a_lock_only_new_phones(room):
    report(room, 1, throws=1)
    room.change(paused=True, locked=True)
    report(room, 1, 2, throws=2)
    assert totals(room) == [(1, 0)] and phone_view(room, token(1))["saved"] == 1
    room.change(paused=False)
    report(room, 1, 2, throws=2)
    with pytest.raises(InputError, match="locked"):
        report(room, 2)
    assert totals(room) == [(2, 0)]


def test_a_full_class_names_its_limit(room):
    for phone in range(MOST_PHONES):
        room.receive(Report(room.plan.id, token(phone), 0))
    with pytest.raises(InputError, match="2,000"):
        report(room, MOST_PHONES)


@pytest.mark.parametrize(
    "change",
    [{"hits": 4}, {"hits": -1}, {"throws": 10**6}, {"throws": 3.5}, {"hits": True}, {"name": 5}, {"left_out": False}],
    ids=str,
)
def test_an_impossible_report_is_refused(change):
    row = {"plan": "a", "token": token(1), "version": 1, "throws": 3, "hits": 2}
    assert read_report(json.dumps(row)).hits == 2
    with pytest.raises(InputError):
        read_report(json.dumps(row | change))


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 300), st.integers(0, 300)), min_size=1))
def test_the_pool_grows_to_its_totals_through_any_corrections(reports):
    students, last = [Student(number, None) for number in range(3)], {}
    for moment, (who, hits, misses) in enumerate(reports, 1):
        students[who], last[who] = students[who].with_totals(hits + misses, hits, moment), (hits + misses, hits)
    throws, hits = np.sum(list(last.values()), axis=0)
    if throws:
        so_far = pool_so_far(Plan("a"), students)
        assert (so_far.throws[-1], so_far.hits[-1]) == (throws, hits)
        assert (np.diff(so_far.throws) > 0).all() and (np.diff(so_far.hits) >= 0).all()


def test_the_projector_pools_as_a_tally_does_and_names_nobody(room):
    rows = {"Alpha": (100, 64), "Beta": (100, 30), "Gamma": (200, 120)}
    for phone, (name, (throws, hits)) in enumerate(rows.items()):
        report(room, phone, name=name, throws=throws, hits=hits)
    tally = pifpt.tally(pifpt.Upload("class.csv", class_csv(room.snapshot.record, None)))
    low, high = tally.intervals[:, -1]
    shown = project(Looks(roster=True), room.snapshot)
    assert shown.headline["large"] == f"π ≈ {800 / 214:.3f}"
    assert f"{low:.3f} to {high:.3f}" in shown.headline["lines"][0]
    assert "1 of 3 misses π" in shown.charts["intervals"].chart.title
    assert [each["flagged"] for each in shown.roster] == [False, True, False]
    assert "Beta" not in f"{shown.roster} {[each.content for each in shown.charts.values()]}"

    named = project(Looks(names=True, roster=True, projector=True), room.snapshot)
    everything = f"{named.roster} {named.charts['intervals'].content}"
    assert "Beta" in everything and "too far off" not in everything

    room.leave_out(2, True)
    report(room, 1, 2, name="Beta", throws=101, hits=30)
    assert project(Looks(), room.snapshot).headline["large"] == f"π ≈ {600 / 184:.3f}"
    room.leave_out(2, False)
    assert project(Looks(), room.snapshot).headline["large"] == f"π ≈ {802 / 214:.3f}"


def test_the_class_csv_gives_the_projectors_estimate_when_it_is_read_back(room):
    room.change(grid="needles2")
    for phone, hits in enumerate((95, 96, 20)):
        report(room, phone, throws=100, hits=hits)
    room.leave_out(3, True)
    saved = pifpt.Upload("class.csv", class_csv(room.snapshot.record, None))
    read = pifpt.tally(saved)
    assert (read.solver, read.estimates[-1]) == ("needles2", pytest.approx(3 * 200 / 191))
    assert read.as_dict()["left_out"] == [{"table": "class.csv", "line": 4, "reason": "marked as left out"}]
    assert not {"solver", "left_out"} & read.account.unused.keys()
    with pytest.raises(InputError, match="is of needles on squares, not needles on lines"):
        pifpt.tally(saved, "needles1")
    rows = RowsSection(SettingsStore(**RowsSection.place))
    page_updates().make(lambda: rows._upload_box.on_paste(saved.content.decode("utf-8-sig"), 100))
    until(lambda: rows._question.content)
    page_updates().make(lambda: rows._question.on_answer("needles2"))
    until(lambda: "3.14" in rows.status.text)
    assert rows.store.grid == "needles2"


def test_a_student_stays_left_out_after_a_spreadsheet_adds_decimals():
    rows = "name,throws,hits,left_out\nA,100,60,0.0\nB,100,20,1.0\nC,50,30,0.0"
    assert pifpt.tally(pifpt.Upload("class.csv", rows)).hits[-1] == 90


def test_votes_are_hidden_until_the_reveal_and_then_closed(room):
    room.ask(POLL, activity="vote")
    for phone, choice in enumerate([0, 1, 1, 7]):
        report(room, phone, poll=POLL.key, choice=choice, name="=1+1\u202e\x00")
    assert vote_content(POLL, room.snapshot) == {"text": "3 votes in, from 4 phones."}
    room.ask(revealed := replace(POLL, revealed=True))
    report(room, 0, 2, poll=POLL.key, choice=1, name="=1+1\u202e\x00")
    assert vote_content(revealed, room.snapshot)["bars"] == [["=this", 1, 1 / 3], ["that", 2, 2 / 3]]
    first = next(csv.DictReader(io.StringIO(class_csv(room.snapshot.record, None).decode("utf-8-sig"))))
    assert (first["name"], first["vote: mine 1"]) == ("'=1+1", "'=this")


@pytest.mark.parametrize("options", [{"k": 2}, {"criterion": "plain", "limit": 100}, {"limit": 500}], ids=str)
def test_each_phone_runs_a_seed_of_the_teachers_batch(room, options):
    settings = pifpt.settings(seed=7, **options)
    room.deal_seeds(settings)
    for phone in range(5):
        report(room, phone, round=1)
    until(lambda: room.save() or len(room.snapshot.standings.numbers) == 5)
    runs = list(pifpt.batch(settings, runs=5, replicates=1))
    scores = [abs(each.estimate - pi) if "criterion" in options else each.throws + each.censored for each in runs]
    for phone, run in enumerate(runs):
        view = phone_view(room, token(phone))
        assert view["seed"] == run.settings.seed and ("more than" in view["result"]) == run.censored
        assert view["place"].startswith(f"Place {1 + sum(each < scores[phone] for each in scores)} of 5")
    assert room.snapshot.standings.worst == runs[int(np.argmax(scores))]
    assert project(Looks(), room.snapshot).charts["runs"].chart.layers


def test_a_new_round_keeps_the_one_before_in_the_csv_and_its_axis_on_screen(room):
    axes = []
    for number, throws in enumerate((100, 400), 1):
        settings = pifpt.settings(criterion="plain", limit=throws)
        room.deal_seeds(settings)
        for phone in range(3):
            report(room, phone, round=number, version=number)
        until(lambda: room.save() or len(room.snapshot.standings.numbers) == 3)
        room.deal_seeds(settings)  # pressed again by accident
        assert len(room.snapshot.standings.numbers) == 3
        axes.append(project(Looks(), room.snapshot).charts["runs"].chart.x)
    assert axes[0] == axes[1]
    rows = list(csv.DictReader(io.StringIO(class_csv(room.snapshot.record, room.seed_runs).decode("utf-8-sig"))))
    for column, throws in (("round 1: run_estimate", 100), ("run_estimate", 400)):
        runs = pifpt.batch(criterion="plain", limit=throws, runs=3, replicates=1)
        assert [float(row[column]) for row in rows] == runs.estimates.tolist()


def test_typed_rows_join_the_pool_once_and_lose_their_names_on_the_projector(room):
    report(room, 1, throws=10, hits=6)
    store = SettingsStore(room=room, teaching=True, projector=True, **RowsSection.place)
    rows = RowsSection(store)
    page_updates().make(lambda: rows._upload_box.on_paste("name,throws,hits\nAlpha,100,20\nBeta,50,30", 40))
    until(lambda: page_updates().make(lambda: None) or rows.status.buttons)
    for _ in range(2):
        page_updates().make(lambda: rows.status.on_press("Add these rows to the class"))
    assert totals(room) == [(10, 6), (100, 20), (50, 30)]
    shown = str([getattr(each, "content", "") for each in rows.view.select() if each.visible])
    assert "too far off" in shown and "Alpha" not in shown
    with pytest.raises(InputError, match="other sizes"):
        room.take_rows(pifpt.tally(pifpt.Upload("a", "name,throws,hits\nA,9,2"), length=1, spacing=2))


def test_a_visitor_without_the_key_sees_and_changes_nothing(room):
    report(room, 1, name="Alpha", throws=10, hits=6)
    page, before = Dashboard({"teaching": "1"}, room=room), room.snapshot
    page._header.receive("teach", key="a guess")
    page.store.param.update(PhonesSection.place)
    section = PhonesSection(page.store)
    for action in ("names", "roster", "pause"):
        section.console.receive(action, on=True)
    section.console.receive("end")
    section.floor_form.receive("submit", values={"grid": "needles2"})
    until(lambda: section.console.state)
    assert room.snapshot is before and (section.console.state, section.console.roster) == ({"stage": "visitor"}, [])


def test_a_file_that_cannot_be_used_is_explained_and_left_alone(room, tmp_path):
    assert "another pifpt server" in Room(tmp_path).snapshot.problem
    newer = tmp_path / "newer"
    newer.mkdir()
    sqlite3.connect(newer / "class.sqlite").execute("PRAGMA user_version = 2").connection.close()
    content = (newer / "class.sqlite").read_bytes()
    with pytest.raises(InputError, match="newer pifpt"):
        Room(newer).start()
    assert (newer / "class.sqlite").read_bytes() == content
    with pytest.raises(InputError, match="PIFPT_DATA"):
        Room(newer / "class.sqlite" / "below").start()


@pytest.mark.parametrize(
    ("page", "known", "address", "warned"),
    [
        ("http://localhost:5006/app", ["http://192.0.2.7:5006/join"], "192.0.2.7:5006/join", False),
        ("https://maths.example.edu/pi/app", ["http://192.0.2.7/pi/join"], "https://maths.example.edu/pi/join", False),
        ("http://localhost:5006/app", [], "localhost:5006/join", True),
    ],
)
def test_phones_are_sent_to_an_address_that_they_can_reach(page, known, address, warned):
    shown = invitation(page, known)
    assert (shown["address"], bool(shown["note"])) == (address, warned)
