"""A chart or a table under its title, with the buttons that enlarge and download it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any
from zlib import crc32

import param

from pifpt.progress import Progress
from pifpt.text import sentence
from pifpt_dash.drawing.axes import View
from pifpt_dash.drawing.chart import Chart
from pifpt_dash.drawing.screen import ScreenChart, ScreenTable, screen_chart
from pifpt_dash.files.csv_files import table_csv
from pifpt_dash.files.export_process import exported
from pifpt_dash.files.names import file_name, picture_name
from pifpt_dash.page.components.browser_component import watch
from pifpt_dash.page.components.downloads import Downloader, Pieces
from pifpt_dash.page.components.export_dialog import ExportDialog, GifOffer
from pifpt_dash.serving.jobs import Job
from pifpt_dash.state.store import SettingsStore
from pifpt_dash.state.views import read_view

Row = Sequence[Any]


class Card(Downloader):
    """`key` names it in a link's `focus` and `view`. A `private` one shows someone's data, and stays out of links."""

    key = param.String()
    content = param.Dict({})
    files = param.List([])
    stale = param.Boolean(False)
    private = param.Boolean(False)

    def __init__(self, key: str, look: str = "", **params: Any) -> None:
        super().__init__(key=key, css_classes=["card", *look.split(), key], **params)
        self._saving = Job(lambda error: self.send({"error": sentence(str(error))}), self._tell_progress)

    def _tell_progress(self) -> None:
        if self._saving.slow:
            self.send({"progress": self._saving.slow[1]})

    @property
    def is_ready(self) -> bool:
        return bool(self.content) and not self.stale

    def expire(self) -> None:
        self.stale = bool(self.content)

    def draw(self, output: Any) -> None:
        """Show a chart or a table that is ready for the screen. With None, the card is hidden."""
        raise NotImplementedError

    def file(self, kind: str, view: View, throws: float | None) -> tuple[str, Pieces]:
        """A file's name as of this moment, and how to make it off the page's thread."""
        raise NotImplementedError

    def on_download(self, kind: str, view: Any = None, throws: float | None = None) -> None:
        if kind not in self.files or not self.is_ready:
            return self.send({"error": "Not ready yet; try again in a moment."})
        name, pieces = self.file(kind.lower(), read_view(view or {}), throws)
        self.download(self._saving, f"{name}.{kind.lower()}", pieces)


def _with_detail(chart: Chart, zoom: tuple[float, float] | None, progress: Progress) -> Chart:
    if not (chart.detail and zoom):
        return chart
    return replace(chart.detail(*zoom, progress), run=chart.run, detail=chart.detail)


class ChartCard(Card):
    """`tap` is told where a click fell. `csv`, if set, makes the CSV in place of the chart's own values.

    `gif`, if set, adds an animation to its export dialog.
    """

    figure = param.Dict({})
    """The layout and its name, which change seldom, and so are sent apart from the content."""
    clickable = param.Boolean()

    def __init__(
        self, store: SettingsStore, key: str, tap: Callable[[float, float], None] | None = None, **params: Any
    ) -> None:
        super().__init__(key, files=["PNG", "SVG", "CSV"], clickable=bool(tap), sizing_mode="stretch_both", **params)
        self._store, self._tap, self._detailing = store, tap, Job(lambda _: None)
        self._whole: ScreenChart | None = None
        self._shown: ScreenChart | None = None
        self.csv: Pieces | None = None
        self.gif: GifOffer | None = None
        dialog = ExportDialog(self, self._saving)
        self.on_offer, self.on_preview, self.on_export = dialog.offer, dialog.preview, dialog.save
        self.on_cancel = self._saving.cancel
        watch(store, ["dark", "projector"], self._restyle)

    def draw(self, chart: ScreenChart | None) -> None:
        self._detailing.cancel()
        self._whole = chart
        changes = self._changes_for(chart) if chart else {}
        self.param.update(changes, visible=chart is not None, stale=chart is None)

    @property
    def shown(self) -> ScreenChart | None:
        """The chart that was last sent to the browser."""
        return self._shown

    def _restyle(self) -> None:
        if self._shown:
            self._send_chart(self._shown)

    def _send_chart(self, chart: ScreenChart) -> None:
        self.param.update(self._changes_for(chart))

    def _changes_for(self, chart: ScreenChart) -> dict[str, Any]:
        """The parameters that show this chart. Those that are as they were are not sent again."""
        self._shown, name = chart, crc32(chart.layout.encode())
        style = chart.style(self._store.dark, self._store.projector)
        detailed = chart is not self._whole
        content = {"figure": name, "chart": chart.content, "blob": chart.blob, "style": style, "detailed": detailed}
        return {"figure": {"name": name, "layout": chart.layout}, "content": content}

    def expire(self) -> None:
        self._detailing.cancel()
        super().expire()

    def on_tap(self, x: float, y: float) -> None:
        if self._tap and not self.stale:
            self._tap(float(x), float(y))

    def on_zoom(self, view: Any) -> None:
        """Send the detail of a zoom."""
        if self._whole and not self.stale:
            detailed = partial(_with_detail, self._whole.chart, read_view(view).x)
            self._detailing.start("", lambda progress: screen_chart(detailed(progress)), self._send_chart)

    @property
    def chart(self) -> Chart:
        assert self._whole
        return self._whole.chart

    def seen(self, view: View) -> Callable[[Progress], Chart]:
        """How to make, off the page's thread, the chart of this moment as the visitor has chosen to see it."""
        whole = self.chart
        return lambda progress: replace(_with_detail(whole, view.x, progress), view=view, detail=None)

    def still(self, view: View, throws: float | None) -> Callable[[Progress], Chart]:
        """The same, stopped at a throw."""
        seen = self.seen(view)

        def make(progress: Progress) -> Chart:
            chart = seen(progress).at(throws)
            return chart if throws is None else replace(chart, caption=f"{chart.caption}; at throw {int(throws):,}")

        return make

    def file(self, kind: str, view: View, throws: float | None) -> tuple[str, Pieces]:
        name, make = picture_name(self.chart), self.still(view, throws)
        if kind == "csv" and self.csv:
            return name, self.csv
        return name, lambda progress: [exported(make(progress), kind)]


class TableCard(Card):
    """`press(row, label)` is called when one of the labels that `buttons(row)` gives is pressed."""

    def __init__(
        self,
        key: str,
        buttons: Callable[[Row], Iterable[str]] | None = None,
        press: Callable[[Row, str], None] = lambda row, label: None,
        **params: Any,
    ) -> None:
        super().__init__(key, "table", visible=False, files=["CSV"], **params)
        self._shown: ScreenTable | None = None
        self._buttons, self._press = buttons, press

    def draw(self, table: ScreenTable | None) -> None:
        self._shown = table
        if table:
            buttons = [list(self._buttons(row)) for row in table.table.rows] if self._buttons else []
            self.content = {"table": table.content, "buttons": buttons}
        self.param.update(visible=table is not None, stale=table is None)

    def on_press(self, row: int, label: str) -> None:
        if self._shown and not self.stale:
            self._press(self._shown.table.rows[row], label)

    def file(self, kind: str, view: View, throws: float | None) -> tuple[str, Pieces]:
        assert self._shown
        table = self._shown.table
        return file_name(table.title), lambda _: [table_csv(table)]
