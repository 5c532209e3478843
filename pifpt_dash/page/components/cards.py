"""A chart or a table under its title, with buttons that download it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import param

from pifpt.text import Table, number, sentence
from pifpt_dash.drawing.chart import Chart, Layer
from pifpt_dash.drawing.palette import HEAT, color
from pifpt_dash.drawing.screen import blueprint, painting
from pifpt_dash.files.csv_files import table_csv
from pifpt_dash.files.export_process import exported
from pifpt_dash.files.names import file_name
from pifpt_dash.page.components.base import BrowserComponent, script
from pifpt_dash.serving.jobs import Job
from pifpt_dash.state.store import SettingsStore

PROJECTOR_ZOOM = 1.6
MOST_ROWS = 400
Row = Sequence[Any]
File = tuple[str, Callable[[], bytes]]


class Card(BrowserComponent):
    content = param.Dict({"title": ""})
    files = param.List(["PNG", "SVG"])

    def file(self, kind: str) -> File | None:
        """A file's name as of this moment, and how to make it off the page's thread."""
        raise NotImplementedError

    def on_download(self, kind: str) -> None:
        if kind in self.files and (file := self.file(kind.lower())):
            name, make = file
            job = Job(lambda error: self._send_msg({"error": sentence(str(error))}))
            job.start("Saving", lambda _: make(), partial(self.download, f"{name}.{kind.lower()}"))
        else:
            self._send_msg({"error": "Not ready yet; try again in a moment."})


def prepared(chart: Chart) -> Chart:
    """The chart, with the slow part of showing it done. For use inside a job."""
    blueprint(chart)
    return chart


def _swatch(layer: Layer, dark: bool) -> dict[str, Any]:
    looks = {key: getattr(layer, key) for key in ("kind", "dash", "marker", "hollow", "alpha", "width")}
    return looks | {"color": color(layer.color, dark)}


class ChartCard(Card):
    """`moment`, if given, returns the chart to export in place of the one shown. `tap` is told where a click fell."""

    key = param.String()
    clickable = param.Boolean()
    _esm = script("card", "legend", "chart")

    def __init__(
        self,
        store: SettingsStore,
        key: str,
        moment: Callable[[], Chart | None] | None = None,
        tap: Callable[[float, float], None] | None = None,
        **params: Any,
    ) -> None:
        super().__init__(key=key, clickable=bool(tap), css_classes=["card", key], sizing_mode="stretch_both", **params)
        self._store, self._moment, self._tap = store, moment, tap
        self._chart: Chart | None = None
        self.csv: Callable[[], bytes] | None = None
        """Makes the CSV, if that is to be more than the chart's own points."""
        store.param.watch(self._redraw, ["dark", "projector"])

    def draw(self, chart: Chart) -> None:
        self._chart, dark = chart, self._store.dark
        legend = [[label, [_swatch(layer, dark) for layer in layers]] for label, layers in chart.legend().items()]
        scale = chart.scale and [chart.scale[0], number(chart.scale[1], 3), number(chart.scale[2], 3), HEAT]
        words = {"title": chart.title, "summary": chart.summary, "legend": legend, "scale": scale}
        self.content = words | painting(chart, dark, PROJECTOR_ZOOM if self._store.projector else 1)

    def _redraw(self, *_: Any) -> None:
        if self._chart:
            self.draw(self._chart)

    def blank(self) -> None:
        """Empty the chart but keep its frame, while its successor is computed."""
        if self._chart:
            empty = [replace(layer, columns={name: [] for name in layer.columns}) for layer in self._chart.layers]
            self.draw(replace(self._chart, layers=empty, summary="", caption=""))

    def on_tap(self, x: float, y: float) -> None:
        if self._tap:
            self._tap(float(x), float(y))

    def file(self, kind: str) -> File | None:
        chart = self._moment() if self._moment else self._chart
        if not chart or not chart.caption:
            return None
        make = self.csv if kind == "csv" and self.csv else partial(exported, chart, kind)
        return file_name(chart.title, chart.caption.split(", limit")[0]), make


class TableCard(Card):
    """`press(row, label)` is called when one of the labels that `buttons(row)` gave is pressed."""

    _esm = script("card", "table")

    def __init__(self, press: Callable[[Row, str], None] = lambda row, label: None) -> None:
        super().__init__(css_classes=["card", "table"], visible=False, files=["CSV"])
        self._table, self._press = Table("", (), ()), press

    def on_press(self, row: int, label: str) -> None:
        self._press(self._table.rows[row], label)

    def file(self, kind: str) -> File:
        return file_name(self._table.title), partial(table_csv, self._table)

    def draw(self, table: Table | None, buttons: Callable[[Row], Iterable[str]] | None = None) -> None:
        self.visible = table is not None
        if table:
            self._table, shown = table, replace(table, rows=table.rows[:MOST_ROWS])
            cut_short = f" The first {MOST_ROWS} rows are shown; the CSV has all." * (len(table.rows) > MOST_ROWS)
            labels = [list(buttons(row)) for row in shown.rows] if buttons else []
            cells = {"columns": list(table.columns), "rows": shown.texts(), "wordy": shown.wordy()}
            self.content = {"title": table.title, "note": table.note + cut_short, "buttons": labels, **cells}
