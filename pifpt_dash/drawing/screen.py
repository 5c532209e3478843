"""Charts on screen.

HoloViews takes a tenth of a second or more to lay a chart out, so it does so once for each shape of chart. A visitor
gets a copy of that Bokeh figure, and every later change only repaints it.
"""

import json
import re
from functools import lru_cache
from typing import Any

import holoviews as hv
import numpy as np
from bokeh.core.properties import value
from bokeh.core.serialization import Deserializer, Serializer
from bokeh.models import (
    BasicTicker,
    BasicTickFormatter,
    CustomJSTickFormatter,
    DataRange1d,
    FixedTicker,
    LogTicker,
    LogTickFormatter,
    NumeralTickFormatter,
)
from bokeh.util.serialization import make_id

from pifpt_dash.drawing.chart import Axis, Chart, Layer, dots, fills, line, picture, segments, texts
from pifpt_dash.drawing.holo import bokeh_style, overlay
from pifpt_dash.drawing.palette import FACE, color

Shape = tuple[tuple[str, ...], bool, bool, bool]
_BLANKS = {
    "line": line(1, 1),
    "dots": dots(1, 1),
    "segments": segments(1, 1, 2, 2),
    "fill": fills([([1, 2, 2], [1, 1, 2])]),
    "text": texts(1, 1, [""]),
    "image": picture(np.zeros((2, 2, 4), np.uint8), 1),
}


def shape_of(chart: Chart) -> Shape:
    """All that repainting cannot change."""
    return tuple(layer.kind for layer in chart.layers), chart.x.log, chart.y.log, chart.spatial


@lru_cache(maxsize=128)
def blueprint(shape: Shape) -> str:
    """An empty Bokeh figure of this shape, serialised."""
    kinds, log_x, log_y, spatial = shape
    layers = [_BLANKS[kind] for kind in ("line",) * spatial + kinds]
    plot = overlay(Chart("", Axis("", 1, 2, log_x), Axis("", 1, 2, log_y), layers))
    figure: Any = hv.renderer("bokeh").get_plot(plot).state
    # Canvas is three times as fast as WebGL where there is no graphics card.
    figure.update(output_backend="canvas", sizing_mode="stretch_both", width=None, height=None, title=None, tags=[])
    figure.update(toolbar_location=None, min_border=4, min_border_right=4 if spatial else 14, min_border_top=6)
    figure.update(min_border_left=4, min_border_bottom=4, background_fill_color=None, border_fill_color=None)
    figure.outline_line_color, figure.toolbar.tools = None, []
    for renderer in figure.renderers:
        renderer.update(selection_glyph=None, nonselection_glyph=None, muted_glyph=None, hover_glyph=None)
        if hasattr(renderer.glyph, "text_font"):
            renderer.glyph.text_font = value(FACE)
        renderer.data_source.data = {name: [] for name in renderer.data_source.data}
    if spatial:  # Bokeh holds true aspect only for ranges that follow data, so an unseen line spans the view
        extent = figure.renderers[0]
        extent.glyph.line_alpha = 0
        figure.x_range, figure.y_range = (DataRange1d(renderers=[extent], range_padding=0) for _ in "xy")
        figure.update(match_aspect=True, left=[], below=[], center=[])
    else:
        for grid in figure.center:
            grid.update(visible=True, grid_line_color="#8883")
        for axis in figure.axis:
            axis.update(axis_line_color="#888", major_tick_line_color="#888", major_tick_in=0, major_tick_out=3)
            axis.update(axis_label_text_font_style="normal", axis_label_standoff=3, major_label_standoff=3)
            axis.update(axis_label_text_font=FACE, major_label_text_font=FACE)
    return json.dumps(Serializer(deferred=False).encode(figure))


def new_figure(shape: Shape) -> Any:
    """A copy of the blueprint, with identifiers of its own."""
    prefix = make_id()
    return Deserializer().deserialize(json.loads(re.sub(r'"id": "', f'"id": "{prefix}-', blueprint(shape))))


def _data(layer: Layer) -> dict[str, Any]:
    if layer.kind == "image":
        return dict(layer.columns) | {
            "image": [np.ascontiguousarray(layer.columns["image"][0]).view(np.uint32)[..., 0]]
        }
    if layer.kind == "fill":  # HoloViews draws each polygon as a list of parts, each a list of rings
        return {name: [[[ring]] for ring in rings] for name, rings in layer.columns.items()}
    return dict(layer.columns)


def _ticking(axis: Axis) -> Any:
    """All that decides an axis's ticker and formatter."""
    everyday = max(abs(axis.low), abs(axis.high)) < 1e7 and axis.high - axis.low > 1e-4
    return axis.ticks or ("log" if axis.log else "everyday" if everyday else "scientific")


def _paint_axis(view: Any, span: Any, grid: Any, axis: Axis, before: Axis | None) -> None:
    span.update(start=axis.low, end=axis.high)
    view.axis_label, ticking = axis.label, _ticking(axis)
    if before and ticking == _ticking(before):
        return
    if axis.ticks:  # not `major_label_overrides`, which Bokeh never clears
        names = {"places": list(axis.ticks), "names": list(axis.ticks.values())}
        view.ticker = FixedTicker(ticks=list(axis.ticks))
        view.formatter = CustomJSTickFormatter(args=names, code="return names[places.indexOf(tick)] ?? ''")
    elif axis.log:
        view.update(ticker=LogTicker(num_minor_ticks=0), formatter=LogTickFormatter())
    else:
        view.ticker = BasicTicker(num_minor_ticks=0, desired_num_ticks=5)
        view.formatter = NumeralTickFormatter(format="0,0.[000000]") if ticking == "everyday" else BasicTickFormatter()
    grid.ticker = view.ticker


def paint(figure: Any, chart: Chart, before: Chart | None, name: str, dark: bool, zoom: float) -> None:
    """Make a figure of the chart's shape show it. Layers that play get their data in the browser, by their names."""
    figure.name, renderers = name, figure.renderers[chart.spatial :]
    for index, (renderer, layer) in enumerate(zip(renderers, chart.layers, strict=True)):
        renderer.glyph.update(**bokeh_style(layer, dark, zoom))
        if layer.born is not None:
            renderer.data_source.name = f"{name}:{index}"
            renderer.level = "overlay"  # a canvas of its own, so that a frame does not repaint the axes
        elif not before or before.layers[index].columns is not layer.columns:
            renderer.data_source.data = _data(layer)
    if chart.spatial:
        figure.renderers[0].data_source.data = {"x": [chart.x.low, chart.x.high], "y": [chart.y.low, chart.y.high]}
    else:
        ink, size = color("ink", dark), f"{12 * zoom**0.8:.0f}px"
        for axis in figure.axis:
            axis.update(axis_label_text_color=ink, axis_label_text_font_size=size)
            axis.update(major_label_text_color=ink, major_label_text_font_size=size)
        _paint_axis(figure.below[0], figure.x_range, figure.center[0], chart.x, before.x if before else None)
        _paint_axis(figure.left[0], figure.y_range, figure.center[1], chart.y, before.y if before else None)
