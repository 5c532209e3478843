"""The tabs, the page's own buttons, and its address and history."""

from functools import cache
from typing import Any
from urllib.parse import parse_qsl

import param

from pifpt.fields import InputError
from pifpt.pi.settings import Settings
from pifpt_dash.page.components.browser_component import BrowserComponent, watch
from pifpt_dash.page.components.lesson_bar import go_to
from pifpt_dash.serving.jobs import Job
from pifpt_dash.state.lessons import lesson_titles
from pifpt_dash.state.link import read_query, write_query
from pifpt_dash.state.settings import FIELDS, RUN_NAMES, TABS
from pifpt_dash.state.store import SettingsStore, resolve

PLACE = ("tab", "section", "class_section", "item", "lesson")
"""A change to any of these is a step in the browser's history, which Back undoes."""


@cache
def _qr_code(address: str) -> str:
    import segno

    return segno.make(address).svg_data_uri(light="white", omitsize=True)


class Header(BrowserComponent):
    """`invitation` is the class's address and its QR code, if there is a class.

    `address` holds the query, its place, and a count of whole views shown. The browser changes a plot's zoom and focus
    by itself, and takes those in the query only when that count changes.
    """

    tabs = param.Dict(TABS)
    courses = param.Dict(lesson_titles())
    chosen = param.String()
    address = param.Dict({})
    projector = param.Boolean()
    invitation = param.List([])

    def __init__(self, store: SettingsStore, class_address: str) -> None:
        super().__init__(invitation=[class_address, _qr_code(class_address)] if class_address else [])
        self._store, self._resolving = store, Job(lambda _: None)
        watch(store, [*FIELDS, "dark", "views_shown"], self._follow)
        self._follow()

    def _write(self, resolved: Settings | None) -> None:
        store = self._store
        place = "/".join(str(getattr(store, name)) for name in PLACE)
        self.address = {"query": write_query(store, resolved), "place": place, "views_shown": store.views_shown}

    def _follow(self) -> None:
        store = self._store
        self.projector = store.projector
        self._resolving.cancel()
        try:
            self._write(None if store.cap == "best" else resolve(store))
        except InputError:  # the open tab explains it
            self._write(None)
        if store.cap == "best":  # finding it may take a moment
            chosen = store.snapshot(RUN_NAMES)
            self._resolving.start("", lambda progress: resolve(chosen, progress), self._write)

    def on_set(self, name: str, value: Any) -> None:
        self._store.choose(name, FIELDS[name].parse(value))

    def on_theme(self, dark: bool) -> None:
        self._store.dark = bool(dark)

    def on_teach(self, key: str) -> None:
        self._store.teaching = bool(self._store.room and self._store.room.key.fits(key))

    def on_lesson(self, name: str) -> None:
        go_to(self._store, name)

    def on_visit(self, query: str) -> None:
        """Go back or forward to a view. The projector and the theme stay as they are."""
        values, _ = read_query(dict(parse_qsl(query)))
        self._store.show(values | {"projector": self._store.projector})

    def on_settle(self) -> None:
        """Answer once all that was sent before has been dealt with."""
        self.send({})
