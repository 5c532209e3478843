"""Exact laws of the throws to first passage, with restarts and without."""

from dataclasses import dataclass
from functools import cached_property
from math import floor, log1p

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pifpt.fields import NotComputed
from pifpt.pi.sides import least_work, passages
from pifpt.pi.sweep import Sweep, reach, work
from pifpt.pi.target import MOST_THROWS, Target
from pifpt.progress import Progress, quiet, remembered
from pifpt.text import number

PROMPT = 4e8  # work that takes well under a second
PATIENT = 3e10  # and about half a minute
MOST_STEPS = 5 * 10**6


@dataclass(frozen=True, eq=False, repr=False)
class Law:
    """The law of the throws that a run takes.

    One attempt has passed by `steps[i]` throws with probability `passed[i]`, known up to `horizon`. With `restarts`,
    the horizon is the cap and the law is whole; without, the law ends at the horizon.
    """

    steps: NDArray[np.float64]
    passed: NDArray[np.float64]
    horizon: int
    restarts: bool

    @property
    def chance(self) -> float:
        """The probability that an attempt passes by the horizon."""
        return float(self.passed[-1])

    def cdf(self, throws: ArrayLike) -> NDArray[np.float64]:
        """The probability of passing within these throws; NaN beyond the end of the law."""
        throws = np.asarray(throws, float)
        attempts, rest = np.divmod(throws, self.horizon) if self.restarts else (0, throws)
        within = self.passed[np.maximum(np.searchsorted(self.steps, rest, "right") - 1, 0)]
        earlier = -np.expm1(attempts * log1p(-min(self.chance, 1 - 2**-53)))
        return np.where(rest > self.horizon, np.nan, earlier + (1 - earlier) * within)[()]

    def quantile(self, share: float) -> int | None:
        """The fewest throws within which this share of runs pass, or None beyond the end of the law."""
        attempts = 0
        if share > self.chance:
            if not self.restarts or share >= 1:
                return None
            attempts = floor(log1p(-share) / log1p(-self.chance))
            share = -np.expm1(log1p(-share) - attempts * log1p(-self.chance))
        step = min(int(np.searchsorted(self.passed, share)), len(self.steps) - 1)
        return attempts * self.horizon + int(self.steps[step])

    @cached_property
    def mean(self) -> float | None:
        """With restarts, E[min(T, cap)] / P(T ≤ cap). Without them the tail is missing, so None."""
        spent = np.sum((1 - self.passed) * np.diff(self.steps, append=self.horizon))
        return float(spent) / self.chance if self.restarts else None

    def __repr__(self) -> str:
        end = f"mean {number(self.mean)}" if self.restarts else f"ends at {self.horizon:,} throws"
        return f"Law(median {number(self.quantile(0.5))}, {end})"


def passage_law(goal: Target, horizon: int, restarts: bool, progress: Progress = quiet) -> Law:
    """The law of fptR with a cap of `horizon`, or that of fptC up to it."""
    sparse_points = float(goal.high - goal.low) * horizon**2 / 2
    if least_work(goal, horizon) > PATIENT or min(sparse_points, horizon) > MOST_STEPS:
        raise NotComputed(f"following an attempt for {horizon:,} throws would take too long")
    steps, masses = [np.zeros(1)], [np.zeros(1)]
    for rows in passages(goal, horizon, progress):
        steps.append(rows[:, 0].copy())
        masses.append(np.maximum(rows[:, 2], 0))
    passed = np.concatenate(masses)
    masses.clear()
    return Law(np.concatenate(steps), np.minimum(np.cumsum(passed, out=passed), 1, out=passed), horizon, restarts)


@remembered(128)
def uncensored_mean(goal: Target, progress: Progress = quiet) -> tuple[float, float]:
    """The mean of fptC with no limit, and a bound on its error.

    Once the target is more than one miss wide a run cannot step over it. By Wald's identity, its remaining mean is
    its distance from the near edge, plus the overshoot, over the drift. The overshoot is under one step, which bounds
    the error; it is taken as the mean overshoot of the last passes that were swept.
    """
    wide = int(1 / (goal.high - goal.low)) + 1
    horizon = max(wide + wide // 10 + 1000, min(reach(goal, PROMPT / 2), 200_000))
    if horizon > MOST_THROWS or work(goal, horizon) > PATIENT:
        raise NotComputed(f"the mean needs the law up to {number(float(horizon), 2)} throws, which would take too long")
    q = goal.estimator.miss_chance
    sides = ((1, goal.high, float(goal.high)), (-1, goal.low, float(1 - goal.low)))
    sweep, alive, mean, excess, overshoots = Sweep(goal, horizon), 1.0, 0.0, 0.0, np.zeros((2, 2))
    for rows in sweep.slices(progress):
        throws, misses, mass = rows.T
        alive -= float(np.sum(mass))
        mean += float(np.sum(mass * throws))
        excess -= float(np.sum(mass * (misses - float(q) * throws)))  # misses − q·throws has mean 0 over all runs
        for sums, (side, edge, step) in zip(overshoots, sides, strict=True):
            depth = side * (float(edge) * throws - misses)
            late = (throws > max(wide, horizon / 2)) & (depth < step + 1e-7)
            sums += np.sum(mass[late] * depth[late]), np.sum(mass[late])
    now, misses_now, balance, distance = sweep.survivors(alive)
    signed = excess - alive * float(misses_now - q * now)
    mean, error_bound = mean + alive * now, 0.0
    for (depth_sum, weight), (side, edge, step) in zip(overshoots, sides, strict=True):
        if edge > 0:
            chance, drift = (alive + side * balance) / 2, float(abs(edge - q))
            gap = (distance + side * signed) / 2 + side * chance * float(misses_now - edge * now)
            overshoot = float(np.clip(depth_sum / weight, 0, step)) if weight > 0 else step / 2
            mean += (gap + chance * overshoot) / drift
            error_bound += abs(chance) * max(overshoot, step - overshoot) / drift
    return mean, error_bound
