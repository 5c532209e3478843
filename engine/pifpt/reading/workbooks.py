"""The visible sheets of a workbook, as text that has a line for each row."""

import csv
import io
import re
from datetime import time, timedelta
from typing import Any
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from pifpt.fields import InputError, quoted

MOST_UNPACKED = 500 * 10**6
_ERROR_CELL = re.compile(rb' t="e"')
_UNCALCULATED = re.compile(rb'<c (r="\w+")(?![^>]*t="str")[^>]*><f[^>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>')


def _with_faults_as_text(sheet: bytes) -> bytes:
    """calamine reads #N/A and formulas with no saved value as empty. As text they are refused by their lines."""
    sheet = _UNCALCULATED.sub(rb'<c \1 t="str"><v>an uncalculated formula</v></c>', sheet)
    return _ERROR_CELL.sub(b' t="str"', sheet)


def _readable(name: str, content: bytes) -> bytes:
    """The workbook with the faults in its sheets turned into text."""
    with ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED:
            raise InputError(f"{name} unpacks to over the limit of {MOST_UNPACKED // 10**6} MB")
        sheets = [part for part in archive.namelist() if part.startswith("xl/worksheets/")]
        if not any(b' t="e"' in sheet or b"<f" in sheet for sheet in map(archive.read, sheets)):
            return content
        copy = io.BytesIO()
        with ZipFile(copy, "w") as mended:
            for part in archive.namelist():
                stored = archive.read(part)
                mended.writestr(part, _with_faults_as_text(stored) if part in sheets else stored)
    return copy.getvalue()


def _fill_merged(rows: list[list[Any]], ranges: Any) -> None:
    """Give every cell of a merged range its value. A title that has its row to itself stays one cell."""
    for (top, left), (bottom, right) in ranges or ():
        if top >= len(rows) or left >= len(rows[top]):
            continue
        alone = sum(cell != "" for cell in rows[top]) == 1
        for row in rows[top : bottom + 1]:
            for place in range(left, left + 1 if alone else min(right + 1, len(row))):
                row[place] = rows[top][left]


def _cell_text(cell: Any) -> Any:
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, str):
        return cell.replace("\n", " ")
    return f"{cell.total_seconds():.15g}s" if isinstance(cell, timedelta) else cell


def _holds_numbers(rows: list[list[Any]]) -> bool:
    def measured(cell: Any) -> bool:
        return isinstance(cell, int | float | time | timedelta) or str(cell)[-1:].isdigit()

    return sum(any(map(measured, row)) for row in rows[:200]) > 1


def _as_text(rows: list[list[Any]]) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(map(_cell_text, row) for row in rows)
    return text.getvalue()


def read_workbook(name: str, content: bytes) -> tuple[dict[str, str], list[str]]:
    """The text of each sheet by its title, and a note on each sheet that is left out."""
    sheets, notes = {}, []
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(_readable(name, content)))
        shown = [each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
        notes += [f"Left out the hidden sheet {quoted(title)}." for title in book.sheet_names if title not in shown]
        for title in shown:
            sheet = book.get_sheet_by_name(title)
            rows = sheet.to_python(skip_empty_area=False)
            _fill_merged(rows, sheet.merged_cell_ranges)
            if len(shown) == 1 or _holds_numbers(rows):
                sheets[title] = _as_text(rows)
            elif rows:
                notes.append(f"Left out the sheet {quoted(title)}, which has no rows of numbers.")
    except (CalamineError, BadZipFile):
        raise InputError(f"{name} is not a workbook that can be read; save it as xlsx or CSV") from None
    return sheets, notes
