"""The runs in one column of costs: their rows, costs, endings and limits."""

from dataclasses import replace

import numpy as np

from pifpt.fields import Ambiguous, quoted
from pifpt.reading.accounts import line_list
from pifpt.reading.arrays import Flags, Floats, Ints
from pifpt.reading.columns import BLANKS, Column
from pifpt.reading.tables import InputTable
from pifpt.runlengths import checks, costs, wide
from pifpt.runlengths.costs import Runs
from pifpt.runlengths.outcomes import SOLVED, TIMED_OUT, read_endings
from pifpt.runlengths.roles import Roles
from pifpt.runlengths.scales import Scale
from pifpt.runlengths.settings import MISSING, TIMEOUT, Choices


def _blank_rows(table: InputTable, cost: Column, outcomes: list[Column], choices: Choices) -> Flags:
    """The rows whose cost is blank, with no outcome to explain it. What they mean is asked."""
    blank = np.isnan(cost.rough_values)
    if blank.any():
        blank[blank] = cost.rows(blank).holds(BLANKS)
        for column in outcomes:
            blank &= column.holds(BLANKS)
    if blank.any() and not choices.blank:
        only_costs = all(
            wide.holds_costs(each) and not wide.ruled_out(table, each.name) for each in table.columns.values()
        )
        if not (only_costs and len(table.columns) > 1 and np.all(np.diff(blank.astype(int)) >= 0)):  # a short column
            question = f"{cost.where(blank)}. Is a blank a time-out, or a run that was not made?"
            raise Ambiguous(question, "blank", [MISSING, TIMEOUT], {MISSING: "Not run", TIMEOUT: "Timed out"})
    return blank


def _limits(table: InputTable, roles: Roles, choices: Choices, scale: Scale) -> Floats:
    if not roles["limit"]:
        return np.full(len(table), choices.limit if isinstance(choices.limit, float) else np.nan)
    (name,) = roles["limit"]
    limits, (times, over) = table[name].values(), scale.factor(name)
    return np.where(limits > 0, limits * times / over, np.nan)


def _outcome_columns(table: InputTable, roles: Roles, cost: str) -> list[Column]:
    """Those that speak of this column of costs: in a wide table, its own and any that belong to no other."""
    owners = wide.own_outcomes(table) if roles.wide else {}
    shared = [table[name] for name in roles["outcome"] if name not in owners.values()]
    if (own := owners.get(cost)) not in roles["outcome"]:
        return shared
    return [replace(table[own], name=wide.heading_alone(own)), *filter(checks.is_check, shared)]


def _endings(table: str, outcomes: list[Column], choices: Choices) -> tuple[Ints, list[str]]:
    """How the run in each row ended, and a note on each check that took successes away."""
    vetoes = list(filter(checks.is_check, outcomes))
    if len(vetoes) == len(outcomes) and (choices.solved is not None or all(map(checks.holds_expected, vetoes))):
        vetoes = []  # they are then the outcomes themselves
    plain = [column for column in outcomes if column not in vetoes]
    endings, notes = np.full(len(outcomes[0]), SOLVED, np.int8), []
    if plain:
        said = plain if choices.solved else [checks.with_answers_as_solved(column, vetoes) for column in plain]
        endings[:] = read_endings(table, said, choices.solved, choices.outcome is not None)
    for check in vetoes:
        faults = checks.check_endings(check, plain)
        if (spoilt := (endings == SOLVED) & (faults != SOLVED)).any():
            endings[spoilt] = faults[spoilt]
            lines = line_list(check.lines[spoilt], check.place.rpartition(" ")[2])
            notes.append(f"Not counted as solved, because of {quoted(check.name)}: {lines}.")
    return endings, notes


def column_runs(table: InputTable, roles: Roles, name: str, choices: Choices, scale: Scale) -> tuple[Runs, list[str]]:
    """The runs in a column of costs, with no solver or instance yet, and notes on them."""
    column, outcomes = table[name], _outcome_columns(table, roles, name)
    blank, limits = _blank_rows(table, column, outcomes, choices), _limits(table, roles, choices, scale)
    endings: Ints = np.where(blank, TIMED_OUT, SOLVED).astype(np.int8)
    notes: list[str] = []
    if outcomes and not blank.all():
        said = [each.rows(~blank) for each in outcomes] if blank.any() else outcomes
        endings[~blank], notes = _endings(table.name, said, choices)
    rows = np.flatnonzero(~blank | (choices.blank == TIMEOUT))
    if len(rows) < len(column):
        column, endings, limits = column.rows(rows), endings[rows], limits[rows]
        if roles.wide:
            absent = line_list(table.lines[blank], table.line_word)
            notes.append(f"{quoted(name)} is blank on {absent}, so it was not run there.")
    cost, endings = costs.read_costs(column, endings, limits, scale.factor(name))
    unset = np.zeros(len(rows), np.int8)
    return Runs(rows, unset, unset, cost, endings, limits), notes
