"""Any number of charts and tables. Cards are made as they are first needed, and then reused."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from pifpt.text import Table
from pifpt_dash.drawing.chart import Chart, Outputs
from pifpt_dash.page.components.base import BrowserComponent
from pifpt_dash.page.components.cards import ChartCard, TableCard, prepared
from pifpt_dash.page.components.layout import reveal, stack
from pifpt_dash.state.store import SettingsStore


def all_prepared(outputs: Outputs) -> Outputs:
    """For use inside a job."""
    return [prepared(each) if isinstance(each, Chart) else each for each in outputs]


class DrawnSignal(BrowserComponent):
    """Tells the server that the browser has drawn its surroundings."""

    _esm = 'export function render({model}) { setTimeout(() => model.send_msg({action: "drawn"})) }'


class Gallery:
    def __init__(self, store: SettingsStore, name: str, files: Sequence[str] = ("PNG", "SVG")) -> None:
        self._store, self._name, self._files = store, name, list(files)
        self._grid, self._tables = stack(look="grid off"), stack(look="spaced")
        self.view = stack(
            self._grid, self._tables, DrawnSignal(css_classes=["beacon"], on_drawn=self._drawn), look="spaced"
        )
        self._waiting: Outputs | None = ()

    def _drawn(self) -> None:
        """The browser misses a card that is added to a box while it is still building that box, so outputs wait."""
        waiting, self._waiting = self._waiting, None
        if waiting:
            self.show(waiting)

    def show(self, outputs: Outputs) -> None:
        if self._waiting is not None:
            self._waiting = outputs
            return
        charts = [each for each in outputs if isinstance(each, Chart)]
        tables = [each for each in outputs if isinstance(each, Table)]
        if places := range(len(self._grid), len(charts)):
            self._grid.extend([ChartCard(self._store, f"{self._name}-{n}", files=self._files) for n in places])
        if places := range(len(self._tables), len(tables)):
            self._tables.extend([TableCard() for _ in places])
        card: Any
        for card, chart in zip_longest(self._grid, charts):
            card.visible = chart is not None
            if chart:
                card.draw(chart)
        for card, table in zip_longest(self._tables, tables):
            card.draw(table)
        self._grid.css_classes = ["grid", *["single"] * (len(charts) == 1)]
        reveal(self._grid, bool(charts))
