"""Reading a class's rows of throws and hits."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

import numpy as np

from pifpt.fields import Ambiguous, InputError, quoted
from pifpt.pi.solvers import SOLVERS
from pifpt.pi.tallies.pooling import Tally
from pifpt.pi.tallies.settings import COUNTS, GRID, NEEDLE, SPACING
from pifpt.reading.sheets import Source, one_text
from pifpt.reading.tables import TextTable, read_table

MOST_STUDENTS = 5000
_THROWS = (
    "(n|num|no|numberof|total)?(throws|tosses|drops|trials|tries|thrown|dropped|needles|toothpicks|darts|"
    "attempts)|total|n"
)
_HITS = "(n|num|no|numberof|total)?(hits?|cross(es|ings?|ed)?|inside|successes|touch(es|ing)?)"
_MISSES = "(n|num|no|numberof|total)?(miss(es|ed)?|outside)"


def _ratio(solver: str, length: Any, spacing: Any) -> Fraction:
    length, spacing = replace(NEEDLE, name="length").parse(length), SPACING.parse(spacing)
    if not SOLVERS[solver].families:
        return Fraction(1)
    if (spacing and not length) or (length and not spacing and Fraction(length) > 1):
        raise InputError("give both the needle's length and the line spacing, in the same unit")
    ratio = Fraction(length or 1) / Fraction(spacing or 1)
    if ratio > 1 and SOLVERS[solver].families > 1:
        raise InputError(
            "a needle longer than the spacing works only on needles1, the single grid; this one is "
            f"{float(ratio):.3g} spacings"
        )
    if not Fraction(1, 1000) <= ratio <= 1000:
        raise InputError(
            f"the needle is {float(ratio):.3g} spacings long, beyond the limits of 1/1000 and 1000; use one "
            "unit for both"
        )
    return ratio


def _count_columns(table: TextTable, counts: str) -> tuple[str | None, str | None, str | None]:
    """The columns of throws, hits and misses. At least two are found, by their headings or else by their order."""
    throws, hits, misses = found = [next(iter(table.named(pattern)), None) for pattern in (_THROWS, _HITS, _MISSES)]
    headed, others = sum(map(bool, found)), [name for name in table.numeric if name not in found]
    if headed >= 2:
        return throws, hits, misses
    numbered_students = not table.headed and len(others) == 3
    if headed + len(others) != 2 and not numbered_students:
        raise InputError(
            f"{table.name} needs a name, the throws, and the hits or the misses in each row; its columns are "
            f"{', '.join(table.columns[:12])}"
        )
    if not (hits or misses):
        if counts == COUNTS.default:
            raise Ambiguous(f"{table.name}: does the last column count hits or misses?", "counts", ["hits", "misses"])
        hits, misses = (others.pop(), None) if counts == "hits" else (None, others.pop())
    return throws or others[-1], hits, misses


def _counts(table: TextTable, counts: str) -> tuple[Any, Any]:
    """Throws and hits, from any two of the three columns."""
    names = _count_columns(table, counts)
    throws, hits, misses = (table.column(name).amounts(counts=True) if name else None for name in names)
    given, part = table.column(names[1] or names[2] or ""), misses if hits is None else hits
    both = None if hits is None or misses is None else hits + misses
    total: Any = both if throws is None else throws
    given.refuse(part > total, "more than that row's throws")
    given.refuse(total > 1e12, "in a row over the limit of 10^12 throws")
    given.refuse(both is not None and both != total, "but hits and misses do not add up to the throws")
    return total, total - misses if hits is None else hits


def tally(
    source: Source, solver: str | None = None, length: Any = None, spacing: Any = None, counts: str | None = None
) -> Tally:
    """Read rows of name, throws, and hits or misses. `counts` says which, where no heading does."""
    grid = replace(GRID, name="solver").parse(solver)
    ratio, table = _ratio(grid, length, spacing), read_table(*one_text(source))
    if len(table.frame) > MOST_STUDENTS:
        raise InputError(f"{table.name} has {len(table.frame):,} rows, over the limit of {MOST_STUDENTS:,} students")
    for name in table.named("(needle|toothpick|stick)?length|(line)?spacing"):
        if len(set(table.cells(name))) > 1 or not length:
            raise InputError(
                f"{table.name} has a column “{name}”, but one length and one spacing must be given as "
                "settings for all rows"
            )
    throws, hits = _counts(table, COUNTS.parse(counts))
    if not (threw := throws > 0).any():
        raise InputError(f"{table.name} has no throws")
    labels = table.named("(student|team|group|first|full)?name|student|team|group|who")
    labels = labels or [name for name in table.columns if name not in table.numeric]
    given = table.cells(labels[0]) if labels else [""] * len(threw)
    names = np.array([name or f"line {line}" for name, line in zip(given, table.lines, strict=True)], object)
    notes = table.notes + tuple(f"Left out {quoted(name)}, with no throws." for name in names[~threw][:5])
    throws, hits = (np.r_[values[threw], values.sum()].astype(np.int64) for values in (throws, hits))
    return Tally(grid, ratio, [*names[threw], "everyone"], throws, hits, notes)
