"""The store and the tabs, with no server and no browser."""

import gc
import json
import shlex
import time
from fractions import Fraction
from threading import Event

import pandas as pd
import pytest

import pifpt
from pifpt_dash.cli import main
from pifpt_dash.page.components.cards import Card
from pifpt_dash.page.components.status import Status
from pifpt_dash.page.dashboard import Dashboard
from pifpt_dash.page.tabs import batch
from pifpt_dash.page.tabs.batch import BatchTab
from pifpt_dash.page.tabs.dartboard.aim import AimSection
from pifpt_dash.page.tabs.dartboard.boards import BoardsSection
from pifpt_dash.page.tabs.dartboard.meeting import MeetingSection
from pifpt_dash.page.tabs.dartboard.search import SearchSection
from pifpt_dash.page.tabs.data.runs import RunsSection
from pifpt_dash.page.tabs.live import LiveTab
from pifpt_dash.page.tabs.paper import PaperTab
from pifpt_dash.page.tabs.theory import TheoryTab
from pifpt_dash.serving.updates import page_updates
from pifpt_dash.state.settings import FIELDS
from pifpt_dash.state.store import SettingsStore


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def act(tab, change=lambda: None):
    """Make a change as the page would, and wait until all that it starts is on show."""
    page_updates().make(change)
    busy = [True]
    until(lambda: page_updates().make(lambda: busy.append(tab.busy.working)) or not busy[-1])
    return tab


def opened(kind, **settings):
    store = SettingsStore()
    store.show(kind.place | settings)
    tab = kind(store)
    return act(tab, tab.catch_up)


def summary(card):
    return json.loads(card.content["chart"])["summary"]


def downloaded(tab, component, press):
    pieces, saved = [], Event()

    def send(message):
        if "piece" in message:
            pieces.append(message["piece"])
            component.on_received()
        else:
            saved.set()

    component.send = send
    act(tab, press)
    assert saved.wait(60)
    return pieces


@pytest.mark.parametrize(
    "wrong", [{"k": "banana"}, {"k": 16}, {"sigma": 0.5}, {"solver": "x"}, {"cap": "5"}, {"sed": 1}]
)
def test_the_store_refuses_what_is_no_setting(wrong):
    with pytest.raises((ValueError, TypeError)):
        SettingsStore(**wrong)


def test_the_store_declares_every_setting():
    assert {name: getattr(SettingsStore(), name) for name in FIELDS} == {n: f.default for n, f in FIELDS.items()}


def test_building_a_page_leaves_the_process_alone():
    before = gc.get_threshold(), gc.get_freeze_count()
    Dashboard({"tab": "data"})
    assert (gc.get_threshold(), gc.get_freeze_count()) == before


@pytest.mark.parametrize(
    ("kind", "settings", "change"),
    [
        (LiveTab, {"solver": "needles1", "k": 3}, {"length": Fraction(1, 3)}),
        (BatchTab, {"k": 2, "runs": 5}, {"seed": 99}),
        (TheoryTab, {"solver": "needles1", "k": 3}, {"length": Fraction(1, 3)}),
        (PaperTab, {"item": "figure-2"}, {"item": "table-1"}),
        (AimSection, {}, {"sigma": 11}),
        (BoardsSection, {}, {"board": "linear"}),
        (SearchSection, {"steps": 1000}, {"steps": 10**9}),
        (MeetingSection, {"searches": 2, "above": 5}, {"above": 0}),
    ],
)
def test_after_a_change_and_cancel_nothing_old_shows_as_current_or_downloads(kind, settings, change):
    tab = opened(kind, **settings)
    cards = [card for card in tab.view.select(Card) if card.content]
    lines = {line: line.text for line in tab.view.select(Status) if line.text and not line.lasting}
    assert cards and not any(card.stale for card in cards)
    act(tab, lambda: (tab.store.param.update(change), tab.busy.cancel()))
    assert all(card.stale for card in cards) and all(line.text != text for line, text in lines.items())
    sent = []
    cards[0].send = sent.append
    act(tab, lambda: cards[0].on_download("CSV"))
    assert list(sent[0]) == ["error"]


def test_a_change_of_looks_keeps_the_playhead_and_reset_keeps_the_run_in_the_ecdf():
    tab = opened(LiveTab, k=3)
    cue, run = tab.playhead.cue, tab.playhead.playback["run"]
    for name in ("exact", "estimate"):
        act(tab, lambda name=name: tab.store.choose(name, not getattr(tab.store, name)))
    assert (tab.playhead.cue, tab.playhead.playback["run"]) == (cue, run) and "No runs" in summary(tab.ecdf)
    for throws in (pifpt.run(k=3).throws, 0):
        act(tab, lambda throws=throws: tab.playhead.on_moved(run, throws))
        assert " 1 run" in summary(tab.ecdf)


def test_play_just_after_a_change_plays_the_new_run():
    tab = opened(LiveTab, k=3)
    old = tab.playhead.playback["run"]
    act(tab, lambda: (tab.store.choose("seed", 5), tab.playhead.on_playing(old)))
    assert tab.playhead.cue["play"] and "seed 5" in tab.playhead.playback["label"]


def test_a_pin_outlives_a_change_of_solver():
    tab = opened(LiveTab, k=3, run=4)
    act(tab, tab.playhead.on_pin)
    act(tab, lambda: tab.store.choose("solver", "needles3"))
    for card in (tab.trace, tab.ecdf):
        assert any("darts" in label for label, _ in json.loads(card.content["style"])["legend"])


def test_a_cap_for_one_solver_does_not_break_anothers_batch():
    store = SettingsStore()
    store.choose("solver", "needles2")
    assert store.solvers == ("needles2",)
    tab = opened(BatchTab, solvers="darts,needles2", criteria="fptR", k=5, cap=400, runs=3, replicates=1)
    assert not tab.status.problem
    assert "darts 452, needles on squares 400" in tab.status.text and "never pass" in tab.status.text


def test_batch_names_the_best_caps():
    assert "Best caps: darts 555" in opened(BatchTab, k=3, cap="best", runs=3, replicates=1).status.text


def test_throwing_again_leaves_lives_seed():
    tab = opened(AimSection, x=10, y=10)
    (line,) = (line for line in tab.view.select(Status) if "Throw again" in line.buttons)
    act(tab, lambda: line.on_press("Throw again"))
    assert (tab.store.seed, tab.store.aim_seed) == (2624, 2625)


def test_runs_download_in_pieces_or_else_as_a_command_that_writes_the_same(monkeypatch, tmp_path):
    tab = opened(BatchTab, k=1, criteria="fptR", runs=4000, replicates=3)
    pieces = downloaded(tab, tab.status, lambda: tab.status.on_press("Download runs (CSV)"))
    monkeypatch.setattr(batch, "MOST_DOWNLOADED_ROWS", 10_000)
    monkeypatch.chdir(tmp_path)
    act(tab, lambda: tab.status.on_press("Download runs (CSV)"))
    assert main(shlex.split(tab.status.text.split("\n")[1])[1:]) == 0
    (written,) = tmp_path.iterdir()
    assert len(pieces) > 1 and b"".join(pieces) == written.read_bytes()
    assert pd.read_csv(written).replicate.tolist() == [1] * 4000 + [2] * 4000 + [3] * 4000


def test_an_answer_does_not_carry_over_to_other_data():
    tab = opened(RunsSection)
    (box,) = tab.sidebar[:1]
    act(tab, lambda: box.on_paste("time,status\n1,0\n2,0\n9,1", 1))
    act(tab, lambda: tab.question.on_answer(["0"]))
    assert not tab.question.visible
    act(tab, lambda: box.on_paste("time,status\n1,1\n2,1\n9,0", 1))
    assert tab.question.visible


def test_a_number_of_throws_never_becomes_another_tabs_limit():
    store = SettingsStore(criterion="plain", limit=400)
    store.choose("tab", "batch")
    assert (store.criteria, store.limit) == (("plain",), 400)
    store.choose("criteria", ("fptR",))
    store.choose("tab", "live")
    assert (store.criterion, store.limit) == ("fptC", None)
    store = SettingsStore(tab="batch", criteria=("plain",), limit=400)
    store.choose("tab", "live")
    assert (store.criterion, store.limit) == ("plain", 400)


def test_live_says_that_it_is_compiling_until_the_kernels_are_ready(monkeypatch):
    monkeypatch.setattr("pifpt_dash.serving.compiling._NOT_COMPILING", ready := Event())
    live = LiveTab(SettingsStore(k=2, seed=90210))
    page_updates().make(live.catch_up)
    until(lambda: "compiles the engine" in live.busy.text)
    assert live.busy.buttons == ["Cancel"] and not live.floor.content
    ready.set()
    assert act(live).floor.content and not live.busy.visible


def test_a_class_shares_one_search_and_a_cancel_stops_nobody_else(monkeypatch):
    searches, release = [], Event()

    def held_search(*settings):
        searches.append(settings)
        while not release.wait(0.01):
            settings[5](0.5)
        return pifpt.dartboard.search(*settings)

    monkeypatch.setattr("pifpt_dash.page.tabs.dartboard.search.search", held_search)
    leaver, *others = tabs = [SearchSection(SettingsStore(**SearchSection.place, steps=123)) for _ in range(3)]
    for tab in tabs:
        page_updates().make(tab.catch_up)
    until(lambda: searches and all(tab.busy.buttons == ["Cancel"] for tab in tabs))
    page_updates().make(leaver.busy.cancel)
    release.set()
    assert all("Best after 123 steps" in act(tab).status.text for tab in others)
    assert len(searches) == 1 and "Cancelled" in leaver.busy.text and not leaver.status.text
