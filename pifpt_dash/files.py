"""CSV files and file names. People's text stays text in both."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from pifpt.text import AtLeast, Table

if TYPE_CHECKING:
    from pifpt.pi.batches import Batch


def file_name(*words: Any) -> str:
    """Letters, digits and hyphens only."""
    text = unicodedata.normalize("NFKD", " ".join(map(str, words)).replace("π", "pi").replace("σ", "sigma"))
    return "-".join(re.findall("[A-Za-z0-9]+", text))[:90]


def _cell(value: Any) -> Any:
    if isinstance(value, AtLeast):
        return f">={value.bound}"
    if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")):
        return "'" + value  # a spreadsheet would run it as a formula
    return "" if value is None or value != value else value


def csv_bytes(columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([map(_cell, columns), *(map(_cell, row) for row in rows)])
    return text.getvalue().encode("utf-8-sig")


def table_csv(table: Table) -> bytes:
    """A table at full precision, with what it was computed from in a last column."""
    about = [table.source] if table.source else []
    return csv_bytes([*table.columns, *["settings"] * len(about)], ([*row, *about] for row in table.rows))


def runs_csv(batches: Sequence["Batch"]) -> bytes:
    """One row a run, with the settings that replay it."""
    parts = (batch.to_frame().to_csv(index=False, header=not index) for index, batch in enumerate(batches))
    return "".join(parts).encode()
