"""What became of each row and column of a table. The page, the command and the library all report this."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from pifpt.fields import InputError, quoted
from pifpt.reading.arrays import Ints
from pifpt.text import counted

if TYPE_CHECKING:
    from pifpt.reading.tables import InputTable

MOST_STRETCHES, MOST_REASONS, MOST_COLUMNS_NAMED = 20, 40, 12


@dataclass(frozen=True, eq=False)
class LeftOut:
    """Lines that were not used, in ascending order, and why."""

    lines: Ints | Sequence[int]
    reason: str


def line_list(lines: Ints | Sequence[int], word: str = "line", most: int = MOST_STRETCHES) -> str:
    """Ascending numbers as “lines 3, 7–9”. A long list is cut short, and says so."""
    lines = np.asarray(lines)
    breaks = np.flatnonzero(np.diff(lines) != 1)
    firsts, lasts = lines[np.r_[0, breaks + 1]], lines[np.r_[breaks, -1]]
    shown = list(zip(firsts[:most], lasts[:most], strict=True))
    text = ", ".join(str(first) if first == last else f"{first}–{last}" for first, last in shown)
    if more := int(np.sum(lines > shown[-1][1])):
        text += f" and {more:,} more"
    return f"{word if len(lines) == 1 else word + 's'} {text}"


def left_out_facts(table: str, left_out: Sequence[LeftOut]) -> list[dict[str, Any]]:
    """An entry for each line, in the order of the lines."""
    entries = [{"table": table, "line": int(line), "reason": each.reason} for each in left_out for line in each.lines]
    return sorted(entries, key=lambda entry: entry["line"])


def left_out_sentences(left_out: Sequence[LeftOut], word: str = "line") -> list[str]:
    ordered = sorted(left_out, key=lambda each: each.lines[0])
    return list(dict.fromkeys(f"Left out {line_list(each.lines, word)}: {each.reason}." for each in ordered))


@dataclass(frozen=True, eq=False)
class Account:
    """`roles` says what each column that is used was taken for, and `unused` why each of the others is not."""

    table: "InputTable"
    roles: Mapping[str, str]
    unused: Mapping[str, str]
    headline: str = ""
    flagged: Sequence[int] = ()
    """Lines that are used, though a note casts doubt on them."""

    def left_out(self) -> list[dict[str, Any]]:
        return left_out_facts(self.table.name, self.table.left_out)

    def sentences(self) -> list[str]:
        """Every row and column that was left out, with the reason, and the reader's notes."""
        by_reason: dict[str, list[str]] = {}
        for column, reason in self.unused.items():
            by_reason.setdefault(reason, []).append(column)
        columns = [f"Not used: {_column_list(names)} ({reason})." for reason, names in by_reason.items()]
        return [*columns, *self.table.notes, *left_out_sentences(self.table.left_out, self.table.line_word)]

    def as_dict(self) -> dict[str, Any]:
        counts = {"name": self.table.name, "rows_used": len(self.table), "flagged": list(self.flagged)}
        return counts | {"roles": dict(self.roles), "unused": dict(self.unused), "notes": list(self.table.notes)}

    def __str__(self) -> str:
        by_role: dict[str, list[str]] = {}
        for column, role in self.roles.items():
            by_role.setdefault(role, []).append(column)
        roles = "; ".join(f"{role} from {_column_list(names)}" for role, names in by_role.items())
        sentences = self.sentences()
        if len(sentences) > MOST_REASONS:
            sentences[MOST_REASONS:] = [f"And {counted(len(sentences) - MOST_REASONS, 'more reason')}, in `left_out`."]
        return "\n  ".join([f"{self.table.name}: {self.headline} ({roles}).", *sentences])


@dataclass(frozen=True, eq=False)
class Unread:
    """A table that could not be read, with the roles that had been found by then."""

    account: Account
    problem: InputError


def _column_list(names: Sequence[str]) -> str:
    more = len(names) - MOST_COLUMNS_NAMED
    return ", ".join(map(quoted, names[:MOST_COLUMNS_NAMED])) + (f" and {more} more" if more > 0 else "")
