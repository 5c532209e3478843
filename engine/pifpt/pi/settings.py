"""What names a run: its settings, their bounds and their defaults."""

from dataclasses import asdict, dataclass
from fractions import Fraction
from typing import Any

from pifpt.fields import MOST_SEED, Field, InputError, choice, real, to_whole, whole
from pifpt.keywords import checks_keywords
from pifpt.pi.schedules import FIXED, SCHEDULES, Schedule
from pifpt.pi.solvers import SOLVERS
from pifpt.pi.target import MOST_THROWS, Target, target
from pifpt.progress import Progress, quiet
from pifpt.text import counted, power_text
from pifpt.typed import typed_fraction

MOST_RUNS = 10**6
PLAIN_THROWS = 10**4
PAPER_LIMIT, PAPER_SEED = 10**7, 1215
CRITERIA = {"plain": "a fixed number of throws", "fptC": "first passage", "fptR": "first passage with restarts"}


def _to_length(value: Any) -> Fraction:
    length = typed_fraction(value)
    if not Fraction(1, 100) <= length <= 1:
        raise ValueError(value)
    return length


def _to_cap(value: Any) -> int | str:
    return "best" if str(value).strip().lower() == "best" else to_whole(value, 1, MOST_THROWS)


SOLVER = choice("solver", "Solver", "What is thrown, and on what.", "darts", SOLVERS)
K = whole("k", "Decimals (k)", "Decimals of π to match.", 5, 1, 15)
CRITERION = choice("criterion", "Stopping rule", "When a run stops.", "fptC", CRITERIA)
SEED = whole("seed", "Seed", "One seed, one run, as in R.", 2624, 0, MOST_SEED)
CAP = Field(
    "cap",
    "Restart cap",
    "Throws in an attempt; by default the fewest that can pass.",
    None,
    "“best” or a whole number from 1 to 10¹⁵",
    _to_cap,
)
SCHEDULE = choice(
    "schedule",
    "Schedule",
    "Each attempt's throws, in caps: "
    + "; ".join(f"{each.name} {each.pattern(attempts=7 if each.repeats > 1 else 4)}" for each in SCHEDULES.values()),
    FIXED.name,
    SCHEDULES,
)
LIMIT = whole("limit", "Limit", "Most throws in a run; by default 10¹⁵, or 10⁴ for plain.", None, 1, MOST_THROWS)
LENGTH = Field(
    "length",
    "Needle length",
    "As a fraction of the line spacing, such as 5/6.",
    Fraction(1),
    "a fraction or decimal from 1/100 to 1, such as 5/6",
    _to_length,
)
REAL_THROWS = whole(
    "real_throws",
    "Throws made one by one",
    "Before leaps begin; by default 10⁷, or 10⁴ above k = 6.",
    None,
    0,
    MOST_THROWS,
)
RUN_FIELDS = (SOLVER, K, CRITERION, SEED, CAP, SCHEDULE, LIMIT, LENGTH, REAL_THROWS)

LEVEL = real("level", "Confidence level (%)", "Of the intervals for a fixed number of throws.", 95.0, 50, 99.9)
RUNS = whole("runs", "Runs", "Runs in each replicate.", 100, 1, MOST_RUNS)
REPLICATES = whole("replicates", "Replicates", "Times the experiment is repeated.", 11, 1, MOST_RUNS)
THREADS = whole("threads", "Threads", "Most cores to use; by default all.", None, 1, 4096)


class _NotGiven:
    def __repr__(self) -> str:
        return "NOT_GIVEN"


NOT_GIVEN: Any = _NotGiven()
"""An argument that is left out. Unlike None, which asks for the default, it keeps the value of a given `Settings`."""


@dataclass(frozen=True)
class Settings:
    """Everything that decides a run, with each default filled in. `settings()` makes one.

    Attributes
    ----------
    solver, k, criterion, seed, limit, length, real_throws
        The arguments of `settings`, checked.
    cap : int or None
        The throws in the first attempt under fptR, and otherwise None.
    schedule : str or None
        How the caps of later attempts follow from it under fptR, and otherwise None.

    Examples
    --------
    >>> pifpt.settings("needles1", 6, "fptR", length="5/6").cap
    213
    """

    solver: str
    k: int
    criterion: str
    seed: int
    cap: int | None
    schedule: str | None
    limit: int
    length: Fraction
    real_throws: int

    @property
    def target(self) -> Target:
        return target(self.solver, self.k, self.length)

    @property
    def caps(self) -> Schedule:
        """The schedule itself. Without restarts it is the fixed one."""
        return SCHEDULES[self.schedule or FIXED.name]

    @property
    def rule(self) -> str:
        """The criterion, and after it the schedule if that grows."""
        return f"{self.criterion} {self.schedule}" if self.caps.grows else self.criterion

    def spent(self, restarts: int) -> int:
        """The throws that a run has made by this restart."""
        return self.caps.spent(self.cap or 0, restarts)

    def as_dict(self) -> dict[str, Any]:
        """The settings as JSON values, which `settings()` takes back."""
        return asdict(self) | {"length": str(self.length)}

    def __str__(self) -> str:
        parts = [self.solver, f"k = {self.k}", self.rule, f"seed {self.seed}"]
        if self.cap:
            parts.append(f"cap {self.cap:,}")
        if SOLVERS[self.solver].families:
            parts.append(f"length {self.length}")
        return ", ".join([*parts, f"limit {power_text(self.limit)}", f"real throws {power_text(self.real_throws)}"])


@checks_keywords
def settings(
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
    progress: Progress = quiet,
) -> Settings:
    """Checked settings for a run. The defaults are the paper's Figure 11, and numbers may be text, such as "10^7".

    Parameters
    ----------
    solver : str or Settings, default "darts"
        "darts", "needles1", "needles2" or "needles3". A `Settings` gives its own value to each argument that is left
        out, except that its cap and schedule go if the criterion changes. None asks for an argument's default.
    k : int, default 5
        Decimals of π to match, from 1 to 15.
    criterion : str, default "fptC"
        "plain" throws a fixed number, "fptC" stops when right, and "fptR" does so with restarts.
    seed : int, default 2624
        One seed, one run, as in R.
    cap : int or "best", optional
        Throws in an attempt of fptR; by default the fewest that can pass. A cap alone implies fptR.
    schedule : str, default "fixed"
        Attempt i gets cap throws under "fixed", cap × (1, 1, 2, 1, 1, 2, 4, …) under "luby", and cap × 2^(i−1) under
        "doubling". The two that grow may start from any cap but "best". A schedule alone implies fptR.
    limit : int, optional
        Most throws in a run; by default 10¹⁵, or 10⁴ under plain.
    length : Fraction, float or str, default 1
        The needle's length in line spacings, from 1/100 to 1.
    real_throws : int, optional
        Throws made one by one before leaps begin; by default 10⁷, or 10⁴ for first passage above k = 6.
    progress : callable, optional
        Told the fraction done of the search for the best cap. It stops the work by raising.

    Returns
    -------
    Settings
        With each default filled in.

    Examples
    --------
    >>> chosen = pifpt.settings("darts", cap=500)
    >>> print(chosen)
    darts, k = 5, fptR, seed 2624, cap 500, limit 10¹⁵, real throws 10⁷
    >>> print(pifpt.settings(chosen, k=3, criterion="fptC"))
    darts, k = 3, fptC, seed 2624, limit 10¹⁵, real throws 10⁷
    """
    arguments = {
        "k": k,
        "criterion": criterion,
        "seed": seed,
        "cap": cap,
        "schedule": schedule,
        "limit": limit,
        "length": length,
        "real_throws": real_throws,
    }
    given = {name: value for name, value in arguments.items() if value is not NOT_GIVEN}
    if not isinstance(solver, Settings):
        return _checked({"solver": solver} | given, progress)
    if not given:
        return solver
    return _checked(_kept(solver, given) | given, progress)


def _kept(base: Settings, changes: dict[str, Any]) -> dict[str, Any]:
    """The values of some settings that outlast these changes."""
    kept = base.as_dict()
    if "criterion" in changes:
        if CRITERION.parse(changes["criterion"]) != base.criterion:
            del kept["cap"], kept["schedule"]
    elif _implies_restarts(changes) and base.criterion == "fptC":
        del kept["criterion"]
    return kept


def _implies_restarts(given: dict[str, Any]) -> bool:
    return any(str(given.get(name) or "").strip() for name in ("cap", "schedule"))


def _checked(given: dict[str, Any], progress: Progress) -> Settings:
    solver, k, criterion, seed, cap, schedule, limit, length, real_throws = (
        field.parse(given.get(field.name)) for field in RUN_FIELDS
    )
    if _implies_restarts(given) and not given.get("criterion"):
        criterion = "fptR"
    if not SOLVERS[solver].families:
        length = LENGTH.default
    goal = target(solver, k, length)
    if cap and criterion != "fptR":
        raise InputError(f"a cap belongs to fptR; {criterion} never restarts")
    grows = SCHEDULES[schedule].grows
    if grows and criterion != "fptR":
        raise InputError(f"a schedule belongs to fptR; {criterion} never restarts")
    if grows and cap == "best":
        raise InputError(
            f"“best” belongs to fixed caps; {schedule} needs no best cap, and starts from any number", "cap"
        )
    if criterion == "fptR" and goal.min_throws > MOST_THROWS:
        raise InputError(f"{solver} needs {goal.min_throws:,} throws to pass at this length, over the limit of 10¹⁵")
    if cap == "best":
        from pifpt.pi.caps import best_cap  # late, so that reading settings needs no numba

        cap = best_cap(goal, progress=progress).cap
    if isinstance(cap, int) and cap < goal.min_throws and not grows:
        raise InputError(
            f"a cap of {cap:,} can never pass: {solver} needs at least {goal.min_throws:,} throws to reach {goal.text}",
            "cap",
        )
    if criterion == "fptR" and cap is None:
        cap = goal.min_throws
    if criterion != "fptR":
        schedule = None
    if limit is None:
        limit = PLAIN_THROWS if criterion == "plain" else MOST_THROWS
    if real_throws is None:
        real_throws = PAPER_LIMIT if criterion == "plain" or k <= 6 else 10**4
    return Settings(solver, k, criterion, seed, cap, schedule, limit, goal.estimator.length, real_throws)


def batch_size(runs: Any, replicates: Any) -> tuple[int, int]:
    """Checked runs and replicates."""
    runs, replicates = RUNS.parse(runs), REPLICATES.parse(replicates)
    if runs * replicates > MOST_RUNS:
        raise InputError(
            f"{runs:,} runs × {counted(replicates, 'replicate')} is over the limit of {MOST_RUNS:,} runs in a batch"
        )
    return runs, replicates
