"""Charts on screen.

HoloViews takes a tenth of a second or more to lay a chart out, so it does so once for each kind of axes and of layer,
and a chart's Bokeh figure is put together from copies of those. The browser embeds it, and is then told only what to
set on its parts. The server keeps no figure for any visitor.
"""

import json
from functools import cache, lru_cache
from itertools import starmap
from typing import Any

import bokeh
import holoviews as hv
import numpy as np
from bokeh import models
from bokeh.core.properties import value
from bokeh.core.serialization import Deserializer, Serializer

from pifpt_dash.drawing.blob import Blob
from pifpt_dash.drawing.chart import Axis, Chart, Layer, dots, fills, line, picture, segments, texts
from pifpt_dash.drawing.holo import bokeh_style, overlay
from pifpt_dash.drawing.palette import FACE, color

_BLANKS = {
    "line": line(1, 1),
    "dots": dots(1, 1),
    "segments": segments(1, 1, 2, 2),
    "fill": fills([([1, 2, 2], [1, 1, 2])]),
    "text": texts(1, 1, [""]),
    "image": picture(np.zeros((2, 2, 4), np.uint8), 1),
}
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


def _ticking(axis: Axis) -> str:
    everyday = max(abs(axis.low), abs(axis.high)) < 1e7 and axis.high - axis.low > 1e-4
    return "named" if axis.ticks else "powers" if axis.log else "everyday" if everyday else "scientific"


def _dress_axis(name: str, view: Any, grid: Any, ticking: str) -> None:
    ticker: Any
    formatter: Any
    if ticking == "named":  # not `major_label_overrides`, which Bokeh never clears, and would read as TeX
        ticker = models.FixedTicker()
        formatter = models.CustomJSTickFormatter(
            code="return names[places.indexOf(tick)] ?? ''", args={"names": [], "places": []}
        )
    elif ticking == "powers":
        ticker, formatter = models.LogTicker(num_minor_ticks=0), models.LogTickFormatter()
    else:
        ticker = models.BasicTicker(num_minor_ticks=0, desired_num_ticks=5)
        formatter = (
            models.NumeralTickFormatter(format="0,0.[000000]") if ticking == "everyday" else models.BasicTickFormatter()
        )
    ticker.name, formatter.name = f"{name} ticker", f"{name} formatter"
    view.update(
        name=f"{name} axis",
        ticker=ticker,
        formatter=formatter,
        major_label_policy=models.NoOverlap(min_distance=4),
        **_AXIS_LOOK,
    )
    grid.update(visible=True, grid_line_color="#8883", ticker=ticker)


def _serialised(figure: Any) -> str:
    """A Bokeh document that holds the figure, without the definitions of the page's own models."""
    return json.dumps({"version": bokeh.__version__, "title": "", "roots": [Serializer(deferred=False).encode(figure)]})


def _laid_out(kind: str, log_x: bool = False, log_y: bool = False) -> Any:
    """HoloViews' Bokeh figure for one layer of this kind."""
    plot = overlay(Chart("", Axis("", 1, 2, log_x), Axis("", 1, 2, log_y), [_BLANKS[kind]]))
    return hv.renderer("bokeh").get_plot(plot).state


@cache
def _frame(log_x: bool, log_y: bool) -> Any:
    """A serialised figure with no layers."""
    figure = _laid_out("line", log_x, log_y)
    # Canvas is three times as fast as WebGL where there is no graphics card.
    figure.update(output_backend="canvas", sizing_mode="stretch_both", width=None, height=None, title=None)
    figure.update(toolbar_location=None, background_fill_color=None, border_fill_color=None, outline_line_color=None)
    figure.update(min_border_left=4, min_border_bottom=4, min_border_right=14, min_border_top=6, renderers=[])
    figure.toolbar.tools = []
    return Serializer(deferred=False).encode(figure)


@cache
def _pattern(kind: str) -> Any:
    """The renderer that HoloViews makes for a kind of layer."""
    (renderer,) = _laid_out(kind).renderers
    renderer.update(selection_glyph=None, nonselection_glyph=None, muted_glyph=None)
    if kind == "text":
        renderer.glyph.text_font = value(FACE)
    return renderer


def _renderer(index: int, kind: str) -> Any:
    pattern = _pattern(kind)
    source = models.ColumnDataSource({column: [] for column in pattern.data_source.data}, name=f"data {index}")
    glyph = pattern.glyph.clone(name=f"glyph {index}")
    return pattern.clone(name=f"layer {index}", glyph=glyph, data_source=source, view=models.CDSView())


@lru_cache(maxsize=256)
def _blueprint(kinds: tuple[str, ...], logs: tuple[bool, bool], ticking: tuple[str, str] | None) -> str:
    """An empty figure for the browser to embed. Without ticks it has no axes, and true aspect."""
    figure: Any = Deserializer().deserialize(_frame(*logs))
    figure.renderers = list(starmap(_renderer, enumerate(kinds)))
    if ticking:
        for name, view, grid, kind in zip("xy", figure.axis, figure.center, ticking, strict=True):
            _dress_axis(name, view, grid, kind)
        figure.x_range.name, figure.y_range.name = "x range", "y range"
    else:  # Bokeh holds true aspect only for ranges that follow data, so an unseen last layer spans the view
        figure.x_range, figure.y_range = (
            models.DataRange1d(renderers=figure.renderers[-1:], range_padding=0) for _ in "xy"
        )
        figure.update(match_aspect=True, left=[], below=[], center=[], min_border_right=4)
    return _serialised(figure)


def _layers(chart: Chart) -> list[Layer]:
    extent = line([chart.x.low, chart.x.high], [chart.y.low, chart.y.high], alpha=0)
    return [*chart.layers, *[extent] * chart.spatial]


def blueprint(chart: Chart) -> str:
    ticking = None if chart.spatial else (_ticking(chart.x), _ticking(chart.y))
    return _blueprint(tuple(layer.kind for layer in _layers(chart)), (chart.x.log, chart.y.log), ticking)


def _columns(layer: Layer, blob: Blob) -> dict[str, Any]:
    if layer.kind == "image":
        pixels = [np.ascontiguousarray(rgba).view(np.uint32)[..., 0] for rgba in layer.columns["image"]]
        return {name: {"plain": pixels if name == "image" else list(values)} for name, values in layer.columns.items()}
    if layer.kind == "fill":
        return {name: {"rings": [blob.add(ring, "f4") for ring in rings]} for name, rings in layer.columns.items()}
    return {
        name: {"plain": list(values)} if name == "text" else {"packed": blob.add(values, "f8")}
        for name, values in layer.columns.items()
    }


def painting(chart: Chart, dark: bool, zoom: float) -> dict[str, Any]:
    """The blueprint, with the properties and the data of its named parts.

    Layers that play get their data from a reel.
    """
    blob, properties, data = Blob(), {}, {}
    for index, layer in enumerate(_layers(chart)):
        properties[f"glyph {index}"] = bokeh_style(layer, dark, zoom)
        # The overlay is a canvas of its own, so that a frame of playback does not repaint the axes.
        properties[f"layer {index}"] = {"level": "glyph" if layer.born is None else "overlay"}
        if layer.born is None:
            data[f"data {index}"] = _columns(layer, blob)
    ink, size = color("ink", dark), f"{12 * zoom**0.8:.0f}px"
    words = {
        f"{part}_label_text_{key}": each
        for part in ("axis", "major")
        for key, each in (("color", ink), ("font_size", size))
    }
    for name, axis in () if chart.spatial else (("x", chart.x), ("y", chart.y)):
        properties[f"{name} range"] = {"start": axis.low, "end": axis.high}
        properties[f"{name} axis"] = words | {"axis_label": axis.label.replace("$", "$\u2060")}  # never TeX
        if axis.ticks:
            properties[f"{name} ticker"] = {"ticks": list(axis.ticks)}
            properties[f"{name} formatter"] = {"args": {"places": list(axis.ticks), "names": list(axis.ticks.values())}}
    pictures = {name: columns.pop("image") for name, columns in data.items() if "image" in columns}
    parts = json.dumps({"properties": properties, "data": data}, default=float)
    return {
        "blueprint": blueprint(chart),
        "parts": parts,
        "blob": bytes(blob),
        "pictures": [[name, each["plain"]] for name, each in pictures.items()],
    }
