"""A matplotlib figure that is measured in points from its top left corner."""

from typing import Any, NamedTuple

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.transforms import Affine2D

from pifpt_dash.drawing.palette import color
from pifpt_dash.files.pictures.lettering import LEADING, Words

POINTS_AN_INCH = 72
_PAPERS = {"light": "#ffffff", "dark": "#121212", "transparent": "none"}
_BASELINE = 0.95  # below the top of its line, in sizes of the type


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    def without(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> "Box":
        """What is left when so much is cut from each side. It keeps a point's room, however much that is."""
        width, height = self.width - left - right, self.height - top - bottom
        return Box(self.left + left, self.top + top, max(width, 1), max(height, 1))


class Canvas:
    def __init__(self, width: float, height: float, background: str, dpi: float) -> None:
        self.width, self.height, self.dark = width, height, background == "dark"
        inches = width / POINTS_AN_INCH, height / POINTS_AN_INCH
        self.figure = Figure(inches, dpi, facecolor=_PAPERS[background])
        self.pixels = FigureCanvasAgg(self.figure)
        self.points = Affine2D().scale(1 / width, -1 / height).translate(0, 1) + self.figure.transFigure

    def color(self, name: str) -> str:
        return color(name, self.dark)

    def axes(self, box: Box) -> Axes:
        place = box.left / self.width, 1 - box.bottom / self.height, box.width / self.width, box.height / self.height
        return self.figure.add_axes(place, facecolor="none")

    def add(self, artist: Artist) -> Artist:
        artist.set_transform(self.points)
        return self.figure.add_artist(artist)

    def _text(self, line: str, words: Words, x: float, y: float, ink: str, **style: Any) -> Text:
        font: dict[str, Any] = {
            "size": words.size,
            "weight": "bold" if words.bold else "normal",
            "color": self.color(ink),
        }
        return self.figure.text(x, y, line, transform=self.points, **font, **style)

    def write(self, words: Words, x: float, top: float, ink: str = "ink", align: str = "left") -> list[Text]:
        first = top + _BASELINE * words.size
        return [
            self._text(line, words, x, first + index * LEADING * words.size, ink, ha=align)
            for index, line in enumerate(words.lines)
        ]

    def write_upward(self, words: Words, left: float, middle: float) -> None:
        for index, line in enumerate(words.lines):
            x = left + (_BASELINE + index * LEADING) * words.size
            self._text(line, words, x, middle, "ink", ha="center", rotation=90, rotation_mode="anchor")
