"""Any number of charts and tables. Cards are made as they are first needed, and then reused."""

from collections.abc import Sequence

from pifpt.text import Table
from pifpt_dash.components.cards import ChartCard, TableCard, prepared
from pifpt_dash.components.tab import reveal, stack
from pifpt_dash.drawing.chart import Chart
from pifpt_dash.state import Store


def all_prepared(outputs: Sequence[Chart | Table]) -> Sequence[Chart | Table]:
    """For use inside a job."""
    return [prepared(each) if isinstance(each, Chart) else each for each in outputs]


class Gallery:
    def __init__(self, store: Store, name: str, files: Sequence[str] = ("PNG", "SVG")) -> None:
        self._store, self._name, self._files = store, name, list(files)
        self._charts: list[ChartCard] = []
        self._grid, self._tables = stack(look="grid off"), stack(look="spaced")
        self.view = stack(self._grid, self._tables, look="spaced")

    def show(self, outputs: Sequence[Chart | Table]) -> None:
        charts, tables = ([each for each in outputs if isinstance(each, kind)] for kind in (Chart, Table))
        while len(self._charts) < len(charts):
            self._charts.append(ChartCard(self._store, f"{self._name}-{len(self._charts)}"))
            self._charts[-1].files = self._files
            self._grid.append(self._charts[-1].view)
        self._tables.extend([TableCard() for _ in range(len(tables) - len(self._tables))])
        for index, card in enumerate(self._charts):
            card.view.visible = index < len(charts)
            if card.view.visible:
                card.show(charts[index])  # type: ignore[arg-type]
        for index, table_card in enumerate(self._tables):
            table_card.show(tables[index] if index < len(tables) else None)
        self._grid.css_classes = ["grid", *["single"] * (len(charts) == 1)]
        reveal(self._grid, bool(charts))
