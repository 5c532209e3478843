"""Every figure holds data, not drawing: named series, whole counts, and lower bounds that are marked."""

from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np
import pytest

import pifpt
from charts import csv_rows, hovers, named, shape
from driver import ROOT
from pifpt.dartboard.aiming import throw_darts
from pifpt.dartboard.board import BOARDS
from pifpt.dartboard.searching import search
from pifpt.dartboard.settings import Spread
from pifpt.pi.caps import best_cap
from pifpt.pi.digits import across_digits
from pifpt.pi.paper.experiments import PAPER_SOLVERS, Lab
from pifpt.pi.settings import K
from pifpt.progress import quiet
from pifpt.text import number
from pifpt_dash.drawing.axes import View
from pifpt_dash.drawing.chart import Chart
from pifpt_dash.drawing.marks import placed
from pifpt_dash.drawing.palette import color
from pifpt_dash.drawing.readings import hover_parts, readings
from pifpt_dash.figures import boards, caps, hardness, paper, theory
from pifpt_dash.figures.batches import batch_charts, outcome_chart, so_far_chart
from pifpt_dash.figures.comparison import comparison_charts
from pifpt_dash.figures.distributions import Series, ecdf_chart
from pifpt_dash.figures.floor import floor_chart
from pifpt_dash.figures.growth import sampled_growth_chart
from pifpt_dash.figures.tally import tally_chart
from pifpt_dash.figures.trace import trace_chart
from pifpt_dash.state.paper_index import ENTRIES

COUNTS = {"throw", "throws", "throws to pass", "throws in the attempt", "restart", "starting cap (throws)", "misses"}
COUNTS |= {"hits", "runs", "replicate", "estimates", "correct decimals, of 5", "decimals k", "step", "score"}
ITEMS = ["figure-2", "figures-3-6", "figure-11", "figure-12", "figure-14", "board-figure-1", "board-figure-2"]


def charts_of(outputs):
    return [each for each in outputs if isinstance(each, Chart)]


def plain_charts():
    grid = {name: [Lab().plain(name, throws) for throws in (10, 100, 1000)] for name in PAPER_SOLVERS}
    return [paper.plain.t95_chart(), *paper.plain.mean_charts(grid, ""), *paper.plain.spread_charts(grid, "")]


def live_charts():
    run, pin = pifpt.record(criterion="fptR"), pifpt.record("needles1", 7, limit=900, length="1/50")
    earlier = [pifpt.record(criterion="fptR", seed=seed) for seed in (1, 2)]
    traces = [trace_chart(run, earlier, pifpt.record(), estimate, pinned=[pin]) for estimate in (False, True)]
    return [*traces, floor_chart(run), floor_chart(pin), floor_chart(pin, angles=True)]


def plain_batch_charts():
    settings = pifpt.settings("needles1", criterion="plain", limit=3)
    return [outcome_chart(settings, pifpt.batch(settings, runs=200, replicates=1), pifpt.exact(settings))]


def theory_charts():
    goal, own = pifpt.settings(k=2).target, pifpt.exact(k=2, cap=40)
    answers = {name: [pifpt.exact(name, min(k, 3), "fptR") for k in K.options] for name in ("darts", "needles1")}
    return [
        theory.lattice_chart(pifpt.record(k=2)),
        theory.approach_chart(goal),
        caps.cap_chart(best_cap(goal), pifpt.law(k=2, until=2000), pifpt.exact(k=2, criterion="fptR"), own, own),
        theory.exact_growth_chart(answers, ""),
        theory.honest_chart(answers, ""),
    ]


def dartboard_charts():
    board, spread = BOARDS["standard"], Spread(25, 25)
    *darts, _ = throw_darts(board, 0, 100, spread, 50, 1)
    return [
        boards.aim_chart(board, spread, True, (0, 100), darts),
        boards.board_chart(board, "A board", picked=3),
        hardness.curve_chart({"standard": board}, sigma=25),
        hardness.gap_chart(board, "standard"),
        hardness.chain_chart(search(25, seed=1, steps=2000)),
    ]


def data_charts():
    tables, samples = ROOT / "tests/fixtures/tables", ROOT / "assets/samples"
    files = samples / "simulated-solvers.csv", tables / "paired.csv"
    results = [*map(pifpt.compare, files), pifpt.compare({"a": [0, 0, 1, 5, 6, 8], "b": [2, 3, 3, 9, 9, 20]})]
    results.insert(0, pifpt.compare(tables / "sizes.csv", size="n"))
    charts = [chart for result in results for chart in comparison_charts(result, "")]
    charts.append(ecdf_chart([Series("a", pifpt.Sample([1, 2], [0, 1]), 0)], "time: {s}", "", "An odd heading"))
    return [*charts, tally_chart(pifpt.tally(samples / "simulated-class.csv"))]


@cache
def censored_batch():
    return pifpt.batch(limit=5000)


def censored_charts():
    batch = censored_batch()
    settings, exact = batch.settings, pifpt.exact(batch.settings)
    charts = batch_charts([settings], [batch], {settings: exact}, whole=True)
    charts["so far"] = so_far_chart(settings, batch, exact)
    charts["growth"] = sampled_growth_chart([across_digits(batch, False, quiet)])
    return charts


GROUPS = {key: lambda key=key: charts_of(paper.compute(key)) for key in ITEMS}
GROUPS |= {"plain": plain_charts, "live": live_charts, "plain batch": plain_batch_charts, "theory": theory_charts}
GROUPS |= {"dartboard": dartboard_charts, "data": data_charts, "batch": lambda: censored_charts().values()}


@pytest.mark.parametrize("group", GROUPS)
def test_every_chart_gives_named_series_and_whole_counts(group):
    charts = GROUPS[group]()
    assert charts
    for chart in charts:
        for layer in chart.layers:
            if len(layer) and not layer.guide:
                assert layer.name and hover_parts(layer, readings(chart, layer)), chart.title
        rows = csv_rows(chart)
        assert rows, chart.title
        for row in rows:
            assert row["series"] and row.keys() - {"series", "settings"}, chart.title
            assert all(row[heading].removeprefix(">=").isdigit() for heading in COUNTS & row.keys()), row
            assert all(0 <= float(cell) <= 1 for heading, cell in row.items() if "share" in heading), row


@pytest.mark.parametrize("group", ["live", "theory", "data", "batch"])
def test_a_log_axis_made_linear_holds_its_dots(group):
    for chart in GROUPS[group]():
        for letter, layer in product("xy", chart.layers):
            axis = View(linear="xy").of(letter, getattr(chart, letter))
            endless = layer.label == "target points"
            if layer.kind == "dots" and not (layer.guide or chart.spatial or endless):
                places = placed(chart, layer)[letter]
                assert np.all((places >= axis.low) & (places <= axis.high)), (chart.title, layer.name)


def test_figure_10_gives_each_runs_own_throws_and_error_though_it_draws_them_apart():
    _, errors, _, histogram = plain_charts()[-4:]
    rows = [row for row in csv_rows(errors) if row["series"] == "needles2"]
    assert {row["throws"] for row in rows} == {"10", "100", "1000"}
    sizes = [float(row["|estimate − 3.14159|"]) for row in rows if row["throws"] == "100"]
    assert sizes == np.abs(Lab().plain("needles2", 100).errors).tolist()
    assert len({placed(errors, named(errors, name))["x"][0] for name in PAPER_SOLVERS}) == 4
    counts = [row for row in csv_rows(histogram) if row["series"] == "darts"]
    assert [row["correct decimals, of 5"] for row in counts] == list("012345")
    assert sum(int(row["estimates"]) for row in counts) == 300


def test_figures_4_to_6_give_their_needles_and_not_their_lines():
    for chart in charts_of(paper.compute("figures-3-6"))[1:]:
        rows = csv_rows(chart)
        assert sorted(int(row["throw"]) for row in rows) == list(range(1, 101))
        assert {row["series"] for row in rows} == {"hit", "miss"} and "are shown" not in chart.caption


def test_each_lower_bound_of_a_censored_batch_is_marked_wherever_it_goes():
    batch, charts = censored_batch(), censored_charts()
    mean = batch.throws.summary.mean.bound
    replicate_means, bounded = batch.throws.replicate_means(batch.replicates)
    bounds = {mean, *replicate_means[bounded]}
    assert batch.throws.summary.censored == 683
    for name, chart in charts.items():
        rows = csv_rows(chart)
        said = [text for layer in chart.layers if not layer.guide for text in hovers(chart, layer)]
        for text in (chart.title, chart.summary, chart.caption, *chart.legend()):
            assert text.count(number(mean)) == text.count(f"≥ {number(mean)}"), (name, text)
        assert not {str(bound) for bound in bounds} & {cell for row in rows for cell in row.values()}, name
        assert any(cell.startswith(">=") for row in rows for cell in row.values()), name
        assert any("≥" in text for text in said) and "≥" in chart.summary, name
        for layer in chart.layers:
            if layer.bound and len(layer):
                assert "lower bound" in layer.label or "censored" in layer.label
            if layer.dash == "dotted":
                assert layer.label == "exponential, fitted with censored runs"
    replicates = charts["replicates"]
    assert "lower bounds" in replicates.title and "mean of all runs" not in replicates.legend()
    assert replicates.summary == "darts fptC: mean ≥ 4,076, with 683 of 1,100 runs censored."
    assert {row["mean throws"] for row in csv_rows(replicates)} >= {f">={bound}".removesuffix(".0") for bound in bounds}
    assert charts["so far"].title.startswith("Runs so far (ECDF): mean ≥ 4,076")


def test_figure_12_names_its_lower_bounds_and_counts_the_runs_behind_its_means():
    _, growth = charts_of(paper.compute("figure-12"))
    (row,) = (row for row in csv_rows(growth) if row["series"].startswith("darts fptC") and row["decimals k"] == "5")
    assert row["mean throws"] == f">={Lab().passage('darts', 'fptC').throws.summary.mean.bound}"
    assert "fptC: means of 100 runs; fptR: means of 1,100 runs" in growth.caption
    _, four_solvers = charts_of(paper.compute("figure-14"))
    assert "1,100 runs" in four_solvers.caption and " 100 runs" not in four_solvers.caption


def test_figure_11_names_the_seeds_that_it_plots():
    _, restarted = charts_of(paper.compute("figure-11"))
    assert restarted.caption.endswith("seeds 2624, 783967185, the paper's own")
    _, other = charts_of(paper.compute("figure-11", seed=7, scale=2))
    seeds = [label.split()[1].rstrip(":") for label in other.legend() if label.startswith("seed")]
    assert len(seeds) == 3 and other.caption.endswith(f"seeds {', '.join(seeds)}, drawn from seed 7")


def test_the_paper_tab_lists_every_figure_and_table():
    assert {f"table-{n}" for n in range(1, 12)} | {f"figure-{n}" for n in (1, 2, *range(7, 15))} <= ENTRIES.keys()
    for key in ("table-3", "table-8", "table-9"):
        assert not paper.compute(key) and "nothing to compute" in ENTRIES[key].caption
    (digits,) = paper.compute("figure-1")
    _, printed, recomputed, _, correct = zip(*digits.rows, strict=True)
    assert printed == recomputed and correct == (25, 30, 15, 15)


def test_each_series_has_a_colour_that_its_law_shares_and_hides_with_all_its_layers():
    plan = [pifpt.settings(name, 2, criterion, limit=40) for name in PAPER_SOLVERS for criterion in ("fptC", "fptR")]
    batches = [pifpt.batch(each, runs=20, replicates=1) for each in plan]
    chart = batch_charts(plan, batches, {each: pifpt.exact(each) for each in plan}, whole=True)["ecdf"]
    names = [batch.name for batch in batches]
    assert len({color(named(chart, name).color) for name in names}) == 8
    for name in names:
        own = [layer for layer in chart.layers if name in (layer.label, layer.series)]
        assert len({layer.color for layer in own}) == 1
        assert any(layer.label.startswith("exact law") and len(layer) for layer in own)
    hidden = replace(chart, view=View(hidden=frozenset(names)))
    assert all(map(hidden.is_hidden, hidden.layers))
    alone = batch_charts(plan[2:3], batches[2:3], {}, whole=False)["ecdf"]
    assert color(named(alone, "needles1 fptC").color) == color("needles1")
    assert shape(batch_charts(plan, batches[:1], {}, whole=False)["ecdf"]) == shape(chart)
