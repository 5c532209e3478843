"""Where a run's own throws fell."""

from dataclasses import replace
from typing import Any

import numpy as np

from pifpt.pi.kernels.geometry import SINE_60, floor_size
from pifpt.pi.recording import Recording
from pifpt_dash.drawing.chart import Axis, Chart, Layer, dots, lines, segments

MOST_DARTS, MOST_NEEDLES = 600, 200  # a fuller floor cannot be read


def lifetimes(recording: Recording, angles: bool = False) -> tuple[Any, Any]:
    """For each real throw, the frame at which it lands and the frame at which a restart or newer throws clear it."""
    as_dots = angles or not recording.run.settings.target.estimator.solver.grids
    most, restarts = MOST_DARTS if as_dots else MOST_NEEDLES, recording.frames.restarts
    born = np.flatnonzero(recording.thrown)
    crowded_out = np.r_[born, np.full(most, len(restarts))][most:]
    return born, np.minimum(crowded_out, np.searchsorted(restarts, restarts[born], "right"))


def throws_shown(recording: Recording, angles: bool = False) -> Any:
    """How many throws lie on the floor at each frame."""
    born, gone = lifetimes(recording, angles)
    frames = np.arange(len(recording.frames))
    return np.searchsorted(born, frames, "right") - np.searchsorted(gone, frames, "right")


def _grid(grids: int, x: Axis, y: Axis) -> list[tuple[Any, Any]]:
    """The lines of a needle floor, across the whole view."""
    rules: list[tuple[Any, Any]] = [([x.low, x.high], level) for level in range(int(y.high) + 1)]
    if grids == 2:
        rules += [(place, [y.low, y.high]) for place in range(int(x.high) + 1)]
    if grids == 3:  # x·√3/2 ± y/2 is a whole number
        for slope in (0.5, -0.5):
            for level in range(-3, 8):
                ends = np.clip((level - SINE_60 * np.array([x.low, x.high])) / slope, y.low, y.high)
                rules += [((level - slope * ends) / SINE_60, ends)] if ends[0] != ends[1] else []
    return rules


def floor_chart(recording: Recording, angles: bool = False) -> Chart:
    """Darts on the circle or needles on their grid; with `angles`, needles1 as points against its sine curve."""
    settings = recording.run.settings
    solver, half = settings.target.estimator.solver, float(settings.length) / 2
    born, gone = lifetimes(recording, angles)
    x, y, angle = recording.landing[born].T
    hit, title = recording.hit[born], solver.title
    reach_x, reach_y = half * np.cos(angle), half * np.sin(angle)
    needles = segments(x - reach_x, y - reach_y, x + reach_x, y + reach_y)
    points, turn = dots(x, y), np.linspace(0, 2 * np.pi, 181)
    if angles:
        title, points = "Needles by angle and distance", dots(np.degrees(angle) % 180, np.abs(y - np.rint(y)))
        across = Axis("angle to the lines (degrees)", -3, 183, ticks={a: str(a) for a in range(0, 181, 45)})
        up = Axis("centre to nearest line (spacings)", -0.01, 0.51)
        rules = [(np.degrees(turn / 2), half * np.sin(turn / 2))]
    elif solver.grids:
        across, up = (Axis("", -0.55, size + 0.55) for size in floor_size(solver.grids))
        rules = _grid(solver.grids, across, up)
    else:
        across = up = Axis("", -1.06, 1.06)
        rules = [(np.cos(turn), np.sin(turn)), (np.array([-1, 1, 1, -1, -1]), np.array([-1, -1, 1, 1, -1]))]
    as_needles = bool(solver.grids) and not angles

    def played(marks: Layer, rows: Any, until: Any, **style: Any) -> Layer:
        # Both kinds of mark are always there, one of them empty, so that a change of solver only repaints.
        rows = rows & ((marks is needles) == as_needles)
        columns = {name: values[rows] for name, values in marks.columns.items()}
        return replace(marks, columns=columns, born=born[rows], gone=until[rows], **style)

    every = np.ones(len(born), bool)
    layers = [
        played(points, hit, gone, color=solver.name, label="hit", size=5, alpha=0.8),
        played(points, ~hit, gone, label="miss", marker="x", size=6, width=1.3),
        played(needles, hit, gone, color=solver.name, label="hit", width=1.5, alpha=0.75),
        played(needles, ~hit, gone, label="miss", dash="dotted", width=1.8),
        lines(rules, color="muted", width=1.4, label="half length × sine" if angles else ""),
        played(points, every, born + 1, color="alert", label="newest", hollow=True, size=17, width=2.5),
        played(needles, every, born + 1, color="target", label="newest", width=9, alpha=0.55),
    ]
    summary = f"{title}. Hits are in colour; misses are {'dotted' if as_needles else 'crosses'}."
    return Chart(title, across, up, layers, str(settings), summary, spatial=not angles)
