"""Where a visitor pastes or uploads data. It stays in this page's memory: never on disk, and never in a link."""

from collections.abc import Callable, Mapping
from typing import Any

import panel_material_ui as pmui

from pifpt.reading.sheets import MOST_BYTES, Upload
from pifpt_dash.components.layout import stack
from pifpt_dash.updates import handler

_LOOK: dict[str, Any] = {"size": "small", "sizing_mode": "stretch_width", "margin": (6, 12, 0, 12)}


class Intake:
    """Calls `changed()` when `sources` does.

    With `several`, pasted text and files add up; otherwise the newest counts.
    """

    def __init__(
        self,
        label: str,
        help: str,
        samples: Mapping[str, Callable[[], str]],
        changed: Callable[[], object],
        several: bool = False,
    ) -> None:
        self._changed, self._several = changed, several
        self._files: dict[tuple[str, bytes], Upload] = {}
        self._pasted = self._sample_text = ""
        self._text = pmui.TextAreaInput(
            label=label,
            helper_text=help,
            rows=4,
            sx={"& textarea": {"fontSize": 13}},
            **_LOOK | {"margin": (10, 12, 0, 12)},
        )
        self._text.param.watch(handler(lambda event: self._paste(event.new)), "value")
        self._upload = pmui.FileInput(
            label="Upload files" if several else "Upload a file",
            multiple=several,
            max_file_size=MOST_BYTES,
            variant="outlined",
            **_LOOK,
        )
        self._upload.param.watch(handler(self._uploaded), "value")
        actions = {"Read the text": lambda: self._paste(self._text.value_input or "")}
        actions |= {name: lambda make=make: self._sample(make()) for name, make in samples.items()}
        actions |= {"Clear": lambda: self._sample("")}
        read, *others = (
            pmui.Button(
                label=name,
                variant="outlined" if index == 0 else "text",
                on_click=handler(lambda _, act=act: act()),
                **_LOOK,
            )
            for index, (name, act) in enumerate(actions.items())
        )
        self.view = stack(self._text, read, self._upload, *others)

    @property
    def sources(self) -> list[Upload]:
        name = "simulated data" if self._pasted == self._sample_text else "pasted text"
        return [*self._files.values(), *[Upload(name, self._pasted)] * bool(self._pasted.strip())]

    def _paste(self, text: str) -> None:
        if text != self._pasted:
            self._pasted, self._files = text, self._files if self._several else {}
            self._changed()

    def _sample(self, text: str) -> None:
        self._files, self._pasted, self._sample_text = {}, text, text
        self._text.value = text
        self._changed()

    def _uploaded(self, event: Any) -> None:
        if event.new is None:
            return
        pairs = (
            zip(self._upload.filename, event.new, strict=True)
            if self._several
            else [(self._upload.filename, event.new)]
        )
        if not self._several:
            self._files, self._pasted = {}, ""
        for name, content in pairs:  # students' files often share a name, and one must not replace another
            taken = any(name == other for other, _ in self._files)
            self._files.setdefault(
                (name, content), Upload(f"{name} ({len(self._files) + 1})" if taken else name, content)
            )
        self._upload.value = None
        self._changed()
