"""Boards compared, and made by swapping sectors."""

from math import hypot
from typing import ClassVar

from pifpt.dartboard.beds import locate
from pifpt.dartboard.board import RADII, Board, as_board, board_name, board_text, swapped
from pifpt.dartboard.tables import board_table, with_classics
from pifpt.progress import Progress
from pifpt.text import Table
from pifpt_dash.drawing.chart import Chart
from pifpt_dash.figures.boards import RIM, board_chart
from pifpt_dash.figures.hardness import curve_chart, gap_chart
from pifpt_dash.page.components.board_controls import board_control, sigma_control
from pifpt_dash.page.components.cards import ChartCard, TableCard, prepared
from pifpt_dash.page.components.controls import control
from pifpt_dash.page.components.layout import stack
from pifpt_dash.page.components.tab import Tab
from pifpt_dash.state.store import SettingsStore


def _face(board: Board, picked: int | None = None) -> Chart:
    return board_chart(board, board_name(board).capitalize(), picked)


class BoardsSection(Tab):
    place: ClassVar = {"tab": "dartboard", "section": "boards"}
    depends = ("board", "sigma", "zoom")

    def __init__(self, store: SettingsStore) -> None:
        super().__init__(store)
        self._picked: int | None = None
        self._board, self._table = ChartCard(store, "boards-board", self._chart, self._tapped), TableCard()
        self._curves = [ChartCard(store, f"boards-{name}") for name in ("curves", "gap")]
        grid = stack(self._board, *self._curves, look="grid three")
        self.lay_out(self.status, grid, self._table)
        self.sidebar = [board_control(store), sigma_control(store), control(store, "zoom")]

    def refresh(self) -> None:
        board, sigma, span = as_board(self.store.board), self.store.sigma, (15, 60) if self.store.zoom else (0, 100)
        self._picked = None
        self.status.say("Click two sectors to swap their numbers, or type a board of your own in the sidebar.")

        def work(_: Progress) -> tuple[list[Chart], Table]:
            self.job.post(self._board.draw, prepared(_face(board)))
            boards = with_classics(board)
            charts = curve_chart(boards, sigma=sigma, span=span), gap_chart(board, board_name(board))
            return list(map(prepared, charts)), board_table(boards, sigma)

        self.job.start("Scoring the boards", work, lambda result: self._show(*result))

    def _show(self, charts: list[Chart], table: Table) -> None:
        for card, chart in zip(self._curves, charts, strict=True):
            card.draw(chart)
        self._table.draw(table)

    def _chart(self, picked: int | None = None) -> Chart:
        return _face(as_board(self.store.board), picked)

    def _pick(self, sector: int | None) -> None:
        self._picked = sector
        self._board.draw(self._chart(sector))

    def _tapped(self, x: float, y: float) -> None:
        sector = int(locate(x, y)[1])
        if not RADII[2] < hypot(x, y) < RIM or sector == self._picked:
            self._pick(None)
        elif self._picked is None:
            self._pick(sector)
        else:
            self.store.choose("board", board_text(swapped(as_board(self.store.board), self._picked, sector)))
