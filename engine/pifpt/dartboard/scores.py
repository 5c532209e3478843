"""Reading the scores of single darts: numbers, or beds such as T20, D5 and bull."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pifpt.dartboard.beds import bed_scores
from pifpt.dartboard.board import BOARDS, SECTORS
from pifpt.fields import InputError, quoted
from pifpt.reading.accounts import LeftOut, left_out_facts, left_out_sentences
from pifpt.reading.sources import Source, Text, one_text
from pifpt.reading.tables import read_table
from pifpt.reading.totals import without_totals

POSSIBLE = frozenset(bed_scores(BOARDS["linear"]).ravel().tolist())
_TIMES = {"s": 1, "single": 1, "d": 2, "double": 2, "t": 3, "treble": 3, "triple": 3}
_WORDS = (
    dict.fromkeys(["bull", "bullseye", "db", "dbull", "doublebull", "innerbull", "ib", "d25"], 50)
    | dict.fromkeys(["sb", "sbull", "singlebull", "outerbull", "ob", "outer", "s25"], 25)
    | dict.fromkeys(["miss", "out", "m"], 0)
    | {f"{word}{n}": times * n for word, times in _TIMES.items() for n in range(1, SECTORS + 1)}
)
_TWO_WORDS = re.compile(
    r"\b(single|double|treble|triple|inner|outer|[sdt])[ -](?=\d|bull)(?<!outer )|\b(outer)[ -](?=bull)"
)
_WORD = re.compile(r"[^\s,;|\"'()\[\]]+")
_HEADING = re.compile(r"score|points|result|punkte|value")
_DART_HEADING = re.compile(r"(dart|throw|wurf|d)[\s_#]*\d|(1st|2nd|3rd|first|second|third)( dart)?")
_TURN = re.compile(r"^\s*(dart|throw|round|turn|visit)\s*#?\d+[.):](?=\s*\S)", re.IGNORECASE)
_LINE_NUMBER = re.compile(
    r'\s*"?(?:(?:dart|throw|round|turn|visit)\s*)?#?(\d+)"?(?:[.):](?!\d)|[\s,;|])[\s,;|]*(?=\S)', re.I
)


@lru_cache(maxsize=1024)
def _score(word: str) -> int | None:
    numeric = re.fullmatch(r"[0-9]{1,9}(\.[0-9]*)?(e\+?0?[0-9])?", word)
    return int(float(word)) if numeric and float(word).is_integer() else _WORDS.get(word)


def checked_scores(scores: Any, place: Callable[[int], str] = lambda index: f"score {index + 1}") -> NDArray[np.int64]:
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


def _words(line: str, decimal_commas: bool) -> Iterator[str]:
    line = _TWO_WORDS.sub(
        lambda match: match[1] or match[2], line.lower().replace("'s eye", "").replace("bulls eye", "bull")
    )
    return (match[0] for match in _WORD.finditer(re.sub(r",(0+)\b", r".\1", line) if decimal_commas else line))


def _is_title(line: str) -> bool:
    """Titles and headings are lines of mostly other words. A lone word with a digit in it is a mistyped score."""
    line = _TURN.sub("", line)
    words = list(_words(line, False))
    scores = sum(_score(word) is not None for word in words)
    mostly_scores = 2 * scores > len(words) or 3 * scores > len(words) > 6
    return bool(re.search(r"[^\W\d]{3}", line)) and not mostly_scores


def _first_score_line(lines: list[str]) -> int:
    """The first line after the titles, which end at the last short one that speaks of scores."""
    for index, line in enumerate(lines):
        if not _is_title(line):
            return index
        here, *later = (_HEADING.search(each.lower()) for each in lines[index : index + 10])
        if here and not any(later) and len(list(_words(line, False))) < 5:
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
        return ((n, word) for n, line in self.lines for word in _words(line, self.decimal_commas))

    def _find(self, index: int) -> tuple[str, str]:
        n, word = next(islice(self._words(), index, None))
        return f"score {index + 1} (line {n})", word

    def scores(self) -> NDArray[np.int64]:
        scores = np.fromiter((_score(word) for _, word in self._words()), float)  # NaN where a word is no score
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
    """A column for each dart of a turn or, failing that, the columns headed as scores."""
    table = read_table(source.name, source.text, lambda cell: _score("".join(_words(cell, True))) is not None)
    table = without_totals(table, skip)
    names = [name for name in table.columns if _DART_HEADING.fullmatch(name.lower())]
    names = names or [name for name in table.columns if _HEADING.search(name.lower())]
    names = [name for name in names if not re.search("total|sum|running|cumul|remain|left", name.lower())]
    if not names:
        raise InputError(f"{source.name} has no column of scores; head one “score”")
    texts = [np.array(table[name].texts, object)[table[name].codes] for name in names]
    lines = list(zip(table.lines.tolist(), map(" ".join, zip(*texts, strict=True)), strict=True))
    blank = [n for n, line in lines if not line.strip()]
    left_out = [*table.left_out, *([LeftOut(blank, "no score")] if blank else [])]
    return ScoreSheet(source.name, lines, left_out, source.notes, [each for each in table.columns if each not in names])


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


def read_score_sheet(source: Source, skip: Sequence[int] | None = None) -> ScoreSheet:
    text = one_text(source)
    lines, comments = [], []
    for n, line in enumerate(text.text.split("\n"), 1):
        if line.lstrip().startswith(("# ", "##", "sep=", "```")):
            comments.append(n)
        elif re.search(r"\w", line) and n not in (skip or ()):
            lines.append((n, line))
    start = _first_score_line([line[:10_000] for _, line in lines[:10_000]])
    above = [line.lower().strip(',;\t| "') for _, line in lines[max(start - 1, 0) : start + 1]]
    headings = [[cell.strip(' "') for cell in re.split(r"[,;\t|]", line)] for line in above]
    scored = start and len(headings[0]) > 1 and any(map(_HEADING.search, headings[0]))
    by_dart = any(
        sum(bool(_DART_HEADING.fullmatch(cell)) and _score(cell) is None for cell in row) > 1 for row in headings
    )
    headed = len(lines) > 1 and (start == len(lines) or scored or by_dart)
    if headed:
        sheet = _from_table(text, skip)
    else:
        start = start if start < len(lines) else 0
        left_out = [LeftOut([n], f"{quoted(line)} stands above the scores") for n, line in lines[:start]]
        left_out += [LeftOut(comments, "commented out")] if comments else []
        left_out += [LeftOut(sorted(skip), "skipped by choice")] if skip else []
        sheet = ScoreSheet(text.name, lines[start:], left_out, text.notes)
    decimals = ";" in text.text or all(re.fullmatch(r'\s*"?\d+,0+"?\s*', line) for _, line in sheet.lines)
    sheet = replace(sheet, decimal_commas=decimals)
    return sheet if headed or (decimals and ";" not in text.text) else _without_numbering(sheet)


def read_scores(source: Source) -> NDArray[np.int64]:
    """The scores in a file or in text. “bull” is 50, and “outer bull” 25."""
    return read_score_sheet(source).scores()
