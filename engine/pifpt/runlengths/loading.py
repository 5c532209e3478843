"""A table of runs, read into a group for each solver, with an account of every row and column."""

from dataclasses import dataclass, replace
from math import inf
from pathlib import PurePath
from typing import Any

import numpy as np

from pifpt.fields import Ambiguous, InputError, quoted
from pifpt.reading.accounts import Account, Unread, line_list
from pifpt.reading.columns import BLANKS, Column
from pifpt.reading.settings import NONE
from pifpt.reading.tables import InputTable
from pifpt.reading.totals import without_totals
from pifpt.runlengths import costs, wide
from pifpt.runlengths.costs import Runs
from pifpt.runlengths.entrants import Entrant
from pifpt.runlengths.leftovers import account_for_the_rest, refuse_a_log, refuse_mixed_units
from pifpt.runlengths.outcomes import FAILED, SOLVED, TIMED_OUT, read_endings
from pifpt.runlengths.patterns import joint_codes
from pifpt.runlengths.roles import Roles, chosen_roles, find_roles, is_ours
from pifpt.runlengths.sample import Sample
from pifpt.runlengths.settings import MISSING, MOST_SOLVERS, TIMEOUT, Choices
from pifpt.text import counted, number


@dataclass(frozen=True, eq=False)
class Reading:
    """How a table was read. `solvers` names the codes in `runs`, and `instances` does so if the table has any."""

    table: InputTable
    roles: Roles
    runs: Runs
    solvers: list[str]
    instances: Any
    not_replayed: tuple[int, ...] = ()
    """The lines of pifpt's own runs that are not what their seeds give."""

    @property
    def cost(self) -> str:
        """What the cost is called."""
        names = self.roles["cost"]
        if self.roles.wide:
            return "cost" if wide.solver_names(names) == names else wide.heading_alone(names[0])
        return names[0] if self.table.headed else "cost"

    @property
    def account(self) -> Account:
        endings = self.runs.ending
        solved, failed = np.sum(endings == SOLVED), np.sum(endings == FAILED)
        counts = f"{counted(len(endings), 'run')}, {solved:,} solved, {len(endings) - solved - failed:,} timed out"
        headline = counts + (f", {failed:,} failed" if failed else "")
        return Account(self.table, self.roles.by_column(), self.roles.unused, headline, self.not_replayed)

    def entrants(self) -> list[Entrant]:
        runs, table, roles = self.runs, self.table, self.roles
        sizes = table[roles["size"][0]].amounts() if roles["size"] else None
        seeds = table[table.find("seed")].amounts(counts=True) if is_ours(table) else None
        entrants = []
        order = np.argsort(runs.solver, kind="stable")
        for own in np.split(order, np.flatnonzero(np.diff(runs.solver[order])) + 1):
            name, rows = self.solvers[runs.solver[own[0]]], runs.row[own]
            entrant = Entrant(
                Sample(runs.cost[own], runs.ending[own] != SOLVED, name, runs.ending[own] == FAILED),
                limits=runs.limit[own],
                instances=None if self.instances is None else self.instances[runs.instance[own]],
                sizes=None if sizes is None else sizes[rows],
                seeds=None if seeds is None else seeds[rows],
                tables=(table.name,),
                unknown_columns=tuple(roles.unknown),
            )
            entrants.append(entrant)
        return entrants

    def keeping(self, names: set[str]) -> "Reading":
        """Only the runs of these solvers. The others' rows, or columns, are listed as left out."""
        kept = np.array([name in names for name in self.solvers])[self.runs.solver]
        runs = Runs(*(values[kept] for values in vars(self.runs).values()))
        roles, reason = self.roles, "not among the chosen solvers"
        if roles.wide:
            others = [column for column, name in zip(roles["cost"], self.solvers, strict=True) if name not in names]
            columns = roles.columns | {"cost": [column for column in roles["cost"] if column not in others]}
            roles = replace(roles, columns=columns, unused=roles.unused | dict.fromkeys(others, reason))
        table, runs = _without_idle_rows(self.table, runs, reason)
        return replace(self, table=table, roles=roles, runs=runs)


def _without_idle_rows(table: InputTable, runs: Runs, reason: str) -> tuple[InputTable, Runs]:
    """List the rows that gave no run, and count the others afresh."""
    used = np.zeros(len(table), bool)
    used[runs.row] = True
    if used.all():
        return table, runs
    return table.without([(np.flatnonzero(~used), reason)]), replace(runs, row=np.cumsum(used)[runs.row] - 1)


def _joint_labels(table: InputTable, names: list[str], needs: str) -> tuple[Any, list[list[str]]]:
    """A code for each row, and for each code its label in each of these columns."""
    labels = [table[name].labels for name in names]
    if "" in labels[0][1]:
        table[names[0]].refuse(labels[0][0] == labels[0][1].index(""), f"but each run needs its {needs}")
    codes = joint_codes([each for each, _ in labels], len(table))
    firsts = np.unique(codes, return_index=True)[1]
    return codes, [[texts[each[row]] for each, texts in labels] for row in firsts]


def _our_name(settings: dict[str, str]) -> str:
    k = [f"k = {settings['k']}"] if "k" in settings else []
    unusual = [f"{key} {settings[key]}" for key in ("length", "cap") if settings.get(key, "") not in ("", "1")]
    return ", ".join([f"{settings['solver']} {settings['criterion']}", *k, *unusual])


def _solvers(table: InputTable, roles: Roles) -> tuple[Any, list[str]]:
    """Each row's solver. Without a column of solvers, all runs take the name of their file or sheet."""
    if not (names := roles["solver"]):
        name = table.name if ": " in table.name else PurePath(table.name).stem
        return np.zeros(len(table), int), wide.solver_names(roles["cost"]) if roles.wide else [name]
    if roles.wide:
        raise InputError(f"{table.name}: if each column is a solver, {quoted(names[0])} cannot name the solvers too")
    codes, labels = _joint_labels(table, names, "solver")
    keys = [name.lower() for name in names]
    if is_ours(table) and {"solver", "criterion"} <= set(keys):
        return codes, [_our_name(dict(zip(keys, parts, strict=True))) for parts in labels]
    return codes, [" ".join(parts).strip() for parts in labels]


def _instances(table: InputTable, roles: Roles) -> tuple[Any, Any]:
    if not roles["instance"]:
        return np.zeros(len(table), int), None
    codes, labels = _joint_labels(table, roles["instance"], "instance")
    return codes, np.array([" / ".join(parts) for parts in labels], object)


def _blank_rows(table: InputTable, cost: Column, outcomes: list[Column], choices: Choices) -> Any:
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


def _limits(table: InputTable, roles: Roles, choices: Choices) -> Any:
    if roles["limit"]:
        limits = table[roles["limit"][0]].values()
        return np.where(limits > 0, limits, np.nan)
    return np.full(len(table), choices.limit if isinstance(choices.limit, float) else np.nan)


def _outcome_columns(table: InputTable, roles: Roles, cost: str) -> list[Column]:
    own = wide.own_outcomes(table).get(cost) if roles.wide else None
    if own in roles["outcome"]:
        return [replace(table[own], name=wide.heading_alone(own))]
    return [table[name] for name in roles["outcome"] if not (roles.wide and name in wide.own_outcomes(table).values())]


def _column_runs(table: InputTable, roles: Roles, name: str, choices: Choices) -> tuple[Any, Any, Any, Any]:
    """The rows in which a column of costs has a run, and their costs, endings and limits."""
    column, outcomes = table[name], _outcome_columns(table, roles, name)
    blank, limits = _blank_rows(table, column, outcomes, choices), _limits(table, roles, choices)
    endings = np.where(blank, TIMED_OUT, SOLVED).astype(np.int8)
    if outcomes and not blank.all():
        said = [each.rows(~blank) for each in outcomes] if blank.any() else outcomes
        endings[~blank] = read_endings(table.name, said, choices.solved, choices.outcome is not None)
    rows = np.flatnonzero(~blank | (choices.blank == TIMEOUT))
    present = column if len(rows) == len(column) else column.rows(rows)
    return rows, *costs.read_costs(present, endings[rows], limits[rows]), limits[rows]


def _charge(table: InputTable, roles: Roles, runs: Runs, choices: Choices) -> Runs:
    """The runs as they are charged, once nothing about their limit is in doubt."""
    heading, judged = roles["cost"][0], bool(roles["outcome"]) or choices.outcome is not None
    if choices.limit is None and roles["limit"] and not costs.fits_its_limits(runs, judged):
        (name,) = roles["limit"]
        question = f"{table.name}: some costs lie far past {quoted(name)}. Is that their limit, in the same unit?"
        raise Ambiguous(question, "limit", [name, NONE], {name: "Yes", NONE: "No"}, otherwise="a number")
    if choices.limit is None and not roles["limit"] and not is_ours(table):
        costs.ask_about_a_penalty(table.name, heading, runs)
        if not judged and not np.any(runs.ending == TIMED_OUT):
            costs.ask_about_a_pile(table.name, runs)
        if runs.instance.any():
            costs.ask_about_early_failures(table.name, runs)
    return costs.charged(runs, limit_decides=choices.limit is not None or not judged)


def _charge_notes(recorded: Runs, runs: Runs) -> list[str]:
    cut, raised = int(np.sum(runs.cost < recorded.cost)), int(np.sum(runs.cost > recorded.cost))
    limits = np.unique(runs.limit)
    notes = [f"The limit is {number(limits[0], 9)}."] if len(limits) == 1 and limits[0] > 0 else []
    if cut:
        notes.append(f"Charged the limit in place of a higher cost: {counted(cut, 'run')}.")
    if raised:
        notes.append(f"Charged the limit for failing on an instance: {counted(raised, 'run')}.")
    return notes


def _read(table: InputTable, roles: Roles, choices: Choices, most_solvers: float) -> Reading:
    refuse_mixed_units(table)
    find_roles(table, roles)
    if roles.wide and choices.outcome is None:
        roles.columns["outcome"] = [own for name, own in wide.own_outcomes(table).items() if name in roles["cost"]]
    account_for_the_rest(table, roles, choices)
    refuse_a_log(table, roles)
    (solvers, names), (instances, labels) = _solvers(table, roles), _instances(table, roles)
    if len(names) > most_solvers:
        raise InputError(f"{table.name} has {len(names):,} solvers, over the limit of {MOST_SOLVERS}")
    parts, notes = [], []
    for index, name in enumerate(roles["cost"]):
        rows, *measured = _column_runs(table, roles, name, choices)
        parts.append(Runs(rows, solvers[rows] + index, instances[rows], *measured))
        if roles.wide and len(absent := np.delete(table.lines, rows)):
            notes.append(f"{quoted(name)} is blank on {line_list(absent, table.line_word)}, so it was not run there.")
    table, recorded = _without_idle_rows(table, Runs.joined(parts), "the cost is blank, so there was no run")
    runs = _charge(table, roles, recorded, choices)
    return Reading(table.noting(*_charge_notes(recorded, runs), *notes), roles, runs, names, labels)


def try_reading(table: InputTable, choices: Choices, only: bool = False) -> Reading | Unread:
    """`only` says that a few of its solvers will be picked, so that it may hold more than MOST_SOLVERS."""
    roles = Roles()
    try:
        roles = chosen_roles(table, choices)
        table = without_totals(table, choices.skip)
        return _read(table, roles, choices, inf if only else MOST_SOLVERS)
    except InputError as problem:
        return Unread(Account(table, roles.by_column(), roles.unused), problem)
