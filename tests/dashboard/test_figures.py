import io

import numpy as np
import pytest
from PIL import Image

import naive
import pifpt
from pifpt_dash.drawing.playback import make_reel
from pifpt_dash.figures.comparison import comparison_outputs
from pifpt_dash.figures.floor import floor_chart, throws_shown
from pifpt_dash.figures.trace import trace_chart
from pifpt_dash.files.images import image_bytes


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
    errors = np.abs(pifpt.batch(k=1, criterion="plain", limit=5000, runs=20_000, replicates=1, real_throws=0).errors)
    assert np.mean(errors < np.interp(5000, *envelope.T)) == pytest.approx(0.95, abs=0.007)


@pytest.mark.parametrize(
    "options",
    [{"k": 1, "seed": seed} for seed in range(30)] + [{"k": 15}, {"solver": "needles1", "length": "1/100", "k": 2}],
)
def test_the_formula_shows_the_target_only_at_the_pass(options):
    recording = pifpt.record(**options)
    rounded = make_reel(recording, {}, [0], "")["rounded"].split(" ")
    assert [i for i, text in enumerate(rounded) if text == recording.run.settings.target.text] == [recording.end]


def test_exports_are_white_at_300_dpi_in_the_charts_own_colours():
    chart = trace_chart(pifpt.record())
    image = Image.open(io.BytesIO(image_bytes(chart, "png")))
    assert round(image.info["dpi"][0]) == 300 and image.getpixel((2, 2))[:3] == (255, 255, 255)
    counts = {color[:3]: count for count, color in image.getcolors(10**6)}
    assert counts[0x0B, 0x62, 0xB0] > 5000
    assert sum(count for (r, g, b), count in counts.items() if r > 235 and 210 < g < 225 and b < 175) > 100_000
    assert b"seed 2624" in image_bytes(chart, "svg")


def test_solvers_with_long_names_keep_their_own_legend_entries():
    runs = {f"{'a' * 40} {n} {'b' * 40}": [1, 2, n] for n in (3, 4)}
    assert len(comparison_outputs(pifpt.compare(runs), "")[0].legend().keys() - {"95% band"}) == 2
