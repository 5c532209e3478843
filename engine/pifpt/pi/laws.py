"""Exact laws of the throws to first passage, with restarts and without."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from math import floor, log1p, sqrt
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pifpt.fields import NotComputed
from pifpt.pi.edges import edges_of, first_wide
from pifpt.pi.sides import least_work, passages
from pifpt.pi.sweep import Sweep, reach, work
from pifpt.pi.target import MOST_THROWS, Target
from pifpt.progress import Progress, quiet, remembered
from pifpt.results import Result
from pifpt.text import Table, number

if TYPE_CHECKING:
    import pandas as pd

PROMPT = 4e8  # work that takes well under a second
PATIENT = 3e10  # and about half a minute
SHARES = (0.05, 0.25, 0.5, 0.75, 0.95)
MOST_STEPS = 5 * 10**6


@dataclass(frozen=True, eq=False)
class Curve:
    """Points on an exact distribution function, few enough to draw. If `ends`, it is not known beyond the last."""

    cost: NDArray[np.float64]
    share: NDArray[np.float64]
    ends: bool = False

    def to_frame(self, cost: str) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame({cost: self.cost, "share": self.share})


def law_table(mean: float | None, quantile: Callable[[float], int | None], ends_at: int | None) -> Table:
    rows = [("mean throws", mean), *((f"{share:.0%} pass within", quantile(share)) for share in SHARES)]
    note = f"The law is computed up to {ends_at:,} throws; – marks what lies beyond." if ends_at else ""
    return Table("The exact law of the throws to pass", ("quantity", "value"), rows, note)


@dataclass(frozen=True, eq=False, repr=False)
class Law(Result):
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

    def _last_step(self, throws: ArrayLike) -> NDArray[np.intp]:
        return np.maximum(np.searchsorted(self.steps, np.asarray(throws, float), "right") - 1, 0)

    @cached_property
    def _spent_at_steps(self) -> NDArray[np.float64]:
        return np.r_[0, np.cumsum((1 - self.passed[:-1]) * np.diff(self.steps))]

    def passed_by(self, cap: ArrayLike) -> NDArray[np.float64]:
        """P(T ≤ cap), where T is the throws of one attempt, for caps up to the horizon."""
        return self.passed[self._last_step(cap)]

    def spent(self, cap: ArrayLike) -> NDArray[np.float64]:
        """E[min(T, cap)], for caps up to the horizon."""
        step = self._last_step(cap)
        return self._spent_at_steps[step] + (1 - self.passed[step]) * (np.asarray(cap, float) - self.steps[step])

    def raced(self, racers: int) -> "Law":
        """The law of the first to pass among this many runs side by side."""
        with np.errstate(divide="ignore"):
            return replace(self, passed=-np.expm1(racers * np.log1p(-self.passed)))

    def cdf(self, throws: ArrayLike) -> NDArray[np.float64]:
        """The probability of passing within these throws; NaN beyond the end of the law."""
        throws = np.asarray(throws, float)
        attempts, rest = np.divmod(throws, self.horizon) if self.restarts else (0, throws)
        within = self.passed_by(rest)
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

    def curve(self, first: int | None = None) -> Curve:
        """The law just before and at its largest steps, and at points between. It starts at the `first` pass."""
        last = self.quantile(1 - 1e-7) or self.horizon
        first = first or self.quantile(1e-300) or last
        steps = (self.horizon * np.arange(60)[:, None] + self.steps[1:9]).ravel() if self.restarts else self.steps[1:41]
        throws = np.r_[steps - 1, steps, np.geomspace(first, max(last, first), 400).round()]
        throws = np.unique(throws[(throws >= 1) & (throws <= last)])
        return Curve(throws, self.cdf(throws), not self.restarts and last == self.horizon)

    def to_frame(self) -> "pd.DataFrame":
        """The points of `curve()`: the share of runs that pass within so many throws."""
        return self.curve().to_frame("throws")

    def _shown(self) -> list[Table | str]:
        return [law_table(self.mean, self.quantile, None if self.restarts else self.horizon)]

    def __repr__(self) -> str:
        end = f"mean {number(self.mean)}" if self.restarts else f"ends at {self.horizon:,} throws"
        return f"Law(median {number(self.quantile(0.5))}, {end})"


def prompt_horizon(goal: Target) -> int:
    """The throws for which an attempt can be followed in under a second."""
    return max(reach(goal, PROMPT, least_work), 1)


def farthest_horizon(goal: Target) -> int:
    """The most throws for which `passage_law` follows an attempt."""
    few_enough_steps = max(MOST_STEPS, int(sqrt(2 * MOST_STEPS / (goal.high - goal.low))) - 1)
    return min(reach(goal, PATIENT, least_work), few_enough_steps)


def wide_horizon(goal: Target) -> int:
    """A throw by which the target has for some time been too wide to step over."""
    wide = first_wide(goal)
    return max(wide + wide // 10 + 1000, min(reach(goal, PROMPT / 2), 200_000))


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
    wide, horizon = first_wide(goal), wide_horizon(goal)
    if horizon > MOST_THROWS or work(goal, horizon) > PATIENT:
        raise NotComputed(f"the mean needs the law up to {number(float(horizon), 2)} throws, which would take too long")
    q = goal.estimator.miss_chance
    sweep, edges = Sweep(goal, horizon), edges_of(goal)
    alive, mean, excess = 1.0, 0.0, 0.0
    for rows in sweep.slices(progress):
        throws, misses, mass = rows.T
        alive -= float(np.sum(mass))
        mean += float(np.sum(mass * throws))
        excess -= float(np.sum(mass * (misses - float(q) * throws)))  # misses − q·throws has mean 0 over all runs
        for edge in edges:
            edge.note_passes(rows, after=max(wide, horizon / 2))
    now, misses_now, balance, distance = sweep.survivors(alive)
    signed = excess - alive * float(misses_now - q * now)
    mean, error_bound = mean + alive * now, 0.0
    for edge in edges:
        chance = (alive + edge.side * balance) / 2
        gap = (distance + edge.side * signed) / 2 + edge.side * chance * float(misses_now - edge.slope * now)
        mean += (gap + chance * edge.overshoot) / edge.drift
        error_bound += abs(chance) * max(edge.overshoot, edge.step - edge.overshoot) / edge.drift
    return mean, error_bound
