"""Exact laws under a schedule of growing caps, from the law of one attempt.

Attempts are independent, so a stage's chance of failing and its mean throws follow from those of the stage before.
The caps outgrow any horizon to which an attempt can be followed. What lies beyond it is bounded from both sides.
"""

from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, takewhile
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pifpt.pi.laws import Curve, Law, farthest_horizon, law_table, passage_law, prompt_horizon
from pifpt.pi.schedules import Schedule, Stage
from pifpt.pi.target import Target
from pifpt.progress import Progress, part, quiet
from pifpt.results import Result
from pifpt.text import Table, number

if TYPE_CHECKING:
    import pandas as pd

Floats = NDArray[np.float64]

# Errors of a mean, as shares of it: one that ends the work, one that is not worth a wait, and the most that is given.
NEGLIGIBLE, SMALL, TOLERABLE = 1e-9, 1e-6, 1e-3
_STAGES = 200  # enough for any sum that converges at a useful rate


def _mean(schedule: Schedule, spent: Floats, chances: Floats) -> Floats:
    """The mean throws, given for each stage's longest attempt its mean throws and its chance of passing."""
    mean = last_term = spent[0]
    with np.errstate(divide="ignore"):
        log_failures = np.log1p(-chances)
    log_failure = log_failures[0]
    for longest_spent, longest_log_failure in zip(spent[1:], log_failures[1:], strict=True):
        failure = np.exp(log_failure)
        last_term = failure**schedule.repeats * longest_spent
        mean = mean * sum(failure**repeat for repeat in range(schedule.repeats)) + last_term
        log_failure = schedule.repeats * log_failure + longest_log_failure
    return np.where(last_term <= 1e-15 * mean, mean, np.inf)


def mean_bounds(attempt: Law, schedule: Schedule, caps: ArrayLike) -> tuple[Floats, Floats]:
    """The least and the most that the mean can be, from each of these starting caps.

    An attempt that outlasts the horizon of its law passes at once for the least, and never for the most.
    """
    longest = [float(stage.longest) for stage in islice(schedule.stages(), _STAGES if schedule.grows else 1)]
    all_caps = np.multiply.outer(longest, np.asarray(caps, float))
    followed = np.minimum(all_caps, attempt.horizon)
    spent, chances = attempt.spent(followed), attempt.passed_by(followed)
    hopeful = spent, np.where(all_caps > followed, 1.0, chances)
    gloomy = spent + (all_caps - followed) * (1 - chances), chances
    if not schedule.grows:
        with np.errstate(divide="ignore"):
            return (hopeful[0] / hopeful[1])[0], (gloomy[0] / gloomy[1])[0]
    return _mean(schedule, *hopeful), _mean(schedule, *gloomy)


@dataclass(frozen=True, eq=False, repr=False)
class GrowingLaw(Result):
    """The law of the throws under a growing schedule from `cap`, given that of one `attempt` without a cap."""

    attempt: Law
    schedule: Schedule
    cap: int

    @cached_property
    def _stages(self) -> list[Stage]:
        """Those whose attempts are all within the horizon of an attempt's law."""
        return list(takewhile(lambda stage: self.cap * stage.longest <= self.attempt.horizon, self.schedule.stages()))

    @cached_property
    def _log_failures(self) -> list[float]:
        """For each of those stages, the logarithm of the chance that all its attempts fail."""
        logs = [0.0]
        for stage in self._stages:
            chance = min(float(self.attempt.passed_by(self.cap * stage.longest)), 1 - 2**-53)
            logs.append(self.schedule.repeats * logs[-1] + np.log1p(-chance))
        return logs[1:]

    @property
    def horizon(self) -> int:
        """The throws up to which the law is known: there, for the first time, an attempt outlasts its own law."""
        before = self.schedule.repeats * self.cap * self._stages[-1].throws if self._stages else 0
        return before + self.attempt.horizon

    def cdf(self, throws: ArrayLike) -> Floats:
        """The probability of passing within these throws; NaN beyond the end of the law."""
        rest = np.array(throws, float)
        log_failure, in_longest = np.zeros(rest.shape), np.zeros(rest.shape, bool)
        for stage, stage_log_failure in zip(self._stages[::-1], self._log_failures[::-1], strict=True):
            length = self.cap * stage.throws
            copies = np.where(in_longest, 0, np.clip(rest // length, 0, self.schedule.repeats))
            rest -= copies * length
            log_failure += copies * stage_log_failure
            in_longest |= copies == self.schedule.repeats
        earlier = -np.expm1(log_failure)
        return (earlier + (1 - earlier) * self.attempt.cdf(rest))[()]

    def quantile(self, share: float) -> int | None:
        """The fewest throws within which this share of runs pass, or None beyond the end of the law."""
        if share >= 1 or share > self.cdf(self.horizon):
            return None
        return bisect_left(range(self.horizon + 1), share, key=lambda throws: float(self.cdf(throws)))

    @cached_property
    def bounds(self) -> tuple[float, float]:
        """The least and the most that the mean can be."""
        least, most = mean_bounds(self.attempt, self.schedule, self.cap)
        return float(least), float(most)

    @property
    def mean_error(self) -> float:
        """A bound on the error of `mean`."""
        return max(self.bounds[1] - self.bounds[0], 0.0)

    def is_known_within(self, share: float) -> bool:
        """Whether the mean's error is at most this share of it."""
        return self.mean_error <= share * self.bounds[0]

    @property
    def mean(self) -> float | None:
        """The mean throws, or None if attempts beyond the horizon could move it by more than 0.1%.

        It is the upper bound, which is the nearer one, since a run that has lasted so long seldom passes soon.
        """
        return self.bounds[1] if self.is_known_within(TOLERABLE) else None

    @property
    def why_no_mean(self) -> str:
        least, most = self.bounds
        known = f"between {number(least)} and {number(most)}" if np.isfinite(most) else f"at least {number(least)}"
        beyond = f"following an attempt beyond {self.attempt.horizon:,} throws"
        return f"the mean is {known}, since {beyond} would take too long"

    def curve(self) -> Curve:
        """The law just before and at the first steps of the first attempts, and at points between."""
        nearly_all = self.quantile(1 - 1e-7)
        last = nearly_all or self.horizon
        starts = np.array([self.schedule.spent(self.cap, attempts) for attempts in range(60)], float)
        steps = (starts[:, None] + self.attempt.steps[1:9]).ravel()
        first = min(self.quantile(1e-300) or last, last)
        throws = np.r_[steps - 1, steps, first - 1, np.geomspace(first, last, 400).round()]
        throws = np.unique(throws[(throws >= max(first - 1, 1)) & (throws <= last)])
        return Curve(throws, self.cdf(throws), ends=nearly_all is None)

    def to_frame(self) -> "pd.DataFrame":
        """The points of `curve()`: the share of runs that pass within so many throws."""
        return self.curve().to_frame("throws")

    def _shown(self) -> list[Table | str]:
        return [law_table(self.mean, self.quantile, self.horizon)]

    def __repr__(self) -> str:
        return f"GrowingLaw(median {number(self.quantile(0.5))}, mean {number(self.mean)})"


def growing_law(goal: Target, schedule: Schedule, cap: int, progress: Progress = quiet) -> GrowingLaw:
    """The law of fptR under a growing schedule. An attempt is followed no farther than the mean needs."""
    prompt, farthest = prompt_horizon(goal), farthest_horizon(goal)
    horizons = [prompt // 16 + 1, prompt]
    if cap <= farthest:
        horizons += [horizon for horizon in (farthest // 4, farthest // 2, farthest) if horizon > 1.3 * prompt]
    for index, horizon in enumerate(horizons):
        attempt = passage_law(goal, horizon, restarts=False, progress=part(progress, index, len(horizons)))
        law = GrowingLaw(attempt, schedule, cap)
        if law.is_known_within(NEGLIGIBLE if horizon < prompt else SMALL):
            break
    return law
