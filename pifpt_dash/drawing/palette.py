"""Colours and marks. Each solver keeps one colour and one marker everywhere."""

from typing import NamedTuple

from pifpt.pi.solvers import SOLVERS

# Light theme, dark theme. Each has a contrast of 4.5 or more with its page.
_SERIES = [
    ("#0b62b0", "#6cb6ff"),
    ("#c2410c", "#ff9d5c"),
    ("#0a7d55", "#4fd1a1"),
    ("#9333a8", "#dd9bf0"),
    ("#8a6d00", "#e3c84f"),
    ("#0e7490", "#5fd4e8"),
    ("#be185d", "#ff8fb8"),
    ("#57534e", "#c9c3bd"),
]
_COLORS = {
    "ink": ("#1a1d21", "#f2f4f6"),
    "muted": ("#667080", "#a3adba"),
    "target": ("#d99a00", "#f2c230"),
    "alert": ("#c4161c", "#ff8080"),
    **{f"series{index}": pair for index, pair in enumerate(_SERIES)},
    **dict(zip(SOLVERS, _SERIES, strict=False)),
}
FACE = "Segoe UI, Roboto, Helvetica Neue, Arial, sans-serif"
COLOR_MAP = "viridis"
DASHES = {"solid": (), "dashed": (6, 4), "dotted": (2, 3), "dashdot": (8, 3, 2, 3)}
"""Lengths of ink and of gaps, in pixels."""


class Marker(NamedTuple):
    """matplotlib's name for a marker, and its outline in a legend's box of 22 by 14."""

    matplotlib: str
    path: str


MARKERS = {
    "circle": Marker("o", "M7 7a4 4 0 1 0 8 0a4 4 0 1 0-8 0"),
    "square": Marker("s", "M7 3h8v8h-8z"),
    "triangle": Marker("^", "M11 2l5 9h-10z"),
    "diamond": Marker("d", "M11 2l4 5-4 5-4-5z"),
    "hex": Marker("H", "M8.5 3h5l2.5 4-2.5 4h-5l-2.5-4z"),
    "star": Marker("*", "M11 2l3 10-8-6.5h10l-8 6.5z"),
    "inverted_triangle": Marker("v", "M11 12l5-9h-10z"),
    "plus": Marker("P", "M9.5 2h3v3.5h3.5v3h-3.5v3.5h-3v-3.5h-3.5v-3h3.5z"),
    "x": Marker("X", "M7 3l8 8m0-8l-8 8"),
}
"""By Bokeh's names. The series take them in this order."""


def color(name: str, dark: bool = False) -> str:
    """A palette entry for a theme. A name that starts with # is its own colour in both."""
    return name if name.startswith("#") else _COLORS[name][dark]


def look(series: str | int) -> dict[str, str]:
    """The colour and marker of a solver, or of the n-th series of anything else."""
    index = list(SOLVERS).index(series) if isinstance(series, str) else series % len(_SERIES)
    return {"color": f"series{index}", "marker": list(MARKERS)[index]}
