"""The columns that have no role. Each is understood, or asked about, or else it stands in the way of restart advice."""

import numpy as np

from pifpt.fields import Ambiguous, InputError, quoted
from pifpt.reading.arrays import Flags, Ints
from pifpt.reading.cells import REPEATED_HEADINGS
from pifpt.reading.columns import Column
from pifpt.reading.settings import NONE
from pifpt.reading.tables import InputTable
from pifpt.runlengths import headings, patterns
from pifpt.runlengths.headings import is_bookkeeping, matches
from pifpt.runlengths.outcomes import tells_outcomes
from pifpt.runlengths.roles import Roles, is_ours
from pifpt.runlengths.settings import Choices


def _codes(table: InputTable, names: list[str]) -> Ints:
    return patterns.joint_codes([table[name].labels[0] for name in names], len(table))


def _names_problems(column: Column, solvers: Ints, roles: Roles) -> bool:
    """Whether it holds the names of files, or words that each solver has once and that solvers share."""
    if column.numeric or is_bookkeeping(column.name) or tells_outcomes(column) or patterns.holds_dates(column):
        return False
    if len(column.texts) < 2 or "" in column.texts or matches(f"{headings.MEASUREMENT}|{headings.SOLVER}", column.name):
        return False
    once_each = patterns.joint_codes([solvers, column.codes], len(column)).max() + 1 == len(column)
    shared = not solvers.any() or patterns.is_shared(column.codes, solvers)
    return shared and (roles.solver_a_column or once_each or patterns.names_files(column))


def _ask_about(table: InputTable, column: Column, solvers: Ints, roles: Roles, choices: Choices) -> None:
    """Raise the question, if this column may be a size, or splits runs that would be pooled."""
    name, start = column.name, f"{table.name}: {quoted(column.name)}"
    problems_are_settled = choices.size is not None or choices.instance is not None
    if column.numeric and matches(headings.SIZE, name) and not problems_are_settled:
        raise Ambiguous(f"{start} varies. Is it the size of the problem?", "size", [name, NONE], _yes_or_no(name))
    if matches(headings.SOLVER, name) and roles["solver"] and choices.solver is None:
        raise _solver_question(start, name, roles)
    costs = table[roles["cost"][0]].rough_values
    measured = matches(headings.MEASUREMENT, name) and not matches(headings.COST_OR_SIZE, name)
    planned = not measured and patterns.looks_planned(column, solvers)
    if not (planned and patterns.separates_costs(column.codes, costs, solvers)):
        return
    roles.unknown.append(name)
    if solvers.any() and not patterns.is_shared(column.codes, solvers):
        if choices.solver is None:
            raise _solver_question(start, name, roles)
    elif not problems_are_settled and (column.numeric or choices.solver is None):
        role = "size" if column.numeric and not is_bookkeeping(name) else "instance"
        hint = "the size of the problem" if role == "size" else "the name of the problem"
        question = f"{start} splits the runs into groups that differ in cost. Is it {hint}, or has it another role?"
        raise Ambiguous(question, role, [name, NONE], {name: f"It is the {role}", NONE: "Pool the groups"})


def _yes_or_no(name: str) -> dict[str, str]:
    return {name: "Yes, fit the cost against it", NONE: "No, pool the runs"}


def _solver_question(start: str, name: str, roles: Roles) -> Ambiguous:
    apart, pooled = ",".join([*roles["solver"], name]), ",".join(roles["solver"])
    question = f"{start} splits a solver's runs. Is it part of the solver's name?"
    return Ambiguous(question, "solver", [apart, pooled], {apart: "Yes", pooled: "No, pool the runs"})


def _harmless(table: InputTable, column: Column, solvers: Ints, problems: Ints) -> str:
    """Why a column cannot be telling problems apart, or nothing if it might."""
    if is_ours(table):
        return "pifpt's own record of the run"
    if matches(headings.RUN_LABEL, column.name) or column.counts_rows:
        return "labels the runs"
    if len(column.texts) == 1:
        return "the same in every row"
    if not column.numeric and (tells_outcomes(column) or patterns.holds_dates(column)):
        return "not one solver's outcome" if tells_outcomes(column) else "dates"
    if patterns.follows(column.codes, solvers):
        return "describes the solver"
    if problems.any() and patterns.follows(column.codes, problems) and not matches(headings.MEASUREMENT, column.name):
        return "may be the problem's size" if matches(headings.SIZE, column.name) else "describes the problem"
    return ""


def account_for_the_rest(table: InputTable, roles: Roles, choices: Choices) -> None:
    """Give each column without a role its reason, after taking any that plainly names the problems."""
    solvers = _codes(table, roles["solver"])
    if choices.instance is None and not roles["instance"] and not is_ours(table):
        guesses = [name for name in roles.free(table) if _names_problems(table[name], solvers, roles)]
        roles.columns["instance"], roles.guessed_instance = guesses[:1], bool(guesses)
    problems = _codes(table, roles["instance"] + roles["size"])
    for name in roles.free(table):
        if reason := roles.unused.get(name) or _harmless(table, table[name], solvers, problems):
            roles.unused[name] = reason
            continue
        _ask_about(table, table[name], solvers, roles, choices)
        if name in roles.unknown:
            roles.unused[name] = "splits the runs into groups that are pooled"
        elif is_bookkeeping(name):
            roles.unused[name] = "labels the runs"
        elif matches(f"{headings.MEASUREMENT}|{headings.RUNNING_TOTAL}|{headings.LIMIT}", name):
            roles.unused[name] = "measures something else"
        else:
            roles.unused[name] = "not understood"
            roles.unknown.append(name)
    if choices.instance is not None and not roles["instance"]:  # the person says that there is one problem
        roles.unknown.clear()


def refuse_mixed_units(table: InputTable) -> None:
    for name in table.named("(time|cost)?units?"):
        units = table[name]
        units.refuse(units.labels[0] > 0, f"but {quoted(units.text(0))} above; give all costs in one unit")


def _steps_within_runs(table: InputTable, roles: Roles, rises: Flags) -> Flags:
    """For each row but the first, whether it would go on the run of the row before, if the table were a log."""
    labels = roles.free(table.named(headings.RUN_LABEL))
    same = np.diff(_codes(table, roles["solver"] + roles["instance"] + roles["size"] + labels)) == 0
    headings_again = [line for each in table.left_out if each.reason == REPEATED_HEADINGS for line in each.lines]
    same &= np.diff(np.searchsorted(headings_again, table.lines)) == 0
    if labels or headings_again:
        return same
    each_is_a_run = roles["outcome"] or any(is_bookkeeping(name) and table[name].counts_rows for name in table.columns)
    return same & rises & (not each_is_a_run)


def refuse_a_log(table: InputTable, roles: Roles) -> None:
    """In a log of progress, the cost only rises within a run while an objective only improves."""
    spare = [name for name in roles.free(table.numeric) if not is_bookkeeping(name) and not table[name].counts_rows]
    if roles.wide or not spare or is_ours(table):
        return
    rises = np.diff(table[roles["cost"][0]].rough_values) > 0
    within = _steps_within_runs(table, roles, rises)
    if within.sum() < max(4, 0.6 * len(within)) or not rises[within].all():
        return
    for name in spare:
        change = np.diff(table[name].rough_values)[within]
        climbs = matches(f"{headings.OBJECTIVE}|iter.*|gen.*|epoch|step", name) and np.all(change >= 0)
        if np.any(change) and (np.all(change <= 0) or climbs):
            raise InputError(
                f"{table.name} looks like a log of progress within runs: {quoted(roles['cost'][0])} keeps rising while "
                f"{quoted(name)} moves one way. Give one row for each run, with the cost at which it reached its "
                f"target; or, if these rows are whole runs, number them in a column headed “run”"
            )
