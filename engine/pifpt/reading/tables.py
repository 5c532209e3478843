"""Finding the table in a piece of text: its separator, its headings and its rows."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from pifpt.fields import InputError, quoted
from pifpt.reading.numbers import Column, decimal_mark, looks_numeric

MOST_COLUMNS, MOST_LINES = 500, 3_000_000
_QUOTED = re.compile(r'(?<![^\s,;|])"(?:[^"]|"")*"(?![^\s,;|])')
_SAMPLE = 200
_SUMMARY = r"(grand |sub)?totals?|sums?|means?|averages?|avg|medians?|gesamt|summe"
_NOT_A_HEADING = re.compile(
    r"time[d_ -]*out|n/?a|nan|inf|dnf|failed|-+|>.*|[\d.,]+ ?[a-z]{1,3}|[\d.,]+\+", re.IGNORECASE
)
_SKIPPED = re.compile(
    r'^(?:"?#(?!\s*[,;\t"]|[A-Z/0]+[!?]|N/A).*|```.*|"?sep=.*|[ \t|:+=-]*[-=]{3}[ \t|:+=-]*)$', re.MULTILINE
)


def folded(label: str) -> str:
    """A label with its letter case, spacing and final full stop set aside, so that its spellings compare equal."""
    return " ".join(unicodedata.normalize("NFKC", label).casefold().split()).rstrip(".")


def plain_name(heading: str) -> str:
    """A heading in lower case, with only its letters and digits and without a unit in brackets."""
    return re.sub(r"[\W_]+", "", re.sub(r"[(\[].*", "", folded(heading)))


@dataclass(frozen=True, eq=False)
class TextTable:
    """Cells as text, and the line that each row came from. Without headings, the columns are “column 1” and so on."""

    name: str
    frame: pd.DataFrame
    lines: Any
    headed: bool
    notes: tuple[str, ...] = ()

    @property
    def columns(self) -> list[str]:
        return list(self.frame.columns)

    def find(self, wanted: str) -> str:
        """The column that a person means by this name."""
        for same in (
            lambda column: column == wanted,
            lambda column: column.lower() == wanted.lower(),
            lambda column: plain_name(column) == plain_name(wanted),
        ):
            if found := list(filter(same, self.columns)):
                return found[0]
        raise InputError(f"{self.name} has no column {quoted(wanted)}; it has {', '.join(self.columns[:30])}")

    def named(self, pattern: str) -> list[str]:
        """The columns whose plain names match."""
        return [column for column in self.columns if re.fullmatch(pattern, plain_name(column))]

    def cells(self, column: str) -> Any:
        return self.frame[column].str.strip()

    @cached_property
    def numeric(self) -> list[str]:
        """The columns that hold mostly numbers."""
        filled = {
            column: [cell for cell in cells if cell.strip()] for column, cells in self.frame.head(_SAMPLE).items()
        }
        return [column for column, cells in filled.items() if 2 * sum(map(looks_numeric, cells)) >= len(cells) > 0]

    def column(self, name: str) -> Column:
        mark = decimal_mark(self.frame[self.numeric].head(_SAMPLE).to_numpy().ravel())
        return Column(self.name, name, self.cells(name), self.lines, mark)


def _split(lines: Iterable[str], separator: str) -> list[list[str]]:
    return [
        [
            cell.strip()
            for cell in next(
                csv.reader(
                    [line.strip() if separator == " " else line],
                    delimiter=separator,
                    skipinitialspace=separator in " ,;",
                )
            )
        ]
        for line in lines
    ]


def _separator(name: str, lines: list[str]) -> str:
    """The first separator that most lines of the body have. A single column gets one that never occurs."""
    lines = [_QUOTED.sub("x", line) for line in lines]
    body = lines[len(lines) // 3 :]
    for separator in "\t;|, ":
        split = [line for line, row in zip(body, _split(body, separator), strict=True) if len(row) > 1]
        if 2 * len(split) <= len(body):
            continue
        if not all(looks_numeric(line.strip().lstrip(">").rstrip("+")) for line in split):
            return separator
        # Each line, such as 12,5 or 1 200, may be one number or two. The headings tell, or a line with no separator.
        headings = [line for line in lines if not re.search(r"\d\W*$", line) or line.lstrip()[0].isalpha()]
        if (
            len(split) == len(body)
            and headings
            and len(_split(headings[-1:], separator)[0]) == len(_split(split[:1], separator)[0])
        ):
            return separator
        if len(split) == len(lines) > 2 and all(re.fullmatch(r"\s*\d+,[01]\s*", line) for line in lines):
            raise InputError(f"{name}: {quoted(lines[0])} may be one number or two columns; add a line of headings")
    return "\x1f"


def _headings(rows: list[list[str]], is_value: Callable[[str], bool]) -> int | None:
    """The index of the row of headings: the fullest of the rows above the first that looks like the body."""
    shapes = [frozenset(i for i, cell in enumerate(row) if is_value(cell)) for row in rows]
    usual = Counter(shape for shape in shapes[len(rows) // 3 :] if shape).most_common(1)
    if not usual:
        return 0
    filled = [sum(map(bool, row)) for row in rows]
    width = Counter(count for count, shape in zip(filled, shapes, strict=True) if shape == usual[0][0]).most_common(1)[
        0
    ][0]

    def in_body(index: int) -> bool:
        odd = width == 1 and _NOT_A_HEADING.fullmatch("".join(rows[index]))
        return bool(odd or 2 * len(shapes[index] & usual[0][0]) >= len(usual[0][0])) and 2 * filled[index] > width

    def faulty(index: int) -> bool:
        """Whether a row is more like a run with a bad number than like headings."""
        row = rows[index]
        shared = any(
            a == b != "" for later in rows[index + 1 :] if later != row for a, b in zip(row, later, strict=False)
        )
        return shared or any(re.search(r"(^|\s)[\d#]", cell) or _NOT_A_HEADING.fullmatch(cell) for cell in row)

    # A line such as “Date, 2024” may pass for the body, so headings further down outrank it.
    wordy = [i for i in range(min(len(rows) - 1, 30)) if not shapes[i] and filled[i] >= width > 1]
    first = next(i for i in range(len(rows)) if in_body(i))
    if wordy and wordy[0] > first and all(rows[i][0].endswith(":") or filled[i] < width for i in range(wordy[0])):
        return wordy[0]
    fullest = [i for i in range(first) if min(filled[i], width) == min(max(filled[:first]), width)]
    return next((i for i in reversed(fullest) if not faulty(i)), next(iter(fullest), None))


def _unique(headings: list[str]) -> list[str]:
    seen: Counter[str] = Counter()
    names = []
    for index, heading in enumerate(headings):
        heading = heading or f"column {index + 1}"
        seen[heading] += 1
        names.append(heading if seen[heading] == 1 else f"{heading} ({seen[heading]})")
    return names


def read_table(name: str, text: str, is_value: Callable[[str], bool] = looks_numeric) -> TextTable:
    """Titles, comments, empty rows, repeated headings and rows of totals are passed over. No other row is."""
    if text.count("\n") > MOST_LINES:
        raise InputError(f"{name} is over the limit of {MOST_LINES:,} lines")
    comments = re.findall(r'^"?#(.*)$', text[:100_000], re.MULTILINE)
    text = _SKIPPED.sub("", text)
    head = [
        (n, line) for n, line in enumerate(text.split("\n", 20 * _SAMPLE)[: 20 * _SAMPLE]) if re.search(r"\w", line)
    ][:_SAMPLE]
    if not head:
        raise InputError(f"{name} is empty")
    if max(len(line) for _, line in head) > 100_000:
        raise InputError(f"{name} has a line of over 100,000 characters; put each row on a line of its own")
    separator = _separator(name, [line for _, line in head])
    rows = _split((line for _, line in head), separator)
    found = _headings(rows, is_value)
    body = rows[0 if found is None else found + 1 :]
    if not body:
        raise InputError(f"{name} has no rows of numbers")
    width = Counter(map(len, body)).most_common(1)[0][0]
    headings = (
        rows[found]
        if found is not None
        else next((row for row in _split(comments[-1:], separator) if len(row) == width), [])
    )
    if 2 * sum(map(bool, headings)) <= sum(map(bool, body[0])) > 1 and not (
        len(headings) == width and not headings[0]
    ):  # only a title
        headings = []
    if (
        headings
        and len(headings) == width - 1 > 0
        and all(row[-1] for row in body)
        and [row[0] for row in body[:3]] == ["1", "2", "3"][: len(body)]
    ):
        headings = ["", *headings]  # R leaves its row names unheaded
    width = len(headings) or width
    if width > MOST_COLUMNS:
        raise InputError(
            f"{name} has {width:,} columns, over the limit of {MOST_COLUMNS}; put each row on a line of its own"
        )
    start = 0 if found is None else head[found][0] + 1
    frame = _cells(name, "\n" * start + text.split("\n", start)[-1], separator, width, max(map(len, rows)))
    frame.columns = _unique(headings + [""] * (width - len(headings)))
    return _without_extras(name, frame, headings)


def _cells(name: str, text: str, separator: str, width: int, widest: int) -> pd.DataFrame:
    """A row for each line of the text. Spare columns catch rows that are too long."""
    options: Any = {
        "header": None,
        "names": range(max(width, widest) + 1),
        "dtype": object,
        "na_filter": False,
        "skip_blank_lines": False,
        "index_col": False,
    }
    try:
        frame = pd.read_csv(
            io.BytesIO(b"\n" + text.encode(errors="replace")),
            sep=r"\s+" if separator == " " else separator,
            skipinitialspace=separator in ",;",
            **options,
        )
    except pd.errors.ParserError as error:
        place = re.search(r"(line|row) (\d+)", str(error))
        cause = "has too many cells" if "Expected" in str(error) else "opens a quotation mark that is never closed"
        raise InputError(
            f"{name}, line {int(place[2]) - (place[1] == 'line') if place else '?'}: the row {cause}"
        ) from None
    spare = (frame.iloc[:, width:].to_numpy() != "").any(axis=1)
    if spare.any():
        raise InputError(
            f"{name}, line {spare.argmax()}: the row has more than {width} cells; put quotation marks around a "
            "cell that holds the separator"
        )
    return frame.iloc[:, :width]


def _without_extras(name: str, frame: pd.DataFrame, headings: list[str]) -> TextTable:
    cells = frame.to_numpy()
    filled = cells != ""
    used = filled.any(axis=0)
    if not used.any():
        raise InputError(f"{name} has no rows of numbers")
    lead = int(used.argmax())
    codes, firsts = pd.factorize(cells[:, lead])
    firsts = pd.Series(firsts, dtype=object).str.strip()
    blank, suspects = (
        ~filled.any(axis=1),
        np.flatnonzero(firsts.isin(["", *headings[lead : lead + 1]]).to_numpy()[codes] & filled.any(axis=1)),
    )
    for row in suspects[:10_000]:
        texts = [cell.strip() for cell in cells[row]]
        blank[row] = not any(texts) or texts[: len(headings)] == headings
    totals = firsts.str.fullmatch(f"({_SUMMARY}):?", case=False).to_numpy(bool)[codes]
    totals[: max(np.flatnonzero(~totals & ~blank), default=-1) + 1] = False  # only at the foot
    notes = (
        f"Left out {quoted(cells[row, lead])} on line {row}, a row of totals." for row in np.flatnonzero(totals)[:5]
    )
    keep = ~blank & ~totals
    if not keep.any():
        raise InputError(f"{name} has no rows of numbers")
    named = np.array([bool(heading) for heading in headings] + [False] * (len(used) - len(headings)))
    return TextTable(
        name, frame.loc[keep, used | named].reset_index(drop=True), np.flatnonzero(keep), bool(headings), tuple(notes)
    )
