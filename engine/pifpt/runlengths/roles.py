"""Which columns of a table hold the cost, the solver, the outcome and the problem. Where that is unclear, it asks."""

from dataclasses import dataclass, field

from pifpt.fields import Ambiguous, InputError, quoted
from pifpt.reading.columns import plain_name
from pifpt.reading.settings import NONE
from pifpt.reading.tables import InputTable
from pifpt.runlengths import headings, outcomes, patterns, wide
from pifpt.runlengths.headings import is_bookkeeping, matches
from pifpt.runlengths.settings import EACH, MOST_SOLVERS, Choices, Names

ROLES = ("cost", "solver", "outcome", "instance", "size", "limit")
EACH_COST = "a solver's costs"
OUR_SETTINGS = ("solver", "criterion", "k", "length", "cap")


@dataclass
class Roles:
    """The columns in each of ROLES. A `wide` table has a column of costs for each solver.

    `unused` gives the reason for each other column, and `unknown` lists those that might tell problems apart.
    """

    columns: dict[str, list[str]] = field(default_factory=dict)
    wide: bool = False
    guessed_instance: bool = False
    unused: dict[str, str] = field(default_factory=dict)
    unknown: list[str] = field(default_factory=list)

    def __getitem__(self, role: str) -> list[str]:
        return self.columns.get(role, [])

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
    if len(roles["size"]) > 1 or len(roles["limit"]) > 1:
        raise InputError("the size and the limit each take one column")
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
    if roles.wide:
        return []
    free = roles.free(table) if len(table.columns) > 1 else []
    free = [name for name in free if not matches(f"{headings.SOLVER}|{headings.INSTANCE}|{headings.COST}", name)]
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


def _find_cost(table: InputTable, roles: Roles) -> list[str]:
    if roles.wide:
        costs, roles.unused = wide.solver_columns(table, [*roles.by_column(), *table.named(headings.INSTANCE)])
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
        each = {EACH: "Each is a solver"} if not named and not table.named(headings.SOLVER) else {}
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


def _our_roles(table: InputTable, roles: Roles) -> None:
    """In pifpt's own files, the settings together name the solver. Across sizes the cap is no part of that name."""
    settings = [name for name in OUR_SETTINGS if table.named(name) and not (name == "cap" and roles["size"])]
    for role, names in (("cost", ["throws"]), ("outcome", ["censored"]), ("solver", settings)):
        roles.columns.setdefault(role, roles.free(table.find_all(names)))


def find_roles(table: InputTable, roles: Roles) -> None:
    """Fill in the roles that were not chosen. If that raises a question, those found so far stay."""
    if is_ours(table):
        _our_roles(table, roles)
    finders = {
        "outcome": _find_outcome,
        "cost": _find_cost,
        "instance": _find_instance,
        "limit": _find_limit,
        "solver": _find_solver,
    }
    for role, find in finders.items():
        if role not in roles.columns:
            roles.columns[role] = find(table, roles)
