"""Columns that can only take a success away: an expected answer, a verifier's word, or an error message."""

import re
from collections.abc import Sequence

import numpy as np

from pifpt.reading.arrays import Ints, Labels
from pifpt.reading.columns import BLANKS, Column, plain_name
from pifpt.reading.tables import InputTable
from pifpt.runlengths.headings import matches
from pifpt.runlengths.outcomes import FAILED, NO, SOLVED, STATUS, TIMED_OUT, YES, ending_in, says_unsolved

_EXPECTED = "(expected|reference|known|true|correct)(result|answer|status|verdict|output)|expected|(ground)?truth"
_ANSWER = f"{STATUS}|(actual|solver)?(answer|verdict|output|result)|actual|got"
_VERIFIED = "(is|was|solution|answer|proof)?(verified|valid(ated)?|correct)|verifi(er|cation)|validation|check(er)?"
_WRONG = "(is|was)?(wrong|incorrect|invalid)(answer)?"
_ERROR = "(has|is)?(err|errors?|exception)(message|msg|text|type)?"
_REJECTIONS = NO | {"wrong", "incorrect", "invalid", "rejected", "fail", "failed", "error"}
_SAME_ANSWERS = {"satisfiable": "sat", "unsatisfiable": "unsat"}


def holds_expected(column: Column) -> bool:
    return matches(_EXPECTED, column.name)


def is_check(column: Column) -> bool:
    if matches(f"{_VERIFIED}|{_WRONG}|{_ERROR}", column.name):
        return not column.numeric or all(text in YES | NO for text in column.sample)
    return holds_expected(column)


def _answer(text: str) -> str:
    """An answer in one spelling, or nothing if the cell gives none."""
    if text.lower() in BLANKS or says_unsolved(text):
        return ""
    word = plain_name(text) if text[0].isalpha() else text.removesuffix(".0")
    return _SAME_ANSWERS.get(word, word)


def _answers(column: Column) -> Labels:
    return np.array(list(map(_answer, column.texts)), object)[column.codes]


def _same_kind(column: Column, expected: Column) -> bool:
    """Whether a column gives answers such as those expected, and not only words such as “ok”."""
    given, wanted = ({_answer(text) for text in each.texts} - {""} for each in (column, expected))
    return matches(_ANSWER, column.name) and bool(given & wanted or {"sat", "unsat"} >= given | wanted)


def find_checks(table: InputTable, names: Sequence[str]) -> list[str]:
    """The checks among these columns. An expected answer comes with the column that it checks, or not at all."""
    found = []
    for check in (table[name] for name in names if is_check(table[name])):
        if not holds_expected(check):
            found.append(check.name)
        elif answers := [name for name in names if name != check.name and _same_kind(table[name], check)]:
            found += [answers[0], check.name]
    return found


def with_answers_as_solved(column: Column, checks: Sequence[Column]) -> Column:
    """A column of outcomes in which any answer reads “solved”, if a check holds the answers expected of it."""
    if not any(holds_expected(check) and _same_kind(column, check) for check in checks):
        return column
    words = [text if says_unsolved(text) else "solved" if _answer(text) else "unsolved" for text in column.texts]
    return Column(column.place, column.name, np.array(words, object)[column.codes], column.lines, column.mark)


def _ending_of_error(message: str) -> int:
    if message.lower() in BLANKS | NO or ending_in(message) == SOLVED or message.lower().startswith(("warn", "no err")):
        return SOLVED
    return TIMED_OUT if re.search(r"time[d_ -]*(out|limit)", message, re.IGNORECASE) else ending_in(message) or FAILED


def check_endings(check: Column, outcomes: Sequence[Column]) -> Ints:
    """What a check says of each row. SOLVED means only that it finds no fault."""
    if matches(_ERROR, check.name):
        return np.array(list(map(_ending_of_error, check.texts)), np.int8)[check.codes]
    if holds_expected(check):
        wrong, expected = np.zeros(len(check), bool), _answers(check)
        for given in (_answers(column) for column in outcomes if _same_kind(column, check)):
            wrong |= (given != expected) & (given != "") & (expected != "")
    else:
        wrong = check.holds(YES if matches(_WRONG, check.name) else _REJECTIONS)
    return np.where(wrong, FAILED, SOLVED).astype(np.int8)
