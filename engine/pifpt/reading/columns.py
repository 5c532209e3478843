"""One column of a table, as labels or as numbers. A refusal names the first row at fault."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Real

import numpy as np
import pandas as pd

from pifpt.fields import InputError, quoted
from pifpt.reading.arrays import Cells, Flags, Floats, Ints, Labels
from pifpt.reading.durations import duration
from pifpt.reading.layout import SAMPLE
from pifpt.reading.numerals import looks_measured, looks_numeric, read_numerals
from pifpt.reading.units import SECOND, TIMES, Unit, split_unit

BLANKS = frozenset(["", "-", "--", "–", "—", "?", ".", "na", "n/a", "nan", "null", "none", "<na>"])
EITHER_MARK = "which may hold a decimal mark or a thousands mark; leave out thousands marks and use a decimal point"


def folded(label: str) -> str:
    """A label with its letter case, spacing and final full stop set aside, so that its spellings compare equal."""
    return " ".join(unicodedata.normalize("NFKC", label).casefold().split()).rstrip(".")


def plain_name(heading: str) -> str:
    """A heading in lower case, with only its letters and digits and without a unit in brackets."""
    return re.sub(r"[\W_]+", "", re.sub(r"[(\[].*", "", folded(heading)))


def text_of_cell(cell: object) -> str:
    if isinstance(cell, str):
        return cell.strip()
    if isinstance(cell, float):
        return "" if np.isnan(cell) else f"{cell:.15g}"
    return str(cell)


@dataclass(frozen=True, eq=False)
class Column:
    """`cells` is an array of text from a file, or of whatever a DataFrame held.

    `place` starts a refusal, as in “runs.csv, line”. `mark` is the decimal mark that the whole table shows, if any,
    and `owners` names whose each row is, if that is known. `stated_unit` is its cell in a row of units.
    """

    place: str
    name: str
    cells: Cells
    lines: Ints
    mark: str | None
    owners: Labels | None = None
    stated_unit: str = ""

    def __len__(self) -> int:
        return len(self.cells)

    def rows(self, chosen: Flags | Ints) -> "Column":
        owners = None if self.owners is None else self.owners[chosen]
        return replace(self, cells=self.cells[chosen], lines=self.lines[chosen], owners=owners)

    @cached_property
    def _distinct(self) -> tuple[Ints, Cells]:
        codes, distinct = pd.factorize(self.cells, use_na_sentinel=False)
        return codes.astype(np.int32), distinct

    @property
    def codes(self) -> Ints:
        """For each row, the index of its text in `texts`."""
        return self._distinct[0]

    @cached_property
    def texts(self) -> list[str]:
        """The distinct cells, in the order of their first rows."""
        return list(map(text_of_cell, self._distinct[1].tolist()))

    def text(self, row: int) -> str:
        return text_of_cell(self.cells[[row]].tolist()[0])

    @cached_property
    def labels(self) -> tuple[Ints, list[str]]:
        """A code for each row that is the same for all spellings of a label, and each label as it was first spelled."""
        same = pd.factorize(np.array(list(map(folded, self.texts)), object))[0].astype(np.int32)
        return same[self.codes], [self.texts[first] for first in np.unique(same, return_index=True)[1]]

    def holds(self, words: frozenset[str] | set[str]) -> Flags:
        """Which rows hold one of these words, in any letter case."""
        return np.array([text.lower() in words for text in self.texts], bool)[self.codes]

    @cached_property
    def sample(self) -> list[str]:
        """The cells of the first rows and of some spread over the rest, without blanks."""
        cells = [*self.cells[:SAMPLE].tolist(), *self.cells[SAMPLE :: len(self) // SAMPLE + 1].tolist()]
        return [text for text in map(text_of_cell, cells) if text.lower() not in BLANKS]

    @cached_property
    def numeric(self) -> bool:
        """Whether it holds mostly numbers or durations."""
        return 2 * sum(map(looks_measured, self.sample)) >= len(self.sample) > 0

    @cached_property
    def counts_rows(self) -> bool:
        """Whether it starts 1, 2, 3 or 0, 1, 2, and goes on so until any rows at the foot that have no number."""
        start = [self.text(row).rstrip(".") for row in range(min(len(self), 3))]
        if start not in (["0", "1", "2"], ["1", "2", "3"]):
            return False
        numbers = self.rough_values[np.isfinite(self.rough_values)]
        return bool(np.all(np.diff(numbers) == 1))

    def unit(self, units: Mapping[str, Unit]) -> Unit | None:
        """Which of these units its values are in. Durations are read as seconds, whatever the heading says."""
        if units is TIMES and any(np.isfinite(duration(text)) for text in self.sample if not looks_numeric(text)):
            return SECOND
        stated = f"({self.stated_unit.strip('()[]')})"
        return split_unit(stated, units)[1] or split_unit(self.name, units)[1]

    def where(self, wrong: Flags) -> str:
        """The first of these rows and its cell, in words."""
        row = int(np.argmax(wrong))
        owner = f" ({self.owners[row]})" if self.owners is not None and self.owners[row] else ""
        value = quoted(self.text(row)) if self.text(row) else "empty"
        return f"{self.place} {self.lines[row]}{owner}: {quoted(self.name)} is {value}"

    def refuse(self, wrong: Flags, cause: str) -> None:
        """If any rows are wrong, raise an error that names the first."""
        if np.any(wrong):
            more = int(np.sum(wrong)) - 1
            raise InputError(f"{self.where(wrong)}, {cause}" + (f" (and {more:,} more like it)" if more else ""))

    def _read(self, counts: bool) -> tuple[Floats, list[tuple[Flags, str]]]:
        """Floats, and the rows that could be read in two ways, with the cause."""
        if self.cells.dtype.kind in "biuf":
            return self.cells.astype(float), []
        if self.mark != "," and not counts:
            try:
                return self.cells.astype(float), []
            except (ValueError, TypeError):
                pass
        values, doubtful = read_numerals(self.texts, self.mark, counts)
        for index, cell in enumerate(self._distinct[1]):
            if type(cell) is not str and isinstance(cell, Real):
                values[index], doubtful[index] = cell, False
        doubts = [(doubtful[self.codes], EITHER_MARK)]
        unitless, others = np.isfinite(values) & (values != 0), np.flatnonzero(np.isnan(values))
        if not counts:
            values[others] = [duration(self.texts[index]) for index in others]
        timed = [self.texts[index] for index in others if np.isfinite(values[index])]
        if not all(re.fullmatch(r"[\d.,]+\s*s\w*\.?", text) for text in timed):
            doubts.append((unitless[self.codes], f"which has no unit, though {quoted(timed[0])} has"))
        return values[self.codes], doubts

    @cached_property
    def _measures(self) -> tuple[Floats, list[tuple[Flags, str]]]:
        return self._read(counts=False)

    @property
    def rough_values(self) -> Floats:
        """The likeliest number in each cell, for judging what the column is. Nothing is refused."""
        return self._measures[0]

    def values(self, counts: bool = False) -> Floats:
        """Floats, with durations in seconds and NaN for a cell that holds no number."""
        values, doubts = self._read(counts) if counts else self._measures
        for rows, cause in doubts:
            self.refuse(rows, cause)
        return values

    def amounts(self, counts: bool = False) -> Floats:
        """Numbers from 0 up in every row, and whole ones if they are `counts`."""
        values = self.values(counts)
        self.refuse(~np.isfinite(values), "not a number")
        self.refuse(values < 0, "below 0")
        if counts:
            self.refuse(values % 1 > 0, "not a whole number")
        return values
