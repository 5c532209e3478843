"""Rows that sum up other rows. They are known by their labels and by their arithmetic.

Each gives points. Three make a row a total, and two make it a question.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from pifpt.fields import Ambiguous, InputError, quoted
from pifpt.reading.accounts import line_list
from pifpt.reading.arrays import Flags, Floats, Ints
from pifpt.reading.columns import Column, plain_name
from pifpt.reading.layout import label_shape
from pifpt.reading.numerals import looks_measured
from pifpt.reading.subtotals import DOUBTFUL, ROUNDING, SURE, subtotal_points
from pifpt.reading.tables import InputTable

_MOST_SUSPECTS, _MOST_COLUMNS = 5000, 6
_TOTAL = r"(grand|sub|class)?(totals?|sums?)|(ins)?gesamt|summe|somme|suma|soma|totale|totaal|итого|合计|合計|σ"
_STATISTIC = (
    r"(geo(metric)?|arithmetic)?means?|averages?|avg|medians?|min(imum)?|max(imum)?|(st(andar)?d?)(dev(iation)?)?|"
    r"sd|std|variance|count|all|overall|best|worst|mittel(wert)?|durchschnitt|moyenne|media|promedio"
)
_MENTION = re.compile(rf"(?<![^\W_])({_TOTAL}|{_STATISTIC})(?![^\W_])", re.IGNORECASE)
_STATISTICS: tuple[Callable[[Floats], Any], ...] = (
    np.mean,
    np.median,
    np.min,
    np.max,
    len,
    lambda x: np.std(x, ddof=1),
)


@dataclass
class _Suspect:
    row: int
    label: str
    label_points: int
    points: int = 0


def _label_points(text: str) -> int:
    if re.fullmatch(_TOTAL, plain_name(text)):
        return SURE
    if re.fullmatch(_STATISTIC, plain_name(text)):
        return DOUBTFUL
    return 1 if _MENTION.search(text) and not re.search(r"\d", text) else 0


def _words_among_numbers(column: Column) -> Iterator[_Suspect]:
    rows = np.flatnonzero(~np.isfinite(column.rough_values)).tolist()
    for row in rows if len(rows) <= _MOST_SUSPECTS else ():
        text = column.text(row)
        if looks_measured(text):
            continue
        if points := _label_points(text):
            yield _Suspect(row, text, min(points + 1, SURE))
        else:
            signs = [not text, column.counts_rows]
            yield _Suspect(row, text, signs.count(True))


def _labelled_rows(column: Column, first: bool) -> Iterator[_Suspect]:
    """Rows with a word for a summary and, in the first column, those with no label."""
    points = np.array([first and not text for text in column.texts], int)
    if _MENTION.search("\n".join(column.texts)):
        points += [_label_points(text) if _MENTION.search(text) else 0 for text in column.texts]
    points[np.bincount(column.codes) > _MOST_SUSPECTS] = 0
    for row in np.flatnonzero(points[column.codes]).tolist():
        yield _Suspect(row, column.text(row), points[column.codes[row]])


def _is_familiar(column: Column, row: int) -> bool:
    """Whether a row's label is like those of the rows beside it."""
    if column.numeric:
        return column.counts_rows and looks_measured(column.text(row))
    near = range(max(row - 200, 0), min(row + 200, len(column)))
    shapes = Counter(label_shape(column.text(other)) for other in near)
    return shapes[label_shape(column.text(row))] > 1


def _suspects(table: InputTable, labels: list[Column]) -> list[_Suspect]:
    found: dict[int, _Suspect] = {}
    for place, column in enumerate(labels):
        for suspect in _words_among_numbers(column) if column.numeric else _labelled_rows(column, first=place == 0):
            if suspect.row not in found or suspect.label_points > found[suspect.row].label_points:
                found[suspect.row] = suspect
    if len(found) > _MOST_SUSPECTS:
        found = {row: suspect for row, suspect in found.items() if suspect.label_points > 1}
    last = max(set(range(max(len(table) - len(found) - 1, 0), len(table))) - set(found), default=None)
    if last is not None:  # a total may have any label, or none
        familiar = any(_is_familiar(column, last) for column in labels[:1])
        if not familiar or len(table) < 10_000:
            label = "" if labels[0].numeric else labels[0].text(last)
            found[last] = _Suspect(last, label, -1 if familiar else 0)
    return sorted(found.values(), key=lambda suspect: suspect.row)


def _arithmetic_points(row: Sequence[float], block: Sequence[Floats], label_points: int) -> int:
    """How surely a row's numbers sum up a block of other rows, column by column."""
    pairs = [(value, others[np.isfinite(others)]) for value, others in zip(row, block, strict=True)]
    pairs = [(value, others) for value, others in pairs if np.isfinite(value) and len(others) > 1 and others.any()]
    if not pairs:
        return 0
    rows = max(len(others) for _, others in pairs)
    sums = sum(abs(value - others.sum()) <= (ROUNDING * value if np.any(others % 1) else 0) for value, others in pairs)
    if sums > 1 and rows > 2:
        return SURE
    if 2 * sums >= len(pairs) and (label_points > 0 or sums > 1 or rows > 3):
        return DOUBTFUL
    varied = [(value, others) for value, others in pairs if np.ptp(others)]
    statistics = _STATISTICS if label_points > 1 else _STATISTICS[:1]
    for statistic in statistics if label_points > 0 and varied else ():
        if all(np.isclose(value, statistic(others), rtol=5e-3) for value, others in varied):
            return 1
    return 0


def _blocks(
    suspect: _Suspect, plain: Flags, start: int, labels: list[Column], thorough: bool
) -> Iterator[Flags | Ints]:
    """The rows that a suspect may sum up: those just above it, all others, and those whose label it mentions."""
    yield start + np.flatnonzero(plain[start : suspect.row])
    if thorough:
        others = plain & (np.arange(len(plain)) != suspect.row)
        yield others
        words = {word.lower() for column in labels for word in [column.text(suspect.row), *suspect.label.split()]}
        for column in labels if suspect.label_points > 0 else ():
            yield others & column.holds(words)


def _judged(table: InputTable) -> list[_Suspect]:
    first, *rest = table.columns.values()
    labels = [first, *[column for column in rest if not column.numeric][:3]]
    numbers = [table[name] for name in table.numeric if not table[name].counts_rows][:_MOST_COLUMNS]
    suspects = _suspects(table, labels)
    plain = np.ones(len(table), bool)
    plain[[suspect.row for suspect in suspects if suspect.label_points > 0]] = False
    words = [column for column in labels if not column.numeric]
    subtotals = subtotal_points(words, numbers, np.flatnonzero(plain))
    plain[list(subtotals)] = False
    unsuspected = subtotals.keys() - {suspect.row for suspect in suspects}
    suspects += [_Suspect(row, words[0].text(row), 0) for row in unsuspected]
    suspects.sort(key=lambda suspect: suspect.row)
    start, previous, thorough = 0, None, len(suspects) * len(table) < 10**7
    for suspect in suspects:
        follows = previous is not None and previous.row == suspect.row - 1
        if previous and previous.points >= SURE and not follows:
            start = previous.row + 1
        row = [column.rough_values[suspect.row] for column in numbers]
        arithmetic = max(
            _arithmetic_points(row, [column.rough_values[block] for column in numbers], suspect.label_points)
            for block in _blocks(suspect, plain, start, labels, thorough)
        )
        if not suspect.label and arithmetic == 1 and plain[suspect.row :].any():  # near the mean by luck
            arithmetic = 0
        points = suspect.label_points + arithmetic
        if previous and follows and previous.points >= SURE and suspect.label_points > 0:  # further down a footer
            points += 1
        suspect.points = max(points, subtotals.get(suspect.row, 0))
        previous = suspect
    _discount_names(suspects)
    return [suspect for suspect in suspects if suspect.points >= DOUBTFUL]


def _discount_names(suspects: list[_Suspect]) -> None:
    """A label that comes again and again, mostly with no arithmetic behind it, is a name: a solver called “median”."""
    rows = Counter(suspect.label for suspect in suspects)
    backed = Counter(suspect.label for suspect in suspects if suspect.points > suspect.label_points)
    for suspect in suspects:
        if suspect.label and rows[suspect.label] > 1 and 2 * backed[suspect.label] <= rows[suspect.label]:
            suspect.points = DOUBTFUL if suspect.label_points >= SURE else 0


def _without_footnotes(table: InputTable) -> InputTable:
    """Sentences under the table, each alone in its row."""
    notes = []
    for row in range(len(table) - 1, max(len(table) - 30, 0), -1):
        texts = [text for column in table.columns.values() if (text := column.text(row))]
        if len(texts) != 1 or looks_measured(texts[0]) or not re.search(r":( |$)|(\S+ ){3}", texts[0]):
            break
        notes.append(([row], f"{quoted(texts[0])} stands below the table"))
    return table.without(notes) if len(table.columns) > 1 else table


def without_totals(table: InputTable, skip: Sequence[int] | None = None) -> InputTable:
    """The table less its totals and footnotes. `skip` names the lines to leave out in place of the totals."""
    table = _without_footnotes(table)
    if skip is not None:
        if absent := set(skip) - set(table.lines.tolist()):
            raise InputError(f"{table.name} has no row of data on {table.line_word} {min(absent)} to skip")
        return table.without([(np.flatnonzero(np.isin(table.lines, skip)), "skipped by choice")])
    suspects = _judged(table)
    sure = [suspect for suspect in suspects if suspect.points >= SURE]
    if doubtful := [suspect for suspect in suspects if suspect.points < SURE]:
        every, some = (",".join(str(table.lines[each.row]) for each in group) or "none" for group in (suspects, sure))
        label = f" ({quoted(doubtful[0].label)})" if doubtful[0].label else ""
        lines = line_list(table.lines[[each.row for each in doubtful]], table.line_word)
        raise Ambiguous(
            f"{table.name}: {lines}{label} may sum up other rows. Which {table.line_word}s should be left out?",
            "skip",
            [every, some],
            {every: f"Leave out {lines}", some: f"Keep {lines}"},
        )
    return table.without(
        ([each.row], f"{quoted(each.label) if each.label else 'it'} sums up other rows") for each in sure
    )
