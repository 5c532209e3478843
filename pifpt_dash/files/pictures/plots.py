"""One chart drawn where its layout says. HoloViews draws the marks."""

from dataclasses import replace
from math import sqrt
from typing import Any

import holoviews as hv
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis as MatplotlibAxis
from matplotlib.text import Text
from matplotlib.ticker import NullLocator

from pifpt_dash.drawing.holo import overlay
from pifpt_dash.drawing.palette import COLOR_MAP
from pifpt_dash.files.pictures.canvas import Box, Canvas
from pifpt_dash.files.pictures.plot_layout import LABEL_GAP, TICK_ROOM, AxisWords, PlotLayout

# The file sets these itself. HoloViews' own ticks and legend would take a third of the time.
_BARE: dict[str, Any] = {"xaxis": "bare", "yaxis": "bare", "logx": False, "logy": False, "xticks": None, "yticks": None}
_BARE |= {"title": "", "show_legend": False}
# In points: the type, and the side of a plot and of a floor, at which marks have their own size.
_PLAIN_TYPE, _PLAIN_SIDE, _PLAIN_FLOOR = 11, 345, 420
_GRID = "#88909c"


def _zoom(layout: PlotLayout) -> float:
    """Marks grow with the plot and with the type. On a board, whose numbers must fit its rim, the plot counts most."""
    area, by_type = layout.area, layout.size / _PLAIN_TYPE
    if layout.chart.spatial:
        return max(area.width, area.height) / _PLAIN_FLOOR * sqrt(max(by_type, 1))
    return sqrt(by_type * sqrt(area.width * area.height) / _PLAIN_SIDE)


def _draw_marks(canvas: Canvas, axes: Axes, layout: PlotLayout) -> dict[int, Artist]:
    chart = layout.chart
    drawn = [index for index, layer in enumerate(chart.layers) if len(layer) and not chart.is_hidden(layer)]
    if not drawn:
        return {}
    whole = replace(chart, layers=[replace(layer, born=None, gone=None) for layer in chart.layers])
    marks = overlay(whole, "matplotlib", canvas.dark, _zoom(layout)).opts(backend="matplotlib", **_BARE)
    plot = hv.plotting.mpl.OverlayPlot(marks, fig=canvas.figure, axis=axes)
    plot.initialize_plot()
    return {index: each.handles["artist"] for index, each in zip(drawn, plot.subplots.values(), strict=True)}


def _crowded(texts: list[Text]) -> list[Text]:
    """Those that lie on an earlier one."""
    boxes = [text.get_window_extent().expanded(1.2, 1) for text in texts]
    return [text for index, text in enumerate(texts) if boxes[index].count_overlaps(boxes[:index])]


def _tidy_words_on(axes: Axes) -> None:
    """Words on a plot shrink until they clear each other. Those that cannot, or that cross its sides, are left out."""
    for text in axes.texts:
        box = text.get_window_extent()
        text.set_visible(all(axes.bbox.contains(x, (box.y0 + box.y1) / 2) for x in box.intervalx))
    texts = [text for text in axes.texts if text.get_visible()]
    for _ in range(4):
        if _crowded(texts):
            for text in texts:
                text.set_fontsize(0.88 * float(text.get_fontsize()))
    for text in _crowded(texts):
        text.set_visible(False)


def _draw_ticks(canvas: Canvas, side: MatplotlibAxis, words: AxisWords, size: float) -> None:
    labels = words.ticks.labels
    side.set_minor_locator(NullLocator())
    side.set_ticks(list(labels), list(map(str, labels.values())))
    type_size = min((each.size for each in labels.values()), default=size)
    spacing: dict[str, Any] = {"length": TICK_ROOM * size / 2, "pad": TICK_ROOM * size / 2, "width": size / 14}
    inks: dict[str, Any] = {"color": canvas.color("ink"), "labelcolor": canvas.color("ink")}
    side.set_tick_params(labelsize=type_size, labelrotation=90 * words.ticks.turned, **spacing, **inks)


def _draw_axes(canvas: Canvas, axes: Axes, area: Box, x: AxisWords, y: AxisWords, size: float) -> None:
    for side, words in ((axes.xaxis, x), (axes.yaxis, y)):
        _draw_ticks(canvas, side, words, size)
        side.set_zorder(-1)
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[["bottom", "left"]].set(color=canvas.color("ink"), linewidth=size / 14)
    axes.grid(visible=True, color=_GRID, alpha=0.25, linewidth=size / 16)
    room = (TICK_ROOM + LABEL_GAP) * size
    canvas.write(x.label, area.left + area.width / 2, area.bottom + room + x.ticks.depth, align="center")
    canvas.write_upward(y.label, area.left - room - y.ticks.width - y.label.height, area.top + area.height / 2)


def _draw_scale(canvas: Canvas, bar: Box, words: AxisWords, size: float) -> None:
    axes, ramp = canvas.axes(bar), np.linspace(0, 1, 256)[:, None]
    axes.imshow(ramp, COLOR_MAP, aspect="auto", origin="lower", extent=(0, 1, words.axis.low, words.axis.high))
    axes.set_frame_on(False)
    axes.xaxis.set_visible(False)
    axes.yaxis.tick_right()
    _draw_ticks(canvas, axes.yaxis, words, size)
    left = bar.right + (TICK_ROOM + LABEL_GAP) * size + words.ticks.width
    canvas.write_upward(words.label, left, bar.top + bar.height / 2)


def draw_plot(canvas: Canvas, layout: PlotLayout) -> dict[int, Artist]:
    """Draw every row of every layer. Returns the artist of each layer that has one, by its place in the chart."""
    chart, axes = layout.chart, canvas.axes(layout.area)
    artists = _draw_marks(canvas, axes, layout)
    x, y = chart.view.of("x", chart.x), chart.view.of("y", chart.y)
    axes.set(xscale="log" if x.log else "linear", yscale="log" if y.log else "linear")
    axes.set(xlim=(x.low, x.high), ylim=(y.low, y.high), xlabel="", ylabel="", aspect="auto", facecolor="none")
    _tidy_words_on(axes)
    if layout.x and layout.y:
        _draw_axes(canvas, axes, layout.area, layout.x, layout.y, layout.size)
    else:
        axes.set_axis_off()
    if layout.scale:
        _draw_scale(canvas, *layout.scale, layout.size)
    layout.legend.draw(canvas, *layout.legend_corner)
    return artists
