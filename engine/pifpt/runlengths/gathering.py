"""Runs from files, frames and arrays, gathered into one comparison."""

from collections import Counter
from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd

from pifpt.fields import InputError
from pifpt.progress import Progress, part, quiet
from pifpt.reading.sheets import Upload
from pifpt.reading.tables import plain_name
from pifpt.runlengths.columns import Choices
from pifpt.runlengths.comparison import Comparison
from pifpt.runlengths.loading import Group, Reading, read_runs, read_tables
from pifpt.runlengths.sample import Sample
from pifpt.text import counted, shortened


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


def _pools(groups: list[Group], pool: bool | None) -> dict[str, list[Group]]:
    """One solver's tables as one labelled pool, or as one each. By default, three or more of pifpt's own are pooled."""
    name = groups[0].name
    if pool or len(groups) == 1 or (pool is None and len(groups) > 2 and groups[0].seeds is not None):
        return {name: groups}
    pools, seen = {}, Counter[str]()
    for group in groups:
        seen[group.table] += 1
        repeat = f" {seen[group.table]}" if seen[group.table] > 1 else ""
        pools[f"{name} ({group.table}){repeat}"] = [group]
    return pools


def _sample(label: str, groups: list[Group]) -> Sample:
    cost = np.concatenate([group.cost for group in groups])
    whole = np.all(cost % 1 == 0) and cost.max() < 2**53
    return Sample(cost.astype(np.int64) if whole else cost, np.concatenate([group.censored for group in groups]), label)


def analyse(readings: Sequence[Reading], pool: bool | None = None, progress: Progress = quiet) -> Comparison:
    """Compare the solvers of these tables. `pool` says whether tables that share a solver's name are joined."""
    by_name: dict[str, list[Group]] = {}
    for group in (group for reading in readings for group in reading.groups):
        by_name.setdefault(group.name, []).append(group)
    notes, samples, no_advice, unranked = list(filter(None, map(_repeats, by_name.values()))), [], {}, set()
    for label, groups in (each for named in by_name.values() for each in _pools(named, pool).items()):
        samples.append(_sample(label, groups))
        if len(groups) > 1:
            notes.append(f"Pooled {len(groups)} files of {label}.")
        if (instances := len(set.union(*(group.instances for group in groups)))) > 1:
            no_advice[label] = (
                f"its runs are on {instances:,} different instances, and a restart stays on the same one, "
                "however hard it is"
            )
        if groups[0].seeds is not None and " plain," in label:
            unranked.add(label)
            notes.append(f"{label} always throws up to its limit, so it is left out of the verdict.")
    costs = list({plain_name(reading.cost): reading.cost for reading in readings}.values())
    if len(costs) > 1:
        notes.append(
            f"The costs come from columns of different names ({', '.join(costs)}); check that their units agree."
        )
    return Comparison(samples, " or ".join(costs), notes, no_advice, unranked, progress)


def sources_text(result: Comparison, readings: Sequence[Reading]) -> str:
    """What a comparison was made from, for its files to carry."""
    return f"{result.cost}; from {shortened(', '.join(reading.table.name for reading in readings), 200)}"


def _named(data: Sequence[Any]) -> Mapping[Any, Any]:
    if len(data) == 1 and isinstance(data[0], Mapping):
        return data[0]
    named = {getattr(each, "name", None) or f"solver {n}": each for n, each in enumerate(data, 1)}
    if len(named) == len(data):
        return named
    return {f"{getattr(each, 'name', 'solver')} {n}": each for n, each in enumerate(data, 1)}


def _as_sample(name: str, runs: Any) -> Sample:
    if isinstance(runs, Sample):
        return Sample(runs.cost, runs.censored, name)
    cost, censored = runs if isinstance(runs, tuple) and np.shape(runs)[:-1] == (2,) else (runs, None)
    return Sample(cost, censored, name)


def compare(*data: Any, pool: bool | None = None, progress: Progress = quiet, **choices: Any) -> Comparison:
    """Compare solvers, given as files or DataFrames, or as arrays of costs, `Sample`s, or a dict of them by name.

    In a dict, a pair (costs, censored) marks time-outs. For tables, the keywords are those of `Choices`.
    """
    if data and all(isinstance(each, str | PathLike | Upload | pd.DataFrame) for each in data):
        readings = []
        for table in read_tables(data):
            progress(0.25)
            readings.append(read_runs(table, Choices(**choices)))
        return analyse(readings, pool, part(progress, 1, 2))
    if others := choices.keys() - {"cost"}:
        raise InputError(f"{', '.join(others)} applies to tables; with arrays, pass a pair (costs, censored)")
    samples = [_as_sample(str(name), runs) for name, runs in _named(data).items()]
    return Comparison(samples, choices.get("cost", "cost"), progress=progress)
