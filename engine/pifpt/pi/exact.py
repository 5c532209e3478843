"""Everything that is known exactly about some settings."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any

import numpy as np

from pifpt.fields import InputError, NotComputed
from pifpt.keywords import checks_keywords
from pifpt.pi.accuracy import chance_within, coverage
from pifpt.pi.growing import GrowingLaw, growing_law
from pifpt.pi.laws import SHARES, Curve, Law, passage_law, prompt_horizon, uncensored_mean
from pifpt.pi.schedules import FIXED, SCHEDULES, Schedule
from pifpt.pi.settings import LEVEL, LIMIT, NOT_GIVEN, Settings, settings
from pifpt.pi.solvers import PI
from pifpt.pi.target import MOST_THROWS, Target, rounded_pi, tolerance
from pifpt.progress import Progress, part, quiet, remembered
from pifpt.results import Result
from pifpt.text import Rounded, Table, number, percent

if TYPE_CHECKING:
    import pandas as pd

_UNTIL = replace(LIMIT, name="until")


@dataclass(frozen=True, eq=False, repr=False)
class Exact(Result):
    """Exact answers for a target and a criterion. `exact()` makes one.

    Means and quantiles are of runs with no limit.

    Attributes
    ----------
    min_throws, min_misses : int
        The fewest throws that can pass, and the misses among them.
    cap : int or None
        The throws in the first attempt under fptR.
    schedule : str or None
        How the caps of later attempts follow from it.
    mean, mean_error : float or None
        The mean throws, and under fptC or growing caps a bound on its error.
    quantiles : dict
        For each of a few shares, the throws within which that share of runs pass.
    curve : Curve or None
        The law of the throws, or under plain of the size of the error from π.
    throws, within_delta, rounds_to_target
        Under plain: the throws, the chance of being within the tolerance of π, and that of rounding to π_k.
    reason : str or None
        Why what is None is out of reach.
    settings : Settings
        Those that it was asked for.

    Examples
    --------
    >>> answers = pifpt.exact(criterion="fptR")
    >>> answers.min_throws, answers.ratio, answers.quantiles[0.5]
    (452, '355/113', 6780)
    """

    goal: Target
    criterion: str
    cap: int | None = None
    mean: float | None = None
    mean_error: float | None = None
    reason: str | None = None
    quantiles: dict[float, int | None] = field(default_factory=dict)
    curve: Curve | None = None
    throws: int | None = None
    within_delta: float | None = None
    rounds_to_target: float | None = None
    schedule: str | None = None
    level: float = LEVEL.default
    settings: Settings | None = None

    @property
    def coverage(self) -> float | None:
        """Under plain, the chance that a run's confidence interval at `level` holds π."""
        return coverage(self.goal.estimator, self.throws, self.level) if self.throws else None

    @property
    def min_throws(self) -> int:
        return self.goal.min_throws

    @property
    def min_misses(self) -> int:
        return self.goal.min_misses

    @property
    def ratio(self) -> str | None:
        """The estimate at the fewest throws, as a fraction; None where it is irrational, as for needles3."""
        estimate = self.goal.estimator.estimate(self.min_throws, self.min_misses)
        return str(estimate) if self.goal.estimator.rational else None

    @property
    def t95(self) -> int | float:
        """The target's t95: whole if a run can be that long, and otherwise a float, which any reader of JSON holds."""
        return self.goal.t95 if self.goal.t95 <= MOST_THROWS else float(self.goal.t95)

    def as_dict(self) -> dict[str, Any]:
        keys = "criterion", "min_throws", "min_misses", "ratio", "cap", "schedule", "mean", "mean_error", "reason"
        estimator = self.goal.estimator
        facts = {"solver": estimator.solver.name, "k": self.goal.k, "length": str(estimator.length)}
        facts |= {key: getattr(self, key) for key in keys} | {"variance": estimator.variance, "t95": self.t95}
        if self.throws:
            return facts | {
                "limit": self.throws,
                "within_delta_of_pi": self.within_delta,
                "rounds_to_pi_k": self.rounds_to_target,
                "level": self.level,
                "coverage": self.coverage,
            }
        ends = int(self.curve.cost[-1]) if self.curve and self.curve.ends else None
        return facts | {"median": self.quantiles.get(0.5), "quantiles": self.quantiles, "law_ends_at": ends}

    def table(self) -> Table:
        goal = self.goal
        rows: list[tuple[str, Any]] = [("fewest throws", self.min_throws), ("misses at the fewest", self.min_misses)]
        if self.ratio:
            rows.append(("estimate there", self.ratio))
        if self.cap:
            rows.append(("restart cap", self.cap))
        if self.schedule and (caps := SCHEDULES[self.schedule]).grows:
            rows.append(("schedule", f"{caps.name}: cap × {caps.pattern()}"))
        if self.within_delta is not None and self.rounds_to_target is not None:
            rows += [
                ("throws", self.throws),
                (f"chance within {float(tolerance(goal.k)):g} of π", percent(self.within_delta)),
            ]
            rows += [(f"chance of rounding to {goal.text}", percent(self.rounds_to_target))]
            rows += [(f"chance that a {self.level:g}% interval holds π", f"{self.coverage:.2%}")]
        else:
            digits = 6 if (self.mean_error or 0) <= 1e-6 * (self.mean or 0) and self.cap else 4
            rows += [("mean throws", number(self.mean, digits) if self.mean else "not computed")]
            rows += [(f"{share:.0%} pass within", value or "not computed") for share, value in self.quantiles.items()]
        rows += [
            ("asymptotic variance", goal.estimator.variance),
            ("t95 (throws for 95% within the tolerance)", Rounded(self.t95, text=number(float(self.t95)))),
        ]
        notes = []
        if self.reason and not self.throws:
            notes.append(f"Not computed: {self.reason}.")
        if self.curve and self.curve.ends:
            notes.append(
                f"The law is computed up to {int(self.curve.cost[-1]):,} throws, where it reaches "
                f"{percent(self.curve.share[-1])}."
            )
        length = f", length {goal.estimator.length}" if goal.estimator.solver.families else ""
        title = f"Exact answers: {goal.estimator.solver.name}, k = {goal.k}, {self.criterion}{length}"
        return Table(title, ("quantity", "value"), rows, "\n".join(notes))

    def to_frame(self) -> "pd.DataFrame":
        """The points of `curve`: the share of runs that pass within so many throws, or under plain end this near π."""
        if not self.curve:
            raise NotComputed(f"the law has no rows: {self.reason}")
        return self.curve.to_frame("distance" if self.throws else "throws")

    def _shown(self) -> list[Table | str]:
        return [self.table()]

    def __repr__(self) -> str:
        return repr(self.table())


def _error_curve(goal: Target, throws: int) -> Curve:
    sizes = goal.estimator.deviation(throws) * np.geomspace(1e-3, 8, 200)
    # With few throws the law is a staircase, so take it just either side of each step.
    if throws <= 200:
        steps = np.abs(goal.measure(np.full(throws + 1, throws), np.arange(throws + 1))[0] - np.pi)
        sizes = np.r_[sizes, np.outer(steps, [1 - 1e-6, 1 + 1e-6]).ravel()]
    sizes = np.unique(sizes[sizes > 0])
    return Curve(sizes, np.array([chance_within(goal.estimator, throws, PI, Fraction(s)) for s in sizes]))


@remembered(64)
def _growing_exact(goal: Target, schedule: Schedule, cap: int, progress: Progress) -> Exact:
    whole = growing_law(goal, schedule, cap, progress)
    quantiles, curve = {share: whole.quantile(share) for share in SHARES}, whole.curve()
    answers = Exact(goal, "fptR", cap, quantiles=quantiles, curve=curve, schedule=schedule.name)
    if whole.mean is None:
        return replace(answers, reason=whole.why_no_mean)
    return replace(answers, mean=whole.mean, mean_error=whole.mean_error)


@remembered(256)
def _exact(goal: Target, criterion: str, cap: int | None, throws: int | None, progress: Progress) -> Exact:
    if throws:
        within, rounds = (
            chance_within(goal.estimator, throws, at, tolerance(goal.k)) for at in (PI, rounded_pi(goal.k))
        )
        reason, curve = "plain always throws up to its limit", _error_curve(goal, throws)
        return Exact(
            goal, criterion, reason=reason, curve=curve, throws=throws, within_delta=within, rounds_to_target=rounds
        )
    try:
        whole = passage_law(goal, cap or prompt_horizon(goal), bool(cap), progress if cap else part(progress, 0, 2))
    except NotComputed as error:
        return Exact(goal, criterion, cap, reason=str(error), schedule=FIXED.name if cap else None)
    quantiles, curve = {share: whole.quantile(share) for share in SHARES}, whole.curve(goal.min_throws)
    if cap:
        return Exact(goal, criterion, cap, whole.mean, quantiles=quantiles, curve=curve, schedule=FIXED.name)
    try:
        mean, error_bound = uncensored_mean(goal, progress=part(progress, 1, 2))
    except NotComputed as error:
        return Exact(goal, criterion, reason=str(error), quantiles=quantiles, curve=curve)
    return Exact(goal, criterion, None, mean, error_bound, quantiles=quantiles, curve=curve)


@checks_keywords
def exact(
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
) -> Exact:
    """The fewest throws, and the exact mean and quantiles, with no simulation.

    The seed and `real_throws` make no difference, and the limit matters only under plain.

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
        Under plain, the confidence level of the intervals whose `coverage` is computed, in percent.
    progress : callable, optional
        Told the fraction done. It stops the work by raising.

    Returns
    -------
    Exact
        What is out of reach is None, and its `reason` says why.

    Examples
    --------
    >>> answers = pifpt.exact("darts", k=3, cap="best")
    >>> answers.cap, round(answers.mean, 1)
    (555, 896.0)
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
    throws = chosen.limit if chosen.criterion == "plain" else None
    if chosen.cap and chosen.caps.grows:
        answers = _growing_exact(chosen.target, chosen.caps, chosen.cap, progress=progress)
    else:
        answers = _exact(chosen.target, chosen.criterion, chosen.cap, throws, progress=progress)
    return replace(answers, level=LEVEL.parse(level), settings=chosen)


@checks_keywords
def law(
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
    until: int | None = None,
    progress: Progress = quiet,
) -> Law | GrowingLaw:
    """The exact law of the throws to first passage: the whole of it under a fixed cap, and its start under fptC.

    Under growing caps it ends where an attempt first outlasts the law of fptC, by when nearly every run has passed.
    The seed, the limit and `real_throws` make no difference. Plain has no such law.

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
    until : int, optional
        The throws up to which the law of fptC is followed; by default, as many as take under a second.
    progress : callable, optional
        Told the fraction done. It stops the work by raising.

    Returns
    -------
    Law or GrowingLaw
        With `cdf(throws)`, `quantile(share)` and, under fptR, `mean`.

    Examples
    --------
    >>> passage = pifpt.law("needles1", k=5, until=20_000)
    >>> passage.quantile(0.5), round(float(passage.cdf(10_000)), 4)
    (10262, 0.4961)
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
    if chosen.criterion == "plain":
        raise InputError("plain always throws up to its limit; exact() gives the law of its error")
    if chosen.cap and chosen.caps.grows:
        return growing_law(chosen.target, chosen.caps, chosen.cap, progress)
    if chosen.cap:
        return passage_law(chosen.target, chosen.cap, restarts=True, progress=progress)
    horizon = _UNTIL.parse(until) or prompt_horizon(chosen.target)
    return passage_law(chosen.target, horizon, restarts=False, progress=progress)
