"""How a picture is to look. The dialog, the command line and Python make the same choices."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from pifpt.fields import Field, InputError, choice, real, switch

if TYPE_CHECKING:
    from pifpt_dash.drawing.chart import Chart

LONGEST_WORDS = 200


@dataclass(frozen=True)
class Shape:
    """A picture's width and height in inches, and its type in points. One that `grows` gets taller for long legends."""

    title: str
    width: float
    height: float
    type_size: float
    dpi: int
    grows: bool = False
    gif_dpi: int | None = None


SHAPES = {
    "standard": Shape("Standard", 8, 5.2, 11, dpi=300, grows=True),
    "slide": Shape("Slide, 16:9", 40 / 3, 7.5, 20, dpi=192, gif_dpi=96),
    "4:3": Shape("Slide, 4:3", 10, 7.5, 18, dpi=192, gif_dpi=96),
    "square": Shape("Square", 7.5, 7.5, 15, dpi=256, gif_dpi=120),
    "column": Shape("One column of a paper", 3.4, 2.9, 8, dpi=600, grows=True),
}
BACKGROUNDS = ("light", "dark", "transparent")


def _words(name: str, label: str, help: str) -> Field:
    def convert(value: Any) -> str:
        if len(text := " ".join(str(value).split())) > LONGEST_WORDS:
            raise ValueError(value)
        return text

    return Field(name, label, help, None, f"text of up to {LONGEST_WORDS} characters", convert)


SHAPE = choice("shape", "Shape", "The picture's size and type: slide is 16:9, and column fits a paper.", None, SHAPES)
BACKGROUND = choice("background", "Background", "What lies behind the picture.", "light", BACKGROUNDS)
FOOTER = switch("footer", "Settings in a footer", "Whether the settings stand under the picture.", True)
TITLE = _words("title", "Title", 'The title, or "" for none.')
X_LABEL = _words("x_label", "Label across", "The label of the x axis.")
Y_LABEL = _words("y_label", "Label up", "The label of the y axis.")
SPEED = real("speed", "Speed", "How fast a GIF plays, where 1 is as on screen.", 1, 0.25, 4)
WORDING_FIELDS = TITLE, X_LABEL, Y_LABEL
PICTURE_FIELDS = SHAPE, BACKGROUND, FOOTER, *WORDING_FIELDS, SPEED


@dataclass(frozen=True)
class Choices:
    """A value for each of PICTURE_FIELDS. Words that are None are the chart's own."""

    shape: str | None = None
    background: str = BACKGROUND.default
    footer: bool = FOOTER.default
    title: str | None = None
    x_label: str | None = None
    y_label: str | None = None
    speed: float = SPEED.default

    @property
    def dark(self) -> bool:
        return self.background == "dark"

    def relabelled(self, chart: "Chart") -> "Chart":
        x = chart.x if self.x_label is None else replace(chart.x, label=self.x_label)
        y = chart.y if self.y_label is None else replace(chart.y, label=self.y_label)
        return replace(chart, x=x, y=y)

    def gif_shape(self) -> Shape:
        """The shape of a GIF, which is refused if the choices do not suit one."""
        shape = SHAPES[self.shape or "slide"]
        if not shape.gif_dpi:
            fitting = ", ".join(name for name, each in SHAPES.items() if each.gif_dpi)
            raise InputError(f"a GIF's shape must be one of {fitting}, not {self.shape}")
        if self.background == "transparent":
            raise InputError("a GIF's background must be light or dark, since it has no smooth transparent edges")
        return shape


def read_choices(given: Mapping[str, Any]) -> Choices:
    """The checked choices. None stands for a default, and blank words for no words."""
    fields = {field.name: field for field in PICTURE_FIELDS}
    values: dict[str, Any] = {}
    for name, value in given.items():
        if name not in fields:
            raise TypeError(f"a picture has no choice {name!r}; it takes {', '.join(fields)}")
        is_blank = isinstance(value, str) and not value.strip()
        values[name] = "" if is_blank and fields[name] in WORDING_FIELDS else fields[name].parse(value)
    return Choices(**values)
