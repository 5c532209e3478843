"""Which columns of a table hold the cost, the solver, the outcome and the problem. Where that is unclear, it asks."""

import re
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from pifpt.fields import Ambiguous, InputError, quoted
from pifpt.reading.columns import plain_name
from pifpt.reading.settings import NONE
from pifpt.reading.tables import InputTable
from pifpt.runlengths import checks, headings, outcomes, patterns, wide
from pifpt.runlengths.headings import is_bookkeeping, matches
from pifpt.runlengths.settings import EACH, MOST_SOLVERS, Choices, Names

ROLES = ("cost", "solver", "outcome", "instance", "size", "limit", "count")
EACH_COST = "a solver's costs"
OUR_SETTINGS = ("solver", "criterion", "k", "length", "cap", "schedule")


@dataclass
class Roles:
    """The columns in each of ROLES. A `wide` table has several columns of costs.

    `unused` gives the reason for each other column, and `unknown` lists those that might tell problems apart.
    """

    columns: dict[str, list[str]] = field(default_factory=dict)
    wide: bool = False
    guessed_instance: bool = False
    unused: dict[str, str] = field(default_factory=dict)
    unknown: list[str] = field(default_factory=list)

    def __getitem__(self, role: str) -> list[str]:
        return self.columns.get(role, [])

    @property
    def solver_a_column(self) -> bool:
        """Whether each column of costs is a solver. If a column names the solvers, each is a run or an instance."""
        return self.wide and not self["solver"]

    def by_column(self) -> dict[str, str]:
        cost = EACH_COST if self.wide else "cost"
        return {name: cost if role == "cost" else role for role in ROLES for name in self[role]}

    def free(self, names: list[str] | InputTable) -> list[str]:
        """Those of these columns that have no role yet."""
        taken = self.by_column()
        return [name for name in (names.columns if isinstance(names, InputTable) else names) if name not in taken]


def is_ours(table: InputTable) -> bool:
    """Whether it is a file of runs that pifpt wrote."""
    return {"solver", "k", "criterion", "seed", "throws", "censored"} <= set(map(str.lower, table.columns))


def chosen_roles(table: InputTable, choices: Choices) -> Roles:
    """The roles that a person gave. A role that was left to the reader is absent."""
    roles = Roles()
    for role in ROLES:
        chosen = getattr(choices, role)
        word = chosen.lower() if isinstance(chosen, str) and chosen not in table.columns else None
        if word == EACH and role == "cost":
            roles.wide = True
        elif word == NONE or isinstance(chosen, float):
            roles.columns[role] = []
        elif chosen is not None:
            names = table.find_all(chosen)
            if twice := [name for name in names if name in roles.by_column()]:
                raise InputError(f"{quoted(twice[0])} cannot be both the {roles.by_column()[twice[0]]} and the {role}")
            roles.columns[role] = names
    if roles.columns.get("cost") == []:
        raise InputError(f"{table.name}: choose the column that holds the cost")
    if any(len(roles[role]) > 1 for role in ("size", "limit", "count")):
        raise InputError("the size, the limit and the count each take one column")
    roles.wide |= len(roles["cost"]) > 1
    return roles


def reassigned(found: dict[str, str], column: str, role: str) -> dict[str, Names]:
    """The choices that give a column this role, or none if it is blank. `found` is each column's role now.

    A solver, an instance or a wide table's costs may take several columns, so there it joins the others.
    """
    choices: dict[str, Names] = {}
    for each in filter(None, (found.get(column), role)):
        others = [name for name in found if found[name] == each and name != column]
        if each == role:
            others = [*others, column] if role in ("solver", "instance", EACH_COST) else [column]
        if each == role == EACH_COST:
            others = [*(name for name in found if found[name] == "cost" and name != column), *others]
        choices["cost" if each == EACH_COST else each] = tuple(others) or NONE
    return choices


def _find_outcome(table: InputTable, roles: Roles) -> list[str]:
    if roles.wide or len(table.columns) == 1:
        return []
    other_roles = f"{headings.SOLVER}|{headings.INSTANCE}|{headings.COST}"
    free = [name for name in roles.free(table) if not matches(other_roles, name)]
    plain = [name for name in free if not checks.is_check(table[name])]
    return list(dict.fromkeys([*_telling_outcomes(table, plain), *checks.find_checks(table, free)]))


def _telling_outcomes(table: InputTable, free: list[str]) -> list[str]:
    """The columns that surely tell outcomes or, failing those, the one that is likeliest to."""
    if sure := [name for name in free if outcomes.tells_outcomes(table[name])]:
        return sure
    headed = [name for name in free if matches(outcomes.STATUS, name) or outcomes.flag_meaning(table[name]) is not None]
    headed = [name for name in headed if len(table[name].texts) <= 20 and not matches(headings.LIMIT, name)]
    flags = [
        name
        for name in free
        if not (is_bookkeeping(name) or matches(f"{headings.MEASUREMENT}|{headings.SIZE}", name))
        and outcomes.holds_flags(table[name])
        and len(table[name].texts) > 1
    ]
    return [*headed, *flags][:1]


def _why_no_cost(table: InputTable, name: str) -> str:
    """Why a column of numbers is not taken for the cost, or nothing if it may be."""
    numbering = table[name].counts_rows and name == table.numeric[0] and len(table.columns) > 1
    numbering = numbering and not matches(headings.COST, name)
    if is_bookkeeping(name) or numbering or matches(f"{headings.SOLVER}|{headings.INSTANCE}", name):
        return "labels the runs"
    others = (table[other] for other in table.numeric[:20] if other != name)
    if matches(headings.RUNNING_TOTAL, name) or any(patterns.is_running_total(table[name], each) for each in others):
        return "is a running total"
    if matches(headings.COST, name) or len(table.columns) == 1:
        return ""
    other_things = f"{headings.SIZE}|{headings.LIMIT}|{headings.MEASUREMENT}"
    return "measures something else" if matches(other_things, name) else ""


def _summary_question(table: InputTable) -> Ambiguous:
    question = (
        f"{table.name} holds summaries, and a verdict needs single runs, such as hyperfine's --export-json gives. "
        "To take each row as one run, which column is the cost?"
    )
    return Ambiguous(question, "cost", table.named(headings.CENTRE))


def _solver_a_row(table: InputTable, roles: Roles, costs: list[str]) -> list[str]:
    """The column with a solver's heading, if it has another name in every row and these costs could be instances."""
    if table.named(headings.INSTANCE) or any(map(headings.mentions_a_measurement, costs)):
        return []
    named = roles.free(table.named(headings.SOLVER))[:1]
    return [name for name in named if not table[name].numeric and len(table[name].texts) == len(table)]


def _take_run_columns(table: InputTable, roles: Roles) -> None:
    """Columns headed “run 1”, “run 2” and so on, beside names, are the runs of those solvers."""
    runs = wide.run_columns(table)
    if not runs or not set(roles["cost"]) <= set(runs) or len(roles["cost"]) == 1:
        return
    words = [name for name in roles.free(table) if not (wide.holds_costs(table[name]) or is_bookkeeping(name))]
    words = [name for name in words if not (matches(headings.INSTANCE, name) or patterns.names_files(table[name]))]
    headed_as_runs = not runs[0].isdigit()
    likely = roles.free(table.named(headings.SOLVER)) or (words if headed_as_runs else [])
    if solver := roles.columns.get("solver", likely[:1]):
        roles.columns |= {"solver": solver, "cost": roles["cost"] or runs}
        roles.wide = True


def _find_cost(table: InputTable, roles: Roles) -> list[str]:
    summaries = wide.summary_columns(table)
    if roles.wide:
        costs, roles.unused = wide.solver_columns(table, [*roles.by_column(), *table.named(headings.INSTANCE)])
        if not costs and summaries:
            raise _summary_question(table)
        if not costs:
            raise InputError(f"{table.name} has no columns of costs; it has {', '.join(list(table.columns)[:20])}")
        return costs
    numeric = [name for name in roles.free(table) if table[name].numeric or wide.holds_costs(table[name])]
    reasons = {name: _why_no_cost(table, name) if table[name].numeric else "" for name in numeric}
    possible = [name for name in numeric if not reasons[name]]
    named = [name for name in roles.free(table.named(headings.COST)) if not reasons.get(name)]
    named = [name for name in named if name in possible or not patterns.holds_dates(table[name])]
    likely = [name for name in named if name in possible] or named or possible
    if len(likely) > 1:
        if set(likely) <= set(summaries):
            raise _summary_question(table)
        by_row = _solver_a_row(table, roles, likely)
        offered = not named and (by_row or not table.named(headings.SOLVER))
        each = {EACH: "All of them" if by_row else "Each is a solver"} if offered else {}
        raise Ambiguous(f"{table.name}: which column is the cost?", "cost", [*likely[:20], *each], each)
    if not likely and numeric:
        causes = "; ".join(f"{quoted(name)} {reasons[name]}" for name in numeric[:5])
        raise Ambiguous(f"{table.name}: no column looks like a cost ({causes}). Which is it?", "cost", numeric[:20])
    if not likely and len(table.columns) > 1:
        held = ", ".join(list(table.columns)[:20])
        raise InputError(f"{table.name} has no column of numbers to be the cost; it has {held}")
    return likely or list(table.columns)


def _find_solver(table: InputTable, roles: Roles) -> list[str]:
    """A column with a solver's heading. Another column of a few repeated words might be one, so that is asked."""
    if roles.wide:
        if by_row := _solver_a_row(table, roles, roles["cost"]):
            labels = {by_row[0]: "Each row", NONE: "Each column"}
            raise Ambiguous(f"{table.name}: is each row a solver, or each column?", "solver", list(labels), labels)
        return []
    if named := roles.free(table.named(headings.SOLVER)):
        return named[:1]
    words = [name for name in roles.free(table) if not (table[name].numeric or is_bookkeeping(name))]
    words = [name for name in words if not (patterns.names_files(table[name]) or patterns.holds_dates(table[name]))]
    grouping = [name for name in words if 1 < len(table[name].labels[1]) <= min(MOST_SOLVERS, len(table) / 2)]
    if len(grouping) == 1 and (not table.headed or plain_name(grouping[0]) in ("name", "label", "group")):
        return grouping
    if grouping:
        raise Ambiguous(f"{table.name}: does a column name the solver?", "solver", [*grouping, NONE], {NONE: "No"})
    return []


def _find_limit(table: InputTable, roles: Roles) -> list[str]:
    names = [name for name in roles.free(table.named(headings.LIMIT)) if table[name].numeric]
    return [name for name in names if headings.limits(name, roles["cost"][0])][:1]


def _find_instance(table: InputTable, roles: Roles) -> list[str]:
    return roles.free(table.named(headings.INSTANCE))


def _find_count(table: InputTable, roles: Roles) -> list[str]:
    """How often each cost came up. That is sure in a table of rising costs with nothing else, and otherwise asked."""
    names = roles.free(table.named(headings.FREQUENCY))
    if not names or roles.wide or roles["instance"] or table.named(headings.RUN_LABEL):
        return []
    counts, costs = table[names[0]], table[roles["cost"][0]]
    numbers_rows = counts.counts_rows and counts is next(iter(table.columns.values()))
    of_means = re.search(headings.CENTRE, plain_name(costs.name))
    if numbers_rows or of_means or not counts.numeric or np.any(counts.rough_values % 1 > 0):
        return []
    groups = patterns.joint_codes([table[name].codes for name in roles["solver"] + roles["outcome"]], len(table))
    rises = pd.Series(costs.rough_values).groupby(groups).diff().dropna() > 0
    if len(rises) and rises.all() and roles.free(table) == [counts.name] and not counts.counts_rows:
        return [counts.name]
    question = f"{table.name}: does {quoted(counts.name)} say how many runs each row stands for?"
    raise Ambiguous(question, "count", [counts.name, NONE], {counts.name: "Yes", NONE: "No, each row is one run"})


def _our_roles(table: InputTable, roles: Roles) -> None:
    """In pifpt's own files, the settings together name the solver. Across sizes the cap is no part of that name."""
    settings = [name for name in OUR_SETTINGS if table.named(name) and not (name == "cap" and roles["size"])]
    for role, names in (("cost", ["throws"]), ("outcome", ["censored"]), ("solver", settings)):
        roles.columns.setdefault(role, roles.free(table.find_all(names)))


def find_roles(table: InputTable, roles: Roles) -> None:
    """Fill in the roles that were not chosen. If that raises a question, those found so far stay."""
    if is_ours(table):
        _our_roles(table, roles)
    _take_run_columns(table, roles)
    finders = {
        "outcome": _find_outcome,
        "cost": _find_cost,
        "instance": _find_instance,
        "limit": _find_limit,
        "solver": _find_solver,
        "count": _find_count,
    }
    for role, find in finders.items():
        if role not in roles.columns:
            roles.columns[role] = find(table, roles)
