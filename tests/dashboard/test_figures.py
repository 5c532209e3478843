import numpy as np
import pytest

import naive
import pifpt
from charts import csv_rows, hovers, named
from pifpt.dartboard.aiming import expected_score
from pifpt.dartboard.beds import bed_name
from pifpt.dartboard.board import BOARDS
from pifpt.dartboard.settings import Spread
from pifpt_dash.drawing.playback import make_playback
from pifpt_dash.figures.batches import outcome_chart
from pifpt_dash.figures.boards import aim_chart, board_chart
from pifpt_dash.figures.comparison import comparison_outputs
from pifpt_dash.figures.floor import floor_chart, throws_shown
from pifpt_dash.figures.trace import trace_chart


def marks(chart, label):
    return [row for layer in chart.layers if layer.label == label for row in zip(*layer.columns.values(), strict=True)]


@pytest.mark.parametrize("solver", naive.SOLVERS[1:])
def test_a_needle_drawn_as_a_hit_crosses_a_line_that_is_drawn(solver):
    recording = pifpt.record(solver, criterion="plain", limit=200, length="4/5")
    chart = floor_chart(recording).at(200)
    rules = np.column_stack(list(chart.layers[4].columns.values())).reshape(-1, 3, 2)[:, :2]

    def side(a, b, point):
        return np.sign((b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0]))

    for label, count in (("hit", 200 - recording.run.misses), ("miss", recording.run.misses)):
        needles = np.reshape(marks(chart, label), (-1, 2, 2))
        assert len(needles) == count
        for p, q in needles:
            crossed = any(side(a, b, p) != side(a, b, q) and side(p, q, a) != side(p, q, b) for a, b in rules)
            assert crossed == (label == "hit") and np.hypot(*(p - q)) == pytest.approx(0.8)


def test_hits_lie_under_the_sine_curve():
    chart = floor_chart(pifpt.record("needles1", criterion="plain", limit=500, length="1/2"), angles=True).at(500)
    for label in ("hit", "miss"):
        angle, distance = np.transpose(marks(chart, label))
        assert np.all((distance < np.sin(np.radians(angle)) / 4) == (label == "hit"))


def test_a_restart_clears_the_floor_and_is_marked():
    recording = pifpt.record(criterion="fptR")
    assert throws_shown(recording)[[0, 452, 453, 2712]].tolist() == [0, 452, 1, 452]
    trace = trace_chart(recording)
    assert [x for x, _ in marks(trace.at(1000), "restart")] == [452, 904]
    assert not marks(trace.at(2711), "pass") and marks(trace.at(2712), "pass")[0][0] == 2712


def test_the_envelope_holds_95_percent_of_estimates():
    envelope = np.array(marks(trace_chart(pifpt.record(k=1, criterion="plain")), "95% envelope"))[:-1]
    runs = pifpt.batch(k=1, criterion="plain", limit=5000, runs=20_000, replicates=1, real_throws=0)
    errors = np.abs(runs.estimates - np.pi)
    assert np.mean(errors < np.interp(5000, *envelope.T)) == pytest.approx(0.95, abs=0.007)


@pytest.mark.parametrize(
    "options",
    [{"k": 1, "seed": seed} for seed in range(30)] + [{"k": 15}, {"solver": "needles1", "length": "1/100", "k": 2}],
)
def test_the_formula_shows_the_target_only_at_the_pass(options):
    recording = pifpt.record(**options)
    rounded = make_playback(recording, [0], "")["rounded"].split(" ")
    assert [i for i, text in enumerate(rounded) if text == recording.run.settings.target.text] == [recording.end]


def test_solvers_with_long_names_keep_their_own_legend_entries():
    runs = {f"{'a' * 40} {n} {'b' * 40}": [1, 2, n] for n in (3, 4)}
    assert len(comparison_outputs(pifpt.compare(runs), "")[0].legend().keys() - {"95% band"}) == 2


@pytest.mark.parametrize(("solver", "angles"), [("darts", False), ("needles2", False), ("needles1", True)])
def test_a_hover_on_the_floor_gives_the_throw_and_how_it_fell(solver, angles):
    recording = pifpt.record(solver, criterion="plain", limit=50)
    chart = floor_chart(recording, angles).at()
    said = [text for layer in chart.layers if not layer.guide for text in hovers(chart, layer)]
    assert sorted(said) == sorted(f"throw {n}: {'hit' if recording.hit[n] else 'miss'}" for n in range(1, 51))
    assert sum(row["series"] == "miss" for row in csv_rows(chart)) == recording.run.misses


def test_a_map_gives_each_cells_bed_and_expected_score():
    board, spread = BOARDS["curtis"], Spread(20, 20)
    chart = aim_chart(board, spread, path=False)
    cells = [row for row in csv_rows(chart) if row["series"] == "map"]
    for row in cells[::997]:
        x, y = float(row["x (mm)"]), float(row["y (mm)"])
        assert row["bed"] == bed_name(board, x, y)
        assert float(row["expected score"]) == pytest.approx(expected_score(board, x, y, spread), abs=1e-4)
    layer = named(chart, "map")
    top = layer.rows((layer.columns["x"] == 0) & (layer.columns["y"] == 102))
    assert hovers(chart, top) == [f"treble 20: {expected_score(board, 0, 102, spread):.2f} points a dart"]


def test_a_plain_board_gives_each_of_its_beds_and_their_scores():
    standard, linear = (board_chart(BOARDS[name], "A board") for name in ("standard", "linear"))
    said = hovers(standard, named(standard, "beds"))
    assert len(set(said)) == 82 and {"treble 19: 57 points", "outer bull: 25 points"} <= set(said)
    assert [row["bed"] for row in csv_rows(standard)] != [row["bed"] for row in csv_rows(linear)]


def test_an_ecdf_gives_its_band():
    settings = pifpt.settings(k=2)
    batch = pifpt.batch(settings, runs=40, replicates=1)
    chart, ecdf = outcome_chart(settings, batch, pifpt.exact(settings)), batch.throws.ecdf
    rows = [row for row in csv_rows(chart) if row["series"] == "darts fptC"]
    headings = "throws to pass", "share of runs", "lowest share (95% band)", "highest share (95% band)"
    found = [[float(row[heading]) for row in rows] for heading in headings]
    assert np.array_equal(found, [ecdf.cost, ecdf.share, ecdf.low, ecdf.high])
    last = f"throws to pass ≤ {ecdf.cost[-1]:,.0f}: 100% of runs (95% band 91% to 100%)"
    assert hovers(chart, named(chart, "darts fptC"))[-1] == last
