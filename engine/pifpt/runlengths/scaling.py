"""Cost per success against the size of the problem: the π paper's central experiment, for any solver."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pifpt.fields import InputError
from pifpt.reading.arrays import Flags, Floats, Ints
from pifpt.runlengths.duels import finite
from pifpt.runlengths.growth import EXPONENTIAL, POWER, Growth, fit_growth
from pifpt.runlengths.sample import Sample
from pifpt.text import AtLeast, Rounded, Table, counted, number

MOST_SIZES = 5000
CLEAR_ODDS = 8
"""How many times likelier one model must make the costs than the other does, to fit clearly better."""


@dataclass(frozen=True, eq=False)
class Scaling:
    """One solver's runs, successes and summed cost at each size."""

    name: str
    sizes: Floats
    runs: Ints
    solved: Ints
    spent: Floats

    @classmethod
    def of(cls, sample: Sample, size_of_run: Floats) -> "Scaling":
        sizes, codes = np.unique(size_of_run, return_inverse=True)
        if len(sizes) > MOST_SIZES:
            raise InputError(f"{sample.name} has {len(sizes):,} different sizes, over the limit of {MOST_SIZES:,}")
        solved = np.bincount(codes, ~sample.censored).astype(int)
        return cls(sample.name, sizes, np.bincount(codes), solved, np.bincount(codes, sample.cost).astype(float))

    @property
    def costs(self) -> Floats:
        """The cost per success. At a size with no success it is all that was spent, which is a lower bound."""
        return self.spent / np.maximum(self.solved, 1)

    @property
    def known(self) -> Flags:
        """Which sizes the fits use."""
        return (self.solved > 0) & (self.spent > 0)

    @cached_property
    def fits(self) -> list[Growth]:
        """The better one first."""
        sizes, costs = self.sizes[self.known], self.costs[self.known]
        models = [EXPONENTIAL, POWER] if np.all(sizes > 0) else [EXPONENTIAL]
        fits = [fit_growth(sizes, costs, model) for model in models] if len(sizes) > 1 else []
        return sorted(fits, key=lambda fit: fit.misfit) if len(sizes) > 2 else fits

    @property
    def best(self) -> Growth | None:
        """Both models pass through any two points, so it takes three sizes."""
        return self.fits[0] if self.known.sum() > 2 else None

    @property
    def clear(self) -> bool:
        if not self.best or len(self.fits) < 2:
            return False
        better, worse = (max(fit.misfit, 1e-20) for fit in self.fits)
        return bool((self.known.sum() - 2) / 2 * np.log(worse / better) > np.log(CLEAR_ODDS))

    def as_dict(self) -> dict[str, Any]:
        fits = {fit.model: fit for fit in self.fits}
        facts: dict[str, Any] = {"name": self.name, "model": self.best and self.best.model, "clear": self.clear}
        for key, model in (("base", EXPONENTIAL), ("exponent", POWER)):
            fit = fits.get(model)
            facts |= {key: fit and fit.rate, f"{key}_interval": fit and fit.rate_interval}
        costs = finite(np.where(self.solved, self.costs, np.inf))
        rows = zip(self.sizes.tolist(), self.runs.tolist(), self.solved.tolist(), costs, strict=True)
        sizes = [dict(zip(("size", "runs", "solved", "cost_per_success"), row, strict=True)) for row in rows]
        return facts | {"interval": self.best and self.best.rate_interval, "sizes": sizes}

    def __str__(self) -> str:
        unsolved = int(np.sum(self.solved == 0))
        caveat = f" The fit leaves out {counted(unsolved, 'size')} with no success." if unsolved else ""
        if not self.best:
            return f"{self.name}: it takes successes at three sizes to tell an exponential from a power law.{caveat}"
        kind = "an exponential" if self.best.model == EXPONENTIAL else "a power law"
        sureness = "" if self.clear else ", though not clearly"
        return f"{self.name}: {kind} fits better{sureness}, {self.best.formula('n')}.{caveat}"


@dataclass(frozen=True)
class Crossing:
    """The size at which two solvers' better fits meet. `measured` says that it lies among the sizes of both."""

    cheaper_below: str
    cheaper_above: str
    size: float
    cost: float
    measured: bool

    def __str__(self) -> str:
        where = "" if self.measured else ", beyond the sizes measured, if the fits hold so far"
        return (
            f"The lines cross near n = {number(self.size, 3)}{where}: {self.cheaper_below} is cheaper below that, and "
            f"{self.cheaper_above} above."
        )


def _crossings_of(first: Scaling, second: Scaling) -> list[Crossing]:
    """From the smallest size measured to a hundred times the largest."""
    from scipy.optimize import brentq

    if not (first.best and second.best):
        return []
    ours, theirs = first.best, second.best

    def gap(size: ArrayLike) -> Floats:
        return ours.log_cost(size) - theirs.log_cost(size)

    ranges = [each.sizes[each.known & (each.sizes > 0)][[0, -1]] for each in (first, second)]
    grid = np.geomspace(np.min(ranges) / 2, 100 * np.max(ranges), 1000)
    dearer, crossings = gap(grid) > 0, []
    for place in np.flatnonzero(np.diff(dearer)) if np.abs(gap(grid)).max() > 1e-9 else ():
        size = brentq(gap, grid[place], grid[place + 1])
        names = (second.name, first.name) if dearer[place] else (first.name, second.name)
        measured = all(low <= size <= high for low, high in ranges)
        crossings.append(Crossing(*names, size, float(np.exp(np.minimum(ours.log_cost(size), 700))), measured))
    return crossings


def find_crossings(scalings: Sequence[Scaling], reference: str) -> list[Crossing]:
    """Between every two of a few solvers; among many, between the reference and each other."""
    pairs = [pair for pair in combinations(scalings, 2) if len(scalings) <= 4 or reference in (s.name for s in pair)]
    return [crossing for pair in pairs for crossing in _crossings_of(*pair)]


def scaling_tables(scalings: Sequence[Scaling], size: str, source: str) -> list[Table]:
    by_size = [
        [each.name, int(n) if n.is_integer() else n, runs, solved, cost if solved else AtLeast(cost)]
        for each in scalings
        for n, runs, solved, cost in zip(
            *(a.tolist() for a in (each.sizes, each.runs, each.solved, each.costs)), strict=True
        )
    ]
    fits = [
        [each.name, fit.model, fit.formula("n")]
        + [value and Rounded(value, fit.rate_digits) for value in (fit.rate, *(fit.rate_interval or (None, None)))]
        + [("yes" if each.clear else "not clearly") if fit is each.best else ""]
        for each in scalings
        for fit in each.fits
    ]
    tables = [
        Table(
            f"Cost per success by {size}", ("solver", size, "runs", "solved", "cost per success"), by_size, "", source
        )
    ]
    if fits:
        columns = "solver", "model", "cost per success", "base or exponent", "95% from", "to", "fits better"
        note = "Each line is fitted to the logarithm of the cost per success, with one point for each size n."
        tables.append(Table("Fitted growth", columns, fits, note, source))
    return tables
