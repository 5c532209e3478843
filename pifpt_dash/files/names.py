"""Names for downloaded files."""

import re
import unicodedata
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pifpt_dash.drawing.chart import Chart


def file_name(*words: Any) -> str:
    """Letters, digits and hyphens only."""
    text = unicodedata.normalize(
        "NFKD", " ".join(map(str, words)).replace("π", "pi").replace("σ", "sigma").replace("'", "")
    )
    return "-".join(re.findall("[A-Za-z0-9]+", text))[:90]


def picture_name(chart: "Chart", title: str | None = None) -> str:
    """Its title, or the one that it is given, and the first of its settings."""
    return file_name(title or chart.title, chart.caption.split(", limit")[0])
