"""A box in which a setting is typed.

It is our own component so that an entry travels with the page's other messages, in order. A click on Play or Copy link
just after typing then always finds the new value.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import param

from pifpt.fields import Field, InputError
from pifpt.text import sentence
from pifpt_dash.page.components.browser_component import BrowserComponent, watch
from pifpt_dash.state.link import text_of
from pifpt_dash.state.store import SettingsStore


class Shortcut(NamedTuple):
    """A small button beside the box, which sets the value that it gives."""

    label: str
    help: str
    value: Callable[[], object]


def still_using(error: InputError, value: object) -> str:
    return f"{sentence(str(error))} Still using {text_of(value) or 'the default'}."


class SettingBox(BrowserComponent):
    """Text that cannot be used stays, with the reason under it.

    `entry` is the text to show, and how often it has been set: an edit is never written back over a later one.
    """

    wording = param.Dict()
    entry = param.Dict({"text": "", "count": 0})
    problem = param.String()

    def __init__(self, store: SettingsStore, field: Field, shortcut: Shortcut | None = None) -> None:
        super().__init__(wording={"label": field.label, "help": field.help, "shortcut": shortcut and shortcut[:2]})
        self._store, self._field, self._shortcut, self._editing = store, field, shortcut, False
        watch(store, field.name, self._follow)
        self._follow()

    def _follow(self) -> None:
        self.problem = ""
        if not self._editing:
            self.entry = {"text": text_of(getattr(self._store, self._field.name)), "count": self.entry["count"] + 1}

    def on_enter(self, text: str) -> None:
        name = self._field.name
        try:
            value = replace(self._field, name=self._field.label).parse(text)
        except InputError as error:
            self.problem = still_using(error, getattr(self._store, name))
            return
        self.problem, self._editing = "", True
        try:
            self._store.choose(name, value)
        finally:
            self._editing = False

    def on_shortcut(self) -> None:
        if self._shortcut:
            self._store.choose(self._field.name, self._shortcut.value())
            self._follow()
