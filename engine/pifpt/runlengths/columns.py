"""Which columns of a table hold the solver, the cost and the outcome. Where that is unclear, it asks."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pifpt.fields import Ambiguous, InputError, quoted
from pifpt.reading.tables import TextTable, plain_name
from pifpt.runlengths.settings import EACH, NONE

_SOLVER = (
    "solver(name|id)?|algorithm(name|id)?|algo?|method|heuristic|optimi[sz]er|variant|config(uration)?|strategy|program"
)
_INSTANCE = "(instance|problem|benchmark|function|puzzle|formula|graph)(id|name|file)?"
_LIMIT = ".*(limit|lmt|cutoff|budget)|max(time|steps|iter.*|evals)"
_COST = (
    "(total|num|n|cpu|wall|run|solve|elapsed|wallclock)?(time|times|seconds|secs|duration|elapsed|cost|steps|iterations|iters?|evals|"
    "evaluations|fevals|nfev|throws|flips|nodes|conflicts|generations|length)(s|ms|sec|secs|seconds)?|cntprobe|walklength|cpu|ms"
)
_NOT_COST = (
    f"{_SOLVER}|{_INSTANCE}|{_LIMIT}|.*(seed|id|dim|date)|run|trial|rep.*|index|n[or]?|k|value.*|speed.*|"
    "coord.*|.*restarts?|"
)
_TIMED_OUT = "(is|was)?(right)?(censored|cens|timeout|timedout|failed|failure|unsolved|dnf|aborted)"
_SOLVED = (
    "(is|was)?(solved|success|successful|succeeded|targetreached|reached|found|converged|finished|completed|passed|ok)"
)
_OUTCOME = "(run|exit)?(status|result|outcome|state|code)|event|flag"
_YES = {"1", "1.0", "1,0", "true", "t", "yes", "y", "wahr", "ja", "x"}
_NO = {"0", "0.0", "0,0", "false", "f", "no", "n", "falsch", "nein"}
SOLVED_WORDS = {
    "solved", "success", "successful", "ok", "done", "found", "finished", "completed", "converged", "passed", "pass",
    "sat", "unsat", "optimal",
}  # fmt: skip
STOPPED_WORDS = {
    "timeout", "timedout", "timelimit", "tle", "to", "censored", "unsolved", "notsolved", "failed", "fail", "failure",
    "dnf", "memout", "aborted", "killed", "crashed", "crash", "error", "limit",
}  # fmt: skip


@dataclass(frozen=True)
class Choices:
    """A person's corrections; None leaves a choice to the reader.

    `solver`, `outcome` and `instance` name a column or are "none". `cost` names one, or is "each" where each column is
    a solver. `solved` lists the outcomes that mean solved, and runs that cost `limit` or more timed out.
    """

    solver: str | None = None
    cost: str | None = None
    outcome: str | None = None
    solved: str | None = None
    instance: str | None = None
    limit: float | None = None


def is_ours(table: TextTable) -> bool:
    """Whether it is a file of runs that pifpt wrote."""
    return {"solver", "k", "criterion", "seed", "throws", "censored"} <= set(map(str.lower, table.columns))


def _chosen(table: TextTable, choice: str | None, pattern: str) -> str | None:
    if choice is None:
        return next(iter(table.named(pattern)), None)
    return None if choice.lower() == NONE and choice not in table.columns else table.find(choice)


def instance_column(table: TextTable, choices: Choices) -> str | None:
    return _chosen(table, choices.instance, _INSTANCE)


def limit_column(table: TextTable, cost: str) -> str | None:
    """A column of limits that is in the cost's units, as far as its name says."""
    timed = "time" in plain_name(cost) or plain_name(cost) in ("seconds", "secs", "cpu")
    names = [name for name in table.named(_LIMIT) if name in table.numeric and name != cost]
    return next((name for name in names if "time" not in plain_name(name) or timed), None)


def _values(table: TextTable, column: str) -> set[str]:
    return {cell.strip().lower() for cell in table.frame[column].unique()[:200]}


def solver_column(table: TextTable, choices: Choices, taken: set[str | None]) -> str | None:
    """A column with a solver's heading. Another column of a few repeated words might be one, so that is asked."""
    found = _chosen(table, choices.solver, _SOLVER)
    if found or choices.solver:
        return found
    spare = [name for name in table.columns if name not in taken and name not in table.numeric]
    grouping = [name for name in spare if 1 < len(_values(table, name)) <= min(12, len(table.frame) / 2)]
    if len(grouping) == 1 and (not table.headed or plain_name(grouping[0]) in ("name", "label", "group")):
        return grouping[0]
    if grouping:
        raise Ambiguous(f"{table.name}: does a column name the solver?", "solver", [*grouping, NONE])
    return None


def outcome_columns(table: TextTable, choices: Choices) -> list[str]:
    if choices.outcome:
        return [column] if (column := _chosen(table, choices.outcome, "")) else []
    cost = choices.cost and choices.cost != EACH and table.find(choices.cost)
    others = [name for name in table.columns if name != cost and len(table.columns) > 1]
    values, wordy = {name: _values(table, name) for name in others}, set(table.columns) - set(table.numeric)
    flags = [name for name in others if values[name] - {""} <= _YES | _NO]
    named = [name for name in table.named(f"{_TIMED_OUT}|{_SOLVED}") if name in flags or name in wordy]
    outcome_words, other_roles = SOLVED_WORDS | STOPPED_WORDS, table.named(f"{_NOT_COST}|{_COST}")
    worded = [name for name in others if name in wordy and outcome_words & set(map(plain_name, values[name]))]
    unclear = [name for name in table.named(f"{_OUTCOME}|{_SOLVED}") if name in others and len(values[name]) <= 8]
    unclear += [name for name in flags if len(values[name]) > 1 and name not in other_roles]
    return list(dict.fromkeys(named + worded)) or unclear[:1]


def timed_out(table: TextTable, column: str, solved: str | None) -> Any:
    """Which rows did not finish, by the words in a column, or by its flags and its heading."""
    codes, distinct = table.frame[column].factorize()
    values = [value.strip().lower() for value in distinct]
    if solved is not None:
        wanted = {word.strip().lower() for word in solved.split(",")}
        if not wanted & set(values) and not wanted <= _YES | _NO | SOLVED_WORDS:
            held = ", ".join(sorted(set(values))[:8])
            raise InputError(f"{table.name}: {quoted(column)} never holds {quoted(solved)}; it holds {held}")
        return np.array([value not in wanted for value in values])[codes]
    sense = True if column in table.named(_TIMED_OUT) else False if column in table.named(_SOLVED) else None
    meanings = dict.fromkeys(SOLVED_WORDS, False) | dict.fromkeys(STOPPED_WORDS, True)
    if sense is not None:
        meanings |= dict.fromkeys(_YES, sense) | dict.fromkeys(_NO, not sense)
    read = [meanings.get(value, meanings.get(plain_name(value)) if value[:1].isalpha() else None) for value in values]
    if None in read:
        if sense is not None or "" in values:
            unread = np.array([each is None for each in read])[codes]
            table.column(column).refuse(unread, "which says neither solved nor timed out")
        raise Ambiguous(
            f"{table.name}: which values of {quoted(column)} mean solved?", "solved", [*dict.fromkeys(values)][:12]
        )
    return np.array(read, bool)[codes]


def _numbers_the_rows(table: TextTable, column: str) -> bool:
    values = table.column(column).values()
    return len(values) > 2 and values[0] in (0, 1) and bool(np.all(np.diff(values) == 1))


def cost_columns(table: TextTable, choices: Choices, outcomes: list[str]) -> list[str]:
    """The column of costs, or one for each solver."""
    if choices.cost and choices.cost != EACH:
        return [table.find(choices.cost)]
    if is_ours(table):
        return [table.find("throws")]
    numeric = [name for name in table.numeric if name not in outcomes]
    numbering = numeric[:1] if len(numeric) > 1 and _numbers_the_rows(table, numeric[0]) else []
    possible = [name for name in numeric if name not in table.named(_NOT_COST) + numbering] or numeric
    likely = [name for name in table.named(_COST) if name not in outcomes and (name in possible or not possible)]
    if choices.cost == EACH and possible:
        return possible
    if len(likely or possible) > 1:
        raise Ambiguous(f"{table.name}: which column is the cost?", "cost", likely or [*possible[:20], EACH])
    if not (likely or possible or len(table.columns) == 1):
        raise InputError(
            f"{table.name} has no column of numbers to be the cost; it has {', '.join(table.columns[:20])}"
        )
    return likely or possible or table.columns
