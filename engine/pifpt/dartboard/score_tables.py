"""The darts in a table with headings: a column for each dart of a turn, or one with a count or a multiplier."""

import re
from statistics import mode

import numpy as np

from pifpt.dartboard.score_words import TIMES, cell_score, score_of
from pifpt.fields import InputError, quoted
from pifpt.reading.columns import BLANKS, Column, plain_name
from pifpt.reading.layout import label_shape
from pifpt.reading.sources import MOST_LINES
from pifpt.reading.tables import InputTable

SCORE_HEADING = re.compile(r"score|points|result|punkte|value")
_DART_HEADING = re.compile(r"(dart|throw|wurf|d)[\s_#]*\d|(1st|2nd|3rd|first|second|third)( dart)?")
_NUMBERED_HEADING = re.compile(r"(?!player|team|spieler|person)[^\W\d]+[\s_#]*\d")
_SUM_HEADING = re.compile("total|sum|running|cumul|remain|left")
_SECTOR_HEADING = "sector|segment|number|bed|field|feld|zahl"
_MULTIPLIER_HEADING = "multiplier|multi?|ring|factor|faktor"
_FREQUENCY_HEADING = "counts?|freq(uency)?|times(hit|thrown|scored)?|hits|occurrences|howoften|howmany|tally|anzahl|n"
_PLAYER_HEADING = "player(name)?|name|thrower|who|spieler"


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
    scores = [name for name in names if SCORE_HEADING.search(name.lower())]
    sectors = [name for name in table.named(_SECTOR_HEADING) if not table[name].counts_rows]
    if len(found := scores or sectors) == 1:
        return found
    raise InputError(
        f"{table.name} has the columns {', '.join(map(quoted, (found or list(table.columns))[:6]))}, and no single one "
        "of scores. Head one player's scores “score”, or the darts of a turn “dart 1”, “dart 2” and so on"
    )


def _multiplied(sectors: Column, multipliers: Column) -> list[str] | None:
    """Each sector times its multiplier, or None if these are scores already."""
    factors = [TIMES.get(text.lower(), score_of(text.lower())) for text in _cells(multipliers)]
    numbers = [25 if text.lower() == "bull" else cell_score(text) for text in _cells(sectors)]
    darts = [(number, factor) for number, factor in zip(numbers, factors, strict=True) if number and factor]
    if SCORE_HEADING.search(sectors.name.lower()) and all(number % factor == 0 for number, factor in darts):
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


def darts_by_row(table: InputTable) -> tuple[list[str], list[str], list[str]]:
    """The darts of each row with spaces between, the columns that gave them, and notes on the reading."""
    used, notes = _score_columns(table), []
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
    return rows, used, notes


def _split(line: str) -> list[str]:
    return [cell.strip(' "') for cell in re.split(r"[,;\t|]", line.lower().strip(',;\t| "'))]


def has_headings(lines: list[str], start: int) -> bool:
    """Whether these lines are a table. `start` is the first that holds scores."""
    if len(lines) < 2:
        return False
    if start == len(lines):
        return True
    for cells in map(_split, lines[max(start - 1, 0) : start + 1]):
        if sum(bool(_DART_HEADING.fullmatch(cell)) and score_of(cell) is None for cell in cells) > 1:
            return True
    if not start:
        return False
    above, body = lines[start - 1], lines[start : start + 200]
    if len(headings := _split(above)) > 1:
        return any(map(SCORE_HEADING.search, headings)) or mode(len(_split(line)) for line in body) == len(headings)
    known = f"{_MULTIPLIER_HEADING}|{_FREQUENCY_HEADING}"
    words = above.split()
    two_names = len(words) == 2 and above.istitle() and not re.search(r"dart|score|\d|:|^my ", above.lower())
    spaced = len(words) > 1 and (two_names or bool(re.fullmatch(known, words[-1].lower())))
    return spaced and all(len(line.split()) == len(words) for line in body)
