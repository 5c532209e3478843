"""Everything that is known exactly about some settings."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pifpt.fields import InputError, NotComputed
from pifpt.pi.accuracy import chance_within
from pifpt.pi.laws import PROMPT, Law, passage_law, uncensored_mean
from pifpt.pi.settings import LIMIT, as_settings
from pifpt.pi.sides import least_work
from pifpt.pi.solvers import PI
from pifpt.pi.sweep import reach
from pifpt.pi.target import Target, rounded_pi, tolerance
from pifpt.progress import Progress, part, quiet, remembered
from pifpt.text import Table, number, percent

_UNTIL = replace(LIMIT, name="until")
SHARES = (0.05, 0.25, 0.5, 0.75, 0.95)


@dataclass(frozen=True, eq=False)
class Curve:
    """Points on an exact distribution function, few enough to draw. If `ends`, it is not known beyond the last."""

    cost: NDArray[np.float64]
    share: NDArray[np.float64]
    ends: bool = False


@dataclass(frozen=True, eq=False, repr=False)
class Exact:
    """Exact answers for a target and a criterion. What is None is out of reach, and `reason` says why.

    Means and quantiles are of runs with no limit. `curve` is the law of the throws, or under plain of the error's size.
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

    def as_dict(self) -> dict[str, Any]:
        keys = "criterion", "min_throws", "min_misses", "ratio", "cap", "mean", "mean_error", "reason"
        estimator = self.goal.estimator
        facts = {"solver": estimator.solver.name, "k": self.goal.k, "length": str(estimator.length)}
        facts |= {key: getattr(self, key) for key in keys} | {"variance": estimator.variance, "t95": self.goal.t95}
        if self.throws:
            return facts | {
                "limit": self.throws,
                "within_delta_of_pi": self.within_delta,
                "rounds_to_pi_k": self.rounds_to_target,
            }
        ends = int(self.curve.cost[-1]) if self.curve and self.curve.ends else None
        return facts | {"median": self.quantiles.get(0.5), "quantiles": self.quantiles, "law_ends_at": ends}

    def table(self) -> Table:
        goal = self.goal
        rows: list[tuple[str, Any]] = [("fewest throws", self.min_throws), ("misses at the fewest", self.min_misses)]
        rows += [("estimate there", self.ratio)] if self.ratio else []
        rows += [("restart cap", self.cap)] if self.cap else []
        if self.within_delta is not None and self.rounds_to_target is not None:
            rows += [
                ("throws", self.throws),
                (f"chance within {float(tolerance(goal.k)):g} of π", percent(self.within_delta)),
            ]
            rows += [(f"chance of rounding to {goal.text}", percent(self.rounds_to_target))]
        else:
            digits = 4 if self.mean_error else 6
            rows += [("mean throws", number(self.mean, digits) if self.mean else "not computed")]
            rows += [(f"{share:.0%} pass within", value or "not computed") for share, value in self.quantiles.items()]
        rows += [
            ("asymptotic variance", goal.estimator.variance),
            ("t95 (throws for 95% within the tolerance)", goal.t95),
        ]
        notes = [f"Not computed: {self.reason}."] if self.reason and not self.throws else []
        if self.curve and self.curve.ends:
            notes.append(
                f"The law is computed up to {int(self.curve.cost[-1]):,} throws, where it reaches "
                f"{percent(self.curve.share[-1])}."
            )
        length = f", length {goal.estimator.length}" if goal.estimator.solver.families else ""
        title = f"Exact answers: {goal.estimator.solver.name}, k = {goal.k}, {self.criterion}{length}"
        return Table(title, ("quantity", "value"), rows, "\n".join(notes))

    def __repr__(self) -> str:
        return repr(self.table())


def _curve(law: Law, first: int) -> Curve:
    """The law just before and at its largest steps, and at points between."""
    last = law.quantile(1 - 1e-7) or law.horizon
    steps = law.steps[1:41] if not law.restarts else (law.horizon * np.arange(60)[:, None] + law.steps[1:9]).ravel()
    throws = np.r_[steps - 1, steps, np.geomspace(first, max(last, first), 400).round()]
    throws = np.unique(throws[(throws >= 1) & (throws <= last)])
    return Curve(throws, law.cdf(throws), not law.restarts and last == law.horizon)


def _error_curve(goal: Target, throws: int) -> Curve:
    sizes = (goal.estimator.variance / throws) ** 0.5 * np.geomspace(1e-3, 6, 160)
    sizes = np.r_[sizes, sizes[-1] + abs(float(PI - rounded_pi(goal.k))) * np.linspace(0.01, 1, 60)]
    offset = abs(float(PI - rounded_pi(goal.k))) + (goal.estimator.variance / throws) ** 0.5 * np.linspace(-4, 4, 60)
    # With few throws the law is a staircase, so take it just either side of each step.
    misses = np.arange(throws + 1 if throws <= 200 else 0)
    steps = np.abs(goal.measure(np.full(len(misses), throws), misses)[1])
    sizes = np.r_[sizes, offset, np.outer(steps, [1 - 1e-6, 1 + 1e-6]).ravel()]
    sizes = np.unique(sizes[sizes > 0])
    return Curve(
        sizes, np.array([chance_within(goal.estimator, throws, rounded_pi(goal.k), Fraction(s)) for s in sizes])
    )


def _prompt_horizon(goal: Target) -> int:
    return max(reach(goal, PROMPT, least_work), 1)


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
        whole = passage_law(goal, cap or _prompt_horizon(goal), bool(cap), progress if cap else part(progress, 0, 2))
    except NotComputed as error:
        return Exact(goal, criterion, cap, reason=str(error))
    quantiles, curve = {share: whole.quantile(share) for share in SHARES}, _curve(whole, goal.min_throws)
    if cap:
        return Exact(goal, criterion, cap, whole.mean, quantiles=quantiles, curve=curve)
    try:
        mean, doubt = uncensored_mean(goal, progress=part(progress, 1, 2))
    except NotComputed as error:
        return Exact(goal, criterion, reason=str(error), quantiles=quantiles, curve=curve)
    return Exact(goal, criterion, None, mean, doubt, quantiles=quantiles, curve=curve)


def exact(*args: Any, progress: Progress = quiet, **options: Any) -> Exact:
    """The exact answers for a `Settings`, or for the arguments of `settings()`."""
    settings = as_settings(*args, progress=progress, **options)
    throws = settings.limit if settings.criterion == "plain" else None
    return _exact(settings.target, settings.criterion, settings.cap, throws, progress=progress)


def law(*args: Any, until: int | None = None, progress: Progress = quiet, **options: Any) -> Law:
    """The whole law of fptR, or that of fptC up to `until` throws (by default, as far as is prompt)."""
    settings = as_settings(*args, progress=progress, **options)
    if settings.criterion == "plain":
        raise InputError("plain always throws up to its limit; exact() gives the law of its error")
    goal = settings.target
    return passage_law(goal, settings.cap or _UNTIL.parse(until) or _prompt_horizon(goal), bool(settings.cap), progress)
