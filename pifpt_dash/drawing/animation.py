"""What an animation shows at each moment, and for how long. Like a chart, it holds data and no drawing."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pifpt_dash.drawing.chart import Chart, Floats

FRAME_SECONDS = 0.08
OPENING_HOLD, CLOSING_HOLD = 0.6, 2.5  # seconds


class Headline(NamedTuple):
    """A line of large type, of which one stretch may be `marked`."""

    before: str
    marked: str = ""
    after: str = ""


class Scene(NamedTuple):
    """The charts at one moment. A layer that never moves is the very one that the animation's own chart has."""

    charts: Sequence[Chart]
    headline: Headline
    note: str = ""


@dataclass(frozen=True, eq=False)
class Animation:
    """`charts` give the axes and legends, and `scene(moment)` what is on them. A moment is a throw, a count or a σ."""

    title: str
    caption: str
    charts: Sequence[Chart]
    scene: Callable[[float], Scene]
    moments: Floats
    clock: Floats
    """The seconds at which each moment comes, at normal speed and without holds."""
    holds: Mapping[int, float]
    """The seconds for which it rests at some moments, by their index. The first and the last always have a hold."""
    poster: float
    """The moment that stands for it in a preview."""

    def frames(self, speed: float = 1) -> list[tuple[float, float]]:
        """Each frame's moment, and the seconds for which it shows."""
        holds = {0: OPENING_HOLD, len(self.moments) - 1: CLOSING_HOLD, **self.holds}
        ticks = np.arange(0, self.clock[-1], FRAME_SECONDS * speed)
        due = np.searchsorted(self.clock, ticks + 1e-9, "right") - 1
        seconds = FRAME_SECONDS * np.bincount(due, minlength=len(self.moments))
        seconds[list(holds)] += list(holds.values())
        return [(float(self.moments[index]), float(seconds[index])) for index in np.flatnonzero(seconds)]
