"""What a figure shows, in terms that no backend owns."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import ceil, floor, log10
from typing import Any

import numpy as np

from pifpt.text import Table, number


@dataclass(frozen=True)
class Axis:
    label: str
    low: float
    high: float
    log: bool = False
    ticks: Mapping[float, str] | None = None


@dataclass(frozen=True, eq=False)
class Layer:
    """Marks of one kind. `color` names a palette entry, and layers with one `label` share a legend entry.

    A layer that plays has `born` and `gone`, both ascending: a row shows from its born frame until its gone frame.
    """

    kind: str
    columns: Mapping[str, Any]
    color: str = "ink"
    label: str = ""
    width: float = 1.8
    dash: str = "solid"
    marker: str = "circle"
    size: float = 6
    alpha: float = 1.0
    hollow: bool = False
    align: str = "center"
    born: Any = None
    gone: Any = None

    def __len__(self) -> int:
        return len(next(iter(self.columns.values())))

    def at(self, frame: int) -> "Layer":
        if self.born is None:
            return self
        rows = slice(np.searchsorted(self.gone, frame, "right"), np.searchsorted(self.born, frame, "right"))
        return replace(
            self, columns={name: values[rows] for name, values in self.columns.items()}, born=None, gone=None
        )


@dataclass(frozen=True, eq=False)
class Chart:
    """`caption` holds the settings that a file must carry; `summary` says in words what the chart shows.

    A `spatial` chart has true aspect and no axes.
    """

    title: str
    x: Axis
    y: Axis
    layers: Sequence[Layer]
    caption: str = ""
    summary: str = ""
    spatial: bool = False
    scale: tuple[str, float, float] | None = None
    """The label, lowest and highest value of a heat map's colour scale."""

    def at(self, frame: int) -> "Chart":
        """The chart as it stands at one frame of its playback."""
        return replace(self, layers=[layer.at(frame) for layer in self.layers])

    def legend(self) -> dict[str, list[Layer]]:
        """The layers of each entry. The data come first, and then the guides."""
        entries: dict[str, list[Layer]] = {}
        for layer in sorted(self.layers, key=lambda layer: layer.color in ("ink", "muted", "target", "alert")):
            if layer.label and len(layer):
                entries.setdefault(layer.label, []).append(layer)
        return entries


Outputs = Sequence[Chart | Table]


def _floats(**columns: Any) -> dict[str, Any]:
    arrays = np.broadcast_arrays(*(np.atleast_1d(np.asarray(values, float)) for values in columns.values()))
    return dict(zip(columns, map(np.array, arrays), strict=True))


def line(x: Any, y: Any, **style: Any) -> Layer:
    """A curve, broken at each NaN."""
    return Layer("line", _floats(x=x, y=y), **style)


def lines(curves: Iterable[Any], **style: Any) -> Layer:
    """Several (x, y) curves as one layer."""
    parts = [np.c_[np.array(np.broadcast_arrays(x, y), float), [np.nan, np.nan]] for x, y in curves]
    return line(*np.hstack([np.empty((2, 0)), *parts]), **style)


def dots(x: Any, y: Any, **style: Any) -> Layer:
    return Layer("dots", _floats(x=x, y=y), **style)


def dots_at(points: Any, **style: Any) -> Layer:
    """Dots from any number of (x, y) pairs."""
    return dots(*np.reshape(points, (-1, 2)).T, **style)


def segments(x0: Any, y0: Any, x1: Any, y1: Any, **style: Any) -> Layer:
    return Layer("segments", _floats(x0=x0, y0=y0, x1=x1, y1=y1), **style)


def fills(polygons: Iterable[tuple[Any, Any]], **style: Any) -> Layer:
    shapes = [(np.asarray(x, float), np.asarray(y, float)) for x, y in polygons if len(x)]
    return Layer("fill", {"xs": [x for x, _ in shapes], "ys": [y for _, y in shapes]}, **style)


def between(x: Any, low: Any, high: Any) -> tuple[Any, Any]:
    """The polygon between two curves."""
    x, low, high = np.broadcast_arrays(x, low, high)
    return np.r_[x, x[::-1]], np.r_[low, high[::-1]]


def texts(x: Any, y: Any, text: Sequence[str], size: float = 12, **style: Any) -> Layer:
    return Layer("text", _floats(x=x, y=y) | {"text": list(text)}, size=size, **style)


def picture(rgba: Any, half_width: float) -> Layer:
    """A square image centred on the origin, from bytes of shape (rows, columns, 4), lowest row first."""
    return Layer(
        "image",
        {"image": [rgba], "x": [-half_width], "y": [-half_width], "dw": [2 * half_width], "dh": [2 * half_width]},
    )


def stairs(x: Any, y: Any, start: float, end: float) -> tuple[Any, Any]:
    """The corners of a step function that is `start` before its first step and goes on to x = `end`."""
    return np.r_[np.repeat(x, 2), end], np.repeat(np.r_[start, y], 2)[1:]


def log_axis(label: str, *values: Any) -> Axis:
    """A log axis that holds all these values with room to spare. A short one has ticks between the powers of ten."""
    known = np.concatenate([np.ravel(np.asarray(part, float)) for part in values])
    known = np.log10(known[np.isfinite(known) & (known > 0)])
    low, high = (float(known.min()), float(known.max())) if known.size else (0.0, 3.0)
    room = max(0.04 * (high - low), 0.5 - (high - low) / 2, 0.05)
    low, high = low - room, high + room
    marks = [float(f"{digit}e{power}") for power in range(floor(low), ceil(high)) for digit in (1, 2, 5)]
    ticks = {mark: number(mark, 1) for mark in marks if low <= log10(mark) <= high} if high - low < 2.2 else None
    return Axis(label, 10**low, 10**high, log=True, ticks=ticks)


def linear_axis(label: str, *values: Any, ticks: Mapping[float, str] | None = None, room: float = 0.05) -> Axis:
    """An axis that holds all these values with room to spare."""
    known = np.concatenate([np.ravel(np.asarray(part, float)) for part in values])
    known = known[np.isfinite(known)]
    low, high = (float(known.min()), float(known.max())) if known.size else (0.0, 1.0)
    spare = room * (high - low) if high > low else 0.5
    return Axis(label, low - spare, high + spare, ticks=ticks)
