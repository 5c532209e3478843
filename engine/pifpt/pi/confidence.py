"""Confidence intervals for π from a fixed number of throws. They use the counts alone, and never the value of π."""

from bisect import bisect_left
from math import pi

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pifpt.pi.solvers import Estimator


def intervals(estimator: Estimator, throws: ArrayLike, misses: ArrayLike, level: float = 95) -> NDArray[np.float64]:
    """The lower and the upper ends: Clopper and Pearson's interval for the chance of a miss, as estimates of π.

    `level` is in percent. An end is infinite where it would divide by a chance of no hits.
    """
    from scipy.special import betaincinv

    misses, tail = np.asarray(misses, float), (1 - level / 100) / 2
    hits = throws - misses
    rarest = np.where(misses, betaincinv(misses, hits + 1, tail), 0)
    commonest = np.where(hits, betaincinv(misses + 1, hits, 1 - tail), 1)
    with np.errstate(divide="ignore"):
        return np.sort(estimator.roughly(1.0, np.array([rarest, commonest])).astype(float), axis=0)


def misses_that_hold_pi(estimator: Estimator, throws: int, level: float) -> range:
    """The counts of misses whose intervals hold π. Both ends move one way with the misses, so they lie together."""
    rising = (estimator.estimate(2, 1) or 0) > (estimator.estimate(2, 0) or 0)

    def side(misses: int) -> int:
        low, high = intervals(estimator, throws, misses, level)
        above = int(low > pi) - int(high < pi)
        return above if rising else -above

    counts = range(throws + 1)
    return range(bisect_left(counts, 0, key=side), bisect_left(counts, 1, key=side))


def decimals_that_matter(estimator: Estimator, throws: int) -> int:
    """Enough decimals to show an estimate's error after so many throws."""
    return max(int(-np.log10(estimator.variance / throws) / 2) + 3, 3)
