"""Files, pasted text and DataFrames as tables: one for a text file, and one for each sheet of a workbook."""

from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path

import chardet
import pandas as pd

from pifpt.fields import InputError
from pifpt.reading.formats import arff_as_text, is_arff, is_json, json_frame
from pifpt.reading.frames import frame_table
from pifpt.reading.tables import InputTable, read_table
from pifpt.reading.workbooks import read_workbook

MOST_BYTES, MOST_LINES = 50 * 10**6, 3 * 10**6


@dataclass(frozen=True)
class Upload:
    """A file's bytes, or pasted text, held in memory. It goes wherever a path does.

    Parameters
    ----------
    name : str
        What messages call it. Without its extension, it names the solver of a table that names none.
    content : bytes or str
        Text, or the bytes of a text file or an xlsx workbook.

    Examples
    --------
    >>> import pifpt
    >>> pifpt.compare(pifpt.Upload("ant.txt", "10\\n20\\n30")).samples[0].name
    'ant'
    """

    name: str
    content: bytes | str


Source = Upload | str | PathLike[str]


@dataclass(frozen=True)
class Text:
    """A text file or a sheet. `notes` tell of other sheets that were left out."""

    name: str
    text: str
    notes: tuple[str, ...] = ()


def _load(source: Source) -> Upload:
    if isinstance(source, Upload):
        return source
    try:
        with open(source, "rb") as file:
            return Upload(Path(source).name, file.read(MOST_BYTES + 1))
    except OSError as error:
        raise InputError(f"cannot read {source}: {error.strerror}") from None


def _sheets(name: str, content: bytes) -> list[Text]:
    sheets, notes = read_workbook(name, content)
    texts = [Text(name if len(sheets) == 1 else f"{name}: {title}", text) for title, text in sheets.items()]
    first, *others = texts or [Text(name, "")]
    return [replace(first, notes=tuple(notes)), *others]


def _decoded(name: str, content: bytes | str) -> Text:
    if isinstance(content, bytes):
        encoding = chardet.detect(content, max_bytes=MOST_BYTES)["encoding"]
        content = content.decode(encoding, errors="replace") if encoding else "\0"
    if "\0" in content:
        raise InputError(f"{name} is neither text nor an xlsx workbook")
    return Text(name, content.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))


def read_texts(source: Source) -> list[Text]:
    upload = _load(source)
    name, content = upload.name, upload.content
    if len(content) > MOST_BYTES:
        raise InputError(f"{name} is over the limit of {MOST_BYTES // 10**6} MB")
    if isinstance(content, bytes) and content.startswith(b"PK\x03\x04"):
        texts = _sheets(name, content)
    else:
        texts = [_decoded(name, content)]
    for each in texts:
        if each.text.count("\n") > MOST_LINES:
            raise InputError(f"{each.name} is over the limit of {MOST_LINES:,} lines")
    return texts


def one_text(source: Source) -> Text:
    texts = read_texts(source)
    if len(texts) > 1:
        raise InputError(f"there are numbers on several sheets ({', '.join(each.name for each in texts)}); keep one")
    return texts[0]


def _table(source: Text) -> InputTable:
    name, text = source.name, source.text
    if is_json(text):
        return frame_table(name, json_frame(name, text))
    return read_table(name, arff_as_text(name, text) if is_arff(text) else text).noting(*source.notes)


def read_tables(source: Source | pd.DataFrame, frame_name: str = "table") -> list[InputTable]:
    """The tables in a file, an `Upload` or a DataFrame."""
    if isinstance(source, pd.DataFrame):
        return [frame_table(frame_name, source)]
    return list(map(_table, read_texts(source)))


def one_table(source: Source | pd.DataFrame) -> InputTable:
    return frame_table("table", source) if isinstance(source, pd.DataFrame) else _table(one_text(source))
