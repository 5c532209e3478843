"""Whether restarting would make a solver cheaper, judged on runs that did not choose the cap."""

from dataclasses import dataclass
from statistics import median_high
from zlib import crc32

import numpy as np

from pifpt.reading.arrays import Flags, Floats, Ints
from pifpt.runlengths.sample import Sample
from pifpt.text import number

FEWEST_RUNS, FEWEST_SUCCESSES = 20, 5
LEAST_GAIN, LEVEL = 1.1, 0.025
MOST_SPLITS = 15


@dataclass(frozen=True)
class Advice:
    """A cap, or None, and why."""

    cap: float | None
    reason: str


def _by_cap(cost: Floats, solved: Flags) -> tuple[Floats, Floats, Ints]:
    """At each cost of a success as cap: the cap, the cost of all runs cut off there, and the successes within it."""
    caps, counts = np.unique(cost[solved], return_counts=True)
    ordered = np.sort(cost)
    below = np.searchsorted(ordered, caps)
    spent = np.r_[0, np.cumsum(ordered)][below] + caps * (len(cost) - below)
    return caps[caps > 0], spent[caps > 0], np.cumsum(counts)[caps > 0]


def cap_curve(sample: Sample, points: int = 300) -> tuple[Floats, Floats]:
    """Caps, and the cost per success that each would have given. Caps with too few successes to judge are left out."""
    caps, spent, solved = _by_cap(sample.cost.astype(float), ~sample.censored)
    rows = np.flatnonzero(solved >= FEWEST_SUCCESSES)
    if len(rows) > points:
        from_an_end = np.geomspace(1, len(rows), points // 2)
        rows = rows[np.unique(np.r_[from_an_end - 1, len(rows) - from_an_end].astype(int).clip(0))]
    return caps[rows], spent[rows] / solved[rows]


def _choose(cost: Floats, solved: Flags) -> float | None:
    """The cap that looks cheapest. Each is charged three standard errors, so that a few lucky runs cannot win."""
    caps, spent, wins = _by_cap(cost, solved)
    charged = np.where(wins >= FEWEST_SUCCESSES, spent / wins * np.exp(3 * wins**-0.5), np.inf)
    return float(caps[charged.argmin()]) if np.isfinite(charged).any() else None


def _judge(cap: float, cost: Floats, solved: Flags) -> tuple[float, bool]:
    """How many times cheaper a cap makes these runs, and whether that is a sure gain.

    It is sure if successes come faster before the cap than after. For exponential runs, where restarts gain nothing,
    the ratio of those two rates has an F distribution.
    """
    from scipy.special import betainc

    before, early, late = np.minimum(cost, cap).sum(), np.sum(solved & (cost <= cap)), np.sum(solved & (cost > cap))
    gain = float(cost.sum() / before * early / (early + late)) if early else 0.0
    return gain, gain >= LEAST_GAIN and bool(betainc(early, late + 1, before / cost.sum()) <= LEVEL)


def advise_cap(sample: Sample) -> Advice:
    """Half the runs choose a cap and the others judge it, over many such splits. Most splits must find a sure gain.

    One split would leave the answer to its luck. If each errs with probability LEVEL, most err with at most twice that.
    """
    if len(sample) < FEWEST_RUNS:
        return Advice(None, f"it takes {FEWEST_RUNS} runs or more to judge a cap")
    order = np.lexsort((sample.censored, sample.cost))
    cost, solved = sample.cost[order].astype(float), ~sample.censored[order]
    if not cost.min() and cost.max():  # costs of 0 were rounded down, which would flatter every short cap
        cost = cost + np.diff(np.unique(cost)).min()
    rng = np.random.default_rng(crc32(cost.tobytes()))  # a fixed seed would favour the same ranks in every sample
    splits, trials = MOST_SPLITS if len(cost) < 10**5 else 5, []
    for _ in range(splits):
        chooses = rng.permutation(len(cost)) < len(cost) // 2
        if cap := _choose(cost[chooses], solved[chooses]):
            trials.append((cap, *_judge(cap, cost[~chooses], solved[~chooses])))
    if 2 * len(trials) < splits:
        return Advice(None, "too few runs finished, at a cost above 0, to judge a cap")
    if 2 * len(caps := [cap for cap, _, sure in trials if sure]) < splits:
        return Advice(None, "caps that looked best on half the runs showed no sure gain on the other half")
    cap, gain = median_high(caps), median_high(gain for _, gain, _ in trials)
    reason = f"on runs that did not choose it, such a cap is about {number(gain, 2)} times cheaper"
    return Advice(int(cap) if cap.is_integer() else cap, reason)
