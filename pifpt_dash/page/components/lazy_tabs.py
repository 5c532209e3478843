"""Tabs of which one shows at a time, each built on its first visit."""

from collections.abc import Callable
from functools import partial
from typing import Any

import panel as pn

from pifpt_dash.page.components.layout import stack
from pifpt_dash.page.components.tab import Pane
from pifpt_dash.serving.updates import update_in_turn


class LazyTabs:
    """`chooser` holds the buttons. Its `chosen` is set once that pane is on its way to the browser."""

    def __init__(self, sidebar: pn.Column, view: pn.Column, chooser: Any) -> None:
        self._sidebar, self._view, self._chooser, self._wanted = sidebar, view, chooser, ""
        self._built: dict[str, tuple[Pane, Any]] = {}

    def show(self, key: str, build: Callable[[], Pane]) -> None:
        self._wanted = key
        if key in self._built or not self._built:
            self._turn_to(key, build)
        else:
            update_in_turn(pn.state.curdoc, partial(self._turn_to, key, build))

    def _turn_to(self, key: str, build: Callable[[], Pane]) -> None:
        if key != self._wanted:
            return
        if key not in self._built:
            pane = build()
            pane.catch_up()
            self._built[key] = pane, stack(*pane.sidebar)
            self._sidebar.append(self._built[key][1])
            self._view.append(pane.view)
        for other, (pane, sidebar) in self._built.items():
            pane.view.visible = sidebar.visible = other == key
        self._chooser.chosen = key
