"""Whether restarting would make a solver cheaper, judged on runs that did not choose the cap."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pifpt.runlengths.intervals import shuffled
from pifpt.runlengths.sample import Sample
from pifpt.text import number

FEWEST_RUNS, FEWEST_SUCCESSES = 20, 5
LEAST_GAIN, LEVEL = 1.1, 0.025


@dataclass(frozen=True)
class Advice:
    """A cap, or None, and why."""

    cap: float | None
    reason: str


def _by_cap(cost: Any, solved: Any) -> tuple[Any, Any, Any]:
    """At each cost of a success as cap: the cap, the cost of all runs cut off there, and the successes within it."""
    caps, counts = np.unique(cost[solved], return_counts=True)
    ordered = np.sort(cost)
    below = np.searchsorted(ordered, caps)
    spent = np.r_[0, np.cumsum(ordered)][below] + caps * (len(cost) - below)
    return caps[caps > 0], spent[caps > 0], np.cumsum(counts)[caps > 0]


def cap_curve(sample: Sample, points: int = 300) -> tuple[Any, Any]:
    """Caps, and the cost per success that each would have given. Caps with too few successes to judge are left out."""
    caps, spent, solved = _by_cap(sample.cost.astype(float), ~sample.censored)
    rows = np.flatnonzero(solved >= FEWEST_SUCCESSES)
    if len(rows) > points:
        from_an_end = np.geomspace(1, len(rows), points // 2)
        rows = rows[np.unique(np.r_[from_an_end - 1, len(rows) - from_an_end].astype(int).clip(0))]
    return caps[rows], spent[rows] / solved[rows]


def advise_cap(sample: Sample) -> Advice:
    """Half the runs choose a cap. It is advised only if, in the other half, successes come faster before it than after.

    For exponential runs, where restarts gain nothing, the ratio of those two rates has an F distribution.
    """
    from scipy.special import betainc

    if len(sample) < FEWEST_RUNS:
        return Advice(None, f"it takes {FEWEST_RUNS} runs or more to judge a cap")
    cost, solved = shuffled(sample)
    if not cost.min() and cost.max():  # costs of 0 were rounded down, which would flatter every short cap
        cost = cost + np.diff(np.unique(cost)).min()
    half = len(cost) // 2
    caps, spent, wins = _by_cap(cost[:half], solved[:half])
    if not np.any(wins >= FEWEST_SUCCESSES):
        return Advice(None, "too few runs finished, at a cost above 0, to judge a cap")
    # Each cap is charged three standard errors, so that one resting on a few lucky runs loses.
    cap = caps[np.argmin(np.where(wins >= FEWEST_SUCCESSES, spent / wins * np.exp(3 * wins**-0.5), np.inf))]
    cost, solved = cost[half:], solved[half:]
    before, early, late = np.minimum(cost, cap).sum(), np.sum(solved & (cost <= cap)), np.sum(solved & (cost > cap))
    gain = cost.sum() / before * early / (early + late) if early else 0
    if gain < LEAST_GAIN or betainc(early, late + 1, before / cost.sum()) > LEVEL:
        return Advice(None, "the cap that looked best on half the runs showed no sure gain on the other half")
    cap = int(cap) if cap.is_integer() else float(cap)
    return Advice(cap, f"on the half of the runs that did not choose it, it is {number(gain, 2)} times cheaper")
