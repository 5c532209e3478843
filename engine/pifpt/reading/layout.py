"""Finding the table in a piece of text, from its first lines: its separator, its headings and where its rows start."""

import csv
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice, pairwise
from statistics import mode

from pifpt.fields import InputError, quoted
from pifpt.reading.accounts import LeftOut
from pifpt.reading.comments import without_comments
from pifpt.reading.numerals import looks_measured

MOST_COLUMNS = 500
SAMPLE = 200  # lines that are looked at
_QUOTED = re.compile(r'(?<![^\s,;|])"(?:[^"]|"")*"(?![^\s,;|])')
_NOT_A_HEADING = re.compile(
    r"time[d_ -]*out|n/?a|nan|inf|dnf|failed|-+|>.*|[\d.,]+ ?[a-z]{1,3}|[\d.,]+\+", re.IGNORECASE
)
_UNIT = re.compile(
    r"[(\[].*[)\]]|(in )?([mµμun]?s|secs?|seconds|min|minutes|h|hours|[kmg]i?b|bytes|[mc]m|%|count)\.?", re.IGNORECASE
)
_YEAR = re.compile(r"(19|20)\d\d")
_OVER_LABELS = re.compile(
    r"(instance|problem|benchmark|function|file|task|dataset|graph|input|case|solver|algorithm|algo|method|"
    r"config(uration)?|name|seed|run|trial|size|n|id)s?[ _]?(name|id)?( ?[/\\] ?[a-z]+)?",
    re.IGNORECASE,
)

Row = list[str]


@dataclass(frozen=True)
class Layout:
    """`headings` has an entry for each column, blank where there is none. `widest` counts the cells of any row seen."""

    separator: str
    headings: Row
    widest: int
    left_out: list[LeftOut]


def holds_units(row: Row) -> bool:
    """Whether a row gives the units of its columns, as in “-, (s), MB”."""
    words = [cell for cell in row if cell.strip("-–— ")]
    return bool(words) and all(map(_UNIT.fullmatch, words))


def label_shape(label: str) -> str:
    """What “p1.cnf” and “p20.cnf” have in common."""
    return re.sub(r"\d+", "0", label)


def _split(lines: Iterable[str], separator: str) -> list[Row]:
    def cells(line: str) -> Row:  # line by line, so that an open quotation mark spoils only its own
        return next(csv.reader([line], delimiter=separator, skipinitialspace=separator in " ,;"))

    return [[cell.strip() for cell in cells(line.strip() if separator == " " else line)] for line in lines]


def _filled(row: Row) -> int:
    return sum(map(bool, row))


def _separator(name: str, lines: list[str]) -> str:
    """The first separator that most lines of the body have. A single column gets one that never occurs."""
    lines = [_QUOTED.sub("x", line) for line in lines]
    body = lines[len(lines) // 3 :]
    for separator in "\t;|, ":
        split = [line for line, row in zip(body, _split(body, separator), strict=True) if len(row) > 1]
        if 2 * len(split) <= len(body):
            continue
        over_an_index = separator == "," and re.fullmatch(r"(,[\d.]+){2,}", lines[0])
        if over_an_index or not all(looks_measured(line) for line in split):
            return separator
        # Each line, such as 12,5 or 1 200, may be one number or two. The headings tell, or a line with no separator.
        headings = [line for line in lines if not re.search(r"\d\W*$", line) or line.lstrip()[0].isalpha()]
        widths = [len(row) for row in _split(headings[-1:] + split[:1], separator)]
        if len(split) == len(body) and headings and widths[0] == widths[1]:
            return separator
        if len(split) == len(lines) > 2 and all(re.fullmatch(r"\s*\d+,[01]\s*", line) for line in lines):
            raise InputError(f"{name}: {quoted(lines[0])} may be one number or two columns; add a line of headings")
    return "\x1f"


def _like_a_faulty_run(row: Row, later: list[Row]) -> bool:
    """Whether a row is more like a run with a bad number than like headings."""
    shares_a_cell = any(a == b != "" for other in later if other != row for a, b in zip(row, other, strict=False))
    return shares_a_cell or any(re.search(r"(^|\s)[\d#]", cell) or _NOT_A_HEADING.fullmatch(cell) for cell in row)


def _heads_with_numbers(row: Row, later: list[Row]) -> bool:
    """Whether a row of a label and numbers holds headings, as “instance, 2022, 2023” and “, 0, 1, 2” do."""
    corner, *cells = row
    labels = [other[0] for other in later if other != row]
    if not cells or not labels or corner in labels or looks_measured(corner) or len(set(cells)) < len(cells):
        return False
    if _OVER_LABELS.fullmatch(corner):
        return not all(label.lower().startswith(corner.lower()) for label in labels)
    if len(cells) < 2 or not all(re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", cell) for cell in cells):
        return False
    steps = [float(second) - float(first) for first, second in pairwise(cells)]
    if min(steps) <= 0:
        return False
    in_series = set(steps) == {1} or len(steps) > 1
    shapes = {label_shape(label) for label in labels}
    unlike_the_labels = len(set(labels)) > 2 and len(shapes) == 1 and not re.search(r"\d", corner)
    numbers = [cell for other in later for cell in other[1:]]
    only_years = all(map(_YEAR.fullmatch, cells)) and 4 * sum(bool(_YEAR.fullmatch(n)) for n in numbers) < len(numbers)
    return only_years or (in_series and (not corner or unlike_the_labels))


def _heading_row(rows: list[Row], is_value: Callable[[str], bool]) -> int | None:
    """The index of the fullest of the rows above the first that looks like the body."""
    shapes = [frozenset(i for i, cell in enumerate(row) if is_value(cell)) for row in rows]
    if not any(shapes[len(rows) // 3 :]):
        return 0
    usual, filled = mode(filter(None, shapes[len(rows) // 3 :])), list(map(_filled, rows))
    width = mode(count for count, shape in zip(filled, shapes, strict=True) if shape == usual)

    def in_body(index: int) -> bool:
        odd = width == 1 and _NOT_A_HEADING.fullmatch("".join(rows[index]))
        return bool(odd or 2 * len(shapes[index] & usual) >= len(usual)) and 2 * filled[index] > width

    # A line such as “Date, 2024” may pass for the body, so headings further down outrank it.
    wordy = [i for i in range(min(len(rows) - 1, 30)) if not shapes[i] and filled[i] >= width > 1]
    first = next(filter(in_body, range(len(rows))))
    if wordy and wordy[0] > first and all(rows[i][0].endswith(":") or filled[i] < width for i in range(wordy[0])):
        return wordy[0]
    headed_above = any(filled[i] >= width for i in range(first))
    if not headed_above and _heads_with_numbers(rows[first], rows[first + 1 :]):
        return first
    fullest = [i for i in range(first) if filled[i] >= min(max(filled[:first]), width)]
    sound = [i for i in fullest if not _like_a_faulty_run(rows[i], rows[i + 1 :])]
    if len(sound) > 1 and width > 1 and holds_units(rows[sound[-1]]):
        sound.pop()
    return sound[-1] if sound else min(fullest, default=None)


def _headings(candidate: Row, body: list[Row]) -> Row:
    """A heading or a blank for each column, from the row that stands where headings would."""
    width = mode(map(len, body))
    over_row_names = len(candidate) == width and not candidate[0]
    only_a_title = 2 * _filled(candidate) <= _filled(body[0]) > 1 and not over_row_names
    if only_a_title or not candidate:
        return [""] * width
    numbered = [row[0] for row in body[:3]] == ["1", "2", "3"][: len(body)]
    if len(candidate) == width - 1 and numbered and all(row[-1] for row in body):
        return ["", *candidate]  # R leaves its row names unheaded
    return candidate


def _with_upper_row(headings: Row, above: list[Row]) -> tuple[Row, int | None]:
    """Headings that repeat, each joined to the one over it, and which of the rows above gave those."""
    if len(set(filter(None, headings))) < _filled(headings):
        for index, row in reversed(list(enumerate(above))):
            spread = [next(filter(None, reversed(row[: place + 1])), "") for place in range(len(headings))]
            joined = [" ".join(dict.fromkeys(filter(None, pair))) for pair in zip(spread, headings, strict=False)]
            if _filled(row) > 1 and len(set(joined)) == len(joined):
                return joined, index
    return headings, None


def _first_lines(name: str, text: str) -> dict[int, str]:
    """The first lines that hold anything, by their numbers."""
    lines = enumerate(text.split("\n", 20 * SAMPLE)[: 20 * SAMPLE], 1)
    head = dict(islice(((n, line) for n, line in lines if re.search(r"\w", line)), SAMPLE))
    if not head:
        raise InputError(f"{name} is empty")
    if max(map(len, head.values())) > 100_000:
        raise InputError(f"{name} has a line of over 100,000 characters; put each row on a line of its own")
    return head


def find_layout(name: str, text: str, is_value: Callable[[str], bool]) -> tuple[str, Layout]:
    """The text with every line that is no row left blank, and its layout."""
    text, left_out, comments = without_comments(text)
    head = _first_lines(name, text)
    lines, separator = list(head), _separator(name, list(head.values()))
    rows = _split(head.values(), separator)
    found = _heading_row(rows, is_value)
    if found is None:  # the last comment above the rows may hold the headings
        last = max((line for line in comments if line < lines[0]), default=0)
        (commented,) = _split([comments.get(last, "")], separator)
        headings, start = _headings(commented if len(commented) == mode(map(len, rows)) else [], rows), 0
        if any(headings):
            del comments[last]
    elif body := rows[found + 1 :]:
        headings, upper = _with_upper_row(_headings(rows[found], body), rows[:found])
        start = lines[found]
        titles = [index for index in range(found if any(headings) else found + 1) if index != upper]
        left_out += [LeftOut([lines[n]], f"{quoted(' '.join(rows[n]))} stands above the table") for n in titles]
    else:
        raise InputError(f"{name} has no rows of numbers")
    if len(headings) > MOST_COLUMNS:
        raise InputError(
            f"{name} has {len(headings):,} columns, over the limit of {MOST_COLUMNS}; put each row on a line of its own"
        )
    if comments:
        left_out.append(LeftOut(list(comments), "commented out"))
    layout = Layout(separator, headings, max(map(len, rows)), left_out)
    return "\n" * start + text.split("\n", start)[-1], layout
