"""A table of runs, read into a group of costs and time-outs for each solver."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import Any

import numpy as np
import pandas as pd

from pifpt.fields import Ambiguous, InputError, quoted
from pifpt.reading.numbers import Column
from pifpt.reading.sheets import Upload, read_texts
from pifpt.reading.tables import TextTable, folded, plain_name, read_table
from pifpt.runlengths import columns
from pifpt.runlengths.columns import STOPPED_WORDS, Choices
from pifpt.runlengths.comparison import MOST_SOLVERS
from pifpt.runlengths.settings import EACH, NONE
from pifpt.text import counted, number

_OUR_SETTINGS = ("solver", "criterion", "k", "length", "cap")


@dataclass(frozen=True, eq=False)
class Group:
    """One solver's runs in one table."""

    name: str
    table: str
    cost: Any
    censored: Any
    instances: set[str]
    seeds: Any = None
    """Known for pifpt's own runs, where a repeated seed is a repeated run."""


@dataclass(frozen=True, eq=False)
class Reading:
    """How a table was read."""

    table: TextTable
    groups: list[Group]
    cost: str
    roles: dict[str, str | None] = field(default_factory=dict)

    def __str__(self) -> str:
        runs = sum(len(group.cost) for group in self.groups)
        stopped = sum(int(group.censored.sum()) for group in self.groups)
        roles = self.roles if self.table.headed else {}
        used = ", ".join(f"{role} from {quoted(column)}" for role, column in roles.items() if column)
        counts = f"{counted(runs, 'run')}, {runs - stopped:,} solved, {stopped:,} timed out"
        return " ".join([f"{self.table.name}: {counts}{f' ({used})' * bool(used)}.", *self.table.notes])


def _costs(table: TextTable, column: Column, censored: Any, choices: Choices) -> tuple[Any, Any]:
    """Costs and flags. A cell may itself say that its run timed out: “>1800”, “1800+” or “timeout”."""
    limits = np.full(len(column.cells), choices.limit or np.nan, float)
    if not choices.limit and (name := columns.limit_column(table, column.name)):
        limits = table.column(name).values()[np.searchsorted(table.lines, column.lines)]
    cost, flags = column.values(), np.zeros(len(limits), bool) if censored is None else censored
    if (odd := ~np.isfinite(cost)).any():
        bounds = column.cells[odd].str.replace(r"^(>=?|≥)\s*|\+$", "", regex=True)
        cost = cost.copy()
        cost[odd] = replace(column, cells=bounds, lines=column.lines[odd]).values()
        said = np.zeros(len(cost), bool)
        said[odd] = np.isfinite(cost[odd]) | bounds.map(plain_name).isin(STOPPED_WORDS | {"inf"}).to_numpy()
        flags = flags | said
        cost = np.where(flags & ~np.isfinite(cost), limits, cost)
    column.refuse(flags & ~np.isfinite(cost), "but a time-out needs its cost; give the limit")
    column.refuse(~np.isfinite(cost), "not a number")
    column.refuse(cost < 0, "below 0")
    if choices.limit or (censored is None and choices.outcome is None):
        flags = flags | (cost >= limits)
        counts = np.unique(cost, return_counts=True)[1]
        if not flags.any() and np.isnan(limits).all() and len(counts) > 1 and counts[-1] > 2 * counts[:-1].max():
            raise Ambiguous(
                f"{table.name}: {counts[-1]:,} runs share the largest cost. If they timed out, give "
                f"{number(cost.max(), 9)} as the limit; if not, what is the outcome column?",
                "outcome",
                [NONE],
            )
    return cost, flags


def _labels(table: TextTable, column: str) -> tuple[Any, list[str]]:
    """A code for each row, and each label as it was first spelled."""
    codes, spellings = table.frame[column].factorize()
    same = pd.factorize(spellings.map(folded))[0]
    return same[codes], [spellings[first].strip() for first in np.unique(same, return_index=True)[1]]


def _our_name(settings: dict[str, str]) -> str:
    unusual = [f"{key} {settings[key]}" for key in ("length", "cap") if settings.get(key, "") not in ("", "1")]
    return ", ".join([f"{settings['solver']} {settings['criterion']}", f"k = {settings['k']}", *unusual])


def _our_labels(table: TextTable) -> tuple[Any, list[str]]:
    """A code for each of pifpt's own runs, and a name for each code's settings."""
    labels = {name: _labels(table, table.find(name)) for name in _OUR_SETTINGS if table.named(name)}
    frame = pd.DataFrame({name: codes for name, (codes, _) in labels.items()})
    settings = frame.drop_duplicates().to_dict("records")
    names = [_our_name({name: labels[name][1][code] for name, code in each.items()}) for each in settings]
    return frame.groupby(list(labels), sort=False).ngroup().to_numpy(), names


def _solver_labels(table: TextTable, column: str | None) -> tuple[Any, list[str]]:
    """Without a column of solvers, all runs take the name of their file or sheet."""
    if not column:
        return np.zeros(len(table.lines), int), [table.name if ": " in table.name else PurePath(table.name).stem]
    codes, names = _labels(table, column)
    if "" in names:
        table.column(column).refuse(codes == names.index(""), "but each run needs its solver")
    return codes, names


def _column_as_solver(table: TextTable, name: str, flags: Any, instances: Any, choices: Choices) -> Group:
    """The runs in one column, which may be shorter than the others."""
    whole = table.column(name)
    rows = (whole.cells != "").to_numpy()
    whole.refuse(~rows & ~rows.any(), "not a number")
    column = replace(whole, cells=whole.cells[rows], lines=whole.lines[rows])
    cost, censored = _costs(table, column, None if flags is None else flags[rows], choices)
    return Group(name, table.name, cost, censored, set(instances[rows]))


def read_runs(table: TextTable, choices: Choices) -> Reading:
    outcomes = columns.outcome_columns(table, choices)
    costs, instance = columns.cost_columns(table, choices, outcomes), columns.instance_column(table, choices)
    flags = [columns.timed_out(table, name, choices.solved) for name in outcomes]
    if any(not np.array_equal(flags[0], other) for other in flags[1:]):
        raise Ambiguous(f"{table.name}: these columns disagree; which is the outcome?", "outcome", outcomes)
    instances = table.cells(instance).to_numpy() if instance else np.zeros(len(table.lines), bool)
    stopped = flags[0] if flags else None
    if choices.cost == EACH:
        if len(costs) > MOST_SOLVERS:
            raise InputError(
                f"{table.name} has {len(costs):,} columns of costs, over the limit of {MOST_SOLVERS} solvers"
            )
        return Reading(table, [_column_as_solver(table, name, stopped, instances, choices) for name in costs], "cost")
    cost, censored = _costs(table, table.column(costs[0]), stopped, choices)
    solver = columns.solver_column(table, choices, {*outcomes, *costs, instance})
    if columns.is_ours(table) and not choices.solver:
        (codes, names), seeds = _our_labels(table), table.column(table.find("seed")).amounts(counts=True)
    else:
        (codes, names), seeds = _solver_labels(table, solver), None
    if len(names) > MOST_SOLVERS:
        raise InputError(
            f"{table.name} names {len(names):,} solvers in {quoted(solver)}, over the limit of {MOST_SOLVERS}"
        )
    groups = []
    for code, name in enumerate(names):
        rows = codes == code
        own_seeds = None if seeds is None else seeds[rows]
        groups.append(Group(name, table.name, cost[rows], censored[rows], set(pd.unique(instances[rows])), own_seeds))
    roles = {"cost": costs[0], "outcome": next(iter(outcomes), None), "solver": solver}
    return Reading(table, groups, costs[0] if table.headed else "cost", roles)


def read_tables(sources: Sequence[Any]) -> list[TextTable]:
    """The tables in files, uploads and DataFrames."""
    uploads = (
        Upload(f"table {n}", each.to_csv(index=False, sep="\t")) if isinstance(each, pd.DataFrame) else each
        for n, each in enumerate(sources, 1)
    )
    return [read_table(*piece) for upload in uploads for piece in read_texts(upload)]
