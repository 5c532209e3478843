"""Reading the scores of single darts: numbers, or beds such as T20, D5 and bull."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pifpt.dartboard.beds import bed_scores
from pifpt.dartboard.board import BOARDS
from pifpt.dartboard.score_tables import SCORE_HEADING, darts_by_row, has_headings
from pifpt.dartboard.score_words import cell_score, score_of, words_in
from pifpt.fields import InputError, quoted
from pifpt.keywords import checks_keywords
from pifpt.reading.accounts import LeftOut, left_out_facts, left_out_sentences
from pifpt.reading.sources import Source, Text, one_text
from pifpt.reading.tables import read_table
from pifpt.reading.totals import without_totals

POSSIBLE = frozenset(bed_scores(BOARDS["linear"]).ravel().tolist())
_SHORT_DART_HEADINGS = re.compile(r"\b([dt])1(\W+)\1[2](\W+)\1[3]\b", re.IGNORECASE)
_TURN = re.compile(r"^\s*(dart|throw|round|turn|visit)\s*#?\d+[.):](?=\s*\S)", re.IGNORECASE)
_LINE_NUMBER = re.compile(
    r'\s*"?(?:(?:dart|throw|round|turn|visit)\s*)?#?(\d+)"?(?:[.):](?!\d)|[\s,;|])[\s,;|]*(?=\S)', re.I
)


def checked_scores(
    scores: ArrayLike, place: Callable[[int], str] = lambda index: f"score {index + 1}"
) -> NDArray[np.int64]:
    """Scores that one dart can make. `place` says where the one at an index stands."""
    values = np.ravel(scores)
    if not values.size or values.dtype.kind not in "iuf":
        raise InputError("no scores were found; list one number for each dart, or beds such as T20, D5 and bull")
    impossible = np.flatnonzero(~np.isin(values, list(POSSIBLE)))
    if not impossible.size:
        return values.astype(np.int64)
    first = f"{place(int(impossible[0]))} is {values[impossible[0]]:g}, which one dart cannot score"
    if impossible.size >= max(2, 0.15 * values.size) and 0 <= values.min() <= values.max() <= 180:
        raise InputError(
            f"these look like three-dart totals: {first}, and {impossible.size} of the {values.size} are like it. "
            "A total hides where each dart fell, so list the darts one by one"
        )
    raise InputError(first + (f" (nor {impossible.size - 1} more)" if impossible.size > 1 else ""))


def _is_title(line: str) -> bool:
    """Titles and headings are lines of mostly other words. A lone word with a digit in it is a mistyped score."""
    line = _TURN.sub("", line)
    words = list(words_in(line, False))
    scores = sum(score_of(word) is not None for word in words)
    mostly_scores = 2 * scores > len(words) or 3 * scores > len(words) > 6
    return bool(re.search(r"[^\W\d]{3}", line)) and not mostly_scores


def _first_score_line(lines: list[str]) -> int:
    """The first line after the titles, which end at the last short one that speaks of scores."""
    for index, line in enumerate(lines):
        if not _is_title(line):
            return index
        here, *later = (SCORE_HEADING.search(each.lower()) for each in lines[index : index + 10])
        if here and not any(later) and len(list(words_in(line, False))) < 5:
            return index + 1
    return len(lines)


@dataclass(frozen=True, eq=False)
class ScoreSheet:
    """The numbered lines or cells of a file that hold scores, with what was left out and notes on the reading."""

    name: str
    lines: Sequence[tuple[int, str]]
    left_out: Sequence[LeftOut] = ()
    notes: Sequence[str] = ()
    unused_columns: list[str] = field(default_factory=list)
    decimal_commas: bool = False

    def _words(self) -> Iterator[tuple[int, str]]:
        return ((n, word) for n, line in self.lines for word in words_in(line, self.decimal_commas))

    def _find(self, index: int) -> tuple[str, str]:
        n, word = next(islice(self._words(), index, None))
        return f"score {index + 1} (line {n})", word

    def scores(self) -> NDArray[np.int64]:
        scores = np.fromiter((score_of(word) for _, word in self._words()), float)  # NaN where a word is no score
        if np.isnan(scores).any():
            place, word = self._find(int(np.isnan(scores).argmax()))
            raise InputError(f"{place} is {quoted(word)}, neither a number nor a bed such as T20, D5 or bull")
        return checked_scores(scores, lambda index: self._find(index)[0])

    def sentences(self) -> list[str]:
        unused = [f"Not used: {', '.join(map(quoted, self.unused_columns))}."] if self.unused_columns else []
        return [*unused, *self.notes, *left_out_sentences(self.left_out)]

    def as_dict(self) -> dict[str, Any]:
        return {"left_out": left_out_facts(self.name, self.left_out), "unused_columns": self.unused_columns}


def _from_table(source: Text, skip: Sequence[int] | None) -> ScoreSheet:
    table = read_table(source.name, source.text, lambda cell: cell_score(cell) is not None)
    table = without_totals(table, skip)
    rows, used, notes = darts_by_row(table)
    lines = list(zip(table.lines.tolist(), rows, strict=True))
    blank = [n for n, line in lines if not line.strip()]
    left_out = [*table.left_out, *([LeftOut(blank, "no score")] if blank else [])]
    unused = [name for name in table.columns if name not in used]
    return ScoreSheet(source.name, lines, left_out, [*source.notes, *notes], unused)


def _without_turn_totals(sheet: ScoreSheet) -> ScoreSheet:
    """If the last number of each line is the sum of the others, it is no dart."""

    def turn(line: str) -> list[str]:
        return list(islice(words_in(line, sheet.decimal_commas), 8))

    def adds_up(words: list[str]) -> bool:
        *darts, total = [score_of(word) or 0 for word in words] or [0]
        return 1 < len(words) < 8 and sum(darts) == total

    first_turns = [turn(line) for _, line in sheet.lines[:200]]
    totalled = [words for words in first_turns if len(words) > 2 and adds_up(words) and score_of(words[-1])]
    fewest = 2 if any(len(words) > 3 for words in totalled) else 3
    if len(totalled) < fewest or 2 * len(totalled) <= len(first_turns):
        return sheet
    bare = []
    for n, line in sheet.lines:
        if not adds_up(words := turn(line)):
            raise InputError(f"{sheet.name} ends its lines with their totals, but line {n} does not add up")
        bare.append((n, " ".join(words[:-1])))
    return replace(sheet, lines=bare, notes=[*sheet.notes, "The total that ends each line is not a score."])


def _without_numbering(sheet: ScoreSheet) -> ScoreSheet:
    """If the lines start 1, 2, 3 and so on, those numbers are no scores."""
    enough = len(sheet.lines) > 2 or any(_TURN.match(line) for _, line in sheet.lines)
    first = _LINE_NUMBER.match(sheet.lines[0][1]) if enough else None
    if not first or first[1] not in ("0", "1"):
        return sheet
    bare: list[tuple[int, str]] = []
    for count, (n, line) in enumerate(sheet.lines, int(first[1])):
        if not (number := _LINE_NUMBER.match(line)) or int(number[1]) != count:
            if len(bare) > 4:
                raise InputError(
                    f"{sheet.name} numbers its lines, but line {n} does not start with {count} and a score"
                )
            return sheet
        bare.append((n, line[number.end() :]))
    return replace(sheet, lines=bare, notes=[*sheet.notes, "The number that starts each line is not a score."])


def _with_darts_spelled_out(text: str) -> str:
    """Above the first score, “d1, d2, d3” heads the darts of a turn, and is not three doubles."""
    *head, rest = text.split("\n", 30)
    for index, line in enumerate(head):
        if not any(map(score_of, words_in(_SHORT_DART_HEADINGS.sub("", line), False))):
            head[index] = _SHORT_DART_HEADINGS.sub(r"dart1\2dart2\3dart3", line)
        elif not _is_title(line):
            break
    return "\n".join([*head, rest])


def read_score_sheet(source: Source, skip: Sequence[int] | None = None) -> ScoreSheet:
    """The lines or cells of a file that hold scores, with an account of the rest."""
    text = one_text(source)
    text = replace(text, text=_with_darts_spelled_out(text.text))
    lines, comments = [], []
    for n, line in enumerate(text.text.split("\n"), 1):
        if line.lstrip().startswith(("# ", "##", "sep=", "```")):
            comments.append(n)
        elif re.search(r"\w", line) and n not in (skip or ()):
            lines.append((n, line))
    head = [line[:10_000] for _, line in lines[:10_000]]
    start, semicolons = _first_score_line(head), ";" in text.text
    if headed := has_headings(head, start):
        sheet = _from_table(text, skip)
    else:
        start = start if start < len(lines) else 0
        left_out = [LeftOut([n], f"{quoted(line)} stands above the scores") for n, line in lines[:start]]
        left_out += [LeftOut(comments, "commented out")] if comments else []
        left_out += [LeftOut(sorted(skip), "skipped by choice")] if skip else []
        sheet = ScoreSheet(text.name, lines[start:], left_out, text.notes)
    one_decimal_a_line = all(re.fullmatch(r'\s*"?\d+,0+"?\s*', line) for _, line in sheet.lines)
    sheet = replace(sheet, decimal_commas=semicolons or one_decimal_a_line)
    return sheet if headed or one_decimal_a_line else _without_turn_totals(_without_numbering(sheet))


@checks_keywords
def read_scores(source: Source) -> NDArray[np.int64]:
    """Read the scores of single darts.

    Parameters
    ----------
    source : path or Upload
        Numbers, or beds such as T20, D5, "bull" (50) and "outer bull" (25), as a list or in a table. A table has a
        column for each dart of a turn, or one of scores or sectors, perhaps beside a count or a multiplier.

    Returns
    -------
    ndarray of int
        One score for each dart.

    Raises
    ------
    InputError
        If one dart cannot make a score, or no single column holds the scores.

    Examples
    --------
    >>> from pifpt import Upload
    >>> pifpt.dartboard.read_scores(pifpt.Upload("darts.txt", "T20 5 bull")).tolist()
    [60, 5, 50]
    """
    return read_score_sheet(source).scores()
