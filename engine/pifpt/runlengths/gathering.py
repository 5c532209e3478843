"""The solvers of several tables, gathered into one comparison."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pifpt.fields import InputError, quoted
from pifpt.progress import Progress, quiet
from pifpt.reading.columns import folded, plain_name
from pifpt.runlengths.comparison import Comparison
from pifpt.runlengths.entrants import Entrant, pooled
from pifpt.runlengths.loading import Reading
from pifpt.runlengths.pairing import pair_up
from pifpt.runlengths.ranking import some_names
from pifpt.runlengths.settings import Names
from pifpt.text import counted


def find_solvers(wanted: Names, names: Sequence[str]) -> list[str]:
    """The solvers that a person means by a name, a list of names, or names with commas between."""
    known = {folded(name): name for name in names}
    if not isinstance(wanted, str):
        parts = list(wanted)
    else:  # a name may itself hold commas, so pieces are joined until they make one
        parts, piece = [], ""
        for word in wanted.split(","):
            piece += word
            parts, piece = ([*parts, piece], "") if folded(piece) in known else (parts, piece + ",")
        parts += [piece.split(",")[0]] if piece else []
    if unknown := [part for part in parts if folded(part) not in known]:
        raise InputError(f"there is no solver {quoted(unknown[0])}; there are {some_names(list(names), 12)}")
    return [known[folded(part)] for part in parts]


def _repeats(namesakes: list[Entrant]) -> str:
    """A note on runs that were given twice: those with one seed, or in tables with the very same costs."""
    seeded = [(each.tables[0], each.seeds) for each in namesakes if each.seeds is not None and each.sizes is None]
    values, counts = np.unique(np.concatenate([np.empty(0), *(seeds for _, seeds in seeded)]), return_counts=True)
    name, warning = namesakes[0].name, "A repeat is the same run, so intervals are too narrow."
    if (again := values[counts > 1]).size:
        tables = [table for table, seeds in seeded if np.isin(seeds, again).any()]
        return (
            f"Repeated seeds: {counted(int(counts.sum()) - len(values), 'run')} of {name} repeat another, such as seed "
            f"{again[0]:.0f}, in {', '.join(tables[:6])}. {warning}"
        )
    costs = Counter(each.sample.cost.tobytes() for each in namesakes)
    twins = [each.tables[0] for each in namesakes if costs[each.sample.cost.tobytes()] > 1]
    return f"Repeated runs: {some_names(twins)} hold the very same costs for {name}. {warning}" if twins else ""


def _pools(namesakes: list[Entrant], pool: bool | None) -> list[Entrant]:
    """One solver's tables as one pool, or as one each. By default, three or more of pifpt's own are pooled."""
    name = namesakes[0].name
    if pool or len(namesakes) == 1 or (pool is None and len(namesakes) > 2 and namesakes[0].seeds is not None):
        return [pooled(name, namesakes)]
    pools, seen = [], Counter[str]()
    for each in namesakes:
        seen[table := each.tables[0]] += 1
        pools.append(pooled(f"{name} ({table})" + (f" {seen[table]}" if seen[table] > 1 else ""), [each]))
    return pools


def _without_idle_guesses(entrants: list[Entrant], readings: Sequence[Reading]) -> tuple[list[Entrant], list[str]]:
    """A column that was only guessed to name instances does not, if the solvers share none of its values."""
    guesses = tuple(dict.fromkeys(each.roles["instance"][0] for each in readings if each.roles.guessed_instance))
    sure = any(each.roles["instance"] and not each.roles.guessed_instance for each in readings)
    pairing = pair_up(entrants) if guesses and not sure else None
    if not pairing or len(pairing.names):
        return entrants, []
    note = f"The solvers share no value of {quoted(guesses[0])}, so their runs are compared unpaired."
    return [replace(each, instances=None, unknown_columns=guesses) for each in entrants], [note]


def units_differ(readings: Sequence[Reading]) -> bool:
    return len({reading.unit for reading in readings} - {None}) > 1


def analyse(
    readings: Sequence[Reading],
    pool: bool | None = None,
    only: Names | None = None,
    baseline: str | None = None,
    progress: Progress = quiet,
) -> Comparison:
    """Compare the solvers of these tables. `pool` says whether tables that share a solver's name are joined."""
    notes = []
    if only:
        chosen = set(find_solvers(only, [name for reading in readings for name in reading.solvers]))
        idle = [reading for reading in readings if not chosen & set(reading.solvers)]
        notes += [f"Left out {reading.table.name}, which has none of the chosen solvers." for reading in idle]
        readings = [reading.keeping(chosen) for reading in readings if reading not in idle]
    if units_differ(readings):
        readings = [reading.in_seconds() for reading in readings]
    by_name: dict[str, list[Entrant]] = {}
    for entrant in (entrant for reading in readings for entrant in reading.entrants()):
        by_name.setdefault(entrant.name, []).append(entrant)
    notes += filter(None, map(_repeats, by_name.values()))
    entrants = [each for namesakes in by_name.values() for each in _pools(namesakes, pool)]
    notes += [f"Pooled {len(each.tables)} files of {each.name}." for each in entrants if len(each.tables) > 1]
    entrants, unpaired = _without_idle_guesses(entrants, readings)
    costs = list({plain_name(reading.cost): reading.cost for reading in readings}.values())
    units = [reading.unit for reading in readings]
    if not all(units) and (len(costs) > 1 or any(units)):
        headings = ", ".join(dict.fromkeys(reading.cost for reading in readings))
        notes.append(f"The costs come from columns of different names ({headings}); check that their units agree.")
    return Comparison(
        entrants,
        " or ".join(costs),
        baseline=baseline and find_solvers((baseline,), [each.name for each in entrants if each.ranked])[0],
        size=next((name for reading in readings for name in reading.roles["size"]), "size"),
        notes=[*notes, *unpaired],
        accounts=[reading.account for reading in readings],
        progress=progress,
    )
