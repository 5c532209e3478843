"""What names a run: its settings, their bounds and their defaults."""

from dataclasses import asdict, dataclass
from fractions import Fraction
from typing import Any

from pifpt.fields import MOST_SEED, Field, InputError, choice, to_whole, whole
from pifpt.pi.solvers import SOLVERS
from pifpt.pi.target import MOST_THROWS, Target, target
from pifpt.progress import Progress, quiet
from pifpt.text import counted, power_text
from pifpt.typed import typed_fraction

MOST_RUNS = 10**6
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
K = whole("k", "Digits k", "Decimals of π to match.", 5, 1, 15)
CRITERION = choice("criterion", "Criterion", "When a run stops.", "fptC", CRITERIA)
SEED = whole("seed", "Seed", "One seed, one run, as in R.", 2624, 0, MOST_SEED)
CAP = Field(
    "cap",
    "Restart cap",
    "Throws in an attempt; by default the fewest that can pass.",
    None,
    "“best” or a whole number from 1 to 10^15",
    _to_cap,
)
LIMIT = whole("limit", "Limit", "Most throws in a run; by default 10^15, or 10^4 for plain.", None, 1, MOST_THROWS)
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
    "Real throws",
    "Thrown one by one before leaps begin; by default 10^7, or 10^4 above k = 6.",
    None,
    0,
    MOST_THROWS,
)
RUN_FIELDS = (SOLVER, K, CRITERION, SEED, CAP, LIMIT, LENGTH, REAL_THROWS)

RUNS = whole("runs", "Runs", "Runs in each replicate.", 100, 1, MOST_RUNS)
REPLICATES = whole("replicates", "Replicates", "Times the experiment is repeated.", 11, 1, MOST_RUNS)
THREADS = whole("threads", "Threads", "Most cores to use; by default all.", None, 1, 4096)


@dataclass(frozen=True)
class Settings:
    """Everything that decides a run, with each default filled in. `settings()` makes one."""

    solver: str
    k: int
    criterion: str
    seed: int
    cap: int | None
    limit: int
    length: Fraction
    real_throws: int

    @property
    def target(self) -> Target:
        return target(self.solver, self.k, self.length)

    def as_dict(self) -> dict[str, Any]:
        """The settings as JSON values, which `settings()` takes back."""
        return asdict(self) | {"length": str(self.length)}

    def __str__(self) -> str:
        parts = [self.solver, f"k = {self.k}", self.criterion, f"seed {self.seed}"]
        parts += [f"cap {self.cap:,}"] if self.cap else []
        parts += [f"length {self.length}"] if SOLVERS[self.solver].families else []
        return ", ".join([*parts, f"limit {power_text(self.limit)}", f"real throws {power_text(self.real_throws)}"])


def settings(
    solver: str | None = None,
    k: int | None = None,
    criterion: str | None = None,
    seed: int | None = None,
    *,
    cap: int | str | None = None,
    limit: float | str | None = None,
    length: Fraction | float | str | None = None,
    real_throws: float | str | None = None,
    progress: Progress = quiet,
) -> Settings:
    """Checked settings. The defaults are the paper's Figure 11; a cap alone implies fptR."""
    solver, digits, cap, length = SOLVER.parse(solver), K.parse(k), CAP.parse(cap), LENGTH.parse(length)
    criterion = CRITERION.parse(criterion or ("fptR" if cap else None))
    seed, limit, real_throws = SEED.parse(seed), LIMIT.parse(limit), REAL_THROWS.parse(real_throws)
    goal = target(solver, digits, length if SOLVERS[solver].families else LENGTH.default)
    if cap and criterion != "fptR":
        raise InputError(f"a cap belongs to fptR; {criterion} never restarts")
    if criterion == "fptR" and goal.min_throws > MOST_THROWS:
        raise InputError(f"{solver} needs {goal.min_throws:,} throws to pass at this length, over the limit of 10^15")
    if cap == "best":
        from pifpt.pi.caps import best_cap  # late, so that reading settings needs no numba

        cap = best_cap(goal, progress=progress).cap
    if isinstance(cap, int) and cap < goal.min_throws:
        raise InputError(
            f"a cap of {cap:,} can never pass: {solver} needs at least {goal.min_throws:,} throws to reach {goal.text}",
            "cap",
        )
    plain = criterion == "plain"
    if real_throws is None:
        real_throws = PAPER_LIMIT if plain or digits <= 6 else 10**4
    return Settings(
        solver,
        digits,
        criterion,
        int(seed),
        int(cap or goal.min_throws) if criterion == "fptR" else None,
        int(limit or (10**4 if plain else MOST_THROWS)),
        goal.estimator.length,
        int(real_throws),
    )


def as_settings(*args: Any, progress: Progress = quiet, **options: Any) -> Settings:
    """A `Settings` with any changes that are given, or one made from the arguments of `settings()`."""
    if not (args and isinstance(args[0], Settings)):
        return settings(*args, progress=progress, **options)
    return settings(**args[0].as_dict() | options, progress=progress) if options else args[0]


def batch_size(runs: Any, replicates: Any) -> tuple[int, int]:
    """Checked runs and replicates."""
    runs, replicates = RUNS.parse(runs), REPLICATES.parse(replicates)
    if runs * replicates > MOST_RUNS:
        raise InputError(
            f"{runs:,} runs × {counted(replicates, 'replicate')} is over the limit of {MOST_RUNS:,} runs in a batch"
        )
    return runs, replicates
