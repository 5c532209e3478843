"""What describes a class's real throws."""

from typing import Any

from pifpt.fields import Field, choice, whole
from pifpt.pi.solvers import SOLVERS
from pifpt.typed import typed_fraction


def _to_size(value: Any) -> str:
    if not typed_fraction(value) > 0:
        raise ValueError(value)
    return str(value).strip()


_A_SIZE = "a number above 0, with no unit"
GRID = choice("grid", "Solver", "What was thrown, and on what.", "needles1", SOLVERS)
NEEDLE = Field("needle", "Needle length", "In any unit; by default the spacing.", None, _A_SIZE, _to_size)
SPACING = Field("spacing", "Line spacing", "In the same unit.", None, _A_SIZE, _to_size)
COUNTS = choice("counts", "Counts are", "Only needed without headings.", "as headed", ("as headed", "hits", "misses"))
THROWS = whole("throws", "Throws each", "For rows that give only hits.", None, 1, 10**12)
SEPARATE, RUNNING = "separate", "running"
ROWS = choice("rows", "Rows are", "Separate counts, or running totals; asked if unclear.", None, (SEPARATE, RUNNING))
FIELDS = GRID, NEEDLE, SPACING, COUNTS, THROWS
