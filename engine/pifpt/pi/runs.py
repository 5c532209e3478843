"""One run of a solver."""

from concurrent.futures import wait
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import inf
from typing import Any

import numpy as np

from pifpt.keywords import checks_keywords
from pifpt.pi.confidence import decimals_that_matter, intervals
from pifpt.pi.kernels.records import ENDING, NO_SEED
from pifpt.pi.kernels.snapshots import NO_SNAPSHOTS, Snapshots
from pifpt.pi.kernels.walk import new_walk, rules_of, walk_seeds
from pifpt.pi.settings import LEVEL, NOT_GIVEN, Settings, settings
from pifpt.pi.solvers import PI
from pifpt.pi.target import decimals
from pifpt.progress import Progress, quiet
from pifpt.results import Result
from pifpt.text import Table, counted, number
from pifpt.workers import submit

QUICK_THROWS = 10**7  # real throws that take a tenth of a second to record


@dataclass(frozen=True, repr=False)
class Run(Result):
    """How a run ended. `run()` makes one.

    Attributes
    ----------
    settings : Settings
        What replays it.
    throws : int
        The throws of all its attempts.
    misses : int
        The misses of its last attempt, which `estimate` is made from.
    restarts : int
        The attempts before the last.
    last_seed : int or None
        The seed of its last attempt, or None if that began in leaps.
    censored : bool
        Whether the limit came before a pass, so that `throws` is only a lower bound.

    Examples
    --------
    >>> print(pifpt.run(criterion="fptR"))
    Passed at throw 2,712, after 5 restarts: the estimate rounds to 3.14159.
    """

    settings: Settings
    throws: int
    misses: int
    restarts: int
    last_seed: int | None
    censored: bool
    level: float = field(default=LEVEL.default, compare=False)

    @classmethod
    def of(cls, settings: Settings, ending: np.void) -> "Run":
        _, throws, misses, restarts, last_seed, censored = ending.item()
        return cls(settings, throws, misses, restarts, None if last_seed == NO_SEED else last_seed, bool(censored))

    @property
    def attempt_throws(self) -> int:
        return self.throws - self.settings.spent(self.restarts)

    @property
    def passed(self) -> bool:
        return self.settings.criterion != "plain" and not self.censored

    @property
    def leapt(self) -> bool:
        return self.throws > self.settings.real_throws

    @property
    def estimate(self) -> float | None:
        """The estimate of π, or None where it would divide by zero hits."""
        exact = self.settings.target.estimator.estimate(self.attempt_throws, self.misses)
        return None if exact is None else float(exact)

    @property
    def interval(self) -> tuple[float, float] | None:
        """Under plain, the confidence interval for π at `level`. A run that stops when right has no honest one."""
        if self.settings.criterion != "plain":
            return None
        low, high = intervals(self.settings.target.estimator, self.throws, self.misses, self.level).tolist()
        return low, high

    def as_dict(self) -> dict[str, Any]:
        keys = "throws", "misses", "censored", "restarts", "last_seed", "estimate", "leapt"
        facts = self.settings.as_dict() | {key: getattr(self, key) for key in keys}
        if interval := self.interval:
            facts |= {"level": self.level, "interval": [end if end < inf else None for end in interval]}
        return facts

    def table(self) -> Table:
        estimate = "undefined" if self.estimate is None else self._to_decimals(self.estimate)
        seed = None if self.last_seed is None else str(self.last_seed)
        row = self.throws, self.misses, self.restarts, seed, estimate, "yes" if self.leapt else "no"
        return Table(str(self.settings), ("throws", "misses", "restarts", "last seed", "estimate", "leapt"), [row])

    def _to_decimals(self, value: float) -> str:
        return f"{value:.{min(self.settings.k + 3, 15)}f}"

    def interval_sentence(self) -> str:
        if not self.interval:
            return ""
        return f"The {self.level:g}% confidence interval is {' to '.join(map(self._to_decimals, self.interval))}."

    def _shown(self) -> list[Table | str]:
        return [self.table(), str(self), self.interval_sentence()]

    def __str__(self) -> str:
        """One sentence on how the run ended."""
        goal = self.settings.target
        restarts = f", after {counted(self.restarts, 'restart')}" if self.restarts else ""
        if self.passed:
            fewest = ", the fewest that can pass" if self.throws == goal.min_throws else ""
            return f"Passed at throw {self.throws:,}{restarts}{fewest}: the estimate rounds to {goal.text}."
        if self.censored:
            short = f"; it takes at least {goal.min_throws:,}" if self.throws < goal.min_throws else ""
            return f"Censored at the limit of {counted(self.throws, 'throw')}{restarts}, without a pass{short}."
        exact = goal.estimator.estimate(self.throws, self.misses)
        start = f"Stopped after {counted(self.throws, 'throw')}"
        if exact is None:
            return f"{start} with no hit, so the estimate is undefined."
        places = decimals_that_matter(goal.estimator, self.throws)
        return f"{start} at {decimals(exact, places)}, which is {number(float(abs(exact - PI)), 2)} from π."

    def __repr__(self) -> str:
        return f"Run({self.settings})\n{self}"


def walk_once(settings: Settings, progress: Progress, until: int = 0, snapshots: Snapshots = NO_SNAPSHOTS) -> Run:
    """Walk the seed of `settings`. A long walk goes to the pool, so that this thread can report on it and stop it."""
    rules, endings, walk = rules_of(settings, until), np.zeros(1, ENDING), new_walk()
    endings["seed"] = settings.seed
    real_throws = min(settings.real_throws, max(settings.limit, until))
    if real_throws <= QUICK_THROWS:
        walk_seeds(settings, rules, endings, walk, snapshots)
    else:
        walking = submit(walk_seeds, settings, rules, endings, walk, snapshots)
        try:
            while not wait([walking], 0.1).done:
                progress(min((walk["spent"] + walk["throws"]) / real_throws, 1))
        finally:
            rules["stop"] = 1
        walking.result()
    return Run.of(settings, endings[0])


@checks_keywords
def run(
    solver: str | Settings | None = "darts",
    k: int | None = NOT_GIVEN,
    criterion: str | None = NOT_GIVEN,
    seed: int | None = NOT_GIVEN,
    *,
    cap: int | str | None = NOT_GIVEN,
    schedule: str | None = NOT_GIVEN,
    limit: float | str | None = NOT_GIVEN,
    length: Fraction | float | str | None = NOT_GIVEN,
    real_throws: float | str | None = NOT_GIVEN,
    level: float | str | None = LEVEL.default,
    progress: Progress = quiet,
) -> Run:
    """Run one seed.

    Parameters
    ----------
    solver : str or Settings, default "darts"
        "darts", "needles1", "needles2" or "needles3"; or a `Settings`, which the other arguments change.
    k : int, default 5
        Decimals of π to match, from 1 to 15.
    criterion : str, default "fptC"
        "plain" throws a fixed number, "fptC" stops when right, and "fptR" does so with restarts.
    seed, cap, schedule, limit, length, real_throws : optional
        As in `settings`.
    level : float, default 95
        Under plain, the confidence level of the run's `interval`, in percent.
    progress : callable, optional
        Told the fraction done. It stops the work by raising.

    Returns
    -------
    Run
        How it ended.

    Examples
    --------
    >>> pifpt.run("darts", k=5, criterion="fptC", seed=2624).throws
    10573
    >>> pifpt.run(limit=1000).censored
    True
    """
    chosen = settings(
        solver,
        k,
        criterion,
        seed,
        cap=cap,
        schedule=schedule,
        limit=limit,
        length=length,
        real_throws=real_throws,
        progress=progress,
    )
    return replace(walk_once(chosen, progress), level=LEVEL.parse(level))
