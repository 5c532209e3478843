"""Tabs of which one shows at a time, each built on its first visit."""

from collections.abc import Callable
from functools import partial
from typing import Any

import panel as pn

from pifpt_dash.components.base import Piece
from pifpt_dash.components.layout import stack
from pifpt_dash.components.tab import Pane
from pifpt_dash.updates import handler


class Beacon(Piece):
    """Tells the server that the browser has drawn its surroundings."""

    _esm = 'export function render({model}) { setTimeout(() => model.send_msg({action: "drawn"})) }'


class Deck:
    def __init__(self, sidebar: pn.Column, view: pn.Column) -> None:
        self._sidebar, self._view = sidebar, view
        self._built: dict[str, tuple[Pane, Any]] = {}

    def show(self, key: str, build: Callable[[], Pane]) -> None:
        if key not in self._built:
            tab = build()
            # The browser misses a card that is added to a box while it is still building that box, and Panel drops
            # changes made before the page has loaded. So a tab waits for both.
            wait_for_load = partial(pn.state.onload, handler(tab.arrive))
            tab.view.append(Beacon(css_classes=["beacon"], on_drawn=wait_for_load))
            if not pn.state.loaded:
                wait_for_load()
            self._built[key] = tab, stack(*tab.sidebar)
            self._sidebar.append(self._built[key][1])
            self._view.append(tab.view)
        for other, (tab, sidebar) in self._built.items():
            tab.view.visible = sidebar.visible = other == key
