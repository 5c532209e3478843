"""The ticks of an axis: as many as have room for their labels."""

from dataclasses import dataclass
from itertools import pairwise
from math import ceil, floor, log10

from matplotlib.ticker import MaxNLocator

from pifpt.text import number, power_of_ten
from pifpt_dash.drawing.axes import SHORT_LOG_AXIS, Axis, log_ticks
from pifpt_dash.files.pictures.lettering import Words, wrapped

_GAP = 0.9  # between labels that stand side by side, in sizes of their type
_SHRINKING = (1, 0.9, 0.8, 0.7, 0.6)


@dataclass(frozen=True)
class Ticks:
    """Each tick's label by its place. Those that are `turned` read upward."""

    labels: dict[float, Words]
    turned: bool = False

    @property
    def width(self) -> float:
        return max((words.width for words in self.labels.values()), default=0)

    @property
    def depth(self) -> float:
        """How far they reach below an x axis."""
        return self.width if self.turned else max((words.height for words in self.labels.values()), default=0)


def share_along(axis: Axis, place: float) -> float:
    if axis.log:
        return log10(place / axis.low) / log10(axis.high / axis.low)
    return (place - axis.low) / (axis.high - axis.low)


def _number_label(value: float, axis: Axis) -> str:
    farthest, span = max(abs(axis.low), abs(axis.high)), axis.high - axis.low
    if axis.percent:
        return f"{100 * value:.10g}%"
    if farthest < 1e7 and span > 1e-4:
        return f"{round(value, 12) + 0:,.12g}".replace("-", "−")
    return number(value, 2 + int(log10(farthest / span) + 0.7))


def _all_ticks(axis: Axis) -> dict[float, str]:
    ticks = axis.ticks or (log_ticks(axis.low, axis.high) if axis.log else None)
    if not ticks and axis.log and log10(axis.high / axis.low) >= SHORT_LOG_AXIS:
        powers = range(ceil(log10(axis.low)), floor(log10(axis.high)) + 1)
        ticks = {10.0**power: power_of_ten(power) for power in powers}
    if not ticks:
        places = MaxNLocator(6, steps=[1, 2, 5, 10]).tick_values(axis.low, axis.high)
        ticks = {float(place): _number_label(place, axis) for place in places}
    return {place: name for place, name in sorted(ticks.items()) if axis.low <= place <= axis.high}


def _have_room(labels: dict[float, Words], axis: Axis, length: float, side_by_side: bool) -> bool:
    def reach(words: Words) -> float:
        return (words.width + _GAP * words.size if side_by_side else words.height) / 2

    return all(
        length * (share_along(axis, after) - share_along(axis, before)) >= reach(labels[before]) + reach(labels[after])
        for before, after in pairwise(labels)
    )


def _thinned(labels: dict[float, Words], axis: Axis, length: float, side_by_side: bool) -> dict[float, Words]:
    for step in range(1, len(labels) + 1):
        if _have_room(kept := dict(list(labels.items())[::step]), axis, length, side_by_side):
            return kept
    return {}


def _stacked_names(axis: Axis, size: float, length: float, width: float) -> dict[float, Words]:
    """Every name is wanted, so they lose their line breaks and then shrink before any is left out."""
    for share in _SHRINKING:
        for line_break in ("\n", " "):
            names = {place: name.replace("\n", line_break) for place, name in _all_ticks(axis).items()}
            labels = {place: wrapped(name, share * size, width) for place, name in names.items()}
            if _have_room(labels, axis, length, side_by_side=False):
                return labels
    return _thinned(labels, axis, length, side_by_side=False)


def _plain_labels(axis: Axis, size: float) -> dict[float, Words]:
    return {place: wrapped(name, size) for place, name in _all_ticks(axis).items()}


def y_ticks(axis: Axis, size: float, length: float, most_width: float) -> Ticks:
    if axis.names:
        return Ticks(_stacked_names(axis, size, length, most_width))
    return Ticks(_thinned(_plain_labels(axis, size), axis, length, side_by_side=False))


def x_ticks(axis: Axis, size: float, length: float, most_depth: float) -> Ticks:
    labels = _plain_labels(axis, size)
    if axis.names and not _have_room(labels, axis, length, side_by_side=True):
        return Ticks(_stacked_names(axis, size, length, most_depth), turned=True)
    return Ticks(_thinned(labels, axis, length, side_by_side=True))
