"""Reading a class's rows of throws and hits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from pifpt.fields import Ambiguous, InputError, quoted
from pifpt.keywords import checks_keywords
from pifpt.pi.tallies.class_file import class_columns, solver_of, without_left_out
from pifpt.pi.tallies.headings import COUNTED, is_cumulative
from pifpt.pi.tallies.pooling import Tally
from pifpt.pi.tallies.roles import find_roles
from pifpt.pi.tallies.settings import COUNTS, GRID, NEEDLE, ROWS, RUNNING, SEPARATE, SPACING, THROWS
from pifpt.pi.tallies.sizes import needle_ratio
from pifpt.pi.tallies.stacking import stacked
from pifpt.reading.accounts import Account, Unread, line_list
from pifpt.reading.arrays import Flags, Floats, Labels
from pifpt.reading.columns import BLANKS, Column, folded
from pifpt.reading.settings import NONE, SKIP
from pifpt.reading.sources import Source, one_table
from pifpt.reading.tables import InputTable
from pifpt.reading.totals import without_totals
from pifpt.text import counted

MOST_STUDENTS = 5000
_FEWEST_THROWS_TO_MATCH = 2  # a log of single throws repeats itself all the time
_ABSENT = BLANKS | {"absent", "abs", "away", "ill", "sick", "missing", "x"}


@dataclass(frozen=True)
class TallyChoices:
    """The checked arguments of `tally`."""

    solver: str | None = None
    length: str | None = None
    spacing: str | None = None
    counts: str = COUNTS.default
    throws: int | None = None
    rows: str | None = None
    skip: tuple[int, ...] | None = None
    columns: Mapping[str, str] = field(default_factory=dict)


def _names(table: InputTable, roles: Mapping[str, str]) -> Labels:
    if "name" not in roles:
        return np.full(len(table), "", object)
    return np.array(table[roles["name"]].texts, object)[table[roles["name"]].codes]


def _columns(table: InputTable, roles: Mapping[str, str]) -> dict[str, Column]:
    """The columns by their roles. A refusal from any of them names the student."""
    return {role: replace(table[name], owners=_names(table, roles)) for role, name in roles.items()}


def _without(table: InputTable, roles: Mapping[str, str], rows: Flags, reason: str) -> InputTable:
    names = _names(table, roles)
    return table.without(
        ([row], f"{quoted(names[row]) if names[row] else 'it'} {reason}") for row in np.flatnonzero(rows).tolist()
    )


def _counts(columns: Mapping[str, Column], throws_each: int | None) -> tuple[Floats, Floats]:
    """Throws and hits, from any two of the three counts."""
    parts = {role: columns[role].amounts(counts=True) for role in ("hits", "misses") if role in columns}
    first, both = next(iter(parts)), len(parts) == 2
    given = columns[first]
    throws = parts["hits"] + parts["misses"] if both else np.full(len(given), float(throws_each or 0))
    if "throws" in columns:
        stated = ~columns["throws"].holds(BLANKS) if both or throws_each else np.ones(len(given), bool)
        if stated.any():
            throws[stated] = columns["throws"].rows(stated).amounts(counts=True)
    given.refuse(parts[first] > throws, "more than that row's throws")
    given.refuse(throws > 1e12, "in a row over the limit of 10¹² throws")
    if both:
        given.refuse(parts["hits"] + parts["misses"] != throws, "but hits and misses do not add up to the throws")
    return throws, parts["hits"] if "hits" in parts else throws - parts["misses"]


def _steps(names: Labels, throws: Floats, hits: Floats) -> pd.DataFrame:
    """What each row adds to the one before: the same student's if names repeat, or else anyone's."""
    groups = list(map(folded, names)) if len(set(map(folded, names))) < len(names) else np.zeros(len(names))
    counts = pd.DataFrame({"throws": throws, "hits": hits}).groupby(np.array(groups))
    return counts.diff().assign(last=counts.cumcount(ascending=False) == 0)


def _are_running_totals(table: InputTable, roles: Mapping[str, str], throws: Floats, hits: Floats) -> bool:
    """They are if their headings and their arithmetic both say so. If only one of those does, it asks."""
    names = _names(table, roles)
    later = _steps(names, throws, hits).dropna()
    adding = bool(np.all((later["throws"] > 0) & (later["hits"] >= 0) & (later["hits"] <= later["throws"])))
    counted_columns = [roles[role] for role in COUNTED if role in roles]
    headed = list(filter(is_cumulative, counted_columns)) if len(later) else []
    if headed == counted_columns and adding:
        return True
    if headed and headed != counted_columns and not adding:
        raise InputError(
            f"{table.name}: {quoted(headed[0])} is a running total, unlike the other counts; give each row's own"
        )
    fewest_steps = 3 if len(set(names)) == len(names) else 2
    if not headed and not (adding and len(later) >= fewest_steps):
        return False
    cause = "each row's counts take in those of the row before" if adding else "counts headed as cumulative fall"
    labels = {RUNNING: "Running totals", SEPARATE: "Separate counts"}
    raise Ambiguous(f"{table.name}: {cause}. Are they running totals?", "rows", list(labels), labels)


def _from_running_totals(
    table: InputTable, roles: Mapping[str, str], throws: Floats, hits: Floats
) -> tuple[InputTable, Floats, Floats]:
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


def _repeats(table: InputTable, names: Labels, throws: Floats, hits: Floats) -> tuple[list[int], list[str]]:
    """The lines that repeat an earlier name and its counts, as a form sent twice does, and notes on them."""
    lines: dict[tuple[str, float, float], set[int]] = {}
    spellings = {folded(name): name for name in names}
    for name, line, thrown, hit in zip(names, table.lines.tolist(), throws, hits, strict=True):
        if name and thrown >= _FEWEST_THROWS_TO_MATCH:
            lines.setdefault((folded(name), thrown, hit), set()).add(line)
    repeated, notes = [], []
    for (name, _, _), own in lines.items():
        if len(own) > 1:
            repeated += sorted(own)[1:]
            where = line_list(sorted(own), table.line_word)
            notes.append(f"{quoted(spellings[name])} has the same counts on {where}. If sent twice, skip one.")
    return sorted(repeated), notes


def _read(table: InputTable, roles: dict[str, str], choices: TallyChoices) -> Tally:
    columns = _columns(table, roles)
    absent = np.all([columns[role].holds(_ABSENT) for role in ("hits", "misses") if role in columns], axis=0)
    table = _without(table, roles, absent, "is absent, with no count")
    throws, hits = _counts(_columns(table, roles), choices.throws)
    if not (threw := throws > 0).any():
        raise InputError(f"{table.name} has no throws")
    table, throws, hits = _without(table, roles, ~threw, "is absent, with no throws"), throws[threw], hits[threw]
    if choices.rows == RUNNING or (not choices.rows and _are_running_totals(table, roles, throws, hits)):
        table, throws, hits = _from_running_totals(table, roles, throws, hits)
    solver = solver_of(table, choices.solver)
    ratio, size_notes = needle_ratio(solver, _columns(table, roles), choices.length, choices.spacing)
    repeated, repeat_notes = _repeats(table, _names(table, roles), throws, hits)
    account = replace(_account(table.noting(*repeat_notes, *size_notes), roles), flagged=repeated)
    names = [name or f"{table.line_word} {line}" for name, line in zip(_names(table, roles), table.lines, strict=True)]
    throws, hits = (np.r_[values, values.sum()].astype(np.int64) for values in (throws, hits))
    return Tally(solver, ratio, [*names, "everyone"], throws, hits, account)


def _account(table: InputTable, roles: Mapping[str, str]) -> Account:
    by_column = {name: role for role, name in roles.items()}
    counts_are_found = any(role in roles for role in COUNTED)
    used = {*by_column, *class_columns(table).values()}
    unused = {name: "not a name or a count" for name in table.columns if name not in used and counts_are_found}
    return Account(table, by_column, unused, counted(len(table), "row"))


def try_tally(table: InputTable, choices: TallyChoices) -> Tally | Unread:
    roles: dict[str, str] = {}
    try:
        if len(table) > MOST_STUDENTS:
            raise InputError(f"{table.name} has {len(table):,} rows, over the limit of {MOST_STUDENTS:,} students")
        table = stacked(table, [name for name in choices.columns.values() if name != NONE])
        table = without_left_out(without_totals(table, choices.skip))
        find_roles(table, roles, choices.columns, choices.counts, bool(choices.throws))
        return _read(table, roles, choices)
    except InputError as problem:
        return Unread(_account(table, roles), problem)


@checks_keywords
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
    """Estimate π from a class's real throws.

    Parameters
    ----------
    source : path, Upload or DataFrame
        A row for each student, with a name and any two of throws, hits and misses.
    solver : str, optional
        What was thrown, and on what: "needles1", "needles2", "needles3" or "darts". By default it is what the table's
        solver column says, or else "needles1".
    length, spacing : float or str, optional
        The needle's length and the line spacing, in one unit. By default they come from the table, or are equal.
    counts : {"hits", "misses"}, optional
        What the last column counts, where no heading says.
    throws : int, optional
        The throws in each row, for rows that give only hits.
    rows : {"separate", "running"}, optional
        Whether the rows are separate counts or running totals.
    skip : list of int or "none", optional
        The lines to leave out, in place of those that look like totals.
    columns : dict, optional
        Headings by their roles, which are name, throws, hits, misses, length and spacing.

    Returns
    -------
    Tally
        Each student's counts, estimate and interval, with the pool's last, and an account of every row and column.

    Raises
    ------
    Ambiguous
        If two readings of the table would differ. Its `role` says what settles it.
    InputError
        If the table cannot be used.

    Examples
    --------
    >>> rows = pifpt.Upload("class.csv", "name,throws,hits\\nA,100,52\\nB,100,50")
    >>> result = pifpt.tally(rows, length=6.5, spacing=8)
    >>> round(float(result.estimates[-1]), 3)
    3.186
    """
    choices = TallyChoices(
        replace(GRID, name="solver", default=None).parse(solver),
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
