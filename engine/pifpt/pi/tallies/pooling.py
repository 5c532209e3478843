"""What a class's real throws say of π. Counts are pooled, never estimates, so a student with no hits counts."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from math import acos, inf, pi, sqrt
from typing import TYPE_CHECKING, Any

import numpy as np
from scipy.special import chdtr

from pifpt.pi.accuracy import at_least
from pifpt.pi.confidence import intervals
from pifpt.pi.solvers import SOLVERS, Estimator
from pifpt.reading.accounts import Account, line_list
from pifpt.reading.arrays import Flags, Floats, Ints, Numbers
from pifpt.results import Result
from pifpt.text import Rounded, Table, counted

if TYPE_CHECKING:
    import pandas as pd

TOO_GOOD = 0.02


@lru_cache(16)
def estimator_for(solver: str, ratio: Fraction) -> Estimator:
    """A needle of r > 1 spacings hits as often as one of r − √(r² − 1) + arccos(1/r) would by the usual formula."""
    r = float(ratio)
    length = Fraction(1 / (r + sqrt(r * r - 1)) + acos(1 / r)) if ratio > 1 else ratio
    return Estimator(SOLVERS[solver], length)


@dataclass(frozen=True, eq=False, repr=False)
class Counts:
    """Throws and hits on one floor, with an entry for each name. `ratio` is the needle's length over the spacing."""

    solver: str
    ratio: Fraction
    names: list[str]
    throws: Ints
    hits: Ints

    @property
    def _estimator(self) -> Estimator:
        return estimator_for(self.solver, self.ratio)

    def _estimate(self, throws: Ints | int, hits: Numbers) -> Floats:
        with np.errstate(divide="ignore"):
            return np.asarray(self._estimator.roughly(throws, throws - hits), float)

    @property
    def estimates(self) -> Floats:
        """Infinite where there are no hits to divide by."""
        return self._estimate(self.throws, self.hits)

    @cached_property
    def intervals(self) -> Floats:
        """The lower and upper ends of 95% intervals."""
        return intervals(self._estimator, self.throws, self.throws - self.hits)

    @property
    def misses_pi(self) -> Flags:
        """Whether each interval leaves π out, as up to 1 in 20 honest ones do."""
        low, high = self.intervals
        return (low > pi) | (high < pi)

    @property
    def _hit_chance(self) -> float:
        return float(1 - self._estimator.miss_chance)

    def _at_least(self, hits: Numbers) -> Floats:
        return at_least(hits.astype(np.int64), self.throws, self._hit_chance)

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

        def flag(chance_so_far: float, chance_so_close: float) -> str:
            if chance_so_far < level:
                return "too far off"
            return f"too good (1 in {1 / max(chance_so_close, 1e-12):,.0f})" if chance_so_close < TOO_GOOD else ""

        return list(map(flag, far, close))

    @property
    def settings(self) -> str:
        return self.solver + (f", length / spacing = {float(self.ratio):.4g}" if SOLVERS[self.solver].families else "")


@dataclass(frozen=True, eq=False, repr=False)
class Tally(Counts, Result):
    """The counts that were read from a table, and an account of the reading. Arrays have a last entry for the pool."""

    account: Account

    def remarks(self) -> list[str]:
        """What the class as a whole shows."""
        remarks, p, students = [], self._hit_chance, len(self.names) - 1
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
        if self.account.flagged:
            lines = line_list(self.account.flagged, self.account.table.line_word)
            remarks.append(f"Flagged for repeating an earlier name and its counts: {lines}.")
        if any(self.flags[:-1]) or self.account.flagged:
            remarks.append("Flagged results stay in the pool.")
        return remarks

    def _rows(self) -> list[tuple[Any, ...]]:
        """Name, throws, hits, estimate, the interval's ends and flag, with None for what is undefined."""
        values = np.array([self.estimates, *self.intervals])
        known = np.where(values < inf, values.astype(object), None)  # type: ignore[call-overload]
        return list(zip(self.names, self.throws.tolist(), self.hits.tolist(), *known, self.flags, strict=True))

    def as_dict(self) -> dict[str, Any]:
        *students, pool = (
            {"name": name, "throws": throws, "hits": hits, "estimate": estimate, "interval": ends, "flag": flag or None}
            for name, throws, hits, estimate, *ends, flag in self._rows()
        )
        del pool["name"]
        reading = {"left_out": self.account.left_out(), "unused_columns": list(self.account.unused)}
        return pool | {"students": students, "notes": [*self.account.sentences(), *self.remarks()]} | reading

    def sentence(self) -> str:
        low, high = self.intervals[:, -1]
        counts = f"{counted(int(self.hits[-1]), 'hit')} in {counted(int(self.throws[-1]), 'throw')}"
        if self.estimates[-1] == inf:
            return f"Together: {counts}, so the estimate is undefined; with 95% confidence π is above {low:.3f}."
        return (
            f"Together: {counts} give π ≈ {self.estimates[-1]:.3f}, with a 95% interval from {low:.3f} to {high:.3f}."
        )

    def table(self) -> Table:
        *students, pool = (
            [name, throws, hits, *(None if v is None else Rounded(v, text=f"{v:.3f}") for v in values), flag]
            for name, throws, hits, *values, flag in self._rows()
        )
        columns = "name", "throws", "hits", "estimate", "95% from", "to", "flag"
        return Table("Each student, and the pool", columns, [pool, *students], " ".join(self.remarks()), self.settings)

    def to_frame(self) -> "pd.DataFrame":
        """One row a student, with the ends of a 95% interval. The pool is left out, so that columns can be summed."""
        import pandas as pd

        frame = pd.DataFrame(self._rows()[:-1], columns=["name", "throws", "hits", "estimate", "low", "high", "flag"])
        return frame.astype(dict.fromkeys(("estimate", "low", "high"), float))

    def _shown(self) -> list[Table | str]:
        return [str(self.account), self.sentence(), self.table()]

    def __repr__(self) -> str:
        return f"{self.account}\n\n{self.sentence()}\n\n{self.table()}"
