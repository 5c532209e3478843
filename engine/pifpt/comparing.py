"""`pifpt.compare`: runs from files, DataFrames and arrays. It stands above the subjects, since it replays π's runs."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd

from pifpt.fields import InputError
from pifpt.progress import Progress, part, quiet
from pifpt.reading.accounts import Unread
from pifpt.reading.frames import has_labels
from pifpt.reading.sources import Upload, read_tables
from pifpt.runlengths.comparison import Comparison
from pifpt.runlengths.entrants import Entrant
from pifpt.runlengths.gathering import analyse, find_solvers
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


def _read_all(sources: Sequence[Any], choices: Choices, only: bool, progress: Progress) -> list[Reading]:
    readings = []
    for index, source in enumerate(sources):
        step = part(progress, index, len(sources))
        step(0)
        for table in read_tables(source, f"table {index + 1}"):
            step(0.5)
            reading = try_reading(table, choices, only)
            if isinstance(reading, Unread):
                raise reading.problem
            readings.append(with_replays(reading, part(step, 1, 2)))
    return readings


def compare(
    *data: Any,
    pool: bool | None = None,
    only: str | Sequence[str] | None = None,
    baseline: str | None = None,
    progress: Progress = quiet,
    **choices: Any,
) -> Comparison:
    """Compare solvers, given as files or DataFrames, or as arrays of costs, `Sample`s, or a dict of them by name.

    In a dict, a pair (costs, censored) marks time-outs. For tables, the keywords are those of `Choices`.
    """
    wanted, baseline = ONLY.parse(only), BASELINE.parse(baseline)
    sources = [_as_table(data[0])] if len(data) == 1 else data
    if sources and all(isinstance(each, str | PathLike | Upload | pd.DataFrame) for each in sources):
        readings = _read_all(sources, Choices(**checked_choices(choices)), bool(wanted), part(progress, 0, 2))
        return analyse(readings, pool, wanted, baseline, part(progress, 1, 2))
    if others := checked_choices(choices).keys() - {"cost"}:
        raise InputError(f"{', '.join(others)} applies to tables; with arrays, pass a pair (costs, censored)")
    named = {str(name): runs for name, runs in _named(data).items()}
    names = find_solvers(wanted, list(named)) if wanted else list(named)
    return Comparison(
        [_entrant(name, named[name]) for name in names],
        choices.get("cost", "cost"),
        baseline=baseline and find_solvers((baseline,), names)[0],
        progress=progress,
    )
