"""Each kind of mark, defined once for the screen, the notebook and files.

To add one, give it a function in `chart.py` and an entry in MARKS.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import isqrt
from typing import Any

import holoviews as hv
import numpy as np

from pifpt_dash.drawing.axes import Axis
from pifpt_dash.drawing.chart import Chart, Floats, Layer, stairs
from pifpt_dash.drawing.palette import COLOR_MAP, DASHES, MARKERS, color

Columns = Mapping[str, Any]
Options = dict[str, Any]
_POINTS_A_PIXEL = 0.85
_EDGE = 0.012  # how far inside the axes a pinned point is drawn


def _placed(values: Floats, axis: Axis, nudge: Any, pinned: bool, foot: float) -> Floats:
    values = values * 10.0 ** np.asarray(nudge) if axis.log else values + nudge
    if pinned:
        values = np.where(values < axis.low, axis.inside(_EDGE), values)
        values = np.where(values > axis.high, axis.inside(1 - _EDGE), values)
        return np.where(np.isnan(values), foot, values)
    return np.where(values <= 0, axis.low / 10, values) if axis.log else values


def placed(chart: Chart, layer: Layer) -> dict[str, Any]:
    """A layer's columns as they are drawn: nudged, pinned, and with 0 just off the end of a log axis."""
    columns = dict(layer.columns)
    for letter, axis, nudge in zip("xy", (chart.x, chart.y), layer.nudge, strict=True):
        # A dot with no height rests at the top. A line with none is broken there.
        no_value = axis.inside(1 - _EDGE) if letter == "y" and layer.kind == "dots" else np.nan
        extras = {"x": ("until",), "y": ("before",)}[letter]
        for name in columns.keys() & {letter, f"{letter}0", f"{letter}1", *extras}:
            columns[name] = _placed(columns[name], axis, nudge, layer.pinned, no_value)
        if (outlines := f"{letter}s") in columns:
            columns[outlines] = [_placed(each, axis, nudge, False, np.nan) for each in columns[outlines]]
    return columns


@dataclass(frozen=True)
class Mark:
    """`source` turns placed columns into those of the Bokeh glyph, from which `element` makes HoloViews' element.

    `bokeh` and `matplotlib` give that element's style options, from a layer and its colour; the former are also the
    glyph's properties, and take a magnification. `swatch` gives the attributes of an SVG path for the legend.
    """

    element: Callable[..., Any]
    bokeh: Callable[[Layer, str, float], Options]
    matplotlib: Callable[[Layer, str], Options]
    swatch: Callable[[Layer, str], Options]
    source: Callable[[Columns], Columns] = dict
    anchor: Callable[[Columns], tuple[Floats, Floats]] = lambda columns: (columns["x"], columns["y"])
    """Where a pointer finds each row."""


def _tabular(element: type, *places: str) -> Callable[..., Any]:
    """An element of columns. Those beyond its `places` are for a hover."""

    def make(columns: Columns, label: str) -> Any:
        keys = [places[0]] if element in (hv.Curve, hv.Scatter) else list(places)
        others = [name for name in columns if name not in keys]
        return element(dict(columns), keys, others, label=label, datatype=["dictionary"])

    return make


def _stroke(layer: Layer, ink: str, zoom: float) -> Options:
    dashes = " ".join(str(round(length * zoom)) for length in DASHES[layer.dash]) or "solid"
    return {"line_color": ink, "line_alpha": layer.alpha, "line_width": layer.width * zoom, "line_dash": dashes}


def _matplotlib_stroke(layer: Layer, ink: str) -> Options:
    dashes = tuple(length / layer.width for length in DASHES[layer.dash])  # matplotlib scales them by the width
    style = (0, dashes) if dashes else "solid"
    return {"color": ink, "alpha": layer.alpha, "linewidth": layer.width * _POINTS_A_PIXEL, "linestyle": style}


def _stroke_swatch(layer: Layer, ink: str) -> Options:
    dashes = " ".join(map(str, DASHES[layer.dash])) or None
    stroke = {"stroke": ink, "stroke-width": max(layer.width, 1.5), "stroke-dasharray": dashes}
    return {"d": "M0 7h22", "opacity": layer.alpha, **stroke}


def _dot(layer: Layer, ink: str, zoom: float) -> Options:
    outlined = layer.hollow or layer.marker == "x"
    outline = {"line_color": ink, "line_width": layer.width * zoom, "line_alpha": layer.alpha if outlined else 0}
    fill = {"fill_color": ink, "fill_alpha": 0 if layer.hollow else layer.alpha}
    return {"marker": layer.marker, "size": layer.size * zoom, **outline, **fill}


def _matplotlib_dot(layer: Layer, ink: str) -> Options:
    shape = {"marker": MARKERS[layer.marker].matplotlib, "s": layer.size**2, "alpha": layer.alpha, "edgecolors": ink}
    if layer.hollow:
        return shape | {"facecolors": "none", "linewidth": layer.width * _POINTS_A_PIXEL}
    return shape | {"facecolors": ink, "linewidth": 0}


def _dot_swatch(layer: Layer, ink: str) -> Options:
    return {
        "d": MARKERS[layer.marker].path,
        "fill": "none" if layer.hollow else ink,
        "stroke": ink,
        "stroke-width": 1.5,
    }


def _area(layer: Layer, ink: str, zoom: float) -> Options:
    return {"fill_color": ink, "fill_alpha": layer.alpha, "line_alpha": 0}


def _matplotlib_area(layer: Layer, ink: str) -> Options:
    # Both colours, or the default of the Bokeh backend wins once that is loaded.
    return {"color": ink, "facecolor": ink, "alpha": layer.alpha, "linewidth": 0}


def _area_swatch(layer: Layer, ink: str) -> Options:
    return {"d": "M2 2h18v10h-18z", "fill": ink, "opacity": layer.alpha}


def _corners(columns: Columns) -> Columns:
    if not len(columns["x"]):
        return {"x": [], "y": []}
    return dict(zip("xy", stairs(columns["x"], columns["y"], columns["before"][0], columns["until"][0]), strict=True))


def _bar_edges(columns: Columns) -> Columns:
    x, half, top = columns["x"], columns["breadth"] / 2, columns["y"]
    return {"left": x - half, "bottom": columns["base"], "right": x + half, "top": top}


def _image(columns: Columns) -> Columns:
    """With no cells, it is an empty image."""
    side = isqrt(len(columns["x"]))
    if side < 2:
        return {"image": [np.zeros((2, 2))], "x": [0], "y": [0], "dw": [1], "dh": [1]}
    cell = columns["x"][1] - columns["x"][0]
    corner, span = columns["x"][0] - cell / 2, side * cell
    return {"image": [columns["height"].reshape(side, side)], "x": [corner], "y": [corner], "dw": [span], "dh": [span]}


def _heat_element(columns: Columns, label: str) -> Any:
    low, high = columns["x"][0], columns["x"][0] + columns["dw"][0]
    return hv.Image(columns["image"][0][::-1], bounds=(low, low, high, high), vdims="height", label=label)


def _polygons(columns: Columns, label: str) -> Any:
    return hv.Polygons([{"x": x, "y": y} for x, y in zip(columns["xs"], columns["ys"], strict=True)], label=label)


_STROKE = _stroke, _matplotlib_stroke, _stroke_swatch
_AREA = _area, _matplotlib_area, _area_swatch
MARKS = {
    "line": Mark(_tabular(hv.Curve, "x", "y"), *_STROKE),
    "steps": Mark(_tabular(hv.Curve, "x", "y"), *_STROKE, source=_corners),
    "dots": Mark(_tabular(hv.Scatter, "x", "y"), _dot, _matplotlib_dot, _dot_swatch),
    "segments": Mark(
        _tabular(hv.Segments, "x0", "y0", "x1", "y1"),
        *_STROKE,
        anchor=lambda columns: ((columns["x0"] + columns["x1"]) / 2, (columns["y0"] + columns["y1"]) / 2),
    ),
    "bars": Mark(_tabular(hv.Rectangles, "left", "bottom", "right", "top"), *_AREA, source=_bar_edges),
    "fill": Mark(_polygons, *_AREA),
    "text": Mark(
        _tabular(hv.Labels, "x", "y"),
        lambda layer, ink, zoom: {
            "text_color": ink,
            "text_font_size": f"{layer.size * zoom**0.3:.0f}px",
            "text_align": layer.align,
            "text_baseline": "middle",
        },
        lambda layer, ink: {
            "color": ink,
            "size": layer.size * 0.9,
            "horizontalalignment": layer.align,
            "verticalalignment": "center",
        },
        _dot_swatch,
    ),
    "heat": Mark(
        _heat_element,
        lambda layer, ink, zoom: {"global_alpha": layer.alpha},
        lambda layer, ink: {"alpha": layer.alpha, "cmap": COLOR_MAP, "interpolation": "bilinear"},
        _area_swatch,
        source=_image,
    ),
}


def bokeh_style(layer: Layer, dark: bool = False, zoom: float = 1) -> Options:
    return MARKS[layer.kind].bokeh(layer, color(layer.color, dark), zoom)


def matplotlib_style(layer: Layer, dark: bool = False, zoom: float = 1) -> Options:
    style = MARKS[layer.kind].matplotlib(layer, color(layer.color, dark))
    growth = {"linewidth": zoom, "size": zoom, "s": zoom**2}  # the last is a marker's area
    return style | {name: style[name] * growth[name] for name in style.keys() & growth}


def swatch(layer: Layer, dark: bool) -> Options:
    return MARKS[layer.kind].swatch(layer, color(layer.color, dark))
