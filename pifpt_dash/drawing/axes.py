"""A chart's axes, and the part of them that a visitor looks at."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from math import ceil, floor, log10

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pifpt.text import number

SHORT_LOG_AXIS = 2.2  # decades, below which the powers of ten are too few to be the only ticks


@dataclass(frozen=True)
class Axis:
    """`ticks` name some places. On an axis of `names` they are all that can be said; any other can be zoomed past them.

    A `percent` axis holds shares from 0 to 1. `most` is the largest value on a log axis, for when it is made linear.
    """

    label: str
    low: float
    high: float
    log: bool = False
    ticks: Mapping[float, str] | None = None
    names: bool = False
    percent: bool = False
    most: float | None = None

    def linear(self) -> "Axis":
        if not self.log:
            return self
        most = self.most or self.high
        return replace(self, low=-0.02 * most, high=1.04 * most, log=False, ticks=None)

    def between(self, low: float, high: float) -> "Axis":
        return replace(self, low=low, high=high, ticks=self.ticks if self.names else None)

    def inside(self, share: float) -> float:
        """The place that is this share of the way from the low end to the high one."""
        return self.low * (self.high / self.low) ** share if self.log else self.low + share * (self.high - self.low)


@dataclass(frozen=True)
class View:
    """What a visitor has changed: the zoom, which log axes ("x", "y") are made linear, and which series are hidden."""

    x: tuple[float, float] | None = None
    y: tuple[float, float] | None = None
    linear: str = ""
    hidden: frozenset[str] = frozenset()

    def of(self, name: str, axis: Axis) -> Axis:
        """An axis as it is seen."""
        axis = axis.linear() if name in self.linear else axis
        return axis.between(*zoom) if (zoom := self.x if name == "x" else self.y) else axis


def _finite(values: tuple[ArrayLike, ...]) -> NDArray[np.float64]:
    known = np.concatenate([np.empty(0), *(np.ravel(np.asarray(part, float)) for part in values)])
    return known[np.isfinite(known)]


def log_ticks(low: float, high: float) -> dict[float, str] | None:
    """Ticks at 1, 2 and 5 times the powers of ten, if an axis is short enough to want them and has room for three."""
    powers = range(floor(log10(low)), ceil(log10(high)))
    marks = [mark for power in powers for digit in (1, 2, 5) if low <= (mark := float(f"{digit}e{power}")) <= high]
    return {mark: number(mark, 1) for mark in marks} if log10(high / low) < SHORT_LOG_AXIS and len(marks) > 2 else None


def log_axis(label: str, *values: ArrayLike) -> Axis:
    """A log axis that holds all these values with room to spare."""
    known = _finite(values)
    logs = np.log10(known[known > 0])
    least, most = (float(logs.min()), float(logs.max())) if logs.size else (0.0, 3.0)
    room = max(0.04 * (most - least), 0.5 - (most - least) / 2, 0.05)
    low, high = 10 ** (least - room), 10 ** (most + room)
    return Axis(label, low, high, log=True, ticks=log_ticks(low, high), most=10**most)


def linear_axis(
    label: str, *values: ArrayLike, ticks: Mapping[float, str] | None = None, names: bool = False, room: float = 0.05
) -> Axis:
    """An axis that holds all these values with room to spare."""
    known = _finite(values)
    low, high = (float(known.min()), float(known.max())) if known.size else (0.0, 1.0)
    spare = room * (high - low) if high > low else 0.5
    return Axis(label, low - spare, high + spare, ticks=ticks, names=names)
