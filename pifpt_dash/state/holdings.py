"""The data that one visitor has pasted or uploaded. It stays in memory: never on the server's disk, nor in a link."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

from pifpt.fields import InputError, quoted
from pifpt.reading.sources import MOST_BYTES, Upload

MOST_PASTED, MOST_HELD, MOST_FILES = 5 * 10**6, 2 * MOST_BYTES, 500
PASTED, SAMPLE = "pasted text", "simulated data"


@dataclass
class HeldFile:
    """`given_name` is the file's own name, which `upload` may carry with a number. A `faulty` one was refused.

    `id` is the browser's number for it.
    """

    upload: Upload
    given_name: str
    id: int
    faulty: bool = False


class Holdings:
    """With `several`, pasted text and files add up; otherwise the newest is read. The sample stands apart from both."""

    def __init__(self, make_sample: Callable[[], str], several: bool) -> None:
        self._make_sample, self._several = make_sample, several
        self.files: list[HeldFile] = []
        self.pasted = ""
        self.sampling = self._text_is_newest = False

    @property
    def sources(self) -> list[Upload]:
        """What is to be read."""
        return [Upload(SAMPLE, self._make_sample())] if self.sampling else self.own_sources

    @property
    def own_sources(self) -> list[Upload]:
        files, texts = (
            [each.upload for each in self.files],
            [Upload(PASTED, self.pasted)] if self.pasted.strip() else [],
        )
        if self._several:
            return files + texts
        return (texts or files) if self._text_is_newest else (files or texts)

    def paste(self, text: str, size: int) -> None:
        """`size` is in bytes. Text over the limit is not sent, so it may be empty here."""
        if max(size, len(text)) > MOST_PASTED:
            raise InputError(
                f"the text is {size / 10**6:.1f} MB, over the limit of {MOST_PASTED // 10**6} MB, so none of it was "
                "read; upload it as a file"
            )
        self.pasted, self.sampling, self._text_is_newest = text, False, True

    def check_room(self, name: str, size: int) -> None:
        """Refuse a file before it is sent."""
        if not size:
            raise InputError(f"{quoted(name)} is empty, so it was not added")
        if size > MOST_BYTES:
            raise InputError(f"{quoted(name)} is over the limit of {MOST_BYTES // 10**6} MB, so it was not added")
        held = sum(len(each.upload.content) for each in self.files)
        if self._several and (held + size > MOST_HELD or len(self.files) >= MOST_FILES):
            raise InputError(
                f"{quoted(name)} was not added: a page holds at most {MOST_FILES} files and {MOST_HELD // 10**6} MB"
            )

    def add(self, name: str, content: bytes, id: int = 0) -> None:
        """A file replaces a faulty one of its name. Students' files often share a name, so a sound one stays."""
        self.check_room(name, len(content))
        self.files = [each for each in self.files if self._several and not (each.faulty and each.given_name == name)]
        taken = {each.upload.name for each in self.files}
        stem, dot, suffix = name.rpartition(".") if "." in name else (name, "", "")
        numbered = (f"{stem} ({n}){dot}{suffix}" for n in count(2))
        unique = name if name not in taken else next(each for each in numbered if each not in taken)
        self.files.append(HeldFile(Upload(unique, content), name, id))
        self.sampling = self._text_is_newest = False

    def remove(self, name: str) -> None:
        self.files = [each for each in self.files if each.upload.name != name]

    def namesake(self, file: HeldFile) -> HeldFile | None:
        """The latest earlier file of the same name, which this one may be meant to correct."""
        earlier = self.files[: self.files.index(file)]
        return next((each for each in reversed(earlier) if each.given_name == file.given_name), None)

    def replace_namesake(self, name: str) -> None:
        for file in [each for each in self.files if each.upload.name == name]:
            if earlier := self.namesake(file):
                earlier.upload = Upload(earlier.upload.name, file.upload.content)
                earlier.id, earlier.faulty = file.id, file.faulty
                self.remove(name)

    def mark_faulty(self, source: Upload | None) -> None:
        for each in self.files:
            each.faulty = each.upload is source
