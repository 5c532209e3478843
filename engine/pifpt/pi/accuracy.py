"""How close the estimate is after a fixed number of throws, exactly: the misses are binomial."""

from fractions import Fraction
from math import ceil, floor

import numpy as np
from numpy.typing import NDArray

from pifpt.pi.confidence import misses_that_hold_pi
from pifpt.pi.solvers import Estimator


def at_least(count: int | NDArray[np.integer], trials: int | NDArray[np.integer], chance: float) -> NDArray[np.float64]:
    """The probability of this many successes or more."""
    from scipy.special import betainc

    inside = np.clip(count, 1, trials)
    return np.where(count <= 0, 1, np.where(count > trials, 0, betainc(inside, trials - inside + 1, chance)))


def chance_within(estimator: Estimator, throws: int, centre: Fraction, radius: Fraction) -> float:
    """The probability that the estimate is strictly within `radius` of `centre`."""
    # The estimate is monotone in the misses, and never below 0 nor beyond its value for no hits.
    lower, upper = max(centre - radius, Fraction(1, 10**9)), centre + radius
    low, high = sorted(estimator.miss_rate(edge) * throws for edge in (lower, upper))
    fewest, most = max(floor(low) + 1, 0), min(ceil(high) - 1, throws)
    if estimator.estimate(1, 1) is None:  # with no hits there is no estimate
        most = min(most, throws - 1)
    if not estimator.solver.families and centre < radius:
        most = throws
    if most < fewest:
        return 0.0
    q = float(estimator.miss_chance)
    if most - fewest < 1000 and throws > 10**9:  # two close tails would cancel
        from scipy.stats import binom

        return min(float(binom.pmf(range(fewest, most + 1), throws, q).sum()), 1.0)
    return float(at_least(fewest, throws, q) - at_least(most + 1, throws, q))


def coverage(estimator: Estimator, throws: int, level: float) -> float:
    """The probability that a run's confidence interval holds π. Counts are whole, so it is at least the level."""
    holding, chance = misses_that_hold_pi(estimator, throws, level), float(estimator.miss_chance)
    return float(at_least(holding.start, throws, chance) - at_least(holding.stop, throws, chance))
