"""A class's real throws. The counts are pooled, never the estimates, so a student with no hits still counts."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import acos, inf, pi, sqrt
from typing import Any

import numpy as np
from scipy.special import betainc, betaincinv, chdtr

from pifpt.fields import Ambiguous, InputError, quoted
from pifpt.pi.solvers import SOLVERS
from pifpt.pi.tally_settings import COUNTS, GRID, NEEDLE, SPACING
from pifpt.reading.sheets import Source, one_text
from pifpt.reading.tables import TextTable, read_table
from pifpt.text import Figure, Table, counted

MOST_STUDENTS = 5000
TOO_GOOD = 0.02
_THROWS = (
    "(n|num|no|numberof|total)?(throws|tosses|drops|trials|tries|thrown|dropped|needles|toothpicks|darts|"
    "attempts)|total|n"
)
_HITS = "(n|num|no|numberof|total)?(hits?|cross(es|ings?|ed)?|inside|successes|touch(es|ing)?)"
_MISSES = "(n|num|no|numberof|total)?(miss(es|ed)?|outside)"


@dataclass(frozen=True, eq=False, repr=False)
class Tally:
    """`ratio` is the needle's length over the spacing. Arrays have a last entry for the pool."""

    solver: str
    ratio: Fraction
    names: list[str]
    throws: Any
    hits: Any
    notes: tuple[str, ...] = ()

    @cached_property
    def _mobius(self) -> tuple[float, ...]:
        if self.ratio > 1:  # a long needle hits with probability (2/π)(r − √(r² − 1) + arccos(1/r))
            r = float(self.ratio)
            return 2 * (1 / (r + sqrt(r * r - 1)) + acos(1 / r)), 0, 1, -1
        return tuple(map(float, SOLVERS[self.solver].mobius(self.ratio)))

    def _estimate(self, hit_rate: Any) -> Any:
        alpha, beta, gamma, delta = self._mobius
        with np.errstate(divide="ignore"):
            return (alpha + beta - beta * hit_rate) / (gamma + delta - delta * hit_rate)

    @property
    def estimates(self) -> Any:
        """Infinite where there are no hits to divide by."""
        return self._estimate(self.hits / self.throws)

    @cached_property
    def intervals(self) -> Any:
        """The lower and upper ends of 95% intervals, from Clopper and Pearson's for the chance of a hit."""
        hits, misses = self.hits, self.throws - self.hits
        rates = (
            np.where(hits, betaincinv(hits, misses + 1, 0.025), 0),
            np.where(misses, betaincinv(hits + 1, misses, 0.975), 1),
        )
        return np.sort(self._estimate(np.array(rates)), axis=0)

    @property
    def _hit_chance(self) -> float:
        alpha, beta, gamma, delta = self._mobius
        return 1 - (alpha - gamma * pi) / (delta * pi - beta)

    def _at_least(self, hits: Any) -> Any:
        inside = np.clip(hits, 1, self.throws)
        return np.where(
            hits <= 0, 1, np.where(hits > self.throws, 0, betainc(inside, self.throws - inside + 1, self._hit_chance))
        )

    @cached_property
    def flags(self) -> list[str]:
        """Too far off: under a 5% chance that anyone in the class is.

        Too good: under a 2% chance of coming so close.
        """
        expected = self.throws * self._hit_chance
        gap = np.abs(self.hits - expected) + 1e-9
        far = 2 * np.minimum(self._at_least(self.hits), 1 - self._at_least(self.hits + 1))
        close = self._at_least(np.ceil(expected - gap)) - self._at_least(np.floor(expected + gap) + 1)
        level = min(0.05 / len(self.names), 0.01)
        return [
            "too far off" if f < level else f"too good (1 in {1 / max(c, 1e-12):,.0f})" if c < TOO_GOOD else ""
            for f, c in zip(far, close, strict=True)
        ]

    def remarks(self) -> list[str]:
        """What the class as a whole shows."""
        remarks, p, students = list(self.notes), self._hit_chance, len(self.names) - 1
        spread = np.sum((self.hits - self.throws * p)[:-1] ** 2 / (self.throws[:-1] * p * (1 - p)))
        if self.flags[-1] == "too far off":
            remarks.append(
                "The pool is too far from π for chance: check the grid, the length, the spacing, and which "
                "column holds hits."
            )
        if students > 2 and self.throws.min() * p * (1 - p) > 5 and chdtr(students, spread) < 0.005:
            remarks.append("The results lie closer to π than honest throws would, taken together.")
        if any(flag.startswith("too good") for flag in self.flags):
            remarks.append(f"Up to {TOO_GOOD:.0%} of honest results are flagged too good by luck.")
        return remarks + ["Flagged results stay in the pool."] * any(self.flags[:-1])

    @property
    def settings(self) -> str:
        return self.solver + (f", length / spacing = {float(self.ratio):.4g}" if SOLVERS[self.solver].grids else "")

    def as_dict(self) -> dict[str, Any]:
        rows = [
            {
                "name": name,
                "throws": int(throws),
                "hits": int(hits),
                "estimate": estimate,
                "interval": ends,
                "flag": flag or None,
            }
            for name, throws, hits, *values, flag in zip(
                self.names, self.throws, self.hits, self.estimates, *self.intervals, self.flags, strict=True
            )
            for estimate, *ends in [[float(value) if value < inf else None for value in values]]
        ]
        return {key: value for key, value in rows[-1].items() if key != "name"} | {
            "students": rows[:-1],
            "notes": self.remarks(),
        }

    def sentence(self) -> str:
        low, high = self.intervals[:, -1]
        counts = f"{counted(int(self.hits[-1]), 'hit')} in {counted(int(self.throws[-1]), 'throw')}"
        if self.estimates[-1] == inf:
            return f"Together: {counts}, so the estimate is undefined; with 95% confidence π is above {low:.3f}."
        return (
            f"Together: {counts} give π ≈ {self.estimates[-1]:.3f}, with a 95% interval from {low:.3f} to {high:.3f}."
        )

    def table(self) -> Table:
        columns = zip(
            self.names,
            self.throws.tolist(),
            self.hits.tolist(),
            self.estimates,
            *self.intervals,
            self.flags,
            strict=True,
        )
        rows = [
            [name, throws, hits, *(Figure(v, text=f"{v:.3f}") if v < inf else None for v in values), flag]
            for name, throws, hits, *values, flag in columns
        ]
        return Table(
            "Each student, and the pool",
            ("name", "throws", "hits", "estimate", "95% from", "to", "flag"),
            rows[-1:] + rows[:-1],
            " ".join(self.remarks()),
            self.settings,
        )

    def __repr__(self) -> str:
        return f"{self.sentence()}\n\n{self.table()}"


def _ratio(solver: str, length: Any, spacing: Any) -> Fraction:
    length, spacing = replace(NEEDLE, name="length").parse(length), SPACING.parse(spacing)
    if not SOLVERS[solver].grids:
        return Fraction(1)
    if (spacing and not length) or (length and not spacing and Fraction(length) > 1):
        raise InputError("give both the needle's length and the line spacing, in the same unit")
    ratio = Fraction(length or 1) / Fraction(spacing or 1)
    if ratio > 1 and SOLVERS[solver].grids > 1:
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


def _counts(table: TextTable, counts: str) -> tuple[Any, Any]:
    """Throws and hits, from any two of the three columns."""
    found = [next(iter(table.named(pattern)), None) for pattern in (_THROWS, _HITS, _MISSES)]
    if sum(map(bool, found)) < 2:
        numeric = [name for name in table.numeric if name not in found]
        if len(numeric) + sum(map(bool, found)) != 2 and (table.headed or len(numeric) != 3):
            raise InputError(
                f"{table.name} needs a name, the throws, and the hits or the misses in each row; its columns are "
                f"{', '.join(table.columns[:12])}"
            )
        if not (found[1] or found[2]):
            if counts == COUNTS.default:
                raise Ambiguous(
                    f"{table.name}: does the last column count hits or misses?", "counts", ["hits", "misses"]
                )
            found[1 + (counts == "misses")] = numeric.pop()
        found[0] = found[0] or numeric[-1]
    throws, hits, misses = (table.column(name).amounts(counts=True) if name else None for name in found)
    given = table.column(found[1] or found[2] or "")
    part, rest = (hits, misses) if hits is not None else (misses, None)
    total = part + rest if throws is None else throws  # type: ignore[operator]
    faults = [
        (part > total, "more than that row's throws"),
        (total > 1e12, "in a row over the limit of 10^12 throws"),
    ]
    for wrong, cause in faults + (
        [] if rest is None else [(part + rest != total, "but hits and misses do not add up to the throws")]
    ):
        if np.any(wrong):
            given.refuse(wrong, cause)
    return total, total - part if hits is None else hits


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
