"""Schedules in links, pins, files and figures."""

import json
from urllib.parse import parse_qsl

import numpy as np
import pytest

import pifpt
from charts import csv_rows, named
from pifpt.pi.caps import best_cap
from pifpt.pi.racing import RACERS, restarted_race, unrestarted_race
from pifpt.pi.tables import caution
from pifpt.progress import quiet
from pifpt_dash.cli import main
from pifpt_dash.drawing.plain_words import plain_chart
from pifpt_dash.figures.batches import batch_charts
from pifpt_dash.figures.caps import cap_chart, formula_table
from pifpt_dash.figures.distributions import Series
from pifpt_dash.figures.racing import racing_chart
from pifpt_dash.figures.running_mean import running_mean_chart
from pifpt_dash.figures.trace import trace_chart
from pifpt_dash.files.csv_files import runs_csv
from pifpt_dash.page.tabs.batch.plan import caps_in_words, plan_of
from pifpt_dash.state.link import read_query, write_query
from pifpt_dash.state.pins import Pin, read_pin
from pifpt_dash.state.store import SettingsStore, resolve


def test_a_link_holds_a_schedule_only_if_it_grows():
    store = SettingsStore(**read_query({"schedule": "luby", "cap": "1"})[0])
    query = dict(parse_qsl(write_query(store, resolve(store))))
    assert resolve(SettingsStore(**read_query(query)[0])) == pifpt.settings(schedule="luby", cap=1)
    store.param.update(schedule="fixed", cap=None)
    assert "schedule" not in write_query(store, resolve(store))


def test_a_pin_holds_a_schedule_only_if_it_grows():
    fixed, luby = Pin(pifpt.settings(cap=500), 2, 3), Pin(pifpt.settings(cap=1, schedule="luby"), 2, 3)
    assert str(fixed) == "darts:5:fptR:2624:500:1000000000000000:1:10000000:2:3"
    assert [read_pin(str(pin)) for pin in (fixed, luby)] == [fixed, luby]


@pytest.mark.parametrize("command", ["run", "batch", "exact"])
def test_commands_take_a_schedule(command, capsys):
    main([command, "--k", "2", "--schedule", "doubling", "--cap", "1", "--json"])
    facts = json.loads(capsys.readouterr().out)
    assert (facts["criterion"], facts["schedule"], facts["cap"]) == ("fptR", "doubling", 1)


def test_a_file_of_runs_names_its_schedules_and_replays():
    plans = [{}, {"schedule": "fixed"}, {"schedule": "luby"}, {"schedule": "doubling", "cap": 1}]
    content = runs_csv([pifpt.batch(k=3, runs=10, replicates=1, **plan) for plan in plans])
    result = pifpt.compare(pifpt.Upload("runs.csv", content))
    assert {each.name for each in result.samples} == {
        "darts fptC, k = 3",
        "darts fptR, k = 3, cap 219",
        "darts fptR luby, k = 3, cap 219",
        "darts fptR doubling, k = 3, cap 1",
    }
    assert "all match" in repr(result)
    assert "not matching" in repr(pifpt.compare(pifpt.Upload("runs.csv", content.replace(b"luby", b"fixed"))))


def test_the_trace_spells_out_lubys_sequence_as_it_plays():
    chart = trace_chart(pifpt.record(k=9, schedule="luby", cap=10, limit=125))

    def digits(throws):
        return [text for layer in chart.at(throws).layers if layer.kind == "text" for text in layer.columns["text"]]

    assert (digits(20), digits(21), digits(120)) == (["1", "1"], ["1", "1", "2"], list("1121124"))
    restarts = [int(row["throw"]) for row in csv_rows(chart) if "restart" in row]
    assert restarts == [10, 20, 40, 50, 60, 80, 120]


def test_the_cap_plot_holds_each_schedules_exact_means():
    paper = pifpt.exact(k=3, criterion="fptR")
    chart = cap_chart(best_cap(paper.goal, 20_000), pifpt.law(k=3, until=30_000), paper, paper)
    for name, schedule in (("fixed cap", "fixed"), ("Luby's caps", "luby"), ("doubling caps", "doubling")):
        caps, means = named(chart, name).columns.values()
        assert caps[0] == (219 if schedule == "fixed" else 1)
        assert means[0] == pytest.approx(pifpt.exact(k=3, cap=caps[0], schedule=schedule).mean, rel=1e-3)
    bound = [row for row in csv_rows(chart) if row["series"] == "doubling caps, lower bound"][-1]
    truth = pifpt.exact(k=3, cap=bound["starting cap (throws)"], schedule="doubling").mean
    assert bound["mean throws"].startswith(">=") and float(bound["mean throws"][2:]) < truth


def test_the_formula_has_its_numbers_filled_in():
    own = pifpt.exact(k=3, schedule="luby")
    note = formula_table(best_cap(own.goal), pifpt.law(k=3, until=5000), own).note
    assert "E[min(T, 219)] / P(T ≤ 219) = 219 / 0.06554 = 3,341." in note
    assert "219 × 1 + 219 × 0.9345 + " in note and note.endswith("= 1,447.")


def test_the_racing_plot_gives_speedups_or_says_that_it_cannot():
    settings = pifpt.settings(k=2, criterion="fptR")
    restarted, alone = restarted_race(pifpt.law(settings)), unrestarted_race(settings.target, RACERS)
    rows = [row for row in csv_rows(racing_chart(settings, restarted, alone)) if row["runs side by side, m"] == "2"]
    assert [float(row["speed-up"]) for row in rows] == [alone.speedups[1], restarted.speedups[1]]
    assert "not computed" in racing_chart(settings, restarted, None).title


def test_a_running_mean_keeps_its_jumps_and_is_a_bound_after_a_censored_run():
    costs, censored = np.full(5000, 10), np.zeros(5000, bool)
    costs[3210], censored[4001] = 10**6, True
    rows = csv_rows(running_mean_chart([Series("a", pifpt.Sample(costs, censored), 0)], ""))
    means = {int(row["runs so far"]): row["mean throws so far"] for row in rows}
    assert float(means[3210]) == 10 and float(means[3211]) == pytest.approx(costs[:3211].mean())
    assert all(mean.startswith(">=") == (runs > 4001) for runs, mean in means.items()) and len(means) < 800


@pytest.mark.parametrize(
    ("cap", "caps", "words"),
    [("best", [None, 555, 219, 219], "belongs to fixed caps"), (1, [None, 219, 1, 1], "can never pass for darts")],
)
def test_batch_gives_each_schedule_a_cap_that_suits_it(cap, caps, words):
    plan = plan_of(SettingsStore(k=3, cap=cap, schedules=("fixed", "luby", "doubling")), quiet)
    assert [each.rule for each in plan] == ["fptC", "fptR", "fptR luby", "fptR doubling"]
    assert [each.cap for each in plan] == caps and words in caps_in_words(plan, cap)


def test_the_tail_has_a_guide_of_slope_minus_a_half():
    batch = pifpt.batch(k=3, real_throws=0)
    tail = batch_charts([batch.settings], [batch], {}, whole=True)["tail"]
    (guide,) = (layer for layer in tail.layers if layer.label.startswith("slope −½"))
    assert np.polyfit(*np.log(list(guide.columns.values())), 1)[0] == pytest.approx(-0.5) and guide.guide


def test_growing_caps_are_called_heavy_tailed_only_if_they_start_too_high():
    assert not caution(pifpt.batch(schedule="doubling"))
    assert "heavy tail" in caution(pifpt.batch(k=3, schedule="doubling", cap=10**9, real_throws=0))


def test_one_solvers_schedules_keep_their_colours_and_name_the_solver_once():
    def legend(*schedules):
        plan = [pifpt.settings(k=2, schedule=each) for each in schedules]
        chart = plain_chart(batch_charts(plan, [pifpt.batch(each, runs=5) for each in plan], {}, True)["running"])
        assert chart.title.endswith(" · darts")
        return {label: keys[0].color for label, keys in chart.legend().items()}

    every = legend(None, "fixed", "luby", "doubling")
    assert len(set(every.values())) == 4 and "with Luby's caps (fptR)" in every
    assert legend("luby", "doubling").items() < every.items()
