"""A chart's legend, in as many columns as fit."""

from dataclasses import dataclass, replace
from math import ceil

from matplotlib.artist import Artist
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle

from pifpt_dash.drawing.chart import Chart, Layer
from pifpt_dash.drawing.marks import matplotlib_style
from pifpt_dash.files.pictures.canvas import Canvas
from pifpt_dash.files.pictures.lettering import LEADING, Words, wrapped

# In sizes of the legend's type: a key's width, that with the gap to its words, and the gaps between entries.
_KEY, _INDENT, _COLUMN_GAP, _ROW_GAP = 2.0, 2.6, 1.4, 0.2
_PLAIN_SIZE = 9.5  # the type beside which a key's marks have their own size

Entry = tuple[Words, list[Layer]]


@dataclass(frozen=True)
class Legend:
    columns: list[list[Entry]]
    size: float

    def _column_width(self, column: list[Entry]) -> float:
        return _INDENT * self.size + max(words.width for words, _ in column)

    @property
    def width(self) -> float:
        gaps = _COLUMN_GAP * self.size * max(len(self.columns) - 1, 0)
        return gaps + sum(map(self._column_width, self.columns))

    @property
    def height(self) -> float:
        heights = (sum(words.height + _ROW_GAP * self.size for words, _ in column) for column in self.columns)
        return max(heights, default=0)

    def draw(self, canvas: Canvas, left: float, top: float) -> None:
        for column in self.columns:
            down = top
            for words, layers in column:
                for layer in layers:
                    canvas.add(_key(layer, left, down + LEADING * self.size / 2, self.size, canvas.dark))
                canvas.write(words, left + _INDENT * self.size, down)
                down += words.height + _ROW_GAP * self.size
            left += self._column_width(column) + _COLUMN_GAP * self.size


def _key(layer: Layer, left: float, middle: float, size: float, dark: bool) -> Artist:
    """A sample of a layer's marks."""
    style = matplotlib_style(replace(layer, size=min(max(layer.size, 6), 9)), dark, size / _PLAIN_SIZE)
    width, height = _KEY * size, 0.7 * size
    if "facecolor" in style:
        return Rectangle((left, middle - height / 2), width, height, color=style["color"], alpha=layer.alpha, lw=0)
    if layer.kind == "dots":
        inks = {"mfc": style["facecolors"], "mec": style["edgecolors"], "mew": style["linewidth"]}
        return Line2D([left + width / 2], [middle], marker=style["marker"], markersize=style["s"] ** 0.5, **inks)
    return Line2D([left, left + width], [middle, middle], solid_capstyle="butt", **style)


def legend_within(chart: Chart, size: float, width: float, most_columns: int | None = None) -> Legend:
    """The legend with the fewest rows that is no wider than this."""
    room = width - _INDENT * size
    entries = [(wrapped(label, size, room), layers) for label, layers in chart.legend().items()]
    legend = Legend([], size)
    for count in range(min(most_columns or len(entries), len(entries)), 0, -1):
        rows = ceil(len(entries) / count)
        legend = Legend([entries[first : first + rows] for first in range(0, len(entries), rows)], size)
        if legend.width <= width:
            break
    return legend
