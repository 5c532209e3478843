"""Whether the rows of a file of pifpt's own runs are what their seeds give."""

from dataclasses import replace
from typing import Any

import numpy as np

from pifpt.fields import InputError
from pifpt.pi.batches import run_seeds
from pifpt.pi.settings import RUN_FIELDS, SEED, settings
from pifpt.progress import Progress, part
from pifpt.reading.accounts import line_list
from pifpt.reading.arrays import Flags, Floats, Ints
from pifpt.reading.tables import InputTable
from pifpt.text import counted

MOST_ROWS, MOST_REAL_THROWS = 2500, 10**9
_RESULTS = ("throws", "misses", "restarts", "censored")


def _claims(table: InputTable, rows: Ints) -> dict[str, Floats | Flags]:
    """What these rows say of their runs. A spreadsheet may have turned the flags into words."""
    claims = {}
    for name in (name for name in ("seed", *_RESULTS) if table.named(name)):
        column = table[table.find(name)].rows(rows)
        claims[name] = column.holds({"1", "1.0", "true"}) if name == "censored" else column.values(counts=True)
    return claims


def _by_settings(table: InputTable, rows: Ints) -> dict[tuple[tuple[str, str], ...], list[int]]:
    names = [field.name for field in RUN_FIELDS if field is not SEED and table.named(field.name.replace("_", ""))]
    columns = {name: table[table.find(name)] for name in names}
    groups: dict[tuple[tuple[str, str], ...], list[int]] = {}
    for row in rows:
        groups.setdefault(tuple((name, column.text(row)) for name, column in columns.items()), []).append(row)
    return groups


def _replayed(table: InputTable, options: Any, rows: Ints, budget: float, progress: Progress) -> tuple[Ints, Flags]:
    """Those of these rows that the budget of real throws allows, and which of them differ from their replays."""
    try:
        chosen = settings(**options)
    except InputError:
        return rows, np.ones(len(rows), bool)
    real_throws = np.minimum(_claims(table, rows)["throws"], chosen.real_throws)
    if not len(rows := rows[np.cumsum(np.where(real_throws <= budget, real_throws, 0)).clip(real_throws) <= budget]):
        return rows, np.zeros(0, bool)
    claims = _claims(table, rows)
    seeds = claims.pop("seed").astype(np.int64)
    # A run that outlasts the longest claim is wrong already, so it need go no farther.
    shortened = replace(chosen, limit=int(min(chosen.limit, claims["throws"].max() + 1)))
    endings = run_seeds(shortened, seeds, progress=progress).endings
    return rows, np.any([endings[name] != claimed for name, claimed in claims.items()], axis=0)


def replay_note(table: InputTable, progress: Progress) -> tuple[str, list[int]]:
    """A sentence on the replay of every row, or of a sample of a large file, and the lines that do not replay."""
    rows = np.sort(np.random.default_rng(len(table)).permutation(len(table))[:MOST_ROWS])
    groups, checked, wrong = _by_settings(table, rows), 0, []
    for index, (options, own) in enumerate(groups.items()):
        step = part(progress, index, len(groups))
        replayed, differ = _replayed(table, dict(options), np.array(own), MOST_REAL_THROWS / len(groups), step)
        checked += len(replayed)
        wrong += table.lines[replayed[differ]].tolist()
    scope = counted(checked, "row") if checked == len(table) else f"a sample of {checked:,} of the {len(table):,} rows"
    if not wrong:
        return f"Replayed {scope} from their seeds, and all match.", []
    lines = line_list(sorted(wrong), table.line_word)
    return f"Replayed {scope} from their seeds. Flagged as not matching, but kept: {lines}.", sorted(wrong)
