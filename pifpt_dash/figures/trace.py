"""A run's error, or its estimate, against its throws: the paper's Figure 11."""

from collections.abc import Sequence
from dataclasses import replace
from math import pi
from typing import Any

import numpy as np
from scipy.special import ndtr

from pifpt.pi.recording import Moments, Recording
from pifpt.pi.settings import Settings
from pifpt.pi.solvers import PI
from pifpt.pi.target import rounded_pi, tolerance
from pifpt.runlengths.sample import Z95
from pifpt_dash.drawing.axes import Axis, log_axis
from pifpt_dash.drawing.chart import Chart, Layer, between, dots, dots_at, fills, line, lines
from pifpt_dash.drawing.palette import look
from pifpt_dash.figures.distributions import CENSORED

MOST_RESTART_MARKS = 120
PASS: dict[str, Any] = {"marker": "inverted_triangle", "size": 14}
RESTART: dict[str, Any] = {"marker": "diamond", "size": 8, "color": "muted", "label": "restart"}


def _envelope(settings: Settings, x: Axis, estimate: bool) -> list[tuple[Any, Any]]:
    """Where 95% of estimates lie, by the normal approximation. Under fptR no attempt gets past the cap."""
    throws = np.unique(np.r_[np.geomspace(1, x.high, 80), settings.cap or 1])
    sd = np.sqrt(settings.target.estimator.variance / np.minimum(throws, settings.cap or np.inf))
    if estimate:
        return [(throws, pi + side * Z95 * sd) for side in (1, -1)]
    # The error is measured from π_k, not π, so its size is a folded normal.
    offset = abs(float(PI - rounded_pi(settings.k))) / sd
    excess = np.full(len(sd), Z95)
    for _ in range(5):
        covered = ndtr(excess) - ndtr(-excess - 2 * offset)
        excess -= (
            (covered - 0.95) * np.sqrt(2 * pi) / (np.exp(-(excess**2) / 2) + np.exp(-((excess + 2 * offset) ** 2) / 2))
        )
    return [(throws, (offset + excess) * sd)]


class Frame:
    """The axes that some runs of one target share, and where a moment lies on them."""

    def __init__(self, recordings: Sequence[Recording], estimate: bool = False) -> None:
        self.settings, self.estimate = recordings[0].run.settings, estimate
        goal, self.delta = self.settings.target, float(tolerance(self.settings.k))
        self.x = log_axis("throws", 1, 200, [1.3 * recording.frames.throws[-1] for recording in recordings])
        if estimate:
            spread = max(min(0.8 * goal.estimator.variance**0.5, 1.2), 3 * self.delta)
            self.y = Axis("estimate of π", pi - spread, pi + spread)
        else:
            self.y = Axis(f"|estimate − {goal.text if goal.k < 9 else 'target'}|", self.delta / 30, 8, log=True)

    @property
    def top(self) -> float:
        """A height just inside the frame."""
        low, high = self.y.low, self.y.high
        return high - 0.04 * (high - low) if self.estimate else high * (low / high) ** 0.04

    def place(self, moments: Moments, rows: Any = slice(None)) -> tuple[Any, Any]:
        """A log axis has no place for 0, so the smallest errors rest near its foot, and the largest at its top."""
        height = moments.estimate[rows] if self.estimate else np.maximum(np.abs(moments.error[rows]), self.delta / 10)
        return moments.throws[rows], np.clip(height, self.y.low, self.y.high)

    def backdrop(self, envelope: bool) -> list[Layer]:
        aim = float(rounded_pi(self.settings.k))
        half = max(self.delta, (self.y.high - self.y.low) / 250)
        band = (aim - half, aim + half) if self.estimate else (self.y.low, self.delta)
        curves = _envelope(self.settings, self.x, self.estimate) if envelope else []
        label = "95% envelope" + (" (at the cap)" if self.settings.cap else "")
        return [
            fills([between([self.x.low, self.x.high], *band)], color="target", alpha=0.35, label="target"),
            lines(curves, color="muted", dash="dashed", width=1.4, label=label),
        ]


def trace_chart(
    recording: Recording,
    earlier: Sequence[Recording] = (),
    versus: Recording | None = None,
    estimate: bool = False,
    envelope: bool = True,
) -> Chart:
    """One run as it plays, over faint `earlier` runs and the same seed under another criterion."""
    run, frames = recording.run, recording.frames
    settings, others = run.settings, [*earlier, *([versus] if versus else [])]
    frame, never = Frame([recording, *others], estimate), frames.throws[-1] + 1

    def stays(layer: Layer, throws: Any) -> Layer:
        return replace(layer, born=np.asarray(throws), gone=np.full(len(throws), never))

    def ending(shown: bool, **style: Any) -> Layer:
        throws, height = frame.place(frames, [recording.end] * shown)
        return stays(dots(throws, np.nan_to_num(height, nan=frame.y.high / 1.5), **style), throws)

    numbers = (
        np.arange(1, run.restarts + 1)
        if run.restarts <= MOST_RESTART_MARKS
        else np.geomspace(1, run.restarts, MOST_RESTART_MARKS)
    )
    restarts = np.unique(numbers.round()) * (settings.cap or 0)
    leaps = [max(settings.real_throws, 1)] * 2 * int(frames.throws[-1] > settings.real_throws)
    passes = [frame.place(other.frames, other.end) for other in others if other.run.passed]
    head = dots(*frame.place(frames, slice(1, None)), color=settings.solver, size=9)
    layers = [
        *frame.backdrop(envelope),
        lines(
            (frame.place(other.trace) for other in earlier), color="muted", width=1, alpha=0.35, label="earlier runs"
        ),
        lines(
            [frame.place(versus.trace)] if versus else [],
            width=1.1,
            alpha=0.6,
            label=f"under {versus.run.settings.criterion}" if versus else "",
        ),
        dots_at(passes, color="muted", marker="inverted_triangle", size=9, alpha=0.7),
        stays(line(*frame.place(recording.trace), color=settings.solver, label="this run"), recording.trace.throws),
        stays(dots(restarts, frame.top, **RESTART), restarts + 1),
        stays(line(leaps, [frame.y.low, frame.y.high][: len(leaps)], dash="dotted", label="leaps begin"), leaps),
        replace(head, born=frames.throws[1:], gone=np.r_[frames.throws[2:], never]),
        ending(run.passed, label="pass", **PASS),
        ending(run.censored, label="censored", color="alert", **CENSORED),
    ]
    title = f"{'Estimate' if estimate else 'Error'} against throws"
    return Chart(title, frame.x, frame.y, layers, str(settings), f"{title} for {settings.solver}. {run}")


def comparison_chart(recordings: Sequence[Recording], title: str) -> Chart:
    """Whole runs of one target together, each in a colour of its own."""
    frame, layers = Frame(recordings), []
    ends: dict[bool, list[Any]] = {True: [], False: []}
    for index, recording in enumerate(recordings):
        run, style = recording.run, look(index)
        label = f"seed {run.settings.seed}: {'≥ ' * run.censored}{run.throws:,}"
        end = frame.place(recording.frames, recording.end)
        layers += [line(*frame.place(recording.trace), color=style["color"], width=1.1, alpha=0.85, label=label)]
        layers += [dots(*(part[len(part) // 4 + index] for part in frame.place(recording.trace)), label=label, **style)]
        ends[run.censored].append(end)
    restarts = [
        n * (each.run.settings.cap or 0)
        for each in recordings
        for n in range(1, min(each.run.restarts, MOST_RESTART_MARKS) + 1)
    ]
    layers += [
        dots(restarts, frame.top, **RESTART),
        dots_at(ends[False], label="pass", **PASS),
        dots_at(ends[True], label="censored", color="alert", **CENSORED),
    ]
    caption = str(frame.settings).replace(f" seed {frame.settings.seed},", "")
    return Chart(
        title,
        frame.x,
        frame.y,
        [*frame.backdrop(True), *layers],
        caption,
        " ".join(str(each.run) for each in recordings),
    )
