"""The corrections that a person can make to how a table of runs is read, and what to compare in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pifpt.fields import Field, InputError, choice, quoted
from pifpt.reading.settings import NONE, SKIP
from pifpt.typed import typed_number

EACH, MISSING, TIMEOUT = "each", "missing", "timeout"
MOST_SOLVERS = 200
Names = str | tuple[str, ...]


def _to_names(value: Any) -> Names:
    return tuple(map(str, value)) if isinstance(value, Sequence) and not isinstance(value, str) else str(value)


def _to_limit(value: Any) -> float | str:
    if isinstance(value, str) and value.strip()[0].isalpha():
        return NONE if value.strip().lower() == NONE else value
    if not 1e-300 <= (limit := float(typed_number(value))) <= 1e300:
        raise ValueError(value)
    return limit


def _columns(name: str, help: str, otherwise: str = NONE) -> Field:
    return Field(name, name.title(), help, None, f"headings with commas between, or “{otherwise}”", _to_names)


CHOICE_FIELDS = (
    _columns("solver", "The column that names each run's solver."),
    _columns("cost", f"The column to compare. With several, or “{EACH}”, every one is a solver.", EACH),
    _columns("outcome", "The column that tells solved from timed out."),
    _columns("instance", "The column that names each run's problem."),
    Field("size", "Size", "The column of problem sizes, to fit cost against.", None, f"a heading, or “{NONE}”", str),
    Field("count", "Count", "The column of how many runs each row stands for.", None, f"a heading, or “{NONE}”", str),
    Field("solved", "Solved means", "The outcomes that mean solved.", None, "values with commas between", _to_names),
    Field(
        "limit",
        "Limit",
        "Runs that cost this much timed out, and none is charged more.",
        None,
        f"a number above 0, a heading, or “{NONE}”",
        _to_limit,
    ),
    choice("blank", "A blank cost", "What a blank cost means: not run, or timed out.", None, (MISSING, TIMEOUT)),
    SKIP,
)
POOLING = {"auto": None, "yes": True, "no": False}
POOL = choice(
    "pool", "Pool files", "Joins files of one solver; by default, three or more made by pifpt.", "auto", POOLING
)
ONLY = Field("only", "Solvers", "Compare just these solvers.", None, "names with commas between", _to_names)
BASELINE = Field("baseline", "Baseline", "The solver to measure against; by default the best.", None, "a name", str)


@dataclass(frozen=True)
class Choices:
    """A value for each of CHOICE_FIELDS. None leaves that choice to the reader."""

    solver: Names | None = None
    cost: Names | None = None
    outcome: Names | None = None
    instance: Names | None = None
    size: Names | None = None
    count: Names | None = None
    solved: Names | None = None
    limit: float | Names | None = None
    blank: str | None = None
    skip: tuple[int, ...] | None = None


def checked_choices(typed: dict[str, Any]) -> dict[str, Any]:
    """Keywords for `Choices`, from values as they were typed or passed."""
    fields = {field.name: field for field in CHOICE_FIELDS}
    if unknown := typed.keys() - fields.keys():
        raise InputError(f"{quoted(min(unknown))} is not a choice; they are {', '.join(fields)}")
    return {name: fields[name].parse(value) for name, value in typed.items()}
