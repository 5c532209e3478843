"""Reading the scores of single darts: numbers, or beds such as T20, D5 and bull."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice
from statistics import mode
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pifpt.dartboard.beds import bed_scores
from pifpt.dartboard.board import BOARDS, SECTORS
from pifpt.fields import InputError, quoted
from pifpt.reading.accounts import LeftOut, left_out_facts, left_out_sentences
from pifpt.reading.columns import BLANKS, Column, plain_name
from pifpt.reading.layout import label_shape
from pifpt.reading.sources import MOST_LINES, Source, Text, one_text
from pifpt.reading.tables import InputTable, read_table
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
_NUMBERED_HEADING = re.compile(r"(?!player|team|spieler|person)[^\W\d]+[\s_#]*\d")
_SHORT_DART_HEADINGS = re.compile(r"\b([dt])1(\W+)\1[2](\W+)\1[3]\b", re.IGNORECASE)
_SUM_HEADING = re.compile("total|sum|running|cumul|remain|left")
_SECTOR_HEADING = "sector|segment|number|bed|field|feld|zahl"
_MULTIPLIER_HEADING = "multiplier|multi?|ring|factor|faktor"
_FREQUENCY_HEADING = "counts?|freq(uency)?|times(hit|thrown|scored)?|hits|occurrences|howoften|howmany|tally|anzahl|n"
_PLAYER_HEADING = "player(name)?|name|thrower|who|spieler"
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


def _cell_score(cell: str) -> int | None:
    return _score("".join(_words(cell, decimal_commas=True)))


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


def _cells(column: Column) -> list[str]:
    return [column.texts[code] for code in column.codes]


def _score_columns(table: InputTable) -> list[str]:
    """A column for each dart of a turn or, failing that, the one that is headed as scores or as sectors."""
    names = [name for name in table.columns if not _SUM_HEADING.search(name.lower())]
    if darts := [name for name in names if _DART_HEADING.fullmatch(name.lower())]:
        return darts
    numbered = [name for name in names if _NUMBERED_HEADING.fullmatch(name.lower())]
    if len(numbered) > 1 and len({label_shape(name) for name in numbered}) == 1:
        return numbered
    scores = [name for name in names if _HEADING.search(name.lower())]
    sectors = [name for name in table.named(_SECTOR_HEADING) if not table[name].counts_rows]
    if len(found := scores or sectors) == 1:
        return found
    raise InputError(
        f"{table.name} has the columns {', '.join(map(quoted, (found or list(table.columns))[:6]))}, and no single one "
        "of scores. Head one player's scores “score”, or the darts of a turn “dart 1”, “dart 2” and so on"
    )


def _multiplied(sectors: Column, multipliers: Column) -> list[str] | None:
    """Each sector times its multiplier, or None if these are scores already."""
    factors = [_TIMES.get(text.lower(), _score(text.lower())) for text in _cells(multipliers)]
    numbers = [25 if text.lower() == "bull" else _cell_score(text) for text in _cells(sectors)]
    darts = [(number, factor) for number, factor in zip(numbers, factors, strict=True) if number and factor]
    if _HEADING.search(sectors.name.lower()) and all(number % factor == 0 for number, factor in darts):
        return None
    wrong = [bool(number) and factor not in (0, 1, 2, 3) for number, factor in zip(numbers, factors, strict=True)]
    multipliers.refuse(np.array(wrong), "but a multiplier is 1, 2 or 3")
    rows = zip(_cells(sectors), numbers, factors, strict=True)
    return [str(number * (factor or 0)) if number else text for text, number, factor in rows]


def _frequencies(column: Column) -> list[int]:
    counts = column.rows(~column.holds(BLANKS)).amounts(counts=True)
    if counts.sum() > MOST_LINES:
        raise InputError(f"{quoted(column.name)} counts {counts.sum():,.0f} darts, over the limit of {MOST_LINES:,}")
    if plain_name(column.name) == "times" and counts.max(initial=0) <= 3:
        raise InputError(f"{quoted(column.name)} may multiply a score or count darts; head it “multiplier” or “count”")
    return np.nan_to_num(column.values(counts=True)).astype(int).tolist()


def _from_table(source: Text, skip: Sequence[int] | None) -> ScoreSheet:
    table = read_table(source.name, source.text, lambda cell: _cell_score(cell) is not None)
    table = without_totals(table, skip)
    used, notes = _score_columns(table), list(source.notes)
    rows = list(map(" ".join, zip(*(_cells(table[name]) for name in used), strict=True)))
    one_a_row = len(used) == 1
    multipliers = table.named(_MULTIPLIER_HEADING)[:1]
    if one_a_row and multipliers and (products := _multiplied(table[used[0]], table[multipliers[0]])):
        notes.append(f"Each score is {quoted(used[0])} times {quoted(multipliers[0])}.")
        rows, used = products, used + multipliers
    counts = [name for name in table.named(_FREQUENCY_HEADING) if table[name].numeric and not table[name].counts_rows]
    if one_a_row and counts:
        notes.append(f"Each row stands for as many darts as {quoted(counts[0])} says.")
        rows = [f"{row} " * count for row, count in zip(rows, _frequencies(table[counts[0]]), strict=True)]
        used.append(counts[0])
    for name in table.named(_PLAYER_HEADING):
        if (players := len(set(table[name].labels[1]) - {""})) > 1:
            notes.append(
                f"The darts of {players} players under {quoted(name)} are pooled; give one's alone for their σ."
            )
    lines = list(zip(table.lines.tolist(), rows, strict=True))
    blank = [n for n, line in lines if not line.strip()]
    left_out = [*table.left_out, *([LeftOut(blank, "no score")] if blank else [])]
    return ScoreSheet(source.name, lines, left_out, notes, [name for name in table.columns if name not in used])


def _without_turn_totals(sheet: ScoreSheet) -> ScoreSheet:
    """If the last number of each line is the sum of the others, it is no dart."""

    def turn(line: str) -> list[str]:
        return list(islice(_words(line, sheet.decimal_commas), 8))

    def adds_up(words: list[str]) -> bool:
        *darts, total = [_score(word) or 0 for word in words] or [0]
        return 1 < len(words) < 8 and sum(darts) == total

    first_turns = [turn(line) for _, line in sheet.lines[:200]]
    totalled = [words for words in first_turns if len(words) > 2 and adds_up(words) and _score(words[-1])]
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


def _split(line: str) -> list[str]:
    return [cell.strip(' "') for cell in re.split(r"[,;\t|]", line.lower().strip(',;\t| "'))]


def _has_headings(lines: list[str], start: int) -> bool:
    """Whether these lines are a table. `start` is the first that holds scores."""
    if len(lines) < 2:
        return False
    if start == len(lines):
        return True
    for cells in map(_split, lines[max(start - 1, 0) : start + 1]):
        if sum(bool(_DART_HEADING.fullmatch(cell)) and _score(cell) is None for cell in cells) > 1:
            return True
    if not start:
        return False
    above, body = lines[start - 1], lines[start : start + 200]
    if len(headings := _split(above)) > 1:
        return any(map(_HEADING.search, headings)) or mode(len(_split(line)) for line in body) == len(headings)
    known = f"{_MULTIPLIER_HEADING}|{_FREQUENCY_HEADING}"
    words = above.split()
    two_names = len(words) == 2 and above.istitle() and not re.search(r"dart|score|\d|:|^my ", above.lower())
    spaced = len(words) > 1 and (two_names or bool(re.fullmatch(known, words[-1].lower())))
    return spaced and all(len(line.split()) == len(words) for line in body)


def _with_darts_spelled_out(text: str) -> str:
    """Above the first score, “d1, d2, d3” heads the darts of a turn, and is not three doubles."""
    *head, rest = text.split("\n", 30)
    for index, line in enumerate(head):
        if not any(map(_score, _words(_SHORT_DART_HEADINGS.sub("", line), False))):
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
    if headed := _has_headings(head, start):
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
    >>> read_scores(Upload("darts.txt", "T20 5 bull")).tolist()
    [60, 5, 50]
    """
    return read_score_sheet(source).scores()
