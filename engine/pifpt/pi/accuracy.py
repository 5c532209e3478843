"""How close the estimate is after a fixed number of throws, exactly: the misses are binomial."""

from fractions import Fraction
from math import ceil, floor

from pifpt.pi.solvers import Estimator


def chance_within(estimator: Estimator, throws: int, centre: Fraction, radius: Fraction) -> float:
    """The probability that the estimate is strictly within `radius` of `centre`."""
    from scipy.special import betainc

    hitless = estimator.estimate(1, 1)
    # The estimate is monotone in the misses, and never below 0 nor beyond its value for no hits.
    lower, upper = max(centre - radius, Fraction(1, 10**9)), centre + radius
    low, high = sorted(estimator.miss_rate(edge) * throws for edge in (lower, upper))
    fewest, most = max(floor(low) + 1, 0), min(ceil(high) - 1, throws - (hitless is None))
    if not estimator.solver.grids and centre < radius:
        most = throws
    if most < fewest:
        return 0.0
    q = float(estimator.miss_chance)
    if most - fewest < 1000 and throws > 10**9:  # two close tails would cancel
        from scipy.stats import binom

        return min(float(binom.pmf(range(fewest, most + 1), throws, q).sum()), 1.0)
    at_least = (betainc(m, throws - m + 1, q) if 0 < m <= throws else m <= 0 for m in (fewest, most + 1))
    return float(next(at_least)) - float(next(at_least))
