"""The trace: its hovers, the detail of a zoom, and pinned runs."""

import pickle
from fractions import Fraction

import numpy as np
import pytest
from scipy.stats import foldnorm

import pifpt
from charts import csv_rows, hovers, named, shape
from pifpt.pi.recording import outline
from pifpt.progress import quiet
from pifpt_dash.drawing.axes import View
from pifpt_dash.drawing.marks import placed
from pifpt_dash.drawing.screen import screen_chart
from pifpt_dash.figures.batches import so_far_chart
from pifpt_dash.figures.envelope import error_envelope
from pifpt_dash.figures.trace import comparison_chart, trace_chart
from pifpt_dash.figures.trace_layers import TracePlot


def test_a_hover_gives_a_small_fraction_exactly_and_any_other_estimate_in_decimals():
    chart = trace_chart(pifpt.record(seed=892288677))
    assert hovers(chart, named(chart, "this run"))[-1] == "throw 452: 355/113, error 2.9×10⁻⁶"
    recording = pifpt.record("needles3", criterion="plain", limit=50)
    chart = trace_chart(recording)
    assert hovers(chart, named(chart, "this run"))[-1].startswith(f"throw 50: {recording.run.estimate:.5f}, error")


def test_an_error_of_zero_is_given_as_zero():
    recording = pifpt.record(k=1, seed=4, keep_throwing=True)
    chart = trace_chart(recording).detail(1, 200, quiet)
    exact = [row for row in csv_rows(chart) if row.get("estimate as written") == "31/10"]
    assert exact and {row["absolute error"] for row in exact} == {"0"}


def test_five_restarts_are_five_equal_stretches_of_a_linear_axis_that_the_run_fills():
    chart = trace_chart(pifpt.record(criterion="fptR"))
    x = View(linear="x").of("x", chart.x)
    restarts = named(chart, "this run, restart").columns["x"]
    assert np.diff(np.r_[0, restarts]).tolist() == [452] * 5
    assert not x.log and x.low <= 0 and 2712 < x.high < 1.1 * 2712


@pytest.mark.parametrize("k", [1, 5, 15])
def test_the_envelope_is_the_folded_normals_quantile(k):
    settings, throws = pifpt.settings(k=k), np.geomspace(1, 1e15, 31)
    sd = np.sqrt(settings.target.estimator.variance / throws)
    offset = abs(np.pi - float(settings.target.text)) / sd
    assert error_envelope(settings, throws) == pytest.approx(foldnorm.ppf(0.95, offset, scale=sd), rel=1e-6)


@pytest.mark.parametrize("kind", ["live", "comparison"])
def test_a_zoom_gets_every_throw_of_every_trace_on_the_same_layers_and_axes(kind):
    first, second, third, fourth = (pifpt.record(k=7, limit=20_000, seed=seed) for seed in range(4))
    if kind == "live":
        chart = trace_chart(first, [second], third, pinned=[fourth])
    else:
        chart = comparison_chart([first, second, third, fourth], "Four runs")
    detailed = pickle.loads(pickle.dumps(chart.detail))(9000, 9100, quiet)

    def whole_traces(each):
        lines = [layer.columns["x"] for layer in each.layers if layer.kind == "line"]
        return sum(np.isin(np.arange(9000, 9101), throws).all() for throws in lines)

    assert (whole_traces(chart), whole_traces(detailed)) == (0, 4)
    assert (detailed.x, detailed.y, detailed.caption, shape(detailed)) == (
        chart.x,
        chart.y,
        chart.caption,
        shape(chart),
    )
    assert [layer.name for layer in detailed.layers] == [layer.name for layer in chart.layers]
    assert whole_traces(detailed.detail(1, 10, quiet)) == 0


def test_pins_of_any_settings_are_drawn_whole_from_their_own_targets():
    playing = pifpt.record(k=3)
    pins = [pifpt.record("needles1", 3), pifpt.record(k=5, criterion="fptR"), pifpt.record(k=3, seed=7)]
    chart = trace_chart(playing, pinned=pins)
    labels = ["pin 1: needles1", "pin 2: k = 5, fptR", "pin 3: seed 7"]
    assert len({named(chart, label).color for label in ["this run", *labels]} - {"series0"}) == 4
    for label, pin in zip(labels, pins, strict=True):
        trace = named(chart.at(0), label)
        throws, error = trace.columns["x"][-1], trace.columns["y"][-1]
        assert throws == pin.run.throws < chart.x.high
        aim = np.pi if pin.run.settings.criterion == "plain" else float(pin.run.settings.target.text)
        assert chart.y.low < error == pytest.approx(abs(pin.run.estimate - aim))
        assert str(pin.run.settings) in chart.caption
    assert chart.y.label == "distance from each run's target"
    assert trace_chart(playing, pinned=pins[:1]).y.label == "distance from 3.142"
    with pytest.raises(ValueError, match="at most 3"):
        trace_chart(playing, pinned=[*pins, playing])


def test_a_pin_has_one_label_and_colour_on_the_trace_and_the_ecdf():
    playing = pifpt.settings(k=2)
    pins = [
        pifpt.settings(k=2, criterion="plain", limit=50),
        pifpt.settings("needles1", 2, length="1/2"),
        pifpt.settings(k=2, cap=30),
    ]
    trace = trace_chart(pifpt.record(playing, seed=5), pinned=list(map(pifpt.record, pins)))
    outcomes = [(each, pifpt.batch(each, runs=5, replicates=1), pifpt.exact(each)) for each in pins]
    ecdf = so_far_chart(playing, None, None, outcomes)

    def colors(chart):
        return {label: keys[0].color for label, keys in chart.legend().items() if label.startswith("pin")}

    assert list(colors(trace)) == ["pin 1: plain, limit 50", "pin 2: needles1, length 1/2", "pin 3: fptR, cap 30"]
    assert list(colors(ecdf).items()) == list(colors(trace).items())[1:]


def test_the_traces_layers_do_not_depend_on_the_run_or_on_what_is_shown():
    run = pifpt.record(k=2)
    charts = [
        trace_chart(run),
        trace_chart(run, [pifpt.record(k=2, seed=1)], pifpt.record(k=2, criterion="fptR"), envelope=False),
        trace_chart(pifpt.record("needles1", limit=1, length="1/100")),
        trace_chart(pifpt.record(k=9, criterion="fptR", limit=10**7)),
    ]
    assert len({tuple(shape(chart)) for chart in charts}) == 1


def test_an_estimate_off_the_scale_is_drawn_where_it_is():
    chart = trace_chart(pifpt.record(criterion="plain", limit=10), estimate=True)
    assert placed(chart, named(chart, "this run"))["y"][0] == 0 < chart.y.low  # its first dart misses


@pytest.mark.parametrize("options", [{"k": 3}, {"k": 15}, {"solver": "needles1", "length": "1/50", "k": 4}], ids=str)
def test_a_hover_writes_each_estimate_as_a_small_fraction_or_to_two_more_decimals(options):
    recording = pifpt.record(seed=11, **options)
    settings, trace = recording.run.settings, recording.trace
    written = TracePlot([recording]).trace(recording).values["estimate as written"]
    for throws, misses, code in zip(trace.attempt_throws.tolist(), trace.misses.tolist(), written.codes, strict=True):
        text, hits = written.names[code], throws - misses
        if settings.solver != "darts" and not hits:
            assert text == "undefined"
            continue
        exact = Fraction(4 * hits, throws) if settings.solver == "darts" else 2 * settings.length * throws / hits
        if exact.denominator < 1000:
            assert text == str(exact)
        else:
            assert len(text.partition(".")[2]) == settings.k + 2
            assert abs(Fraction(text) - exact) <= Fraction(1, 2 * 10 ** (settings.k + 2))


@pytest.mark.parametrize("criterion", ["plain", "fptC", "fptR"])
@pytest.mark.parametrize("role", ["earlier", "pinned"])
def test_an_outline_draws_as_its_whole_recording_does(criterion, role):
    playing, whole = (pifpt.record(k=4, criterion=criterion, seed=seed) for seed in (1, 2))
    charts = [screen_chart(trace_chart(playing, **{role: [each]})) for each in (whole, outline(whole.run.settings))]
    assert (charts[0].content, charts[0].blob) == (charts[1].content, charts[1].blob)
