"""Tabs of which one shows at a time, each built on its first visit."""

from collections.abc import Callable
from typing import Any

import panel as pn

from pifpt_dash.components.layout import stack
from pifpt_dash.components.tab import Pane


class Deck:
    def __init__(self, sidebar: pn.Column, view: pn.Column) -> None:
        self._sidebar, self._view = sidebar, view
        self._built: dict[str, tuple[Pane, Any]] = {}

    def show(self, key: str, build: Callable[[], Pane]) -> None:
        if key not in self._built:
            tab = build()
            tab.catch_up()
            self._built[key] = tab, stack(*tab.sidebar)
            self._sidebar.append(self._built[key][1])
            self._view.append(tab.view)
        for other, (tab, sidebar) in self._built.items():
            tab.view.visible = sidebar.visible = other == key
