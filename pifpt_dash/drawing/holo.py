"""A chart as a whole HoloViews figure. The notebook, the page and every file are drawn from it."""

from importlib import import_module
from threading import RLock
from typing import Any

import holoviews as hv

from pifpt_dash.drawing.axes import Axis
from pifpt_dash.drawing.chart import Chart, Layer
from pifpt_dash.drawing.marks import MARKS, bokeh_style, matplotlib_style, placed
from pifpt_dash.drawing.palette import COLOR_MAP
from pifpt_dash.drawing.readings import readings

HOLOVIEWS = RLock()
"""Held while HoloViews works, since it keeps all options in one global store."""


def _element(chart: Chart, layer: Layer, backend: str, dark: bool, zoom: float) -> Any:
    mark, places = MARKS[layer.kind], placed(chart, layer)
    columns = dict(mark.source(places))
    options = (matplotlib_style if backend == "matplotlib" else bokeh_style)(layer, dark, zoom)
    if backend == "bokeh" and layer.kind == "heat":
        options = {"alpha": layer.alpha, "cmap": COLOR_MAP, "tools": ["hover"]}
    elif backend == "bokeh" and mark.source is dict and len(layer) and (found := readings(chart, layer)):
        columns |= {f"value_{index}": each.listed() for index, each in enumerate(found)}
        tips = [(each.heading + (" ≥" if each.bound else ""), f"@value_{n}") for n, each in enumerate(found)]
        options |= {"hover_tooltips": [("series", layer.name.replace("@", "")), *tips]}
    elif backend == "bokeh" and not layer.guide and len(layer):
        options |= {"tools": ["hover"]}
    if layer.kind == "heat" and chart.scale:
        options |= {"clim": chart.scale[1:], "clabel": chart.scale[0], "colorbar": backend == "bokeh"}
    element = mark.element(columns, label=layer.label if len(layer) else "")
    return element.opts(backend=backend, show_legend=bool(layer.label), **options)


def _axis_options(letter: str, axis: Axis) -> dict[str, Any]:
    options = {f"log{letter}": axis.log, f"{letter}label": axis.label, f"{letter}lim": (axis.low, axis.high)}
    return options | ({f"{letter}ticks": list(axis.ticks.items())} if axis.ticks else {})


def _figure_options(chart: Chart, backend: str) -> dict[str, Any]:
    x, y = chart.view.of("x", chart.x), chart.view.of("y", chart.y)
    options = _axis_options("x", x) | _axis_options("y", y)
    options |= {"title": chart.title.replace("{", "{{").replace("}", "}}"), "legend_position": "right"}
    options |= {"xaxis": None, "yaxis": None} if chart.spatial else {"show_grid": True}
    aspect = (x.high - x.low) / (y.high - y.low) if chart.spatial else 1.6
    if backend == "matplotlib":
        return options | {"aspect": aspect, "fig_size": 200}
    size = {"frame_width": round(360 * aspect), "frame_height": 360}
    return options | size | {"legend_opts": {"click_policy": "hide"}, "active_tools": ["box_zoom"]}


def overlay(chart: Chart, backend: str = "bokeh", dark: bool = False, zoom: float = 1) -> Any:
    """The whole figure, with its title, legend and tools, for Bokeh or matplotlib. A notebook shows it as it is.

    A chart that plays is shown at its end; `chart.at(throws)` gives any other moment. The marks take their colours for
    a `dark` page if asked, and are magnified by `zoom`.
    """
    chart = chart.at()
    layers = [layer for layer in chart.layers if not chart.is_hidden(layer)]
    if backend == "matplotlib":
        layers = [layer for layer in layers if len(layer)]
    with HOLOVIEWS:
        import_module(f"holoviews.plotting.{'mpl' if backend == 'matplotlib' else backend}")
        elements = [_element(chart, layer, backend, dark, zoom) for layer in layers]
        return hv.Overlay(elements).opts(backend=backend, **_figure_options(chart, backend))
