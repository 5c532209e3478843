"""Any number of charts and tables. Cards are made as they are first needed, and then reused."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from pifpt_dash.drawing.screen import ScreenChart, ScreenTable
from pifpt_dash.page.components.browser_component import Output
from pifpt_dash.page.components.cards import ChartCard, TableCard
from pifpt_dash.page.components.layout import reveal, stack
from pifpt_dash.serving.updates import ServedUpdates, page_updates
from pifpt_dash.state.store import SettingsStore

Shown = Sequence[ScreenChart | ScreenTable]


class DrawnSignal(Output):
    """The browser misses a card that is added to a box while it is still building that box, so outputs wait here.

    `outputs` is None once the browser has said that it is done.
    """

    def __init__(self, **params: Any) -> None:
        super().__init__(css_classes=["unseen"], **params)
        self.outputs: Shown | None = () if isinstance(page_updates(), ServedUpdates) else None

    def expire(self) -> None:
        self.outputs = None if self.outputs is None else ()


class Gallery:
    """Its cards are named `name`-0, `name`-1 and so on, and `name`-table-0 and so on."""

    def __init__(self, store: SettingsStore, name: str, private: bool = False) -> None:
        self._store, self._name, self._private = store, name, private
        self._grid, self._tables = stack(look="grid off"), stack(look="spaced")
        self._waiting = DrawnSignal(on_drawn=self._drawn)
        self.view = stack(self._grid, self._tables, self._waiting, look="spaced")

    def _drawn(self) -> None:
        outputs, self._waiting.outputs = self._waiting.outputs, None
        if outputs:
            self.show(outputs)

    def expire(self) -> None:
        for output in self.view.select(Output):
            output.expire()

    def show(self, outputs: Shown) -> None:
        if self._waiting.outputs is not None:
            self._waiting.outputs = outputs
            return
        name, private = self._name, self._private
        charts = [each for each in outputs if isinstance(each, ScreenChart)]
        tables = [each for each in outputs if isinstance(each, ScreenTable)]
        if places := range(len(self._grid), len(charts)):
            self._grid.extend([ChartCard(self._store, f"{name}-{n}", private=private) for n in places])
        if places := range(len(self._tables), len(tables)):
            self._tables.extend([TableCard(f"{name}-table-{n}") for n in places])
        card: Any
        for card, output in [*zip_longest(self._grid, charts), *zip_longest(self._tables, tables)]:
            card.draw(output)
        self._grid.css_classes = ["grid", "single"] if len(charts) == 1 else ["grid"]
        reveal(self._grid, bool(charts))
