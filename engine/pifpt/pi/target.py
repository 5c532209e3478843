"""The target: estimates within half a unit of π's k-th decimal, as an open interval of misses / throws."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import floor
from typing import TYPE_CHECKING

from pifpt.pi.solvers import PI, SOLVERS, Estimator

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

MOST_THROWS = 10**15


def rounded_pi(k: int) -> Fraction:
    """π_k: π rounded to k decimals."""
    return round(PI, k)


def tolerance(k: int) -> Fraction:
    """Δ_k: half a unit of the k-th decimal."""
    return Fraction(1, 2 * 10**k)


def decimals(value: Fraction, k: int) -> str:
    """A positive number written to k decimals, with no floating point on the way."""
    units, rest = divmod(round(value * 10**k), 10**k)
    return f"{units}.{rest:0{k}d}" if k else str(units)


@dataclass(frozen=True)
class Target:
    """A run passes when low < misses / throws < high.

    The edges are fractions that fit a machine integer, and decide as the true edges do up to MOST_THROWS throws.
    """

    estimator: Estimator
    k: int
    low: Fraction
    high: Fraction
    min_throws: int
    min_misses: int

    @property
    def text(self) -> str:
        """π_k as it is written."""
        return decimals(rounded_pi(self.k), self.k)

    @property
    def t95(self) -> int:
        """The throws at which two standard deviations of the estimate equal the tolerance (the paper's Eq. 15)."""
        return round(16 * self.estimator.exact_variance * 100**self.k)

    def measure(
        self, throws: "NDArray[np.int64]", misses: "NDArray[np.int64]"
    ) -> "tuple[NDArray[np.float64], NDArray[np.float64]]":
        """For arrays of counts, the estimates and their errors from π_k, each rounded once; NaN where undefined."""
        aim = rounded_pi(self.k)
        top, bottom = self.estimator.ratios(throws, misses, aim.numerator)
        undefined = bottom == 0
        bottom[undefined] = 1
        estimates = (top / bottom).astype(float)
        errors = ((top * aim.denominator - bottom * aim.numerator) / (bottom * aim.denominator)).astype(float)
        estimates[undefined] = errors[undefined] = float("nan")
        return estimates, errors


@lru_cache(maxsize=1024)
def target(solver: str, k: int, length: Fraction = Fraction(1)) -> Target:
    """The target of a solver at k decimals."""
    estimator = Estimator(SOLVERS[solver], length)
    low, high = sorted(estimator.miss_rate(rounded_pi(k) + side * tolerance(k)) for side in (-1, 1))
    first = _simplest_between(low, high) if low >= 0 else Fraction(0)
    low = _round_down(low) if low >= 0 else Fraction(-1, MOST_THROWS + 1)
    return Target(estimator, k, low, 1 - _round_down(1 - high), first.denominator, first.numerator)


def convergents(x: Fraction) -> Iterator[tuple[int, int]]:
    """The numerators and denominators of x's continued fraction."""
    before, last = (0, 1), (1, 0)
    top, bottom = x.numerator, x.denominator
    while bottom:
        term = top // bottom
        top, bottom = bottom, top % bottom
        before, last = last, (term * last[0] + before[0], term * last[1] + before[1])
        yield last


def _round_down(x: Fraction) -> Fraction:
    """The largest fraction up to x whose denominator is at most MOST_THROWS."""
    near = x.limit_denominator(MOST_THROWS)
    if near <= x:
        return near
    # Its neighbour below in the Farey sequence: p·bottom − q·top = 1 with the largest bottom allowed.
    p, q = near.numerator, near.denominator
    bottom = MOST_THROWS - (MOST_THROWS - pow(p, -1, q)) % q
    return Fraction((p * bottom - 1) // q, bottom)


def _simplest_between(low: Fraction, high: Fraction) -> Fraction:
    """The fraction with the smallest denominator strictly between two others."""
    units = floor(low)
    if units + 1 < high:
        return Fraction(units + 1)
    if low == units:
        return units + Fraction(1, floor(1 / (high - units)) + 1)
    return units + 1 / _simplest_between(1 / (high - units), 1 / (low - units))
