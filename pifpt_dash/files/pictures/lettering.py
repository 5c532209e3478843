"""Text that is measured and wrapped before it is drawn."""

import logging
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import matplotlib as mpl
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from pifpt_dash.drawing.holo import HOLOVIEWS
from pifpt_dash.files.fonts import font_families

LEADING = 1.25
"""The height of a line, in sizes of its type."""
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f\ud800-\udfff\ufffe\uffff]")  # no SVG may hold these
_SETTINGS: Any = {
    "text.parse_math": False,
    "text.hinting": "no_hinting",  # so that a word has one width at every resolution
    "svg.fonttype": "none",
    "svg.hashsalt": "pifpt",
    "pdf.fonttype": 42,  # TrueType, which journals accept and readers can search
}

# A font that is only there for a name's characters often has no bold, and matplotlib would say so at each title.
logging.getLogger("matplotlib.font_manager").addFilter(lambda record: "font weight" not in record.getMessage())


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)


@contextmanager
def fonts_for(texts: Iterable[str]) -> Iterator[None]:
    """The settings under which these texts are measured and drawn. They are global, so it holds the lock."""
    with HOLOVIEWS, mpl.rc_context():
        mpl.rcdefaults()  # whatever a notebook or a matplotlibrc has set
        mpl.rcParams.update(_SETTINGS | {"font.family": font_families(printable(" ".join(texts)))})
        yield


@lru_cache(4096)
def _width_in_sizes(line: str, bold: bool, families: tuple[str, ...]) -> float:
    font = FontProperties(family=list(families), weight="bold" if bold else "normal", size=100)
    return text_to_path.get_text_width_height_descent(line, font, ismath=False)[0] / 100


def line_width(line: str, size: float, bold: bool = False) -> float:
    return size * _width_in_sizes(line, bold, tuple(mpl.rcParams["font.family"])) if line else 0


@dataclass(frozen=True)
class Words:
    """Lines of text in one size."""

    lines: tuple[str, ...]
    size: float
    bold: bool = False

    @property
    def width(self) -> float:
        return max((line_width(line, self.size, self.bold) for line in self.lines), default=0)

    @property
    def height(self) -> float:
        return len(self.lines) * self.size * LEADING

    def __str__(self) -> str:
        return "\n".join(self.lines)


def _broken(paragraph: str, size: float, width: float, bold: bool) -> Iterator[str]:
    """It breaks at spaces, and inside a word only if that is wider than a line."""

    def fits(text: str) -> bool:
        return line_width(text, size, bold) <= width

    if fits(paragraph):
        yield paragraph
        return
    line = ""
    for word in paragraph.split():
        pieces = [f" {word}"] if fits(word) else f" {word}"
        for piece in pieces:
            if line and not fits((line + piece).strip()):
                yield line.strip()
                line = ""
            line += piece
    yield line.strip()


def wrapped(text: str, size: float, width: float = float("inf"), bold: bool = False) -> Words:
    paragraphs = printable(text).split("\n")
    lines = (line for paragraph in paragraphs for line in _broken(paragraph, size, width, bold))
    return Words(tuple(filter(None, lines)), size, bold)


def fitted(text: str, size: float, width: float, most_lines: int, bold: bool = False) -> Words:
    """Wrapped in this size, or in one down to 70% of it if that keeps it to so many lines."""
    for share in (1, 0.9, 0.8, 0.7):
        words = wrapped(text, share * size, width, bold)
        if len(words.lines) <= most_lines:
            break
    return words
