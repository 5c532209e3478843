"""Reading a class's rows of throws and hits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

import numpy as np
import pandas as pd

from pifpt.fields import Ambiguous, InputError, quoted
from pifpt.pi.solvers import SOLVERS
from pifpt.pi.tallies.pooling import Tally
from pifpt.pi.tallies.roles import COUNTED, find_roles
from pifpt.pi.tallies.settings import COUNTS, GRID, NEEDLE, ROWS, RUNNING, SEPARATE, SPACING, THROWS
from pifpt.reading.accounts import Account, Unread
from pifpt.reading.columns import BLANKS, Column, folded
from pifpt.reading.settings import SKIP
from pifpt.reading.sources import Source, one_table
from pifpt.reading.tables import InputTable
from pifpt.reading.totals import without_totals
from pifpt.text import counted
from pifpt.typed import typed_fraction

MOST_STUDENTS = 5000
_ABSENT = BLANKS | {"absent", "abs", "away", "ill", "sick", "missing", "x"}


@dataclass(frozen=True)
class TallyChoices:
    """The checked arguments of `tally`."""

    solver: str = GRID.default
    length: str | None = None
    spacing: str | None = None
    counts: str = COUNTS.default
    throws: int | None = None
    rows: str | None = None
    skip: tuple[int, ...] | None = None
    columns: Mapping[str, str] = field(default_factory=dict)


def _ratio(solver: str, length: Fraction | None, spacing: Fraction | None) -> Fraction:
    if not SOLVERS[solver].families:
        return Fraction(1)
    if (spacing and not length) or (length and not spacing and length > 1):
        raise InputError("give both the needle's length and the line spacing, in the same unit")
    ratio = Fraction(length or 1) / Fraction(spacing or 1)
    if ratio > 1 and SOLVERS[solver].families > 1:
        raise InputError(
            "a needle longer than the spacing works only on needles1, the single grid; this one is "
            f"{float(ratio):.3g} spacings"
        )
    if not Fraction(1, 1000) <= ratio <= 1000:
        raise InputError(
            f"the needle is {float(ratio):.3g} spacings long, beyond the limits of 1/1000 and 1000; use one "
            "unit for both"
        )
    return ratio


def _size(role: str, column: Column | None, given: str | None) -> Fraction | None:
    """The needle's length or the spacing: as given, or as the table has it. All rows must agree."""
    size = typed_fraction(given) if given else None
    if column is None or not len(column := column.rows(~column.holds(BLANKS))):
        return size
    values = column.amounts()
    column.refuse(values == 0, "but it must be above 0")
    if size:
        column.refuse(~np.isclose(values, float(size)), f"but the {role} is set to {given}; clear that or mend the row")
        return size
    usual = pd.Series(values).mode()[0]
    column.refuse(values != usual, f"but the others have {usual:g}, and counts are pooled only for one {role}")
    return Fraction(f"{usual:.15g}")


def _names(table: InputTable, roles: Mapping[str, str]) -> Any:
    if "name" not in roles:
        return np.full(len(table), "", object)
    return np.array(table[roles["name"]].texts, object)[table[roles["name"]].codes]


def _columns(table: InputTable, roles: Mapping[str, str]) -> dict[str, Column]:
    """The columns by their roles. A refusal from any of them names the student."""
    return {role: replace(table[name], owners=_names(table, roles)) for role, name in roles.items()}


def _without(table: InputTable, roles: Mapping[str, str], rows: Any, reason: str) -> InputTable:
    names = _names(table, roles)
    return table.without(
        ([row], f"{quoted(names[row]) if names[row] else 'it'} {reason}") for row in np.flatnonzero(rows)
    )


def _counts(columns: Mapping[str, Column], throws_each: int | None) -> tuple[Any, Any]:
    """Throws and hits, from any two of the three counts."""
    hits, misses = (columns[role].amounts(counts=True) if role in columns else None for role in ("hits", "misses"))
    given, part = columns.get("hits") or columns["misses"], misses if hits is None else hits
    both = None if hits is None or misses is None else hits + misses
    throws: Any = both if both is not None else np.full(len(given), float(throws_each or 0))
    if "throws" in columns:
        stated = ~columns["throws"].holds(BLANKS) | (both is None and not throws_each)
        throws = throws.copy()
        throws[stated] = columns["throws"].rows(stated).amounts(counts=True) if stated.any() else 0
    given.refuse(part > throws, "more than that row's throws")
    given.refuse(throws > 1e12, "in a row over the limit of 10^12 throws")
    given.refuse(both is not None and both != throws, "but hits and misses do not add up to the throws")
    return throws, throws - misses if hits is None else hits


def _steps(names: Any, throws: Any, hits: Any) -> pd.DataFrame:
    """What each row adds to the one before: the same student's if names repeat, or else anyone's."""
    groups = list(map(folded, names)) if len(set(map(folded, names))) < len(names) else np.zeros(len(names))
    counts = pd.DataFrame({"throws": throws, "hits": hits}).groupby(np.array(groups))
    return counts.diff().assign(last=counts.cumcount(ascending=False) == 0)


def _look_like_running_totals(names: Any, steps: pd.DataFrame) -> bool:
    later = steps.dropna()
    enough = len(later) >= (3 if len(set(names)) == len(names) else 2)
    return enough and bool(np.all((later["throws"] > 0) & (later["hits"] >= 0) & (later["hits"] <= later["throws"])))


def _from_running_totals(table: InputTable, roles: Mapping[str, str], throws: Any, hits: Any) -> tuple[Any, ...]:
    """The table and counts of separate students: each one's last row, or what each added to the class's total."""
    names = _names(table, roles)
    steps = _steps(names, throws, hits)
    falls = (steps["hits"] < 0) | (steps["hits"] > steps["throws"])
    counts = _columns(table, roles)
    (counts.get("hits") or counts["misses"]).refuse(falls.to_numpy(), "which is no running total of the rows above")
    if len(set(map(folded, names))) == len(names):
        added = np.diff(throws, prepend=0), np.diff(hits, prepend=0)
        return table.noting("Each row is a running total, so its student has what it adds."), *added
    last = steps["last"].to_numpy()
    return (
        table.without([(np.flatnonzero(~last), "running totals, which a later row includes")]),
        throws[last],
        hits[last],
    )


def _read(table: InputTable, roles: dict[str, str], choices: TallyChoices) -> Tally:
    columns = _columns(table, roles)
    absent = np.all([columns[role].holds(_ABSENT) for role in ("hits", "misses") if role in columns], axis=0)
    table = _without(table, roles, absent, "is absent, with no count")
    throws, hits = _counts(_columns(table, roles), choices.throws)
    if not (threw := throws > 0).any():
        raise InputError(f"{table.name} has no throws")
    table, throws, hits = _without(table, roles, ~threw, "is absent, with no throws"), throws[threw], hits[threw]
    names = _names(table, roles)
    if not choices.rows and _look_like_running_totals(names, _steps(names, throws, hits)):
        question = f"{table.name}: each row's counts take in those of the row before. Are they running totals?"
        raise Ambiguous(question, "rows", [RUNNING, SEPARATE], {RUNNING: "Running totals", SEPARATE: "Separate counts"})
    if choices.rows == RUNNING:
        table, throws, hits = _from_running_totals(table, roles, throws, hits)
    columns = _columns(table, roles)
    sizes = (_size(role, columns.get(role), getattr(choices, role)) for role in ("length", "spacing"))
    ratio = _ratio(choices.solver, *sizes)
    names = [name or f"{table.line_word} {line}" for name, line in zip(_names(table, roles), table.lines, strict=True)]
    throws, hits = (np.r_[values, values.sum()].astype(np.int64) for values in (throws, hits))
    return Tally(choices.solver, ratio, [*names, "everyone"], throws, hits, _account(table, roles))


def _account(table: InputTable, roles: Mapping[str, str]) -> Account:
    by_column = {name: role for role, name in roles.items()}
    counts_are_found = sum(role in roles for role in COUNTED) > 0
    unused = {name: "not a name or a count" for name in table.columns if name not in by_column and counts_are_found}
    return Account(table, by_column, unused, counted(len(table), "row"))


def try_tally(table: InputTable, choices: TallyChoices) -> Tally | Unread:
    roles: dict[str, str] = {}
    try:
        if len(table) > MOST_STUDENTS:
            raise InputError(f"{table.name} has {len(table):,} rows, over the limit of {MOST_STUDENTS:,} students")
        table = without_totals(table, choices.skip)
        find_roles(table, roles, choices.columns, choices.counts, bool(choices.throws))
        return _read(table, roles, choices)
    except InputError as problem:
        return Unread(_account(table, roles), problem)


def tally(
    source: Source | pd.DataFrame,
    solver: str | None = None,
    length: float | str | None = None,
    spacing: float | str | None = None,
    counts: str | None = None,
    *,
    throws: int | None = None,
    rows: str | None = None,
    skip: str | Sequence[int] | None = None,
    columns: Mapping[str, str] | None = None,
) -> Tally:
    """Read rows of name, throws, and hits or misses. `counts` says which, where no heading does."""
    choices = TallyChoices(
        replace(GRID, name="solver").parse(solver),
        replace(NEEDLE, name="length").parse(length),
        SPACING.parse(spacing),
        COUNTS.parse(counts),
        THROWS.parse(throws),
        ROWS.parse(rows),
        SKIP.parse(skip),
        columns or {},
    )
    result = try_tally(one_table(source), choices)
    if isinstance(result, Unread):
        raise result.problem
    return result
