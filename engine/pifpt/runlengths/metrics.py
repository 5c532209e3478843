"""Tables with a row for each measurement of a run, as “solver, seed, metric, value” has. One metric is the cost."""

from dataclasses import replace

import numpy as np

from pifpt.fields import Ambiguous, InputError, quoted
from pifpt.reading.columns import Column, folded
from pifpt.reading.settings import NONE
from pifpt.reading.tables import InputTable
from pifpt.runlengths import headings, outcomes
from pifpt.runlengths.headings import is_bookkeeping, matches
from pifpt.runlengths.settings import Choices

_HEADING = "(metric|measure(ment)?|quantity|stat(istic)?|variable|key)(name)?"
_COST = f"{headings.COST}|real"
_MEASUREMENT = f"{headings.MEASUREMENT}|real|sys"
_MOST_METRICS = 30


def _names_metrics(column: Column) -> bool:
    """It takes two signs of three: its heading, a cost among its labels, and nothing but measurements among them."""
    if column.numeric or matches(f"{headings.SOLVER}|{headings.INSTANCE}", column.name):
        return False
    if not 1 < len(column.texts) <= _MOST_METRICS:
        return False
    any_cost = any(matches(_COST, text) for text in column.texts)
    all_measured = all(matches(_MEASUREMENT, text) for text in column.texts)
    return [matches(_HEADING, column.name), any_cost, all_measured].count(True) >= 2


def _value_column(table: InputTable) -> str | None:
    others = f"{headings.SIZE}|{headings.LIMIT}|{headings.INSTANCE}"
    numbers = [name for name in table.numeric if not is_bookkeeping(name) and not matches(others, name)]
    candidates = table.named("values?") or numbers
    return candidates[0] if len(candidates) == 1 else None


def one_metric(table: InputTable, choices: Choices) -> tuple[InputTable, Choices]:
    """The rows of the metric that is the cost, and choices that name its column. Any other table is left as it is."""
    metrics = next(filter(_names_metrics, table.columns.values()), None)
    if metrics is None or not (values := _value_column(table)):
        return table, choices
    if choices.solver and choices.solver != NONE and metrics.name in table.find_all(choices.solver):
        return table, choices
    codes, labels = metrics.labels
    if endings := [label for label in labels if outcomes.heads_outcomes(label)]:
        raise InputError(
            f"{table.name}: {quoted(metrics.name)} gives {quoted(endings[0])} in rows of its own; give one row for "
            "each run, with a column for each metric"
        )
    chosen = [label for label in labels if folded(label) == folded(str(choices.cost))]
    if not chosen and choices.cost is not None and table.find_all(choices.cost) != [values]:
        return table, choices
    costs = chosen or [label for label in labels if matches(_COST, label)]
    if len(costs) != 1:
        question = f"{table.name}: {quoted(metrics.name)} names several measurements. Which is the cost?"
        raise Ambiguous(question, "cost", costs or labels)
    others = np.flatnonzero(codes != labels.index(costs[0]))
    table = table.without([(others, f"{quoted(metrics.name)} is not {quoted(costs[0])}, the cost")])
    return table, replace(choices, cost=values)
