"""What a figure shows, in terms that no backend owns. A chart holds true values; where to draw them is not its job."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pifpt.progress import Progress
from pifpt.text import Table
from pifpt_dash.drawing.axes import Axis, View

Floats = NDArray[np.float64]
_GUIDE_COLORS = ("ink", "muted", "target", "alert")


class Coded(NamedTuple):
    """Words for very many rows: each row's index into `names`."""

    codes: NDArray[np.integer]
    names: Sequence[str]


@dataclass(frozen=True, eq=False)
class Layer:
    """Marks of one kind, which `drawing/marks.py` defines. `color` names a palette entry."""

    kind: str
    columns: Mapping[str, Any]
    color: str = "ink"
    label: str = ""
    """Its entry in the legend, which layers may share."""
    series: str = ""
    """The series that it belongs to, if that is not its label. Hiding either hides it."""
    guide: bool = False
    """Whether it only helps the eye, and so has no hover and no rows in a CSV."""
    values: Mapping[str, Any] | None = None
    """What a hover and a CSV say of each row, by heading: numbers or words. By default its place on the axes."""
    wording: str = ""
    """The hover's sentence, with {headings} in it. By default each heading and its value."""
    bound: str = ""
    """Which of its values are only lower bounds: a heading, or "x" or "y"."""
    digits: int = 4
    """How many digits a hover gives of a number that is not whole."""
    pinned: bool = False
    """Whether a point beyond the axes, or with no value, is drawn on their edge."""
    nudge: tuple[ArrayLike, ArrayLike] = (0, 0)
    """How far to draw its marks from their places, so as to tell them apart: in units, or decades on a log axis."""
    width: float = 1.8
    dash: str = "solid"
    marker: str = "circle"
    size: float = 6
    alpha: float = 1.0
    hollow: bool = False
    align: str = "center"
    born: Any = None
    gone: Any = None
    """If it plays, a row shows from the throw at which it is `born` until that at which it is `gone`. Both ascend."""

    def __len__(self) -> int:
        return len(next(iter(self.columns.values())))

    @property
    def name(self) -> str:
        """What a hover and a CSV call it."""
        return ", ".join(dict.fromkeys(filter(None, (self.series, self.label))))

    def rows(self, chosen: Any) -> "Layer":
        """Some of its rows, by a slice or a mask."""

        def picked(values: Any) -> Any:
            if isinstance(values, Coded):
                return Coded(values.codes[chosen], values.names)
            return np.asarray(values)[chosen] if np.ndim(values) else values

        return replace(
            self,
            columns={name: picked(values) for name, values in self.columns.items()},
            values=self.values and {heading: picked(values) for heading, values in self.values.items()},
            nudge=(picked(self.nudge[0]), picked(self.nudge[1])),
            born=picked(self.born),
            gone=picked(self.gone),
        )

    def at(self, throws: float) -> "Layer":
        if self.born is None:
            return self
        shown = slice(np.searchsorted(self.gone, throws, "right"), np.searchsorted(self.born, throws, "right"))
        return replace(self.rows(shown), born=None, gone=None)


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
    detail: "Callable[[float, float, Progress], Chart] | None" = None
    """Gives the same chart with more points between two values of x, if it has been thinned."""
    run: str = ""
    """Names the run whose playhead it follows on screen. Without one, a chart that plays is shown at its end."""
    arrivals: tuple[int, int] | None = None
    """If its layers count runs in place of throws, the counts between which new ones are seen to arrive."""
    view: View = field(default_factory=View)

    def at(self, throws: float | None = None) -> "Chart":
        """The chart as it stands at one throw of its playback, by default the last."""
        if throws is None:
            throws = max((each.born[-1] for each in self.layers if each.born is not None and len(each)), default=0)
        return replace(self, layers=[layer.at(throws) for layer in self.layers])

    def is_hidden(self, layer: Layer) -> bool:
        return bool(self.view.hidden & {layer.label, layer.series})

    def legend(self) -> dict[str, list[Layer]]:
        """A layer of each kind for each entry: the data first, then the guides. One of many colours is shown in ink."""
        entries: dict[str, dict[str, Layer]] = {}
        for layer in self.layers:
            if layer.label and len(layer) and not self.is_hidden(layer):
                first = entries.setdefault(layer.label, {}).setdefault(layer.kind, layer)
                if first.color != layer.color:
                    entries[layer.label][layer.kind] = replace(first, color="ink")
        keys = {label: list(kinds.values()) for label, kinds in entries.items()}
        return dict(sorted(keys.items(), key=lambda entry: entry[1][0].color in _GUIDE_COLORS))


Outputs = Sequence[Chart | Table]


def _floats(**columns: ArrayLike) -> dict[str, Floats]:
    arrays = np.broadcast_arrays(*(np.atleast_1d(np.asarray(values, float)) for values in columns.values()))
    return dict(zip(columns, map(np.array, arrays), strict=True))


def line(x: ArrayLike, y: ArrayLike, **style: Any) -> Layer:
    """A curve, broken at each NaN."""
    return Layer("line", _floats(x=x, y=y), **style)


def lines(curves: Iterable[Any], **style: Any) -> Layer:
    """Several (x, y) curves as one layer."""
    parts = [np.c_[np.array(np.broadcast_arrays(x, y), float), [np.nan, np.nan]] for x, y in curves]
    return line(*np.hstack([np.empty((2, 0)), *parts]), **style)


def steps(x: ArrayLike, y: ArrayLike, before: float, until: float, **style: Any) -> Layer:
    """A step function that becomes each y at its x. It is `before` at first, and goes on to x = `until`."""
    return Layer("steps", _floats(x=x, y=y, before=before, until=until), **style)


def dots(x: ArrayLike, y: ArrayLike, **style: Any) -> Layer:
    return Layer("dots", _floats(x=x, y=y), **style)


def dots_at(points: ArrayLike, **style: Any) -> Layer:
    """Dots from any number of (x, y) pairs."""
    return dots(*np.reshape(points, (-1, 2)).T, **style)


def segments(x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike, **style: Any) -> Layer:
    return Layer("segments", _floats(x0=x0, y0=y0, x1=x1, y1=y1), **style)


def bars(x: ArrayLike, y: ArrayLike, breadth: ArrayLike, base: ArrayLike = 0, **style: Any) -> Layer:
    """Upright bars from `base` to y, centred on x."""
    return Layer("bars", _floats(x=x, y=y, breadth=breadth, base=base), **style)


def fills(polygons: Iterable[tuple[ArrayLike, ArrayLike]], **style: Any) -> Layer:
    """Areas, which are always guides. The numbers behind a band belong in its curve's `values`."""
    shapes = [(np.asarray(x, float), np.asarray(y, float)) for x, y in polygons if np.size(x)]
    return Layer("fill", {"xs": [x for x, _ in shapes], "ys": [y for _, y in shapes]}, guide=True, **style)


def between(x: ArrayLike, low: ArrayLike, high: ArrayLike) -> tuple[Floats, Floats]:
    """The polygon between two curves."""
    x, low, high = np.broadcast_arrays(x, low, high)
    return np.r_[x, x[::-1]], np.r_[low, high[::-1]]


def texts(x: ArrayLike, y: ArrayLike, text: Sequence[str], size: float = 12, **style: Any) -> Layer:
    return Layer("text", _floats(x=x, y=y) | {"text": list(text)}, size=size, guide=True, **style)


def heat(places: Floats, heights: Floats, **style: Any) -> Layer:
    """A square map over evenly spaced `places` on both axes, lowest row first, and NaN where it is empty.

    Each cell is a row, counted along x first, and the chart's `scale` gives its colour.
    Its `values` start with x and y.
    """
    x, y = np.meshgrid(places, places)
    return Layer("heat", _floats(x=x.ravel(), y=y.ravel(), height=heights.ravel()), **style)


def stairs(x: ArrayLike, y: ArrayLike, start: float, end: float) -> tuple[Floats, Floats]:
    """The corners of a step function that is `start` before its first step and goes on to x = `end`."""
    return np.r_[np.repeat(x, 2), end], np.repeat(np.r_[start, y], 2)[1:]
