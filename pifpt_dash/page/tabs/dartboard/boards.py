"""Boards compared, and made by swapping sectors."""

from math import hypot
from typing import Any, ClassVar

from pifpt.dartboard.beds import locate
from pifpt.dartboard.board import RADII, Board, as_board, board_name, board_text, swapped
from pifpt.dartboard.tables import board_table, with_classics
from pifpt.progress import Progress
from pifpt_dash.drawing.chart import Chart, Outputs
from pifpt_dash.figures.boards import RIM, board_chart
from pifpt_dash.figures.hardness import curve_chart, gap_chart
from pifpt_dash.page.components.board_controls import BOARD_CONTROL, SIGMA_CONTROL
from pifpt_dash.page.components.browser_component import watch
from pifpt_dash.page.components.cards import ChartCard, TableCard
from pifpt_dash.page.components.controls import control
from pifpt_dash.page.components.layout import stack
from pifpt_dash.page.components.settings_form import SettingsForm
from pifpt_dash.page.components.status import Status
from pifpt_dash.page.components.tab import ComputingTab
from pifpt_dash.serving.computations import Report
from pifpt_dash.state.store import SettingsStore

_HOW = "Click two sectors to swap their numbers, or type a board of your own in the sidebar."


def _board(chosen: SettingsStore, progress: Progress, report: Report[Board]) -> Board:
    return as_board(chosen.board)


def _face(board: Board, chosen: SettingsStore, progress: Progress) -> Chart:
    return board_chart(board, board_name(board).capitalize(), chosen.picked_sector)


def _scores(chosen: SettingsStore, progress: Progress, report: Report[Outputs]) -> Outputs:
    board, span = as_board(chosen.board), (15, 60) if chosen.zoom else (0, 100)
    boards = with_classics(board)
    curves = curve_chart(boards, sigma=chosen.sigma, span=span)
    return curves, gap_chart(board, board_name(board)), board_table(boards, chosen.sigma)


class BoardsSection(ComputingTab):
    place: ClassVar = {"tab": "dartboard", "section": "boards"}

    def __init__(self, store: SettingsStore) -> None:
        super().__init__(store)
        face, table = ChartCard(store, "boards-board", self._tapped), TableCard("boards-table")
        curves = [ChartCard(store, f"boards-{name}") for name in ("curves", "gap")]
        self._scored: list[Any] = [*curves, table]
        self.lay_out(self.status, Status(lasting=_HOW), stack(face, *curves, look="grid three"), table)
        self.sidebar = SettingsForm(store, [BOARD_CONTROL, SIGMA_CONTROL, control("zoom")])
        watch(store, "board", lambda: store.param.update(picked_sector=None))
        looks, reads = ["picked_sector"], ("board", "sigma", "zoom")
        self.computes(
            "Drawing", reads=["board"], compute=_board, looks=looks, present=_face, show=face.draw, into=[face]
        )
        self.computes("Scoring the boards", reads=reads, compute=_scores, show=self._show, into=self._scored)

    def _show(self, outputs: list[Any]) -> None:
        for card, output in zip(self._scored, outputs, strict=True):
            card.draw(output)

    def _tapped(self, x: float, y: float) -> None:
        store, sector = self.store, int(locate(x, y)[1])
        if not RADII[2] < hypot(x, y) < RIM or sector == store.picked_sector:
            store.picked_sector = None
        elif store.picked_sector is None:
            store.picked_sector = sector
        else:
            store.choose("board", board_text(swapped(as_board(store.board), store.picked_sector, sector)))
