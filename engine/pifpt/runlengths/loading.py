"""Tables of runs as samples."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import PurePath
from typing import Any

import numpy as np
import pandas as pd

from pifpt.fields import Ambiguous, InputError, quoted
from pifpt.reading.numbers import Column
from pifpt.reading.sheets import Upload, read_texts
from pifpt.reading.tables import TextTable, folded, plain_name, read_table
from pifpt.runlengths import columns
from pifpt.runlengths.columns import NONE, STOPPED_WORDS, Choices
from pifpt.runlengths.comparison import MOST_SOLVERS, Comparison
from pifpt.runlengths.sample import Sample
from pifpt.text import counted, number
from pifpt.workers import Progress, quiet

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
        runs, stopped = (
            sum(len(group.cost) for group in self.groups),
            sum(int(group.censored.sum()) for group in self.groups),
        )
        used = ", ".join(
            f"{role} from {quoted(column)}" for role, column in self.roles.items() if column and self.table.headed
        )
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
        cost[odd] = Column(column.table, column.name, bounds, column.lines[odd], column.mark).values()
        said = np.zeros(len(cost), bool)
        said[odd] = np.isfinite(cost[odd]) | bounds.map(plain_name).isin(STOPPED_WORDS | {"inf"}).to_numpy()
        flags = flags | said
        cost = np.where(flags & ~np.isfinite(cost), limits, cost)
    faults = (
        (flags & ~np.isfinite(cost), "but a time-out needs its cost; give the limit"),
        (~np.isfinite(cost), "not a number"),
        (cost < 0, "below 0"),
    )
    for wrong, cause in faults:
        if wrong.any():
            column.refuse(wrong, cause)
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


def _our_names(table: TextTable) -> Any:
    """Codes and names for the settings of pifpt's own runs."""
    labels = {name: _labels(table, table.find(name)) for name in _OUR_SETTINGS if table.named(name)}
    codes = (
        pd.DataFrame({name: codes for name, (codes, _) in labels.items()})
        .groupby(list(labels), sort=False)
        .ngroup()
        .to_numpy()
    )
    rows = [
        {name: names[own[row]] for name, (own, names) in labels.items()}
        for row in np.unique(codes, return_index=True)[1]
    ]
    extras = [
        [f"k = {row['k']}", *(f"{key} {row[key]}" for key in ("length", "cap") if row.get(key, "") not in ("", "1"))]
        for row in rows
    ]
    return codes, [
        ", ".join([f"{row['solver']} {row['criterion']}", *extra]) for row, extra in zip(rows, extras, strict=True)
    ]


def read_runs(table: TextTable, choices: Choices) -> Reading:
    outcomes = columns.outcome_columns(table, choices)
    costs, instance = columns.cost_columns(table, choices, outcomes), columns.instance_column(table, choices)
    flags = [columns.timed_out(table, name, choices.solved) for name in outcomes]
    if any(not np.array_equal(flags[0], other) for other in flags[1:]):
        raise Ambiguous(f"{table.name}: these columns disagree; which is the outcome?", "outcome", outcomes)
    places = table.cells(instance).to_numpy() if instance else np.full(len(table.lines), "")
    if choices.cost == columns.EACH:
        groups = []
        for whole in map(table.column, costs):
            rows = (whole.cells != "").to_numpy()
            column = Column(whole.table, whole.name, whole.cells[rows], whole.lines[rows], whole.mark)
            groups.append(
                Group(
                    whole.name,
                    table.name,
                    *_costs(table, column, flags[0][rows] if flags else None, choices),
                    set(places[rows]),
                )
            )
        return Reading(table, groups, "cost")
    cost, censored = _costs(table, table.column(costs[0]), flags[0] if flags else None, choices)
    solver, seeds = columns.solver_column(table, choices, {*outcomes, *costs, instance}), None
    if columns.is_ours(table) and not choices.solver:
        (codes, names), seeds = _our_names(table), table.column(table.find("seed")).amounts(counts=True)
    elif solver:
        codes, names = _labels(table, solver)
        if "" in names:
            table.column(solver).refuse(codes == names.index(""), "but each run needs its solver")
    else:
        codes, names = np.zeros(len(cost), int), [PurePath(table.name).stem if ": " not in table.name else table.name]
    if len(names) > MOST_SOLVERS:
        raise InputError(
            f"{table.name} names {len(names):,} solvers in {quoted(solver)}, over the limit of {MOST_SOLVERS}"
        )
    groups = [
        Group(name, table.name, cost[rows], censored[rows], set(places[rows]), None if seeds is None else seeds[rows])
        for code, name in enumerate(names)
        for rows in [codes == code]
    ]
    roles = {"cost": costs[0], "outcome": next(iter(outcomes), None), "solver": solver}
    return Reading(table, groups, costs[0] if table.headed else "cost", roles)


def _repeats(groups: list[Group]) -> str:
    seeds = np.concatenate([group.seeds for group in groups if group.seeds is not None] or [[]])
    values, counts = np.unique(seeds, return_counts=True)
    if not (again := values[counts > 1]).size:
        return ""
    tables = [group.table for group in groups if group.seeds is not None and np.isin(group.seeds, again).any()]
    return (
        f"Repeated seeds: {counted(len(seeds) - len(values), 'run')} of {groups[0].name} repeat another, such as seed "
        f"{again[0]:.0f}, in {', '.join(tables[:6])}. A repeat is the same run, so intervals are too narrow."
    )


def analyse(readings: Sequence[Reading], pool: bool | None = None, progress: Progress = quiet) -> Comparison:
    """Tables that share a solver's name stay apart, unless `pool`.

    By default, three or more of pifpt's own are pooled.
    """
    by_name: dict[str, list[Group]] = {}
    for group in (group for reading in readings for group in reading.groups):
        by_name.setdefault(group.name, []).append(group)
    notes, samples, no_advice, unranked = list(filter(None, map(_repeats, by_name.values()))), [], {}, set()
    used: Counter[str] = Counter()
    for name, groups in by_name.items():
        pooled = pool or len(groups) == 1 or (pool is None and len(groups) > 2 and groups[0].seeds is not None)
        notes += [f"Pooled {len(groups)} files of {name}."] * (bool(pooled) and len(groups) > 1)
        for parts in [groups] if pooled else [[group] for group in groups]:
            label = name if pooled else f"{name} ({parts[0].table})"
            used[label] += 1
            label += f" {used[label]}" * (used[label] > 1)
            cost, censored = (np.concatenate([getattr(each, key) for each in parts]) for key in ("cost", "censored"))
            samples.append(
                Sample(cost.astype(np.int64) if np.all(cost % 1 == 0) and cost.max() < 2**53 else cost, censored, label)
            )
            if (instances := len(set.union(*(each.instances for each in parts)))) > 1:
                no_advice[label] = (
                    f"its runs are on {instances:,} different instances, and a restart stays on the same one, "
                    "however hard it is"
                )
            if parts[0].seeds is not None and " plain," in name:
                unranked.add(label)
                notes.append(f"{label} always throws up to its limit, so it is left out of the verdict.")
    costs = list({plain_name(reading.cost): reading.cost for reading in readings}.values())
    notes += [f"The costs come from columns of different names ({', '.join(costs)}); check that their units agree."] * (
        len(costs) > 1
    )
    return Comparison(samples, " or ".join(costs), notes, no_advice, unranked, progress)


def read_tables(sources: Sequence[Any]) -> list[TextTable]:
    """The tables in files, uploads and DataFrames."""
    uploads = (
        Upload(f"table {n}", each.to_csv(index=False, sep="\t")) if isinstance(each, pd.DataFrame) else each
        for n, each in enumerate(sources, 1)
    )
    return [read_table(*piece) for upload in uploads for piece in read_texts(upload)]


def compare(*data: Any, pool: bool | None = None, **choices: Any) -> Comparison:
    """Compare solvers, given as files or DataFrames, or as arrays of costs, `Sample`s, or a dict of them by name.

    In a dict, a pair (costs, censored) marks time-outs. For tables, the keywords are those of `Choices`.
    """
    if data and all(isinstance(each, str | PathLike | Upload | pd.DataFrame) for each in data):
        return analyse([read_runs(table, Choices(**choices)) for table in read_tables(data)], pool)
    named = (
        data[0]
        if len(data) == 1 and isinstance(data[0], Mapping)
        else {getattr(each, "name", None) or f"solver {n}": each for n, each in enumerate(data, 1)}
    )
    if len(named) < len(data):
        named = {f"{getattr(each, 'name', 'solver')} {n}": each for n, each in enumerate(data, 1)}
    pairs = {
        name: (each.cost, each.censored)
        if isinstance(each, Sample)
        else each
        if isinstance(each, tuple) and np.ndim(each) == 2
        else (each, None)
        for name, each in named.items()
    }
    if choices.keys() - {"cost"}:
        raise InputError(
            f"{', '.join(choices.keys() - {'cost'})} applies to tables; with arrays, pass a pair (costs, censored)"
        )
    return Comparison(
        (Sample(cost, censored, str(name)) for name, (cost, censored) in pairs.items()), choices.get("cost", "cost")
    )
