"""Where the parts of one chart go in its box: the plot, its axes' words, its colour scale and its legend."""

from dataclasses import dataclass

from pifpt_dash.drawing.axes import Axis
from pifpt_dash.drawing.chart import Chart
from pifpt_dash.files.pictures.canvas import Box
from pifpt_dash.files.pictures.legends import Legend, legend_within
from pifpt_dash.files.pictures.lettering import Words, fitted
from pifpt_dash.files.pictures.ticks import Ticks, share_along, x_ticks, y_ticks

# In sizes of the type: from an axis to its ticks' labels, on to its own label, and from all that to the legend.
TICK_ROOM, LABEL_GAP, _LEGEND_GAP = 0.6, 0.35, 0.8
_LEGEND_TYPE = 0.86
_SCALE_GAP, _SCALE_WIDTH, _SCALE_HEIGHT = 1.0, 1.1, 0.75  # the last as a share of the plot's
_WIDEST_ASPECT = 2.0  # a plot gains nothing from being wider than this


@dataclass(frozen=True)
class AxisWords:
    axis: Axis
    ticks: Ticks
    label: Words


@dataclass(frozen=True)
class PlotLayout:
    """`area` lies inside the axes. A spatial chart has no `x` and `y`, and only a heat map has a `scale`."""

    chart: Chart
    size: float
    area: Box
    legend: Legend
    legend_corner: tuple[float, float]
    x: AxisWords | None = None
    y: AxisWords | None = None
    scale: tuple[Box, AxisWords] | None = None

    @property
    def useful_area(self) -> float:
        return min(self.area.width, _WIDEST_ASPECT * self.area.height) * self.area.height


def _upright_words(axis: Axis, size: float, height: float, most_width: float) -> tuple[AxisWords, float]:
    """The words of an upright axis, and the width that they take."""
    words = AxisWords(axis, y_ticks(axis, size, height, most_width), fitted(axis.label, size, height, 2))
    return words, (TICK_ROOM + LABEL_GAP) * size + words.ticks.width + words.label.height


def _with_axes(chart: Chart, box: Box, size: float) -> tuple[Box, AxisWords, AxisWords]:
    """Each axis's words depend on the room that the other's leave, so the area shrinks until both fit."""
    x_axis, y_axis = chart.view.of("x", chart.x), chart.view.of("y", chart.y)
    area, left, right, bottom = box, 0.0, 0.0, 0.0
    while True:
        y, y_width = _upright_words(y_axis, size, area.height, 0.42 * box.width)
        ticks = x_ticks(x_axis, size, area.width, 0.3 * box.height)
        x = AxisWords(x_axis, ticks, fitted(x_axis.label, size, area.width, 2))
        left = max(left, y_width)
        bottom = max(bottom, (TICK_ROOM + LABEL_GAP) * size + ticks.depth + x.label.height)
        for place, words in ticks.labels.items():
            reach = (words.height if ticks.turned else words.width) / 2
            right = max(right, reach - (1 - share_along(x_axis, place)) * area.width)
        smaller = box.without(left=left, top=size / 2, right=right, bottom=bottom)
        if area.width - smaller.width < 0.1 and area.height - smaller.height < 0.1:
            return smaller, x, y
        area = smaller


def _spatial(chart: Chart, box: Box, size: float) -> tuple[Box, tuple[Box, AxisWords] | None, float]:
    """The area at true aspect, its colour scale, and their width together. They stand at the left of the box."""
    x, y = chart.view.of("x", chart.x), chart.view.of("y", chart.y)
    aspect = (x.high - x.low) / (y.high - y.low)
    beside, words = 0.0, None
    for _ in range(3):  # the scale's words take more width as the plot gets shorter
        width = max(min(box.width - beside, box.height * aspect), 1)
        area = Box(box.left, box.top + (box.height - width / aspect) / 2, width, width / aspect)
        bar_height = _SCALE_HEIGHT * max(area.height, min(box.height, box.width) / 2)
        if chart.scale:
            words, words_width = _upright_words(Axis(*chart.scale), size, bar_height, box.width)
            beside = max(beside, (_SCALE_GAP + _SCALE_WIDTH) * size + words_width)
    bar = Box(area.right + _SCALE_GAP * size, box.top + (box.height - bar_height) / 2, _SCALE_WIDTH * size, bar_height)
    return area, (bar, words) if words else None, area.width + beside


def _moved(box: Box, across: float) -> Box:
    return box._replace(left=box.left + across)


def _arranged(chart: Chart, box: Box, size: float, legend: Legend, beside: bool) -> PlotLayout:
    gap = _LEGEND_GAP * size if legend.columns else 0
    legend_room = legend.width + 1.5 * gap if beside else 0
    room = box.without(right=legend_room, bottom=0 if beside else legend.height + gap)
    x = y = scale = None
    if chart.spatial:
        area, scale, width = _spatial(chart, room, size)
        spare = (room.width - width) / 2
        area, scale = _moved(area, spare), scale and (_moved(scale[0], spare), scale[1])
        middle, right = room.left + room.width / 2, box.right - spare
    else:
        area, x, y = _with_axes(chart, room, size)
        middle, right = area.left + area.width / 2, box.right
    if beside:
        centred = area.top + (area.height - legend.height) / 2
        corner = right - legend.width, max(centred, box.top)
    else:
        corner = max(min(middle - legend.width / 2, box.right - legend.width), box.left), box.bottom - legend.height
    return PlotLayout(chart, size, area, legend, corner, x, y, scale)


def lay_out_plot(chart: Chart, box: Box, size: float, legend_below: bool = False) -> PlotLayout:
    """With its legend below or at its right, whichever leaves the larger plot."""
    legend_size = _LEGEND_TYPE * size
    layouts = [_arranged(chart, box, size, legend_within(chart, legend_size, box.width), beside=False)]
    column = legend_within(chart, legend_size, 0.36 * box.width, most_columns=1)
    if not legend_below and column.height <= box.height:
        layouts.append(_arranged(chart, box, size, column, beside=True))
    return max(layouts, key=lambda layout: layout.useful_area)
