"""The mean of fptR at every cap, and the cap that is provably best."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pifpt.fields import NotComputed
from pifpt.pi.laws import PATIENT
from pifpt.pi.sweep import Sweep, reach
from pifpt.pi.target import Target
from pifpt.progress import Progress, quiet, remembered

_STRETCHES_AN_E_FOLD = 60


@dataclass(frozen=True, eq=False)
class CapCurve:
    """The best cap and its mean, with the lowest mean in each short stretch of caps on the way to the proof."""

    cap: int
    mean: float
    caps: NDArray[np.float64]
    means: NDArray[np.float64]


def _search(goal: Target, horizon: int, until: int, progress: Progress) -> CapCurve | None:
    """The mean at cap c is E[min(T, c)] / F(c). It falls only at a target point, and no larger cap can beat the best
    so far once E[min(T, c)] alone exceeds it.
    """
    passed = weighted = 0.0
    best, kept = (np.inf, 0), []
    for rows in Sweep(goal, horizon).slices(quiet):
        caps, _, mass = rows.T
        chance, spent = passed + np.cumsum(mass), weighted + np.cumsum(mass * caps)
        passed, weighted = chance[-1], spent[-1]
        spent += caps * (1 - chance)
        means = np.divide(spent, chance, out=np.full(len(caps), np.inf), where=chance > 1e-300)
        best = min(best, (float(means.min()), int(caps[means.argmin()])))
        stretch = (np.log(caps) * _STRETCHES_AN_E_FOLD).astype(int)
        lowest = np.lexsort((means, stretch))[np.unique(stretch, return_index=True)[1]]
        kept.append(np.array([caps[lowest], means[lowest]]))
        progress(min(spent[-1] / best[0], 1) ** 3)
        if spent[-1] >= best[0] and caps[-1] >= until:
            return CapCurve(best[1], best[0], *np.hstack(kept))
    return None


@remembered(128)
def best_cap(goal: Target, until: int = 0, progress: Progress = quiet) -> CapCurve:
    """The cap with the lowest mean, proved so. The curve goes on to the proof, and at least to `until`."""
    farthest = reach(goal, PATIENT)
    horizon = max(int(2 / (goal.high - goal.low)), 1000, until + until // 10)
    while not (curve := _search(goal, min(horizon, farthest), until, progress)):
        if horizon >= farthest:
            raise NotComputed(f"no cap is proved best within the {farthest:,} throws that can be followed", "cap")
        horizon *= 8
    return curve
