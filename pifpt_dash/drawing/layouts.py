"""The Bokeh figure that the page shows for a chart.

HoloViews takes a tenth of a second or more to lay a figure out, so that is done once for each shape of chart, with no
data and no words, in a job. The browser embeds the result, and is then told only what to set on its named parts.
"""

import json
from functools import lru_cache
from typing import Any, NamedTuple

import bokeh
import holoviews as hv
import numpy as np
from bokeh import models
from bokeh.core.properties import value
from bokeh.core.serialization import Serializer

from pifpt_dash.drawing.axes import Axis
from pifpt_dash.drawing.chart import Chart, Layer
from pifpt_dash.drawing.holo import HOLOVIEWS, overlay
from pifpt_dash.drawing.palette import FACE

_AXIS_LOOK = {
    "axis_line_color": "#888",
    "major_tick_line_color": "#888",
    "major_tick_in": 0,
    "major_tick_out": 3,
    "axis_label_text_font_style": "normal",
    "axis_label_standoff": 3,
    "major_label_standoff": 3,
    "axis_label_text_font": FACE,
    "major_label_text_font": FACE,
}


class Shape(NamedTuple):
    """All that a layout depends on: each layer's kind and columns, which axes are log, and whether they show."""

    layers: tuple[tuple[str, tuple[str, ...]], ...]
    log_x: bool
    log_y: bool
    spatial: bool


def shape_of(chart: Chart) -> Shape:
    layers = tuple((layer.kind, tuple(layer.columns)) for layer in chart.layers)
    return Shape(layers, chart.x.log, chart.y.log, chart.spatial)


def _axis_parts(letter: str) -> list[Any]:
    """What the browser swaps in for a zoom, or for the other scale. The formatter is given its function there."""
    return [
        models.LinearScale(name=f"{letter} linear scale"),
        models.LogScale(name=f"{letter} log scale"),
        models.BasicTicker(name=f"{letter} linear ticker", num_minor_ticks=0, desired_num_ticks=5),
        models.LogTicker(name=f"{letter} log ticker", num_minor_ticks=0),
        models.FixedTicker(name=f"{letter} fixed ticker"),
        models.LogTickFormatter(name=f"{letter} powers"),
        models.CustomJSTickFormatter(name=f"{letter} labels", code="return label(tick, ticks)"),
    ]


def _fit_to_a_card(figure: Any, spatial: bool) -> None:
    """The card around it has the title, legend and controls, as text that wraps and that screen readers find."""
    # Canvas is three times as fast as WebGL where there is no graphics card.
    figure.update(output_backend="canvas", sizing_mode="stretch_both", frame_width=None, frame_height=None)
    figure.update(title=None, toolbar_location=None, toolbar=models.Toolbar(), right=[], width=None, height=None)
    figure.update(background_fill_color=None, border_fill_color=None, outline_line_color=None, js_event_callbacks={})
    figure.x_range, figure.y_range = (models.Range1d(start=1, end=2, name=f"{letter} range") for letter in "xy")
    figure.center = [] if spatial else list(figure.select(models.Grid))
    if spatial:
        figure.update(left=[], below=[], min_border=0)
        return
    figure.update(min_border_left=4, min_border_bottom=4, min_border_right=14, min_border_top=6)
    figure.grid.grid_line_color = "#8883"
    for letter, axis in zip("xy", figure.axis, strict=True):
        axis.update(name=f"{letter} axis", major_label_policy=models.NoOverlap(min_distance=4), **_AXIS_LOOK)
        figure.grid["xy".index(letter)].update(axis=axis, ticker=None)  # so that it follows a change of ticker
        figure.tags = [*figure.tags, *_axis_parts(letter)]


@lru_cache(maxsize=256)
def _layout(shape: Shape) -> str:
    layers = [Layer(kind, dict.fromkeys(columns, np.empty(0))) for kind, columns in shape.layers]
    chart = Chart("", Axis("", 1, 2, shape.log_x), Axis("", 1, 2, shape.log_y), layers, spatial=shape.spatial)
    figure = hv.renderer("bokeh").get_plot(overlay(chart)).state
    _fit_to_a_card(figure, shape.spatial)
    for index, (layer, renderer) in enumerate(zip(layers, figure.renderers, strict=True)):
        renderer.update(name=f"layer {index}", selection_glyph=None, nonselection_glyph=None, muted_glyph=None)
        renderer.data_source.data = {column: [] for column in renderer.data_source.data}
        if layer.kind == "text":
            renderer.glyph.text_font = value(FACE)
        if layer.kind == "heat":
            renderer.glyph.color_mapper.update(name="colors", nan_color="#0000")
    return json.dumps({"version": bokeh.__version__, "title": "", "roots": [Serializer(deferred=False).encode(figure)]})


def layout(chart: Chart) -> str:
    """A Bokeh document that holds the figure, with no data in it."""
    with HOLOVIEWS:  # so that visitors who want the same shape wait for one layout
        return _layout(shape_of(chart))
