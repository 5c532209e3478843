"""Where a run's own throws fell."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from math import ceil
from typing import Any

import numpy as np

from pifpt.pi.recording import Recording
from pifpt.pi.solvers import Grid
from pifpt_dash.drawing.axes import Axis
from pifpt_dash.drawing.chart import Chart, Layer, dots, lines, segments

MOST_DARTS, MOST_NEEDLES = 600, 200  # a fuller floor cannot be read


def lifetimes(recording: Recording, angles: bool = False) -> tuple[Any, Any]:
    """For each real throw, the frame at which it lands and the frame at which a restart or newer throws clear it."""
    as_dots = angles or not recording.run.settings.target.estimator.solver.families
    most, restarts = MOST_DARTS if as_dots else MOST_NEEDLES, recording.frames.restarts
    born = np.flatnonzero(recording.thrown)
    crowded_out = np.r_[born, np.full(most, len(restarts))][most:]
    return born, np.minimum(crowded_out, np.searchsorted(restarts, restarts[born], "right"))


def throws_shown(recording: Recording, angles: bool = False) -> Any:
    """How many throws lie on the floor at each frame."""
    born, gone = lifetimes(recording, angles)
    frames = np.arange(len(recording.frames))
    return np.searchsorted(born, frames, "right") - np.searchsorted(gone, frames, "right")


def _rules(grid: Grid, x: Axis, y: Axis) -> Iterator[Any]:
    """The lines of a needle floor, each from edge to edge of the view."""
    view = np.array([[x.low, y.low], [x.high, y.high]])
    for normal in np.array(grid.normals):
        along, heights = np.array([-normal[1], normal[0]]), [normal @ corner for corner in product(*view.T)]
        for level in range(ceil(min(heights)), ceil(max(heights))):
            with np.errstate(divide="ignore"):
                enters, leaves = np.sort((view - level * normal) / along, axis=0)
            yield (level * normal + np.outer([enters.max(), leaves.min()], along)).T


def floor_chart(recording: Recording, angles: bool = False) -> Chart:
    """Darts on their shape or needles on their grid; with `angles`, each needle as a point under a sine curve."""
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
        rules: list[Any] = [(np.degrees(turn / 2), half * np.sin(turn / 2))]
    elif isinstance(solver.floor, Grid):
        across, up = (Axis("", -0.55, size + 0.55) for size in solver.floor.size)
        rules = list(_rules(solver.floor, across, up))
    else:
        across = up = Axis("", -1.06, 1.06)
        rules = [np.transpose(list(map(solver.floor.outline, turn))), ([-1, 1, 1, -1, -1], [-1, -1, 1, 1, -1])]
    throws = np.r_[recording.frames.throws, recording.frames.throws[-1] + 1]
    as_needles = bool(solver.families) and not angles

    def played(marks: Layer, rows: Any, until: Any, **style: Any) -> Layer:
        # Both kinds of mark are always there, one of them empty, so that a change of solver only repaints.
        rows = rows & ((marks is needles) == as_needles)
        columns = {name: values[rows] for name, values in marks.columns.items()}
        return replace(marks, columns=columns, born=throws[born[rows]], gone=throws[until[rows]], **style)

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
