"""Where a run's own throws fell."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from math import ceil
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pifpt.pi.recording import Recording
from pifpt.pi.solvers import Grid, Solver
from pifpt_dash.drawing.axes import Axis
from pifpt_dash.drawing.chart import Chart, Floats, Layer, dots, lines, segments

MOST_DARTS, MOST_NEEDLES = 600, 200  # a fuller floor cannot be read
Frames = NDArray[np.intp]
"""Indices of frames of playback."""


def lifetimes(recording: Recording, angles: bool = False) -> tuple[Frames, Frames]:
    """For each real throw, the frame at which it lands and the frame at which a restart or newer throws clear it."""
    as_dots = angles or not recording.run.settings.target.estimator.solver.families
    most, restarts = MOST_DARTS if as_dots else MOST_NEEDLES, recording.frames.restarts
    born = np.flatnonzero(recording.thrown)
    crowded_out = np.r_[born, np.full(most, len(restarts))][most:]
    return born, np.minimum(crowded_out, np.searchsorted(restarts, restarts[born], "right"))


def throws_shown(recording: Recording, angles: bool = False) -> NDArray[np.intp]:
    """How many throws lie on the floor at each frame."""
    born, gone = lifetimes(recording, angles)
    frames = np.arange(len(recording.frames))
    return np.searchsorted(born, frames, "right") - np.searchsorted(gone, frames, "right")


def _rules(grid: Grid, x: Axis, y: Axis) -> Iterator[Floats]:
    """The lines of a needle floor, each from edge to edge of the view."""
    view = np.array([[x.low, y.low], [x.high, y.high]])
    for normal in np.array(grid.normals):
        along, heights = np.array([-normal[1], normal[0]]), [normal @ corner for corner in product(*view.T)]
        for level in range(ceil(min(heights)), ceil(max(heights))):
            with np.errstate(divide="ignore"):
                enters, leaves = np.sort((view - level * normal) / along, axis=0)
            yield (level * normal + np.outer([enters.max(), leaves.min()], along)).T


def _backdrop(solver: Solver, half: float, angles: bool) -> tuple[Axis, Axis, Layer]:
    """The axes, and the lines that decide whether a throw is a hit."""
    turn = np.linspace(0, 2 * np.pi, 181)
    rules: list[ArrayLike]
    if angles:
        across = Axis("angle to the lines (degrees)", -3, 183, ticks={a: str(a) for a in range(0, 181, 45)})
        up = Axis("centre to nearest line (spacings)", -0.01, 0.51)
        rules = [(np.degrees(turn / 2), half * np.sin(turn / 2))]
    elif isinstance(solver.floor, Grid):
        across, up = (Axis("", -0.55, size + 0.55) for size in solver.floor.size)
        rules = list(_rules(solver.floor, across, up))
    else:
        across = up = Axis("", -1.06, 1.06)
        rules = [np.transpose(list(map(solver.floor.outline, turn))), ([-1, 1, 1, -1, -1], [-1, -1, 1, 1, -1])]
    return across, up, lines(rules, width=1.4, label="half length × sine" if angles else "", guide=True)


def floor_chart(recording: Recording, angles: bool = False) -> Chart:
    """Darts on their shape or needles on their grid; with `angles`, each needle as a point under a sine curve."""
    settings = recording.run.settings
    solver, half = settings.target.estimator.solver, float(settings.length) / 2
    across, up, rules = _backdrop(solver, half, angles)
    born, gone = lifetimes(recording, angles)
    throws = np.r_[recording.frames.throws, recording.frames.throws[-1] + 1]
    x, y, angle = recording.landing[born].T
    hit, degrees = recording.hit[born], np.degrees(angle) % 180

    points = dots(x, y)
    reach_x, reach_y = half * np.cos(angle), half * np.sin(angle)
    needles = segments(x - reach_x, y - reach_y, x + reach_x, y + reach_y)
    if angles:
        distance = np.abs(y - np.rint(y))
        points, places = dots(degrees, distance), {across.label: degrees, up.label: distance}
    elif solver.families:
        places = {"centre x (spacings)": x, "centre y (spacings)": y, "angle (degrees)": degrees}
    else:
        places = {"x": x, "y": y}
    as_needles = bool(solver.families) and not angles

    def played(marks: Layer, rows: NDArray[np.bool_], until: Frames, **style: Any) -> Layer:
        # Both kinds of mark are always there, one of them empty, so that a change of solver only repaints.
        in_use = needles if as_needles else points
        values = {"throw": throws[born], **places}
        layer = replace(marks, values=values, born=throws[born], gone=throws[until], **style)
        return layer.rows(rows if marks is in_use else slice(0))

    hits: dict[str, Any] = {"color": solver.name, "label": "hit", "wording": "throw {throw}: hit"}
    misses: dict[str, Any] = {"label": "miss", "wording": "throw {throw}: miss"}
    every = np.ones(len(born), bool)
    layers = [
        played(points, hit, gone, size=5, alpha=0.8, **hits),
        played(points, ~hit, gone, marker="x", size=6, width=1.3, **misses),
        played(needles, hit, gone, width=1.5, alpha=0.75, **hits),
        played(needles, ~hit, gone, color="muted", width=1.5, **misses),
        rules,
        played(points, every, born + 1, color="alert", label="newest", hollow=True, size=17, width=2.5, guide=True),
        played(needles, every, born + 1, color="target", label="newest", width=9, alpha=0.55, guide=True),
    ]
    title = "Needles by angle and distance" if angles else solver.title
    summary = f"{title}. Hits are in colour; misses are {'grey' if as_needles else 'crosses'}."
    most = MOST_NEEDLES if as_needles else MOST_DARTS
    caption = f"{settings}; at most {most} throws are shown" if len(born) > most else str(settings)
    return Chart(title, across, up, layers, caption, summary, spatial=not angles)
