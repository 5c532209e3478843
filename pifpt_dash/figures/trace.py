"""A run's error, or its estimate, against its throws: the paper's Figure 11."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from pifpt.pi.recording import Recording, trace_between
from pifpt.progress import Progress, part, quiet
from pifpt.text import AtLeast, cell_text, sentence
from pifpt_dash.drawing.chart import Chart, Layer, dots, line, lines
from pifpt_dash.drawing.palette import look
from pifpt_dash.figures.attempts import attempt_layers
from pifpt_dash.figures.interval_edges import interval_edges
from pifpt_dash.figures.pins import pin_styles, with_pins
from pifpt_dash.figures.trace_layers import TracePlot

THIS_RUN = "this run"
Draw = Callable[[Sequence[Recording]], Chart]


def _in_detail(
    draw: Draw, recordings: Sequence[Recording], low: float, high: float, progress: Progress = quiet
) -> Chart:
    """The chart that `draw` makes of these runs, with more of each trace between two counts of throws."""
    detailed = list(recordings)
    for index, each in enumerate(recordings):
        if low <= each.frames.throws[-1]:
            trace = trace_between(each, low, high, part(progress, index, len(recordings)))
            detailed[index] = replace(each, trace=trace)
    return replace(draw(detailed), detail=partial(_in_detail, draw, recordings))


def _zoomable(draw: Draw, recordings: Sequence[Recording]) -> Chart:
    return replace(draw(recordings), detail=partial(_in_detail, draw, tuple(recordings)))


def _playing_layers(plot: TracePlot, recording: Recording) -> list[Layer]:
    run, frames = recording.run, recording.frames
    settings = run.settings
    never = frames.throws[-1] + 1

    def stays(layer: Layer, born: ArrayLike) -> Layer:
        return replace(layer, born=np.broadcast_to(born, len(layer)), gone=np.full(len(layer), never))

    restarts = plot.restart_marks(run, color="muted", series=THIS_RUN)
    first_leap = max(settings.real_throws, 1)
    across = [(first_leap, [plot.y.low, plot.y.high])] if frames.throws[-1] > settings.real_throws else []
    head = dots(frames.throws, plot.heights(frames), color=settings.solver, size=9, series=THIS_RUN, guide=True)
    head = replace(head, pinned=plot.pinned, born=frames.throws, gone=np.r_[frames.throws[1:], never])
    return [
        stays(plot.trace(recording, color=settings.solver, label=THIS_RUN), recording.trace.throws),
        stays(restarts, restarts.columns["x"] + 1),
        *(stays(layer, layer.born) for layer in attempt_layers(run, plot.x, plot.y, plot.restart_height)),
        stays(lines(across, dash="dotted", label="leaps begin", guide=True), first_leap),
        head.rows(np.isfinite(frames.estimate)),
        stays(plot.ending(recording, series=THIS_RUN), run.throws),
    ]


def _versus_layers(plot: TracePlot, versus: Recording | None) -> list[Layer]:
    if not versus:
        return [line([], []), dots([], [])]
    label = f"under {versus.run.settings.criterion}"
    return [
        plot.trace(versus, width=1.1, alpha=0.6, label=label),
        plot.ending(versus, series=label, color="muted", size=9),
    ]


def _draw_live(
    recordings: Sequence[Recording],
    pins: int,
    has_versus: bool,
    funnel: Sequence[Recording],
    estimate: bool,
    envelope: bool,
    level: float | None,
) -> Chart:
    """`recordings` are the playing run, the pinned ones, the one under another criterion, and the earlier ones."""
    recording, *others = recordings
    pinned, earlier = others[:pins], others[pins:]
    versus = earlier.pop(0) if has_versus else None
    settings, plot = recording.run.settings, TracePlot(recordings, estimate)
    layers = [plot.target(), *plot.bundle([*earlier, *funnel], "earlier runs"), plot.envelope(envelope), plot.pi_line()]
    layers += _versus_layers(plot, versus)
    title = f"{'Estimate' if estimate else 'Error'} against throws"
    summary = f"{title} for {settings.solver}. {recording.run}"
    if settings.criterion == "plain":
        layers += interval_edges(recording, level if estimate else None)
        title += ": the law of large numbers" if estimate else ""
    styles = pin_styles(settings, [each.run.settings for each in pinned])
    labelled = {}
    for pin, (label, key) in zip(pinned, styles, strict=True):
        color = look(key)["color"]
        layers += [
            plot.other_target(pin.run.settings, color=color, series=label),
            plot.trace(pin, color=color, width=1.3, alpha=0.85, label=label),
            plot.ending(pin, color=color, size=11, series=label),
        ]
        summary += f" {sentence(label)} {pin.run}"
        labelled[label] = pin.run.settings
    layers += _playing_layers(plot, recording)
    return Chart(title, plot.x, plot.y, layers, with_pins(str(settings), labelled), summary)


def trace_chart(
    recording: Recording,
    earlier: Sequence[Recording] = (),
    versus: Recording | None = None,
    estimate: bool = False,
    envelope: bool = True,
    pinned: Sequence[Recording] = (),
    funnel: Sequence[Recording] = (),
    level: float | None = None,
) -> Chart:
    """One run as it plays, over faint `earlier` runs, the same seed under another criterion, and `pinned` runs.

    Up to three runs can be pinned. They may have any settings, and each error is from its own run's target.
    `funnel` holds sketches of more earlier runs. With a `level`, an estimate has its confidence interval.
    """
    draw = partial(_draw_live, pins=len(pinned), has_versus=bool(versus), funnel=funnel)
    draw = partial(draw, estimate=estimate, envelope=envelope, level=level)
    return _zoomable(draw, [recording, *pinned, *([versus] if versus else []), *earlier])


def _draw_comparison(recordings: Sequence[Recording], title: str, note: str) -> Chart:
    plot = TracePlot(recordings)
    layers = [plot.target(), plot.envelope(True)]
    endings = []
    for index, recording in enumerate(recordings):
        run, frames, style = recording.run, recording.frames, look(index)
        label = f"seed {run.settings.seed}: {cell_text(AtLeast(run.throws) if run.censored else run.throws)}"
        marked = min(20 + 9 * index, len(frames) - 1)
        layers += [
            plot.trace(recording, color=style["color"], width=1.1, alpha=0.85, label=label),
            dots(frames.throws[marked], plot.heights(frames)[marked], label=label, guide=True, **style),
        ]
        if run.settings.cap:
            layers.append(plot.restart_marks(run, color=style["color"], series=label))
        endings.append(plot.ending(recording, color=style["color"], series=label))
    seeds = ", ".join(str(each.run.settings.seed) for each in recordings)
    shared = str(plot.settings).replace(f" seed {plot.settings.seed},", "")
    summary = " ".join(f"Seed {each.run.settings.seed}: {each.run}" for each in recordings)
    return Chart(title, plot.x, plot.y, layers + endings, f"{shared}; seeds {seeds}{note}", summary)


def comparison_chart(recordings: Sequence[Recording], title: str, note: str = "") -> Chart:
    """Whole runs that differ only in their seeds, each in a colour of its own. `note` ends the caption."""
    return _zoomable(partial(_draw_comparison, title=title, note=note), recordings)
