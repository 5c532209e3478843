"""A table of runs, read into a group for each solver, with an account of every row and column."""

from dataclasses import dataclass, replace
from math import inf

import numpy as np

from pifpt.fields import Ambiguous, InputError, quoted
from pifpt.reading.accounts import Account, Unread
from pifpt.reading.arrays import Labels
from pifpt.reading.columns import Column
from pifpt.reading.settings import NONE
from pifpt.reading.sources import MOST_LINES
from pifpt.reading.tables import InputTable
from pifpt.reading.thousands import with_thousands
from pifpt.reading.totals import without_totals
from pifpt.reading.units import SECOND, Unit
from pifpt.runlengths import checks, costs, wide
from pifpt.runlengths.costs import Runs
from pifpt.runlengths.entrants import Entrant
from pifpt.runlengths.extraction import column_runs
from pifpt.runlengths.headings import COUNTED_COST, matches, mentions_a_measurement
from pifpt.runlengths.leftovers import account_for_the_rest, refuse_a_log, refuse_mixed_units
from pifpt.runlengths.metrics import one_metric
from pifpt.runlengths.naming import cost_name, instance_codes, named_in_seconds, solver_codes
from pifpt.runlengths.outcomes import FAILED, SOLVED, TIMED_OUT, UNSOLVED
from pifpt.runlengths.roles import Roles, chosen_roles, find_roles, is_ours
from pifpt.runlengths.sample import Sample
from pifpt.runlengths.scales import find_scale
from pifpt.runlengths.settings import MOST_SOLVERS, Choices
from pifpt.text import counted, number


@dataclass(frozen=True, eq=False)
class Reading:
    """How a table was read. `solvers` names the codes in `runs`, and `instances` does so if the table has any.

    `cost` is what the cost is called, and `unit` its unit of time, if that is known.
    """

    table: InputTable
    roles: Roles
    runs: Runs
    solvers: list[str]
    instances: Labels | None
    cost: str
    unit: Unit | None
    not_replayed: tuple[int, ...] = ()
    """The lines of pifpt's own runs that are not what their seeds give."""

    @property
    def account(self) -> Account:
        counts = np.bincount(self.runs.ending, minlength=4)
        words = {TIMED_OUT: "timed out", UNSOLVED: "unsolved", FAILED: "failed"}
        others = [f"{counts[ending]:,} {word}" for ending, word in words.items() if counts[ending]] or ["0 timed out"]
        headline = ", ".join([counted(len(self.runs.ending), "run"), f"{counts[SOLVED]:,} solved", *others])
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

    def in_seconds(self) -> "Reading":
        if self.unit in (None, SECOND):
            return self
        times, over = self.unit.size.as_integer_ratio()
        runs = replace(self.runs, cost=self.runs.cost * times / over, limit=self.runs.limit * times / over)
        table = self.table.noting(f"Converted from {self.unit.symbol} to s, since the tables' units differ.")
        return replace(self, table=table, runs=runs, cost=named_in_seconds(self.cost), unit=SECOND)

    def keeping(self, names: set[str]) -> "Reading":
        """Only the runs of these solvers. The others' rows, or columns, are listed as left out."""
        kept = np.array([name in names for name in self.solvers])[self.runs.solver]
        runs = self.runs.take(kept)
        roles, reason = self.roles, "not among the chosen solvers"
        if roles.solver_a_column:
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


def _repeated(table: InputTable, runs: Runs, counts: Column) -> tuple[InputTable, Runs]:
    """Each run as often as its row's count says."""
    repeats = counts.amounts(counts=True)[runs.row]
    if repeats.sum() > MOST_LINES:
        raise InputError(f"{table.name} counts {repeats.sum():,.0f} runs, over the limit of {MOST_LINES:,}")
    runs = runs.take(np.repeat(np.arange(len(repeats)), repeats.astype(int)))
    note = f"Each row stands for as many runs as {quoted(counts.name)} says."
    return _without_idle_rows(table.noting(note), runs, "its count is 0")


def _charge(table: InputTable, roles: Roles, runs: Runs, choices: Choices) -> Runs:
    """The runs as they are charged, once nothing about their limit is in doubt."""
    heading = roles["cost"][0]
    judged = choices.outcome is not None or not all(checks.is_check(table[name]) for name in roles["outcome"])
    if choices.limit is None and roles["limit"] and not costs.fits_its_limits(runs, judged):
        (name,) = roles["limit"]
        question = f"{table.name}: some costs lie far past {quoted(name)}. Is that their limit, in the same unit?"
        raise Ambiguous(question, "limit", [name, NONE], {name: "Yes", NONE: "No"}, otherwise="a number")
    if choices.limit is None and not roles["limit"] and not is_ours(table):
        costs.ask_about_a_penalty(table.name, heading, runs)
        if not judged and not np.any(runs.ending == TIMED_OUT):
            costs.ask_about_a_pile(table.name, runs, binned=bool(roles["count"]))
        if not judged:
            costs.ask_about_a_marker(table.name, runs)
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


def _settle_roles(table: InputTable, roles: Roles, choices: Choices) -> None:
    refuse_mixed_units(table)
    find_roles(table, roles)
    if roles.wide and choices.outcome is None:
        owned = [own for name, own in wide.own_outcomes(table).items() if name in roles["cost"]]
        expected = [name for name in roles.free(table) if owned and checks.holds_expected(table[name])]
        roles.columns["outcome"] = [*owned, *expected]
    account_for_the_rest(table, roles, choices)
    refuse_a_log(table, roles)


def _columns_are_instances(table: InputTable, roles: Roles) -> bool:
    """With a row for each solver, the columns of costs are instances, unless they are headed as runs."""
    if not (roles.wide and roles["solver"]) or set(roles["cost"]) <= set(wide.run_columns(table)):
        return False
    if roles["instance"] or any(map(mentions_a_measurement, roles["cost"])):
        solver = quoted(roles["solver"][0])
        raise InputError(f"{table.name}: if each column is a solver, {solver} cannot name the solvers too")
    return True


def _read(table: InputTable, roles: Roles, choices: Choices, most_solvers: float) -> Reading:
    _settle_roles(table, roles, choices)
    counts = all(matches(COUNTED_COST, wide.heading_alone(name)) for name in roles["cost"])
    table = with_thousands(table, roles["cost"], counts)
    scale = find_scale(table, roles["cost"], roles["limit"])
    (solvers, names), (instances, labels) = solver_codes(table, roles, scale), instance_codes(table, roles)
    if len(names) > most_solvers:
        raise InputError(f"{table.name} has {len(names):,} solvers, over the limit of {MOST_SOLVERS}")
    if instance_a_column := _columns_are_instances(table, roles):
        labels = np.array(roles["cost"], object)
    parts, notes = [], list(scale.notes)
    for index, name in enumerate(roles["cost"]):
        part, own_notes = column_runs(table, roles, name, choices, scale)
        solver = np.full(len(part.row), index, np.int32) if roles.solver_a_column else solvers[part.row]
        instance = np.full(len(part.row), index, np.int32) if instance_a_column else instances[part.row]
        parts.append(replace(part, solver=solver, instance=instance))
        notes += own_notes
    table, recorded = _without_idle_rows(table, Runs.joined(parts), "the cost is blank, so there was no run")
    if roles["count"]:
        table, recorded = _repeated(table, recorded, table[roles["count"][0]])
    runs = _charge(table, roles, recorded, choices)
    table = table.noting(*notes, *_charge_notes(recorded, runs))
    return Reading(table, roles, runs, names, labels, cost_name(table, roles, scale), scale.unit)


def try_reading(table: InputTable, choices: Choices, only: bool = False) -> Reading | Unread:
    """`only` says that a few of its solvers will be picked, so that it may hold more than MOST_SOLVERS."""
    roles = Roles()
    try:
        table, choices = one_metric(table, choices)
        roles = chosen_roles(table, choices)
        table = without_totals(table, choices.skip)
        return _read(table, roles, choices, inf if only else MOST_SOLVERS)
    except InputError as problem:
        return Unread(Account(table, roles.by_column(), roles.unused), problem)
