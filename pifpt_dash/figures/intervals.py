"""Confidence intervals, stacked: most of them hold π, and a few miss it."""

from dataclasses import replace
from math import pi
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pifpt.pi.accuracy import coverage
from pifpt.pi.batches import Batch
from pifpt.pi.confidence import decimals_that_matter, intervals
from pifpt.pi.recording import Moments, Recording
from pifpt.pi.settings import Settings
from pifpt_dash.drawing.axes import Axis
from pifpt_dash.drawing.chart import Chart, Floats, Layer, dots, segments
from pifpt_dash.figures.estimates import estimate_axis, pi_line

STACKED = 100
NARROWING_STEPS = 250
_FEW = 10  # so few intervals would be lost as thin lines
_WORDING = "run {run}: {from} to {to}, estimate {estimate}"


def narrowing(recording: Recording, level: float) -> tuple[NDArray[np.int64], Floats, Floats, Floats]:
    """At a spread of a run's throws: the throws, the estimate, and the ends of the interval so far."""
    frames: Moments = recording.frames
    rows = np.unique(np.searchsorted(frames.throws, np.geomspace(1, frames.throws[-1], NARROWING_STEPS).round()))
    rows = rows[rows < len(frames)]
    low, high = intervals(recording.run.settings.target.estimator, frames.throws[rows], frames.misses[rows], level)
    return frames.throws[rows], frames.estimate[rows], low, high


def _playing_layer(playing: Recording | None, row: int, level: float, **style: Any) -> Layer:
    if not playing:
        return segments([], [], [], [])
    throws, estimates, low, high = narrowing(playing, level)
    values = {"throw": throws, "from": low, "to": high, "estimate": estimates}
    layer = segments(low, row, high, row, values=values, wording="throw {throw}: {from} to {to}", width=5, **style)
    return replace(layer, label="this run, so far", born=throws, gone=np.r_[throws[1:], throws[-1] + 1])


def intervals_chart(
    settings: Settings,
    runs: Batch | None,
    level: float = 95,
    theory: bool = True,
    axis_throws: int | None = None,
    playing: Recording | None = None,
) -> Chart:
    """The newest hundred runs' intervals, and over them that of a run that is `playing`, as it narrows."""
    estimator, count = settings.target.estimator, len(runs or ())
    newest = Batch(settings, runs.endings[-STACKED:]) if runs else None
    numbers = np.arange(count - len(newest or ()), count) + 1
    low, high = intervals(estimator, settings.limit, newest.endings["misses"] if newest else [], level)
    estimates, holds = newest.estimates if newest else np.empty(0), (low <= pi) & (pi <= high)
    first = max(count - STACKED, 0)
    x, y = estimate_axis([settings], axis_throws), Axis("run", first - 3, first + STACKED + 4)
    style: dict[str, Any] = {"pinned": True, "digits": decimals_that_matter(estimator, settings.limit) + 1}
    values = {"run": numbers, "from": low, "to": high, "estimate": estimates}
    stack = segments(low, numbers, high, numbers, values=values, wording=_WORDING, **style)
    layers = [
        replace(stack.rows(holds), color=settings.solver, width=1.2 if count > _FEW else 4, alpha=0.7, label="holds π"),
        replace(stack.rows(~holds), color="ink", width=3, label="misses π"),
        dots(estimates[~holds], numbers[~holds], color="alert", size=7, label="misses π", guide=True, pinned=True),
        pi_line(y),
        _playing_layer(playing, count + 2, level, color="target", **style),
    ]
    title = f"{level:g}% confidence intervals"
    if newest:
        title = f"{holds.sum()} of {len(holds)} hold π: {title}"
    if theory:
        title += f" (exact coverage {coverage(estimator, settings.limit, level):.1%})"
    return Chart(
        title, x, y, layers, f"{settings}; level {level:g}%; the seed and then those of its batch", f"{title}."
    )
