"""The tabs and the page's own buttons."""

from functools import cache
from typing import Any, cast

import panel as pn
import param

from pifpt_dash.page.components.base import BrowserComponent, script
from pifpt_dash.page.components.lesson_bar import go_to
from pifpt_dash.state.lessons import LESSONS
from pifpt_dash.state.settings import FIELDS, TABS
from pifpt_dash.state.store import SettingsStore


@cache
def _qr_code(address: str) -> str:
    import segno

    return segno.make(address).svg_data_uri(light="white", omitsize=True)


class Header(BrowserComponent):
    """It keeps `query` in the address bar. `invitation` is the class's address and its QR code, if there is a class."""

    tabs = param.Dict(TABS)
    lessons = param.Dict({name: lesson.title for name, lesson in LESSONS.items()})
    chosen = param.String()
    query = param.String()
    projector = param.Boolean()
    session = param.String()
    invitation = param.List([])
    _esm = script("recovery", "header")

    def __init__(self, store: SettingsStore, class_address: str) -> None:
        super().__init__(invitation=[class_address, _qr_code(class_address)] if class_address else [])
        self._store, self.session = store, cast(Any, pn.state.curdoc).session_context.id
        self.projector = store.projector
        store.param.watch(lambda event: self.param.update(projector=event.new), "projector")

    def on_set(self, name: str, value: Any) -> None:
        self._store.choose(name, FIELDS[name].parse(value))

    def on_lesson(self, name: str) -> None:
        go_to(self._store, name)
