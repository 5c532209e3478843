"""How each run ended, from words or flags."""

import re
from collections.abc import Sequence

import numpy as np

from pifpt.fields import Ambiguous, InputError, quoted
from pifpt.reading.arrays import Ints
from pifpt.reading.columns import BLANKS, Column, plain_name
from pifpt.reading.numerals import looks_measured
from pifpt.runlengths.headings import matches
from pifpt.runlengths.settings import Names

# Of two columns that speak of one run, the later of these says more. UNSOLVED leaves open which of the last two it was.
SOLVED, UNSOLVED, TIMED_OUT, FAILED = range(4)
BLANK = "(blank)"

_FLAG_HEADINGS = {
    "(is|was)?(right)?(censored|cens|timeout|timedout)": TIMED_OUT,
    "(is|was)?(failed|failure|unsolved|dnf)": UNSOLVED,
    "(is|was)?(aborted|crash(ed)?|memout|oom)": FAILED,
    "(is|was)?(solved|success|successful|succeeded|targetreached|reached|found|converged|finished|completed|passed|"
    "ok)": SOLVED,
}
_EXIT_CODE = "(exit|return)(code|status)"
_ANSWERING_EXITS = {"10", "20", "30"}  # SAT solvers give their answers so, and 0 for none
_KILLED = ("killed", "137", "143", "-9", "-15")  # for time or for memory
_EXITS = {"0": SOLVED, "124": TIMED_OUT, "152": TIMED_OUT} | dict.fromkeys(_KILLED, UNSOLVED)
STATUS = f"(run)?(status|result|outcome|state|code)|event|flag|{_EXIT_CODE}"
YES = {"1", "1.0", "1,0", "true", "t", "yes", "y", "wahr", "ja", "x", "✓", "✔", "*"}
NO = {"0", "0.0", "0,0", "false", "f", "no", "n", "falsch", "nein", "✗"}
_WORD_LISTS = {
    SOLVED: "solved success successful ok done found finished complete completed converged passed pass sat unsat "
    "satisfiable unsatisfiable optimal optimum optimumfound",
    UNSOLVED: "unsolved notsolved notfound unknown indet indeterminate dnf",
    TIMED_OUT: "timeout timedout timelimit outoftime tle to censored limit inf infinity",
    FAILED: "failed fail failure memout memoryout outofmemory oom mle mo abort aborted killed crashed crash segfault "
    "segmentationfault error exception wrong wronganswer incorrect",
}
_WORDS = {word: ending for ending, words in _WORD_LISTS.items() for word in words.split()}


def ending_in(text: str) -> int | None:
    """What a word such as “timeout” says of a run."""
    if text == "∞":
        return TIMED_OUT
    return _WORDS.get(plain_name(text)) if text[:1].isalpha() else None


def says_unsolved(text: str) -> bool:
    return ending_in(text) not in (None, SOLVED)


def flag_meaning(column: Column) -> int | None:
    """What a yes means under this column's heading."""
    return next((ending for pattern, ending in _FLAG_HEADINGS.items() if matches(pattern, column.name)), None)


def heads_outcomes(heading: str) -> bool:
    return matches("|".join([STATUS, *_FLAG_HEADINGS]), heading)


def holds_flags(column: Column) -> bool:
    flags = YES | NO
    return all(text.lower() in flags for text in column.sample) and all(
        text.lower() in flags or text.lower() in BLANKS for text in column.texts[:200]
    )


def tells_outcomes(column: Column) -> bool:
    """Whether it surely does: flags under a heading such as “solved”, or words such as “timeout” and no costs."""
    if flag_meaning(column) is not None:
        flags = sum(text.lower() in YES | NO for text in column.sample)
        return 2 * flags >= len(column.sample) or not column.numeric
    if any(looks_measured(text) and text not in YES | NO for text in column.sample):
        return False
    texts = [text for text in column.texts[:200] if text]
    known = sum(ending_in(text) is not None for text in texts)
    return known > 0 and (2 * known >= len(texts) or matches(STATUS, column.name))


def _by_choice(column: Column, values: list[str], solved: Names) -> list[int]:
    wanted = {word.strip().lower() for word in (solved.split(",") if isinstance(solved, str) else solved)}
    if unheld := {word for word in wanted - set(values) if word not in YES | NO and ending_in(word) != SOLVED}:
        held = ", ".join(sorted(set(values))[:8])
        raise InputError(f"{quoted(column.name)} never holds {quoted(min(unheld))}; it holds {held}")
    return [SOLVED if value in wanted else ending_in(value) or flag_meaning(column) or UNSOLVED for value in values]


def _meanings(column: Column, values: list[str]) -> dict[str, int]:
    """What this column's flags and blanks mean, where that is clear."""
    yes, marks = flag_meaning(column), set(values) - {BLANK}
    if yes is not None:
        no = UNSOLVED if yes == SOLVED else SOLVED
        only_ticks = all(mark in YES or says_unsolved(mark) for mark in marks) and (yes != SOLVED or marks <= YES)
        return dict.fromkeys(YES, yes) | dict.fromkeys(NO, no) | ({BLANK: no} if only_ticks else {})
    codes = {mark: mark.removesuffix(".0") for mark in marks if re.fullmatch(r"-?\d+(\.0)?|killed", mark)}
    if matches(_EXIT_CODE, column.name) and "0" in codes.values() and _ANSWERING_EXITS.isdisjoint(codes.values()):
        return {mark: _EXITS.get(code, FAILED) for mark, code in codes.items()}
    others = [value for value in values if not says_unsolved(value)]
    if len(set(others)) == 1 and len(others) < len(values):  # one value stands against words such as “timeout”
        return dict.fromkeys(["true", "yes", BLANK], SOLVED)
    return {}


def _endings(table: str, column: Column, solved: Names | None) -> Ints:
    values = [BLANK if text.lower() in BLANKS else text.lower() for text in column.texts]
    if solved is not None:
        return np.array(_by_choice(column, values, solved))[column.codes]
    meanings = _meanings(column, values)
    read = [meanings.get(value, ending_in(value)) for value in values]
    if None not in read:
        return np.array(read)[column.codes]
    if flag_meaning(column) is not None:
        unread = np.array([each is None for each in read])[column.codes]
        column.refuse(unread, "which says neither solved nor timed out")
    question = f"{table}: which values of {quoted(column.name)} mean solved?"
    raise Ambiguous(question, "solved", list(dict.fromkeys(values))[:20], several=True)


def read_endings(table: str, columns: Sequence[Column], solved: Names | None, chosen: bool) -> Ints:
    """Each row's ending. A run is solved if every column says so; columns that were not `chosen` must agree."""
    endings = [_endings(table, column, solved) for column in columns]
    causes_of_stopping = all(flag_meaning(column) not in (None, SOLVED) for column in columns)
    agree = all(np.array_equal(endings[0] == SOLVED, other == SOLVED) for other in endings[1:])
    if not (agree or chosen or causes_of_stopping):
        names = [column.name for column in columns]
        raise Ambiguous(f"{table}: these columns disagree; which must say solved?", "outcome", names, several=True)
    return np.maximum.reduce(endings)
