"""Reading the scores of single darts: numbers, or beds such as T20, D5 and bull."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pifpt.dartboard.beds import bed_scores
from pifpt.dartboard.board import BOARDS, SECTORS
from pifpt.fields import InputError, quoted
from pifpt.reading.sheets import Source, one_text
from pifpt.reading.tables import read_table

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


def _lines(name: str, text: str) -> Sequence[tuple[int, str]]:
    """The numbered lines that hold scores; of a table with headings, the cells that do."""
    lines = [
        (n, line)
        for n, line in enumerate(text.split("\n"), 1)
        if re.search(r"\w", line) and not line.lstrip().startswith(("# ", "##", "sep=", "```"))
    ]
    start = _first_score_line([line[:10_000] for _, line in lines[:10_000]])
    headings = re.split(r"[,;\t|]", lines[start - 1][1].lower().strip(',;\t| "')) if start else []
    labelled = start == len(lines) or (len(headings) > 1 and any(map(_HEADING.search, headings)))
    if not labelled or len(lines) < 2:
        return lines[start:] or lines
    table = read_table(name, text, is_value=lambda cell: _score("".join(_words(cell, True))) is not None)
    columns = [column for column in table.columns if _HEADING.search(column.lower())]
    columns = columns or [column for column in table.columns if re.fullmatch(r"(dart|throw)\s*\d", column.lower())]
    if not columns:
        raise InputError(f"{name} has no column of scores; head one “score”")
    return sorted(
        (int(n), cell) for column in columns for n, cell in zip(table.lines, table.cells(column), strict=True)
    )


def read_scores(source: Source) -> NDArray[np.int64]:
    """The scores in a file or in text. “bull” is 50, and “outer bull” 25."""
    name, text = one_text(source)
    lines = _lines(name, text)
    commas = ";" in text or all(re.fullmatch(r'\s*"?\d+,0+"?\s*', line) for _, line in lines)

    def words() -> Iterator[tuple[int, str]]:
        return ((n, word) for n, line in lines for word in _words(line, commas))

    def find(index: int) -> tuple[str, str]:
        n, word = next(islice(words(), index, None))
        return f"score {index + 1} (line {n})", word

    scores = np.fromiter((_score(word) for _, word in words()), float)  # NaN where a word is no score
    if np.isnan(scores).any():
        place, word = find(int(np.isnan(scores).argmax()))
        raise InputError(f"{place} is {quoted(word)}, neither a number nor a bed such as T20, D5 or bull")
    return checked_scores(scores, lambda index: find(index)[0])
