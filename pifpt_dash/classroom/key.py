"""The teacher's key. It is never judged by where a visitor seems to be, since behind a proxy all are at localhost."""

import secrets
from contextlib import suppress
from pathlib import Path

from pifpt.fields import InputError
from pifpt_dash.classroom.storage import make_private_file


class TeacherKey:
    """The one that is kept in the folder, or else a new one, which stays in memory until a class is started."""

    def __init__(self, folder: Path) -> None:
        self._path, kept = folder / "teacher-key", ""
        with suppress(OSError, UnicodeDecodeError):
            kept = self._path.read_text(encoding="ascii").strip()
        self.text = kept or secrets.token_hex(16)

    def fits(self, offered: object) -> bool:
        return isinstance(offered, str) and offered.isascii() and secrets.compare_digest(offered, self.text)

    def keep(self) -> None:
        try:
            make_private_file(self._path)
            self._path.write_text(self.text, encoding="ascii")
        except OSError as error:
            raise InputError(
                f"cannot write to {self._path.parent}: {error.strerror}. Set PIFPT_DATA to use another folder"
            ) from None
