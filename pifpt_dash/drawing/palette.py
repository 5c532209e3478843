"""Colours and marks. Each solver keeps one colour and one marker everywhere."""

from typing import Any

import numpy as np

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
_MARKERS = ["circle", "square", "triangle", "diamond", "hex", "star", "inverted_triangle", "plus"]
_COLORS = {
    "ink": ("#1a1d21", "#f2f4f6"),
    "muted": ("#667080", "#a3adba"),
    "target": ("#d99a00", "#f2c230"),
    "alert": ("#c4161c", "#ff8080"),
    **{f"series{index}": pair for index, pair in enumerate(_SERIES)},
    **dict(zip(SOLVERS, _SERIES, strict=False)),
}
FACE = "Segoe UI, Roboto, Helvetica Neue, Arial, sans-serif"
HEAT = ["#440154", "#46327e", "#365c8d", "#277f8e", "#1fa187", "#4ac16d", "#a0da39", "#fde725"]  # viridis


def color(name: str, dark: bool = False) -> str:
    """A palette entry for a theme. A name that starts with # is its own colour in both."""
    return name if name.startswith("#") else _COLORS[name][dark]


def heat_colors(shares: Any, opacity: Any) -> Any:
    """RGBA bytes for values from 0 to 1."""
    stops = np.array([list(bytes.fromhex(each[1:])) for each in HEAT])
    channels = [np.interp(shares, np.linspace(0, 1, len(HEAT)), channel) for channel in stops.T]
    return np.stack([*channels, opacity], axis=-1).round().astype(np.uint8)


def look(series: str | int) -> dict[str, str]:
    """The colour and marker of a solver, or of the n-th series of anything else."""
    index = list(SOLVERS).index(series) if isinstance(series, str) else series % len(_SERIES)
    return {"color": f"series{index}", "marker": _MARKERS[index]}
