"""A chart as a HoloViews overlay. The two backends name their options differently, and only this module knows how."""

from importlib import import_module
from threading import Lock
from typing import Any

import holoviews as hv

from pifpt_dash.drawing.chart import Chart, Layer
from pifpt_dash.drawing.palette import color

_OPTIONS = Lock()  # HoloViews keeps options in one global store
_DASHES = {"solid": [], "dashed": [6, 4], "dotted": [2, 3], "dashdot": [8, 3, 2, 3]}
_MATPLOTLIB_MARKERS = {
    "circle": "o",
    "square": "s",
    "triangle": "^",
    "inverted_triangle": "v",
    "diamond": "d",
    "hex": "H",
    "star": "*",
    "plus": "P",
    "x": "X",
}


def bokeh_style(layer: Layer, dark: bool = False, zoom: float = 1) -> dict[str, Any]:
    """A layer's look as Bokeh glyph properties, which are also HoloViews' options for Bokeh."""
    ink = color(layer.color, dark)
    stroke = {"line_color": ink, "line_alpha": layer.alpha, "line_width": layer.width * zoom}
    match layer.kind:
        case "line" | "segments":
            return stroke | {"line_dash": [round(n * zoom) for n in _DASHES[layer.dash]] or "solid"}
        case "dots":
            fill = {"fill_color": ink, "fill_alpha": 0 if layer.hollow else layer.alpha}
            outlined = layer.hollow or layer.marker == "x"
            return (
                stroke
                | fill
                | {"marker": layer.marker, "size": layer.size * zoom, "line_alpha": layer.alpha * outlined}
            )
        case "fill":
            return {"fill_color": ink, "fill_alpha": layer.alpha, "line_alpha": 0}
        case "text":
            size = f"{layer.size * zoom**0.3:.0f}px"
            return {
                "text_color": ink,
                "text_font_size": size,
                "text_align": layer.align,
                "text_baseline": "middle",
            }
    return {}


def matplotlib_style(layer: Layer) -> dict[str, Any]:
    """A layer's look as HoloViews' options for matplotlib. Sizes are in points, which suit a slide."""
    ink, width = color(layer.color), layer.width * 0.85
    match layer.kind:
        case "line" | "segments":
            return {"color": ink, "alpha": layer.alpha, "linewidth": width, "linestyle": layer.dash}
        case "dots":
            marks = {"marker": _MATPLOTLIB_MARKERS[layer.marker], "s": layer.size**2, "alpha": layer.alpha}
            return marks | {
                "facecolors": "none" if layer.hollow else ink,
                "edgecolors": ink,
                "linewidth": width * layer.hollow,
            }
        case "fill":
            # Both, or the default colour of the Bokeh backend wins once that is loaded.
            return {"color": ink, "facecolor": ink, "alpha": layer.alpha, "linewidth": 0}
        case "text":
            return {
                "color": ink,
                "size": layer.size * 0.9,
                "horizontalalignment": layer.align,
                "verticalalignment": "center",
            }
    return {"interpolation": "bilinear"}


def _element(layer: Layer) -> Any:
    columns = dict(layer.columns)
    match layer.kind:
        case "line":
            return hv.Curve(columns, "x", "y", datatype=["dictionary"])
        case "dots":
            return hv.Scatter(columns, "x", "y", datatype=["dictionary"])
        case "segments":
            return hv.Segments(columns, ["x0", "y0", "x1", "y1"], datatype=["dictionary"])
        case "fill":
            return hv.Polygons([{"x": x, "y": y} for x, y in zip(columns["xs"], columns["ys"], strict=True)])
        case "text":
            return hv.Labels(columns, ["x", "y"], "text", datatype=["dictionary"])
    corner = columns["x"][0]
    return hv.RGB(columns["image"][0][::-1], bounds=(corner, corner, -corner, -corner))


def _options(layer: Layer, backend: str) -> dict[str, Any]:
    if backend == "matplotlib":
        return matplotlib_style(layer)
    dashes = {"line_dash": layer.dash} if layer.kind in ("line", "segments") else {}  # HoloViews takes them by name
    return bokeh_style(layer) | dashes | {"default_tools": []}


def overlay(chart: Chart, backend: str = "bokeh") -> Any:
    """The chart for Bokeh or matplotlib. A notebook shows it as it is."""
    frame = {"logx": chart.x.log, "logy": chart.y.log, "xlabel": chart.x.label, "ylabel": chart.y.label}
    frame |= {"xlim": (chart.x.low, chart.x.high), "ylim": (chart.y.low, chart.y.high), "show_legend": False}
    if backend == "matplotlib":  # the export sets its own ticks; HoloViews' would take a third of its time
        frame |= {"xaxis": "bare", "yaxis": "bare", "logx": False, "logy": False}
    with _OPTIONS:
        import_module(f"holoviews.plotting.{'mpl' if backend == 'matplotlib' else backend}")
        elements = [_element(layer).opts(backend=backend, **_options(layer, backend)) for layer in chart.layers]
        return hv.Overlay(elements).opts(backend=backend, **frame)
