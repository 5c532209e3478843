"""The parts of a chart of runs against their throws: axes, traces, endings and restarts."""

from collections.abc import Sequence
from dataclasses import replace
from math import pi
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pifpt.pi.confidence import decimals_that_matter
from pifpt.pi.recording import Moments, Recording
from pifpt.pi.runs import Run
from pifpt.pi.settings import Settings
from pifpt.pi.target import Target, rounded_pi, tolerance
from pifpt_dash.drawing.axes import Axis, log_axis
from pifpt_dash.drawing.chart import Coded, Floats, Layer, between, dots, fills, line, lines
from pifpt_dash.drawing.numerals import decimal_texts, rounded_units, whole_texts
from pifpt_dash.figures.attempts import with_room_for_numbers
from pifpt_dash.figures.envelope import error_envelope, estimate_envelope
from pifpt_dash.figures.rows import coded, with_breaks
from pifpt_dash.figures.styles import CENSORED, PASS

MOST_RESTART_MARKS = 120
LARGEST_DENOMINATOR = 999
LARGEST_ERROR = 8
_MOMENT = "throw {throw}: {estimate as written}, error {absolute error}"


def _decimals(settings: Settings) -> int:
    if settings.criterion == "plain":
        return decimals_that_matter(settings.target.estimator, settings.limit) + 1
    return settings.k + 2


def _errors(settings: Settings, moments: Moments) -> Floats:
    """From π itself under a fixed number of throws, and otherwise from the target."""
    return np.abs(moments.estimate - pi if settings.criterion == "plain" else moments.error)


def _finest_error(settings: Settings) -> float:
    """The size of error that its axis must reach down to."""
    if settings.criterion == "plain":
        return settings.target.estimator.deviation(settings.limit) / 10
    return float(tolerance(settings.k))


def _written(settings: Settings, throws: NDArray[np.int64], misses: NDArray[np.int64]) -> NDArray[np.str_]:
    """Each estimate as a fraction if that is small and exact, or else to the decimals that matter."""
    estimator, places = settings.target.estimator, _decimals(settings)
    top, bottom = estimator.ratios(throws, misses, 2 * 10**places)
    defined = bottom != 0
    bottom = np.where(defined, bottom, 1)
    texts = decimal_texts(rounded_units(top, bottom, places)[0], places)
    if estimator.rational:
        common = np.gcd(top, bottom)
        top, bottom = top // common, bottom // common
        below = np.where(bottom == 1, "", np.strings.add("/", whole_texts(bottom)))
        texts = np.where(bottom <= LARGEST_DENOMINATOR, np.strings.add(whole_texts(top), below), texts)
    return np.where(defined, texts, "undefined")


def _moment_values(settings: Settings, moments: Moments, rows: slice) -> dict[str, Any]:
    return {
        "throw": moments.throws[rows],
        "estimate": moments.estimate[rows],
        "estimate as written": coded(_written(settings, moments.attempt_throws[rows], moments.misses[rows])),
        "absolute error": _errors(settings, moments)[rows],
    }


def _estimate_axis(goals: Sequence[Target]) -> Axis:
    spreads = [max(min(0.8 * goal.estimator.variance**0.5, 1.2), 3 * float(tolerance(goal.k))) for goal in goals]
    return Axis("estimate of π", pi - max(spreads), pi + max(spreads))


def _error_axis(recordings: Sequence[Recording]) -> Axis:
    each_run = [each.run.settings for each in recordings]
    aims = {
        "π" if each.criterion == "plain" else each.target.text if each.k < 9 else f"π to {each.k} places"
        for each in each_run
    }
    aim = aims.pop() if len(aims) == 1 else "each run's target"
    delta = min(map(_finest_error, each_run))
    largest = max(np.nanmax(np.abs(each.frames.error), initial=delta) for each in recordings)
    if any(each.run.restarts for each in recordings):  # their marks lie along the top
        largest = LARGEST_ERROR
    return Axis(f"distance from {aim}", delta / 30, LARGEST_ERROR, log=True, most=min(largest, LARGEST_ERROR))


class TracePlot:
    """The axes that some runs share, and layers to put on them. The first run gives the target and the envelope."""

    def __init__(self, recordings: Sequence[Recording], estimate: bool = False) -> None:
        self.settings = recordings[0].run.settings
        self.estimate = estimate
        self.pinned = not estimate  # an error of 0 rests on its axis, but an estimate off the scale leaves the plot
        self.heading = "estimate" if estimate else "absolute error"
        self.goals = [each.run.settings.target for each in recordings]
        last = max(float(each.frames.throws[-1]) for each in recordings)
        self.x = replace(log_axis("throws", 1, 200, 1.3 * last), most=last)
        self.y = _estimate_axis(self.goals) if estimate else _error_axis(recordings)
        self.restart_height = self.y.inside(0.96)
        if self.settings.caps.grows:
            self.y = with_room_for_numbers(self.y)

    def heights(self, moments: Moments, settings: Settings | None = None) -> Floats:
        """`settings` are the run's own, if they are not the first run's."""
        return moments.estimate if self.estimate else _errors(settings or self.settings, moments)

    def pi_line(self) -> Layer:
        """A run with a fixed number of throws aims at π itself, and has no target."""
        shown = self.estimate and self.settings.criterion == "plain"
        return lines(
            [([self.x.low, self.x.high], pi)] if shown else [], color="alert", width=1.5, label="π", guide=True
        )

    def target(self) -> Layer:
        if self.settings.criterion == "plain":
            return fills([])
        k = self.settings.k
        edges = self.y.low, float(tolerance(k))
        if self.estimate:
            half = max(float(tolerance(k)), (self.y.high - self.y.low) / 250)
            edges = float(rounded_pi(k)) - half, float(rounded_pi(k)) + half
        label = "target" if all(goal.k == k for goal in self.goals) else f"target at k = {k}"
        return fills([between([self.x.low, self.x.high], *edges)], color="target", alpha=0.35, label=label)

    def other_target(self, other: Settings, **style: Any) -> Layer:
        """The edge of another k's target, where the error is plotted."""
        k, own = other.k, None if self.settings.criterion == "plain" else self.settings.k
        shown = other.criterion != "plain" and k != own and not self.estimate
        edges = [([self.x.low, self.x.high], float(tolerance(k)))] if shown else []
        return lines(edges, dash="dashdot", width=1.2, label="a pin's own target", guide=True, **style)

    def envelope(self, shown: bool) -> Layer:
        cap = self.settings.cap
        throws = np.unique(np.r_[np.geomspace(1, self.x.high, 80).round(), cap or 1])
        edges = []
        if shown and self.estimate:
            edges = estimate_envelope(self.settings, throws)
        elif shown:
            edges = [error_envelope(self.settings, throws)]
        label = "95% envelope"
        if len(set(self.goals)) > 1:
            label += " of this run"
        if cap:
            label += " (at the cap)"
        values = {"throw": with_breaks(throws for _ in edges), self.heading: with_breaks(edges)}
        curves = [(throws, edge) for edge in edges]
        return lines(curves, color="muted", dash="dashed", width=1.4, label=label, values=values)

    def trace(self, recording: Recording, **style: Any) -> Layer:
        trace = recording.trace
        values = _moment_values(recording.run.settings, trace, slice(None))
        return line(
            trace.throws,
            self.heights(trace, recording.run.settings),
            values=values,
            wording=_MOMENT,
            digits=2,
            pinned=self.pinned,
            **style,
        )

    def ending(self, recording: Recording, **style: Any) -> Layer:
        """A mark where a run passed or was censored. A run under plain does neither."""
        run, frames = recording.run, recording.frames
        rows = slice(recording.end, recording.end + 1) if run.passed or run.censored else slice(0)
        if run.censored:
            own = CENSORED | {"label": "censored", "color": "alert", "bound": "throws to pass"}
            own |= {"values": {"throws to pass": run.throws}, "wording": "it needs {throws to pass} throws"}
        else:
            own = PASS | {"label": "pass", "wording": _MOMENT, "digits": 2}
            own |= {"values": _moment_values(run.settings, frames, rows)}
        return dots(frames.throws[rows], self.heights(frames, run.settings)[rows], pinned=self.pinned, **own | style)

    def bundle(self, recordings: Sequence[Recording], label: str) -> list[Layer]:
        """Many faint runs as one series, and where they passed. A hover tells them apart by their seeds."""
        seeds = [str(each.run.settings.seed) for each in recordings]
        traces = [each.trace for each in recordings]
        rows_of_each = np.array([len(trace) + 1 for trace in traces], int)
        x = with_breaks(trace.throws for trace in traces)
        y = with_breaks(map(self.heights, traces))
        values = {"seed": Coded(np.repeat(np.arange(len(seeds)), rows_of_each), seeds), "throw": x, self.heading: y}
        style: dict[str, Any] = {"color": "muted", "pinned": self.pinned}
        style["digits"] = _decimals(self.settings) + 1 if self.estimate else 2
        curves = line(x, y, width=1, alpha=0.35, label=label, values=values, **style)
        passed = [each for each in recordings if each.run.passed]
        throws = [each.run.throws for each in passed]
        heights = [self.heights(each.frames)[each.end] for each in passed]
        ends = {"seed": [str(each.run.settings.seed) for each in passed], "throws to pass": throws}
        return [curves, dots(throws, heights, series=label, values=ends, alpha=0.7, **PASS | style | {"size": 9})]

    def restart_marks(self, run: Run, **style: Any) -> Layer:
        """A mark along the top at the last throw of each attempt that failed, or of a spread of them."""
        numbers = np.arange(1, min(run.restarts, MOST_RESTART_MARKS) + 1)
        if run.restarts > MOST_RESTART_MARKS:
            numbers = np.unique(np.geomspace(1, run.restarts, MOST_RESTART_MARKS).round().astype(np.int64))
        throws = np.array([run.settings.spent(count) for count in numbers.tolist()], np.int64)
        return dots(
            throws,
            self.restart_height,
            marker="diamond",
            size=8,
            label="restart",
            values={"restart": numbers, "throw": throws},
            wording="restart {restart}, after throw {throw}",
            **style,
        )
