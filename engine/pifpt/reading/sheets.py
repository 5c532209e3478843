"""Files and pasted text as named pieces of text: one for a text file, and one for each sheet of a workbook."""

import csv
import io
import zipfile
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from pifpt.fields import InputError

MOST_BYTES, MOST_LINES = 50 * 10**6, 3 * 10**6
_MOST_UNPACKED = 10 * MOST_BYTES


@dataclass(frozen=True)
class Upload:
    """A file's bytes, or pasted text, held in memory."""

    name: str
    content: bytes | str


Source = Upload | str | PathLike[str]


def _load(source: Source) -> Upload:
    if isinstance(source, Upload):
        return source
    try:
        with open(source, "rb") as file:
            return Upload(Path(source).name, file.read(MOST_BYTES + 1))
    except OSError as error:
        raise InputError(f"cannot read {source}: {error.strerror}") from None


def _holds_numbers(rows: list[list[Any]]) -> bool:
    return sum(any(isinstance(cell, int | float) or str(cell)[-1:].isdigit() for cell in row) for row in rows[:200]) > 1


def _as_text(rows: list[list[Any]]) -> str:
    text = io.StringIO()
    cells = ([f"{cell:.15g}" if isinstance(cell, float) else cell for cell in row] for row in rows)
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(cells)
    return text.getvalue()


def _workbook(name: str, content: bytes) -> list[tuple[str, str]]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist()) > _MOST_UNPACKED:
            raise InputError(f"{name} unpacks to over the limit of {_MOST_UNPACKED // 10**6} MB")
        book, sheets = CalamineWorkbook.from_filelike(io.BytesIO(content)), {}
        for title in book.sheet_names:
            rows = book.get_sheet_by_name(title).to_python(skip_empty_area=False)
            if len(book.sheet_names) == 1 or _holds_numbers(rows):
                sheets[title] = _as_text(rows)
    except (CalamineError, zipfile.BadZipFile):
        raise InputError(f"{name} is not a workbook that can be read; save it as xlsx or CSV") from None
    return [(name if len(sheets) == 1 else f"{name}: {title}", text) for title, text in sheets.items()] or [(name, "")]


def _pieces(source: Source) -> list[tuple[str, str]]:
    from charset_normalizer import from_bytes

    upload = _load(source)
    name, content = upload.name, upload.content
    if len(content) > MOST_BYTES:
        raise InputError(f"{name} is over the limit of {MOST_BYTES // 10**6} MB")
    if isinstance(content, bytes):
        if content.startswith(b"PK\x03\x04"):
            return _workbook(name, content)
        content = str(from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0).best() or "\0")
    if "\0" in content:
        raise InputError(f"{name} is neither text nor an xlsx workbook")
    return [(name, io.StringIO(content.lstrip("\ufeff"), newline=None).read())]


def read_texts(source: Source) -> list[tuple[str, str]]:
    """Each piece's name and text. Sheets without numbers are left out."""
    pieces = _pieces(source)
    for name, text in pieces:
        if text.count("\n") > MOST_LINES:
            raise InputError(f"{name} is over the limit of {MOST_LINES:,} lines")
    return pieces


def one_text(source: Source) -> tuple[str, str]:
    pieces = read_texts(source)
    if len(pieces) > 1:
        raise InputError(f"there are numbers on several sheets ({', '.join(name for name, _ in pieces)}); keep one")
    return pieces[0]
