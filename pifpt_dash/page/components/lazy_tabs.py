"""Tabs of which one shows at a time, each built on its first visit."""

from collections.abc import Callable
from functools import partial
from typing import Any

import panel as pn

from pifpt_dash.page.components.tab import Tab
from pifpt_dash.serving.updates import page_updates


class LazyTabs:
    """`chooser` holds the buttons. Its `chosen` is set once that tab is on its way to the browser."""

    def __init__(self, sidebar: pn.Column, view: pn.Column, chooser: Any) -> None:
        self._sidebar, self._view, self._chooser, self._wanted = sidebar, view, chooser, ""
        self._built: dict[str, Tab] = {}

    def show(self, key: str, build: Callable[[], Tab]) -> None:
        self._wanted = key
        if key in self._built or not self._built:
            self._turn_to(key, build)
        else:
            page_updates().make_in_turn(partial(self._turn_to, key, build))

    def _turn_to(self, key: str, build: Callable[[], Tab]) -> None:
        if key != self._wanted:
            return
        if key not in self._built:
            tab = build()
            tab.catch_up()
            self._built[key] = tab
            self._sidebar.append(tab.sidebar)
            self._view.append(tab.view)
        for other, tab in self._built.items():
            tab.view.visible = tab.sidebar.visible = other == key
        self._chooser.chosen = key
