"""Where a visitor pastes or uploads data."""

from base64 import b64decode
from collections.abc import Callable

import param

from pifpt.fields import InputError
from pifpt.reading.sources import MOST_BYTES, Upload
from pifpt.text import sentence
from pifpt_dash.page.components.browser_component import BrowserComponent
from pifpt_dash.state.holdings import MOST_PASTED, Holdings


class UploadBox(BrowserComponent):
    """Calls `changed()` when `held.sources` does. The browser sends a file in pieces, and then says that it is done."""

    wording = param.Dict()
    limits = param.Dict({"text": MOST_PASTED, "file": MOST_BYTES})
    content = param.Dict({"files": [], "problems": [], "sampling": False})
    corrections = param.String("")
    """How the visitor has corrected the reading, as JSON. The browser keeps it, and gives it to `restore`."""

    def __init__(
        self,
        label: str,
        help: str,
        sample_label: str,
        make_sample: Callable[[], str],
        changed: Callable[[], object],
        restore: Callable[[str], object] = lambda corrections: None,
        several: bool = False,
    ) -> None:
        super().__init__(
            wording={"label": label, "help": help, "sample": sample_label, "several": several}, on_restore=restore
        )
        self.held, self._changed = Holdings(make_sample, several), changed
        self._arriving = bytearray()
        self._problems: list[str] = []

    def mark_faulty(self, source: Upload | None) -> None:
        """Say which file was refused, if any, so that a corrected one takes its place."""
        self.held.mark_faulty(source)
        self._show(self.content["problems"])

    def _show(self, problems: list[str]) -> None:
        held = self.held
        files = [
            {
                "id": each.id,
                "name": each.upload.name,
                "faulty": each.faulty,
                "replaces": (old := held.namesake(each)) and old.upload.name,
            }
            for each in held.files
        ]
        self.content = {"files": files, "problems": problems, "sampling": held.sampling}

    def _attempt(self, change: Callable[[], object]) -> None:
        try:
            change()
        except InputError as problem:
            self._problems.append(sentence(str(problem)))

    def on_done(self) -> None:
        problems, self._problems = self._problems, []
        self._show(problems[:5])
        self.send({})  # the upload is over, even if it changed nothing
        self._changed()

    def on_paste(self, text: str, size: int) -> None:
        before = self.held.sources
        self._attempt(lambda: self.held.paste(text, size))
        if self._problems or self.content["problems"] or self.held.sources != before:
            self.on_done()

    def on_piece(self, id: int, name: str, size: int, start: int, piece: str) -> None:
        """A file that is empty or too large comes as one piece with no content."""
        self._arriving[start:] = b64decode(piece)
        if not piece or len(self._arriving) > MOST_BYTES:
            self._attempt(lambda: self.held.check_room(name, max(size, len(self._arriving))))
        elif len(self._arriving) == size:
            self._attempt(lambda: self.held.add(name, bytes(self._arriving), id))
        else:
            return
        self._arriving.clear()

    def on_sample(self, shown: bool = True) -> None:
        self.held.sampling = bool(shown)
        self.on_done()

    def on_remove(self, name: str) -> None:
        self.held.remove(name)
        self.on_done()

    def on_replace(self, name: str) -> None:
        self.held.replace_namesake(name)
        self.on_done()

    def on_clear(self) -> None:
        self.held.files.clear()
        self.held.paste("", 0)
        self.on_done()
