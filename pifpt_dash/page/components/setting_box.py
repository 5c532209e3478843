"""A box in which a setting is typed.

It is our own component so that an entry travels with the page's other messages, in order. A click on Play or Copy link
just after typing then always finds the new value.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import param

from pifpt.fields import Field, InputError
from pifpt.text import number, sentence
from pifpt_dash.page.components.browser_component import BrowserComponent, watch
from pifpt_dash.state.link import text_of
from pifpt_dash.state.store import SettingsStore


class Shortcut(NamedTuple):
    """A small button beside the box, which sets the value that it gives."""

    label: str
    help: str
    value: Callable[[], object]


class Slider(NamedTuple):
    """A slider under the box: the values that it stops at, and the one that stands for a blank."""

    stops: list[int]
    blank: float


def still_using(error: InputError, value: object) -> str:
    return f"{sentence(str(error))} Still using {text_of(value) or 'the default'}."


class SettingBox(BrowserComponent):
    """Text that cannot be used stays, with the reason under it.

    `entry` is the text to show, and how often it has been set: an edit is never written back over a later one.
    """

    wording = param.Dict()
    entry = param.Dict({"text": "", "count": 0})
    problem = param.String()
    place = param.Integer(0, doc="The slider's stop that is nearest to the value.")

    def __init__(
        self, store: SettingsStore, field: Field, shortcut: Shortcut | None = None, slider: Slider | None = None
    ) -> None:
        wording = {"label": field.label, "help": field.help, "shortcut": shortcut and shortcut[:2]}
        super().__init__(wording=wording | {"stops": slider and list(map(number, slider.stops))})
        self._slider = slider
        self._store, self._field, self._shortcut, self._editing = store, field, shortcut, False
        watch(store, field.name, self._follow)
        self._follow()

    def _follow(self) -> None:
        self.problem = ""
        value = getattr(self._store, self._field.name)
        text = text_of(value)
        if self._slider:
            value = value or self._slider.blank
            text, ratios = number(value, 15), [max(stop / value, value / stop) for stop in self._slider.stops]
            self.place = ratios.index(min(ratios))
        if not self._editing:
            self.entry = {"text": text, "count": self.entry["count"] + 1}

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
