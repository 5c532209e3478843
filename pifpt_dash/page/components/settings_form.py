"""A tab's settings, as one component.

Panel's cost is for each component, so a widget for each setting would slow every join. An entry also travels with the
page's other messages, in order: a click on Play or Copy link just after typing always finds the new value.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import param

from pifpt.fields import InputError
from pifpt.text import sentence
from pifpt_dash.page.components.browser_component import BrowserComponent, watch
from pifpt_dash.page.components.controls import Control
from pifpt_dash.state.settings import FIELDS
from pifpt_dash.state.store import SettingsStore


@dataclass
class _Row:
    """`entered` is the visitor's own text, until the setting is changed from elsewhere. `entries` counts them all."""

    control: Control
    value: Any
    entered: str | None = None
    problem: str = ""
    entries: int = 0

    def state(self, store: SettingsStore) -> dict[str, Any] | None:
        if not self.control.is_shown(store):
            return None
        shown = self.control.showing(store) | {"problem": self.problem, "entries": self.entries}
        return shown if self.entered is None else shown | {"text": self.entered}

    def drop_entry(self) -> None:
        self.entered, self.problem = None, ""

    def parsed(self, entry: str | list[str]) -> Any:
        if entry == []:
            raise InputError("tick at least one")
        return self.control.field.parse_entry(entry)


class SettingsForm(BrowserComponent):
    """An entry that cannot be used stays, with the reason under it."""

    wording = param.String(doc="JSON: each control's wording.")
    states = param.String(doc="JSON: what each control shows, or null while it is hidden.")

    def __init__(self, store: SettingsStore, controls: Sequence[Control]) -> None:
        self._store = store
        self._rows = [_Row(each, getattr(store, each.field.name)) for each in controls]
        wording = json.dumps([each.wording() for each in controls])
        super().__init__(wording=wording, states=self._states())
        watch(store, FIELDS, self._follow)
        watch(store, ["views_shown", "tab", "section", "class_section"], self._drop_entries)

    def _states(self) -> str:
        return json.dumps([row.state(self._store) for row in self._rows])

    def _follow(self) -> None:
        for row in self._rows:
            if (value := getattr(self._store, row.control.field.name)) != row.value:
                row.value = value
                row.drop_entry()
        self.states = self._states()

    def _drop_entries(self) -> None:
        """Text that was refused is not kept through Back, a lesson's step or another tab."""
        for row in self._rows:
            row.drop_entry()
        self._follow()

    def on_enter(self, index: int, entry: str | list[str]) -> None:
        row = self._rows[index]
        row.entries += 1
        if isinstance(entry, list):
            row.entered = ",".join(entry)
        else:
            row.entered = entry if entry.strip() else None  # a blank gives way to the default
        try:
            row.value, row.problem = row.parsed(entry), ""
        except InputError as error:
            row.problem = f"{sentence(str(error))} Still using {row.control.written(row.value) or 'the default'}."
        else:
            self._store.choose(row.control.field.name, row.value)
        self._follow()

    def on_shortcut(self, index: int, which: int) -> None:
        row = self._rows[index]
        row.drop_entry()
        self._store.choose(row.control.field.name, row.control.shortcuts[which].value())
        self._follow()
