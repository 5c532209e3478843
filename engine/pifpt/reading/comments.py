"""Comments and ruled lines, which are no rows of a table."""

import re
from itertools import islice
from statistics import mode

from pifpt.reading.accounts import LeftOut
from pifpt.reading.numerals import looks_measured

_NO_ROW = re.compile(
    r'^(?:(?P<comment>"?#(?!\s*[,;\t"]|[A-Z/0]+[!?]|N/A).*|// .*)|```.*|"?sep=.*|[ \t|:+=-]*[-=]{3}[ \t|:+=-]*)$',
    re.MULTILINE,
)


def _shape(cell: str) -> str:
    return re.sub(r"[\d.]+", "0", cell.strip(' "#'))


class _Rows:
    """The first lines that are surely no comments, by which to tell a name such as “#2 tuned” from one."""

    def __init__(self, text: str) -> None:
        lines = list(islice((line for line in text[:200_000].split("\n") if re.match(r"[^#]*\w", line)), 200))
        self._separator = next((each for each in "\t;|," if 2 * sum(each in line for line in lines) > len(lines)), "")
        rows = [line.split(self._separator) for line in lines] if self._separator else [[""]]
        self._width, self._shapes = mode(map(len, rows)), {_shape(row[0]) for row in rows}

    def include(self, comment: str) -> bool:
        """Whether it is shaped like a row, and is not one of the usual kind that has been commented out."""
        if not self._separator or not re.match(r'"?#\w', comment):
            return False
        first, *rest = comment.split(self._separator)
        return len(rest) + 1 == self._width and any(map(looks_measured, rest)) and _shape(first) not in self._shapes


def without_comments(text: str) -> tuple[str, list[LeftOut], dict[int, str]]:
    """The text with those lines left blank, the list of them, and each comment's words by its line."""
    rows, comments, rules = _Rows(text), {}, []
    line, counted_to = 1, 0

    def blank(match: re.Match[str]) -> str:
        nonlocal line, counted_to
        line, counted_to = line + text.count("\n", counted_to, match.start()), match.start()
        if not match["comment"]:
            rules.append(line)
        elif rows.include(match[0]):
            return match[0]
        else:
            comments[line] = match[0].lstrip('"#/')
        return ""

    body = _NO_ROW.sub(blank, text)
    return body, [LeftOut(rules, "formatting, with no data")] if rules else [], comments
