"""What can be read off a layer: its true values under their headings. Hovers and CSV files both come from here."""

import re
from dataclasses import dataclass
from string import Formatter
from typing import Any

import numpy as np

from pifpt_dash.drawing.chart import Chart, Coded, Layer

_SHARE = re.compile(r"(^|, | )share( |,|$)")


@dataclass(frozen=True, eq=False)
class Reading:
    """One value for each row of a layer: an array of numbers, or coded words."""

    heading: str
    values: Any
    bound: bool = False
    percent: bool = False

    def listed(self) -> list[Any]:
        if isinstance(self.values, Coded):
            return np.array(self.values.names, object)[self.values.codes].tolist()
        return self.values.tolist()


def _as_array(values: Any, rows: int) -> Any:
    if isinstance(values, Coded):
        return values
    array = np.broadcast_to(values, rows)
    if array.dtype.kind in "iuf":
        return array.astype(float)
    names, codes = np.unique(array.astype(str), return_inverse=True)
    return Coded(codes, names.tolist())


def readings(chart: Chart, layer: Layer) -> list[Reading]:
    """A layer's own `values`, or else its columns, headed as the chart's axes are."""
    if layer.guide:
        return []
    shares = {axis.label for axis in (chart.x, chart.y) if axis.percent}
    values, bound = layer.values, layer.bound
    if values is None:
        x, y = chart.x.label or "x", chart.y.label or "y"
        headings = {"x": x, "y": y, "x0": f"from {x}", "y0": f"from {y}", "x1": f"to {x}", "y1": f"to {y}"}
        headings["height"] = chart.scale[0] if chart.scale else "height"
        values = {headings[name]: column for name, column in layer.columns.items() if name in headings}
        bound = headings.get(bound, bound)
    return [
        Reading(
            heading, _as_array(column, len(layer)), heading == bound, heading in shares or bool(_SHARE.search(heading))
        )
        for heading, column in values.items()
    ]


def hover_parts(layer: Layer, found: list[Reading]) -> list[str | int]:
    """A hover's sentence: pieces of text, and indices of the readings that stand between them."""
    parts: list[str | int] = []
    if not layer.wording:
        for index, reading in enumerate(found):
            parts += [f"{', ' if index else ''}{reading.heading} ", index]
        return parts
    headings = [reading.heading for reading in found]
    for text, heading, _, _ in Formatter().parse(layer.wording):
        parts += [text] if heading is None else [text, headings.index(heading)]
    return parts
