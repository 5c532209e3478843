"""Links and files of format version 1 keep opening, and their seeds keep their runs.

Never regenerate these fixtures.
"""

import shutil
from fractions import Fraction
from urllib.parse import parse_qsl, urlsplit

import pandas as pd
import pytest
from PIL import Image

import pifpt
from driver import ROOT
from pifpt.reading.sources import one_table
from pifpt_dash.classroom.room import Room
from pifpt_dash.state.link import read_query, write_query
from pifpt_dash.state.store import SettingsStore, resolve

FIXTURES = ROOT / "tests/fixtures/v1"


@pytest.mark.parametrize("link", (FIXTURES / "links.txt").read_text().split(), ids=lambda link: link[26:46])
def test_a_link_opens_whole(link):
    query = dict(parse_qsl(urlsplit(link).query))
    values, notices = read_query(query)
    store = SettingsStore(dark=query.get("theme") == "dark", **values)
    if query.get("data") == "throws":  # that section of Your data is now in Class
        del query["data"]
        query |= {"tab": "class", "class_section": "rows"}
    assert not notices and dict(parse_qsl(write_query(store, resolve(store)))) == query


@pytest.mark.parametrize("name", ["runs-1.csv", "runs-2.csv"])
def test_every_stored_run_replays(name):
    runs = pd.read_csv(FIXTURES / name, dtype=str, keep_default_na=False).to_dict("records")
    for row in runs:
        run = pifpt.run(**{key: row[key] for key in pifpt.Settings.__dataclass_fields__ if key != "schedule"})
        assert [run.throws, run.misses, run.restarts] == [int(row[key]) for key in ("throws", "misses", "restarts")]
    assert sum(map(len, pifpt.compare(FIXTURES / name).samples)) == len(runs) == 24


def test_stored_searches_load_and_replay():
    stored = pifpt.compare(FIXTURES / "board-searches.csv").samples
    again = pifpt.dartboard.steps_to_target(above=2, cap=500, runs=3, seed=4)
    assert [each.cost.tolist() for each in stored] == [each.cost.tolist() for each in again]


def test_a_stored_class_opens_whole(tmp_path):
    shutil.copy(FIXTURES / "class.sqlite", tmp_path)
    room = Room(tmp_path)
    record = room.snapshot.record
    rows = [(each.name, each.throws, each.hits, each.left_out) for each in record.students]
    assert rows == [("First", 100, 61, False), ("", 50, 5, True), ("Typed", 80, 52, False)]
    assert (record.plan.activity, record.plan.locked, record.plan.ratio) == ("vote", True, Fraction(13, 16))
    assert record.votes(record.plan.poll) == [0, 1]
    assert room.student("1" * 32).round == record.plan.round == 1
    assert room.seed_runs.seed(1) == pifpt.batch(k=2, seed=7, runs=1, replicates=1)[0].settings.seed
    room.end()


def test_tables_and_pictures_carry_their_settings():
    for name in ("summary.csv", "chart.csv"):
        assert "seed 7" in one_table(FIXTURES / name)["settings"].text(0)
    assert "seed 7" in Image.open(FIXTURES / "chart.png").info["Description"]
    assert "seed 7" in (FIXTURES / "chart.svg").read_text(encoding="utf-8")
