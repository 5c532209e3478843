"""A chart or a table under its title, with buttons that download it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import panel as pn
import param

from pifpt.text import Table, number
from pifpt_dash.components.base import Piece, script
from pifpt_dash.drawing.chart import Chart
from pifpt_dash.drawing.palette import HEAT, color
from pifpt_dash.drawing.screen import blueprint, new_figure, paint, shape_of
from pifpt_dash.files import chart_bytes, file_name, table_csv
from pifpt_dash.jobs import Job
from pifpt_dash.state import Store

PROJECTOR_ZOOM = 1.6
MOST_ROWS = 300
File = tuple[str, Callable[[], bytes]]


class Heading(Piece):
    """A title, download buttons, and then a legend or a table."""

    content = param.Dict({"title": ""})
    _esm = script("heading")

    def __init__(self, file: Callable[[str], File | None], **params: Any) -> None:
        """`file(kind)` names a file as it would be at this moment, and says how to make it off the page's thread."""
        super().__init__(**params)
        self._file = file

    def on_download(self, kind: str) -> None:
        if kind in self.content.get("files", ()) and (file := self._file(kind.lower())):
            name, make = file
            job = Job(lambda message: self._send_msg({"error": message}))
            job.start(lambda _: make(), lambda content: self.save(f"{name}.{kind.lower()}", content))
        else:
            self._send_msg({"error": "Not ready yet; try again in a moment."})


def prepared(chart: Chart) -> Chart:
    """The chart, with the slow part of showing it done. For use inside a job."""
    blueprint(shape_of(chart))
    return chart


class ChartCard:
    """`moment`, if given, returns the chart to export in place of the one that was shown."""

    def __init__(
        self,
        store: Store,
        name: str,
        moment: Callable[[], Chart] | None = None,
        tap: Callable[[float, float], None] | None = None,
    ) -> None:
        self._store, self._name, self._moment, self._tap = store, name, moment, tap
        self.chart: Chart | None = None
        self._heading = Heading(self._file)
        self.files = ["PNG", "SVG"]
        self.csv: Callable[[], bytes] | None = None  # in place of the chart's own points
        self._pane = pn.pane.Bokeh(sizing_mode="stretch_both", margin=0, css_classes=["plot"])
        self.view = pn.Column(
            self._heading, self._pane, css_classes=["card", name], margin=0, sizing_mode="stretch_both"
        )
        store.param.watch(lambda *_: self.chart and self.show(self.chart), ["dark", "projector"])

    def show(self, chart: Chart) -> None:
        before, self.chart, dark = self.chart, chart, self._store.dark
        reused = before is not None and shape_of(before) == shape_of(chart)
        figure = self._pane.object if reused else new_figure(shape_of(chart))
        paint(
            figure, chart, before if reused else None, self._name, dark, PROJECTOR_ZOOM if self._store.projector else 1
        )
        if not reused:
            if tap := self._tap:
                figure.on_event(
                    "tap", lambda event: event.x is not None and event.y is not None and tap(event.x, event.y)
                )
            self._pane.object = figure
        looks = "kind", "dash", "marker", "hollow", "alpha", "width"
        legend = [
            [
                label,
                [{key: getattr(layer, key) for key in looks} | {"color": color(layer.color, dark)} for layer in layers],
            ]
            for label, layers in chart.legend().items()
        ]
        scale = chart.scale and [chart.scale[0], number(chart.scale[1], 3), number(chart.scale[2], 3), HEAT]
        self._heading.content = {
            "title": chart.title,
            "summary": chart.summary,
            "legend": legend,
            "scale": scale,
            "files": self.files,
        }

    def blank(self) -> None:
        """Empty the chart but keep its frame, while its successor is computed."""
        if self.chart:
            empty = [replace(layer, columns={name: [] for name in layer.columns}) for layer in self.chart.layers]
            self.show(replace(self.chart, layers=empty, summary="", caption=""))

    def _file(self, kind: str) -> File | None:
        chart = self._moment() if self._moment else self.chart
        if not chart or not chart.caption:
            return None
        return file_name(chart.title, chart.caption.split(", limit")[0]), (kind == "csv" and self.csv) or partial(
            chart_bytes, chart, kind
        )


class TableCard(Heading):
    """`press(row, label)` is called when one of a row's `buttons` is pressed."""

    def __init__(self, press: Callable[[int, str], None] | None = None, **params: Any) -> None:
        super().__init__(self._csv, css_classes=["card", "table"], visible=False, **params)
        self.on_press, self._table = press, Table("", (), ())

    def _csv(self, _: str) -> File:
        return file_name(self._table.title), partial(table_csv, self._table)

    def show(self, table: Table | None, buttons: Sequence[Sequence[str]] = ()) -> None:
        self.visible = table is not None
        if table:
            self._table, more = (
                table,
                f" The first {MOST_ROWS} rows are shown; the CSV has all." * (len(table.rows) > MOST_ROWS),
            )
            cells = {
                "columns": list(table.columns),
                "rows": replace(table, rows=table.rows[:MOST_ROWS]).texts(),
                "wordy": table.wordy(),
                "buttons": list(buttons),
            }
            self.content = {"title": table.title, "table": cells, "note": table.note + more, "files": ["CSV"]}
