"""Tables with several columns of costs: one for each solver, perhaps beside its outcomes, or one for each run."""

import re
from collections.abc import Callable, Collection
from itertools import takewhile
from typing import Any

import numpy as np

from pifpt.fields import Ambiguous, quoted
from pifpt.reading.columns import Column, plain_name
from pifpt.reading.numerals import looks_measured
from pifpt.reading.tables import InputTable
from pifpt.reading.units import TIMES, split_unit
from pifpt.runlengths.headings import CENTRE, COST, LIMIT, RUN_LABEL, SIZE, SPREAD, is_bookkeeping, matches
from pifpt.runlengths.outcomes import STATUS, flag_meaning, holds_flags, says_unsolved

_ACROSS: dict[str, Callable[..., Any]] = {
    "total|sum": np.sum,
    "mean|average|avg": np.mean,
    "best|min|vbs|virtualbest|oracle": np.fmin.reduce,
    "max": np.max,
}
_REFERENCE = "bks|bestknown.*|optimum|opt"
_DERIVED = "speedup|slowdown|ratio|diff(erence)?|delta|improvement|(peak|max)?(memory|mem|rss)([kmg]b)?"


def holds_costs(column: Column) -> bool:
    """Whether its cells are mostly numbers, bounds on them, or words such as “timeout”."""
    costs = sum(looks_measured(text) or says_unsolved(text) for text in column.sample)
    return 2 * costs >= len(column.sample) > 0


def _stem_and_ending(heading: str) -> tuple[str, str]:
    """“ant_time (s)” as “ant” and “time (s)”."""
    split = re.fullmatch(r"(.+?)[\s_.-]+([^\s_.-]+(?:\s*[(\[].*)?)", heading)
    return (split[1], split[2]) if split else ("", heading)


def own_outcomes(table: InputTable) -> dict[str, str]:
    """For a column such as “ant time”, its “ant status”."""
    outcomes = {}
    for name, column in table.columns.items():
        stem, ending = _stem_and_ending(name)
        worded = matches(f"{STATUS}|solved|success|timeout|censored", ending)
        if stem and worded and (not column.numeric or holds_flags(column)):
            outcomes[stem] = name
    measures = {name: _stem_and_ending(name)[0] for name in table.columns if name not in outcomes.values()}
    return {name: outcomes[stem] for name, stem in measures.items() if stem in outcomes}


def heading_alone(name: str) -> str:
    """The “status” of “ant status”."""
    return _stem_and_ending(name)[1]


def without_units(costs: list[str]) -> list[str]:
    """The headings less their units, if they can still be told apart."""
    bare = [split_unit(name, TIMES)[0] for name in costs]
    return bare if all(bare) and len(set(bare)) == len(bare) else costs


def solver_names(costs: list[str]) -> list[str]:
    """The headings, less an ending such as “time (s)” that they all share."""
    stems, endings = zip(*map(_stem_and_ending, costs), strict=True)
    return list(stems) if all(stems) and len(set(endings)) == 1 and matches(COST, endings[0]) else costs


def _sums_up_the_others(table: InputTable, name: str, others: list[str]) -> bool:
    def across(statistic: Callable[..., Any]) -> bool:
        with np.errstate(invalid="ignore"):
            expected = statistic([table[other].rough_values for other in others], axis=0)
        known = np.isfinite(expected)
        return known.sum() > 1 and np.allclose(table[name].rough_values[known], expected[known], rtol=5e-3)

    labelled = [statistic for pattern, statistic in _ACROSS.items() if matches(pattern, name)]
    return len(others) > 1 and any(map(across, labelled or ([np.sum] if len(table) > 4 else [])))


def summary_columns(table: InputTable) -> list[str]:
    """The statistics in a table of summaries, such as hyperfine's CSV. It is known by a spread beside a centre."""
    if not (table.named(SPREAD) and table.named(CENTRE)):
        return []
    return table.named(f"{CENTRE}|{SPREAD}|min(imum)?|max(imum)?|user|system|count|runs")


def run_columns(table: InputTable) -> list[str]:
    """The columns that are headed as runs: “run 1”, “run 2”, or simply 1, 2, 3."""
    numbered = [name for name in table.columns if name.isascii() and name.isdigit()]
    if list(map(int, numbered)) not in (list(range(len(numbered))), list(range(1, len(numbered) + 1))):
        numbered = []
    names = table.named(rf"({RUN_LABEL}|(run)?time|r)\d+") or numbered
    names = [name for name in names if holds_costs(table[name])]
    return names if len(names) > 1 else []


def ruled_out(table: InputTable, name: str) -> str:
    """Why a column is no solver's costs, or nothing if it may be."""
    column = table[name]
    under_a_blank_corner = table.headed and name == "column 1"
    if is_bookkeeping(name) or under_a_blank_corner or (column.counts_rows and name == next(iter(table.columns))):
        return "labels the runs"
    if not holds_costs(column) or matches(STATUS, name) or flag_meaning(column) is not None:
        return "holds no costs"
    if name in summary_columns(table):
        return "sums up runs"
    return "is no solver's cost" if matches(f"{SIZE}|{LIMIT}|{_REFERENCE}|{_DERIVED}", name) else ""


def solver_columns(table: InputTable, taken: Collection[str]) -> tuple[list[str], dict[str, str]]:
    """The columns that are each a solver's costs, and why any that looks like one is not."""
    outcomes = set(own_outcomes(table).values())
    costs = [name for name in table.columns if name not in {*taken, *outcomes} and not ruled_out(table, name)]
    unused = {}
    while len(costs) > 2 and _sums_up_the_others(table, costs[-1], [n for n in costs[:-1] if not _is_across(n)]):
        unused[costs.pop()] = "sums up the other columns"
    by_ending: dict[str, list[str]] = {}
    for name in costs:
        by_ending.setdefault(plain_name(heading_alone(name)), []).append(name)
    measures = [names for names in by_ending.values() if len(names) > 1]
    if len(measures) > 1 and any(matches(f"{COST}|{CENTRE}", ending) for ending in by_ending):
        labels = {",".join(names): heading_alone(names[0]) for names in measures}
        raise Ambiguous(f"{table.name}: each solver has several columns; which is the cost?", "cost", [*labels], labels)
    _ask_about_features(table, costs)
    return costs, unused


def _ask_about_features(table: InputTable, costs: list[str]) -> None:
    """Whole numbers that come before columns of decimals may describe the instances."""

    def counts_something(name: str) -> bool:
        texts = table[name].sample
        return all(map(str.isdigit, texts)) and len(set(texts)) > 4 and not table[name].unit(TIMES)

    def has_decimals(name: str) -> bool:
        values = table[name].rough_values
        return bool(np.any(values[np.isfinite(values)] % 1))

    features = list(takewhile(counts_something, costs))
    others = costs[len(features) :]
    if features and len(others) > 1 and all(map(has_decimals, others)):
        labels = {",".join(others): "No", ",".join(costs): "Yes"}
        question = f"{table.name}: {quoted(features[0])} holds whole numbers, unlike the later columns. Is it a solver?"
        raise Ambiguous(question, "cost", list(labels), labels)


def _is_across(name: str) -> bool:
    return matches("|".join(_ACROSS), name)
