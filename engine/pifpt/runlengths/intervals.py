"""Intervals for the cost per success, and for the ratio of two.

Runs are sorted and resampled with fixed seeds, so an answer depends on the data alone. Both ends of a ratio's interval
are quantiles of quantities that can only rise when a run of the first solver gets worse.
"""

from math import ceil, isfinite

import numpy as np

from pifpt.reading.arrays import Flags, Floats, Ints
from pifpt.runlengths.sample import Sample

RESAMPLES, MOST_RESAMPLES = 2000, 11_000
FEW_SUCCESSES = 10
_BLOCKS = 500


def _shuffled(sample: Sample) -> tuple[Floats, Flags]:
    """Costs and successes in an order that looks random and does not depend on the order given."""
    order = np.lexsort((sample.cost, sample.censored))[np.random.default_rng(0).permutation(len(sample))]
    return sample.cost[order].astype(float), ~sample.censored[order]


def _blocks(sample: Sample, size: int | None = None) -> Floats:
    """Rows of summed cost and successes. Large samples are resampled in blocks, which keeps their variance."""
    starts = np.arange(0, len(sample), size or ceil(len(sample) / _BLOCKS))
    return np.add.reduceat(np.column_stack(_shuffled(sample)), starts)


def instance_blocks(sums: Floats) -> Floats:
    """Rows, one for each instance, summed at random into few enough to resample."""
    if len(sums) <= _BLOCKS:
        return sums
    shuffled = sums[np.random.default_rng(0).permutation(len(sums))]
    return np.add.reduceat(shuffled, np.arange(0, len(sums), ceil(len(sums) / _BLOCKS)))


def _log_cost_and_error(blocks: Floats, picks: Ints) -> tuple[Floats, Floats]:
    """For each row of picks among the blocks, the logarithm of their cost per success, and its standard error."""
    cost, wins = (column[picks] for column in blocks.T)
    costs, counts = cost.sum(1, keepdims=True), wins.sum(1, keepdims=True)
    return np.log(costs / counts)[:, 0], np.linalg.norm(cost / costs - wins / counts, axis=1)


def cost_interval(sample: Sample, by_instance: Floats | None = None) -> tuple[float, float]:
    """A 95% interval: the bootstrap-t on a log scale or, with few successes, the exact one for exponential runs.

    Given each instance's summed cost and successes, it resamples whole instances.
    """
    from scipy.special import gammaincinv

    blocks = _blocks(sample) if by_instance is None else instance_blocks(by_instance)
    total, solved = blocks.sum(0)
    if solved < FEW_SUCCESSES or not total:
        low = total / gammaincinv(solved + 1 if sample.censored.any() else solved, 0.975)
        return low, total / gammaincinv(solved, 0.025) if solved else np.inf
    picks = np.random.default_rng(1).integers(len(blocks), size=(RESAMPLES, len(blocks)))
    batches = [np.arange(len(blocks))[None], *np.array_split(picks, 10)]  # in batches, to spare memory
    with np.errstate(divide="ignore", invalid="ignore"):
        logs, errors = np.hstack([_log_cost_and_error(blocks, batch) for batch in batches])
        pivots = np.nan_to_num((logs[1:] - logs[0]) / np.maximum(errors[1:], errors[0] / 20), posinf=50, neginf=-50)
    low, high = np.exp(logs[0] - np.quantile(pivots, [0.975, 0.025]) * errors[0])
    return float(low), float(high)


def ratio_ends(ours: Floats, theirs: Floats, tail: float) -> tuple[float, float]:
    """Quantiles of the ratio of two costs per success. One that is undefined counts against both ends."""
    with np.errstate(divide="ignore", invalid="ignore"):
        ratios = ours[:, 0] * theirs[:, 1] / (ours[:, 1] * theirs[:, 0])
    rank = max(int(tail * (len(ratios) + 1)) - 1, 0)
    low, high = (np.sort(np.where(np.isnan(ratios), worst, ratios)) for worst in (0, np.inf))
    return float(low[rank]), float(high[-1 - rank])


def resamples_for(tail: float) -> tuple[int, float]:
    """How many resamples to draw for an interval with this tail, and the tail that so many can measure."""
    needed = max(RESAMPLES, ceil(4 / tail))
    return (needed, tail) if needed <= MOST_RESAMPLES else (RESAMPLES, 4 / RESAMPLES)


def stretched(
    ends: tuple[float, float], ratio: float, tails: tuple[float, float], units: int, lopsided_chance: float
) -> tuple[float, float]:
    """An interval at the first tail, widened to the second as Student's t on this many units would be.

    If one solver has no success there is no width to stretch. The interval then stands only if so lopsided a result
    has a chance below the second tail.
    """
    from scipy.special import stdtrit

    measured, wanted = tails
    if measured == wanted:
        return ends
    if not (isfinite(ratio) and ratio > 0):
        return ends if lopsided_chance <= wanted else (0.0, np.inf)
    factor = stdtrit(max(units - 1, 1), wanted) / stdtrit(max(units - 1, 1), measured)
    with np.errstate(over="ignore"):
        low, high = ratio * (np.array([min(ends[0], ratio), max(ends[1], ratio)]) / ratio) ** factor
    return float(low), float(high)


def ratio_of(ours: Floats, theirs: Floats) -> float:
    """The ratio of two costs per success, from their (cost, successes). It is 0, infinite or NaN without either."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return float(np.divide(ours[0] * theirs[1], ours[1] * theirs[0]))


def _subsets(blocks: Floats, sizes: Ints, rng: np.random.Generator) -> Floats:
    """The sums of random subsets of these sizes. Among very many blocks, drawing one twice is too rare to avoid."""
    if len(blocks) > 4 * _BLOCKS:
        picks = rng.integers(len(blocks), size=(len(sizes), sizes.max()))
    else:
        picks = rng.permuted(np.tile(np.arange(len(blocks), dtype=np.int16), (len(sizes), 1)), axis=1)[:, : sizes.max()]
    taken = np.arange(sizes.max()) < sizes[:, None]
    return np.column_stack([np.sum(column[picks], axis=1, where=taken) for column in blocks.T])


def ratio_interval(first: Sample, second: Sample, level: float = 0.95) -> tuple[float, float]:
    """An interval for first / second in cost per success. It spans two intervals, each strong where the other is weak.

    The permutation interval holds its level for two samples of one solver, however heavy the tail: a permutation
    trades some runs of one for as many of the other, and is neutral at the ratio of those two sets. The Bayesian
    bootstrap holds it for solvers whose laws differ in shape.
    """
    rng, (count, tail) = np.random.default_rng(2), resamples_for((1 - level) / 2)
    ours, theirs = (_blocks(each, ceil(min(len(first), len(second)) / _BLOCKS)) for each in (first, second))
    traded = rng.hypergeometric(len(theirs), len(ours), len(ours), count)
    permuted = ratio_ends(_subsets(ours, traded, rng), _subsets(theirs, traded, rng), tail)
    weighted = (rng.standard_exponential((count, len(blocks))) @ blocks for blocks in map(_blocks, (first, second)))
    bootstrapped = ratio_ends(next(weighted), next(weighted), tail)
    ends = min(permuted[0], bootstrapped[0]), max(permuted[1], bootstrapped[1])
    totals = ours.sum(0), theirs.sum(0)
    lopsided = np.prod([(len(s) / (len(first) + len(second))) ** np.sum(~s.censored) for s in (first, second)])
    return stretched(ends, ratio_of(*totals), (tail, (1 - level) / 2), min(len(first), len(second)), lopsided)
