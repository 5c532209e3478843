"""The zoom, scales and hidden series of plots, as the browser writes them in a link and with a download."""

import json
import re
from math import isfinite
from typing import Any

from pifpt.fields import Field, several
from pifpt_dash.drawing.axes import View

MOST_FOCUSED = 4


def _range(ends: Any) -> tuple[float, float] | None:
    if ends is None:
        return None
    low, high = map(float, ends)
    if not (isfinite(low) and isfinite(high) and low < high):
        raise ValueError(ends)
    return low, high


def read_view(view: Any) -> View:
    """From {"x": [low, high], "y": …, "linear": "xy", "hidden": [labels]}, where any key may be absent."""
    view = dict(view)
    linear, hidden = view.get("linear", ""), view.get("hidden", [])
    if not (isinstance(linear, str) and isinstance(hidden, list)):
        raise ValueError(view)
    return View(_range(view.get("x")), _range(view.get("y")), linear, frozenset(map(str, hidden)))


def _to_views(value: Any) -> str:
    views = dict(json.loads(value) if isinstance(value, str) else value)
    for view in views.values():
        read_view(view)
    return json.dumps(views, separators=(",", ":"), ensure_ascii=False)


def _to_name(value: Any) -> str:
    if not re.fullmatch(r"[a-z0-9-]{1,40}", name := str(value).strip().lower()):
        raise ValueError(value)
    return name


_NAME = Field("focus", "", "", None, "the name of a plot or table", _to_name)
FOCUS = several("focus", "Focus", "The plots or tables that fill the stage.", (), _NAME, MOST_FOCUSED)
VIEW = Field("view", "View", "Each plot's zoom, scales and hidden series.", None, "as Copy link writes it", _to_views)
