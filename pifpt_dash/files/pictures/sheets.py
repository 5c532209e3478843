"""A whole picture's layout: a title, one or two plots, and a footer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pifpt_dash.drawing.chart import Chart
from pifpt_dash.files.choices import Shape
from pifpt_dash.files.pictures.canvas import POINTS_AN_INCH, Box, Canvas
from pifpt_dash.files.pictures.lettering import Words, fitted
from pifpt_dash.files.pictures.plot_layout import PlotLayout, lay_out_plot

# In sizes of the shape's type.
_MARGIN, _GAP, _TITLE_TYPE, _FOOTER_TYPE = 0.9, 0.6, 1.2, 0.72
_LARGEST_FOOTER = 11  # points; it is for checking, not for the back of the room
_SHRINKING = (1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4)
_LEAST_HEIGHT = 0.55  # of a plot, as a share of its box in a shape that is fixed, and of the shape in one that grows
_FIRST_PLOT, _FIRST_MAP = 0.42, 0.6  # its share of the room for two; a map needs more, for its colour scale


@dataclass(frozen=True)
class Sheet:
    """`band` is the room that was asked for under the title."""

    width: float
    height: float
    margin: float
    title: Words
    band: Box
    plots: list[PlotLayout]
    footer: Words

    def canvas(self, background: str, dpi: float) -> Canvas:
        """A canvas of its size, with the title and the footer."""
        canvas = Canvas(self.width, self.height, background, dpi)
        canvas.write(self.title, self.margin, self.margin)
        canvas.write(self.footer, self.margin, self.height - self.margin - self.footer.height, "muted")
        return canvas


def words_in(chart: Chart) -> Iterator[str]:
    """All that is written on a chart and around its plot."""
    for axis in (chart.x, chart.y):
        yield from (axis.label, *(axis.ticks or {}).values())
    yield from chart.legend()


def _boxes(room: Box, charts: Sequence[Chart], gap: float) -> list[Box]:
    if len(charts) == 1:
        return [room]
    if room.width > 1.4 * room.height:
        first = (_FIRST_MAP if charts[0].scale else _FIRST_PLOT) * room.width
        return [room.without(right=room.width - first + gap), room.without(left=first + gap)]
    first = room.height / 2
    return [room.without(bottom=first + gap / 2), room.without(top=first + gap / 2)]


def _shrunk_to_fit(chart: Chart, box: Box, size: float) -> PlotLayout:
    """In the largest type that leaves the plot most of the box."""
    for share in _SHRINKING:
        layout = lay_out_plot(chart, box, share * size)
        tall_enough = layout.area.height >= _LEAST_HEIGHT * box.height
        wide_enough = layout.area.width >= 0.45 * box.width
        if (tall_enough or wide_enough) if chart.spatial else (tall_enough and wide_enough):
            break
    return layout


def _grown_to_fit(chart: Chart, box: Box, size: float, least_height: float) -> tuple[PlotLayout, float]:
    """The layout in a box that is made tall enough for it, and by how much that grew."""
    if chart.spatial:
        least_height = min(lay_out_plot(chart, box._replace(height=1e4), size, True).area.height, box.width)
    growth = 0.0
    while True:
        layout = lay_out_plot(chart, box._replace(height=box.height + growth), size, legend_below=True)
        names = len(layout.y.axis.ticks or ()) if layout.y and layout.y.axis.names else 0
        lack = max(least_height, 1.8 * size * names) - layout.area.height
        if lack < 0.5:
            return layout, growth
        growth += lack


def lay_out_sheet(charts: Sequence[Chart], title: str, footer: str, shape: Shape, band_height: float = 0) -> Sheet:
    """A shape that grows holds one chart."""
    size, width, height = shape.type_size, shape.width * POINTS_AN_INCH, shape.height * POINTS_AN_INCH
    if shape.grows and charts[0].spatial:
        width = min(width, 1.25 * height + 8 * size * bool(charts[0].scale))
    margin, gap = _MARGIN * size, _GAP * size
    page = Box(0, 0, width, height).without(margin, margin, margin, margin)
    heading = fitted(title, _TITLE_TYPE * size, page.width, 2, bold=True)
    small_print = fitted(footer, min(_FOOTER_TYPE * size, _LARGEST_FOOTER), page.width, 99 if shape.grows else 2)
    band = Box(page.left, page.top + heading.height, page.width, band_height)
    above = heading.height + band_height
    below = small_print.height
    room = Box(page.left, page.top + above, page.width, page.height - above - below)
    room = room._replace(top=room.top + gap * bool(above), height=room.height - gap * (bool(above) + bool(below)))
    if shape.grows:
        plot, growth = _grown_to_fit(charts[0], room, size, _LEAST_HEIGHT * height)
        return Sheet(width, height + growth, margin, heading, band, [plot], small_print)
    boxes = _boxes(room, charts, gap)
    plots = [_shrunk_to_fit(chart, box, size) for chart, box in zip(charts, boxes, strict=True)]
    return Sheet(width, height, margin, heading, band, plots, small_print)
