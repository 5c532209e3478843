"""`pifpt.compare`: runs from files, DataFrames and arrays. It stands above the subjects, since it replays π's runs."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from pifpt.fields import InputError
from pifpt.keywords import checks_keywords
from pifpt.progress import Progress, part, quiet
from pifpt.reading.accounts import Unread
from pifpt.reading.frames import has_labels
from pifpt.reading.sources import Source, Upload, read_tables
from pifpt.reading.tables import InputTable
from pifpt.runlengths.comparison import Comparison
from pifpt.runlengths.entrants import Entrant
from pifpt.runlengths.gathering import analyse, find_solvers, units_differ
from pifpt.runlengths.loading import Reading, try_reading
from pifpt.runlengths.roles import is_ours
from pifpt.runlengths.sample import Sample
from pifpt.runlengths.settings import BASELINE, ONLY, Choices, checked_choices


def with_replays(reading: Reading, progress: Progress) -> Reading:
    """A reading of pifpt's own runs, with the rows that do not replay from their seeds flagged. Any other as it is."""
    if not is_ours(reading.table):
        return reading
    from pifpt.pi.replays import replay_note  # late, so that other tables need no numba

    note, lines = replay_note(reading.table, progress)
    return replace(reading, table=reading.table.noting(note), not_replayed=tuple(lines))


def _as_table(data: Any) -> Any:
    """A DataFrame for what has columns or labelled rows. Anything else as it is."""
    if isinstance(data, pd.Series) and has_labels(data.index):
        return data.to_frame("cost" if data.name is None else data.name)
    if isinstance(data, np.ndarray) and (data.ndim == 2 or data.dtype.names):
        return pd.DataFrame(data)
    return data


def _named(data: Sequence[Any]) -> Mapping[Any, Any]:
    if len(data) == 1 and isinstance(data[0], Mapping):
        return data[0]
    named = {getattr(each, "name", None) or f"solver {n}": each for n, each in enumerate(data, 1)}
    if len(named) == len(data):
        return named
    return {f"{getattr(each, 'name', 'solver')} {n}": each for n, each in enumerate(data, 1)}


def _entrant(name: str, runs: Any) -> Entrant:
    """The labels of a Series name its instances."""
    if isinstance(runs, Sample):
        return Entrant(Sample(runs.cost, runs.censored, name, runs.failed))
    cost, censored = runs if isinstance(runs, tuple) and np.shape(runs)[:-1] == (2,) else (runs, None)
    labelled = isinstance(cost, pd.Series) and has_labels(cost.index)
    instances = np.array(list(map(str, cost.index)), object) if labelled else None
    return Entrant(Sample(cost, censored, name), instances=instances)


def _read(table: InputTable, choices: Choices, only: bool) -> Reading:
    reading = try_reading(table, choices, only)
    if isinstance(reading, Unread):
        raise reading.problem
    return reading


def _read_all(sources: Sequence[Any], choices: Choices, only: bool, progress: Progress) -> list[Reading]:
    tables, readings = [], []
    for index, source in enumerate(sources):
        step = part(progress, index, len(sources))
        step(0)
        for table in read_tables(source, f"table {index + 1}"):
            step(0.5)
            tables.append(table)
            readings.append(with_replays(_read(table, choices, only), part(step, 1, 2)))
    if isinstance(choices.limit, float) and units_differ(readings):  # the limit is then in seconds, as the result is
        for index, (table, reading) in enumerate(zip(tables, readings, strict=True)):
            if reading.unit:
                limit = float(Fraction(repr(choices.limit)) / reading.unit.size)
                readings[index] = _read(table, replace(choices, limit=limit), only)
    return readings


@checks_keywords
def compare(
    *data: Source | pd.DataFrame | Sample | ArrayLike | Mapping[Any, Any],
    solver: str | Sequence[str] | None = None,
    cost: str | Sequence[str] | None = None,
    outcome: str | Sequence[str] | None = None,
    instance: str | Sequence[str] | None = None,
    size: str | None = None,
    count: str | None = None,
    solved: str | Sequence[str] | None = None,
    limit: float | str | None = None,
    blank: str | None = None,
    skip: str | Sequence[int] | None = None,
    pool: bool | None = None,
    only: str | Sequence[str] | None = None,
    baseline: str | None = None,
    progress: Progress = quiet,
) -> Comparison:
    """Compare solvers by their cost per success.

    A choice that is left as None is found from the table, and "none" says that no column has that role.

    Parameters
    ----------
    *data : path, Upload, DataFrame, array, Sample or dict
        Tables of runs, or each solver's costs. A dict gives them by name, and there a pair (costs, censored) marks
        time-outs.
    solver : str or list of str, optional
        The columns that name each run's solver.
    cost : str or list of str, optional
        The column to compare. With several, or "each", every one is a solver. With arrays, the cost's name.
    outcome, instance : str or list of str, optional
        The columns that tell how each run ended, and name its problem.
    size : str, optional
        The column of problem sizes, to fit the cost against.
    count : str, optional
        The column that says how many runs each row stands for.
    solved : str or list of str, optional
        The outcomes that mean solved.
    limit : float or str, optional
        The cost at which runs were stopped, or its column. It is in seconds if the costs' units differ.
    blank : {"missing", "timeout"}, optional
        What a blank cost means.
    skip : list of int or "none", optional
        The lines to leave out, in place of those that look like totals.
    pool : bool, optional
        Whether tables that share a solver's name are joined. By default, three or more of pifpt's own are.
    only : str or list of str, optional
        The solvers to compare.
    baseline : str, optional
        The solver to measure against; by default the best.
    progress : callable, optional
        Called with the share of the work that is done.

    Returns
    -------
    Comparison
        The verdict, the ranking, restart advice, and an account of every row and column.

    Raises
    ------
    Ambiguous
        If two readings of a table would differ. Its `role` is the keyword that settles it.
    InputError
        If the data cannot be used.

    Examples
    --------
    >>> runs = pifpt.Upload("runs.csv", "solver,seconds\\nant,12\\nant,timeout\\nbee,20\\nbee,45")
    >>> {each.name: each.cost_per_success for each in pifpt.compare(runs, limit=60).samples}
    {'ant': 72.0, 'bee': 32.5}
    """
    columns = {"solver": solver, "cost": cost, "outcome": outcome, "instance": instance, "size": size, "count": count}
    choices = checked_choices(columns | {"solved": solved, "limit": limit, "blank": blank, "skip": skip})
    wanted, baseline = ONLY.parse(only), BASELINE.parse(baseline)
    sources = [_as_table(data[0])] if len(data) == 1 else data
    if sources and all(isinstance(each, str | PathLike | Upload | pd.DataFrame) for each in sources):
        readings = _read_all(sources, Choices(**choices), bool(wanted), part(progress, 0, 2))
        return analyse(readings, pool, wanted, baseline, part(progress, 1, 2))
    if others := [name for name, value in choices.items() if value is not None and name != "cost"]:
        raise InputError(f"{', '.join(others)} applies to tables; with arrays, pass a pair (costs, censored)")
    named = {str(name): runs for name, runs in _named(data).items()}
    names = find_solvers(wanted, list(named)) if wanted else list(named)
    return Comparison(
        [_entrant(name, named[name]) for name in names],
        choices["cost"] or "cost",
        baseline=baseline and find_solvers((baseline,), names)[0],
        progress=progress,
    )
