"""What describes a class's real throws."""

import re
from fractions import Fraction
from typing import Any

from pifpt.fields import Field, choice
from pifpt.pi.solvers import SOLVERS


def _to_size(value: Any) -> str:
    text = str(value).replace(",", ".").strip()
    if not re.fullmatch(r"\d{1,9}/\d{1,9}|\d{0,9}\.?\d{0,17}", text) or not Fraction(text) > 0:
        raise ValueError(text)
    return text


_A_SIZE = "a number above 0, with no unit"
GRID = choice("grid", "Solver", "What was thrown, and on what.", "needles1", SOLVERS)
NEEDLE = Field("needle", "Needle length", "In any unit; by default the spacing.", None, _A_SIZE, _to_size)
SPACING = Field("spacing", "Line spacing", "In the same unit.", None, _A_SIZE, _to_size)
COUNTS = choice("counts", "Counts are", "Only needed without headings.", "as headed", ("as headed", "hits", "misses"))
FIELDS = GRID, NEEDLE, SPACING, COUNTS
