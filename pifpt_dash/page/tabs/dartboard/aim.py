"""Where to aim."""

from math import hypot
from typing import Any, ClassVar

from pifpt.dartboard.aiming import best_aim, expected_score, throw_darts
from pifpt.dartboard.beds import bed_name
from pifpt.dartboard.board import as_board, board_name
from pifpt.dartboard.settings import as_spread
from pifpt.fields import MOST_SEED
from pifpt.runlengths.sample import Z95
from pifpt.text import Rounded, Table
from pifpt_dash.drawing.chart import Chart
from pifpt_dash.figures.boards import RIM, aim_chart
from pifpt_dash.figures.hardness import curve_chart
from pifpt_dash.page.components.board_controls import board_control, sigma_control
from pifpt_dash.page.components.cards import ChartCard, TableCard, prepared
from pifpt_dash.page.components.controls import control, controls, folded
from pifpt_dash.page.components.layout import reveal, stack
from pifpt_dash.page.components.tab import Tab
from pifpt_dash.state.store import SettingsStore

DARTS = 200
_HOW = f"Slide σ in the sidebar and watch the best aim move. Click the board to throw {DARTS} darts there."


def aim_view(view: dict[str, Any]) -> tuple[Chart, Chart, Table]:
    board, spread = as_board(view["board"]), as_spread(view["sigma"], view["sigma_y"], view["rho"])
    best, note = best_aim(board, spread), ""
    rows: list[list[Any]] = [["best", best.bed, Rounded(best.x, 3), Rounded(best.y, 3), best.score, None]]
    if None in (aim := (view["x"], view["y"])):
        board_map = aim_chart(board, spread, view["exact"])
    else:
        *darts, scores = throw_darts(board, *aim, spread, DARTS, view["seed"])
        mean = Rounded(scores.mean(), text=f"{scores.mean():.1f} ± {Z95 * scores.std(ddof=1) / DARTS**0.5:.1f}")
        place = bed_name(board, *aim), *(Rounded(value, 3) for value in aim)
        rows.append(["yours", *place, expected_score(board, *aim, spread), mean])
        note = f"; {DARTS} darts aimed at ({aim[0]:g}, {aim[1]:g}), seed {view['seed']}"
        board_map = aim_chart(board, spread, view["exact"], aim, darts, note)
    curve = curve_chart({board_name(board): board}, sigma=spread.across if spread.round else None)
    table = Table(
        "Points a dart",
        ("aim", "bed", "x (mm)", "y (mm)", "exact", f"{DARTS} darts, ± 95%"),
        rows,
        source=board_map.caption,
    )
    return prepared(board_map), prepared(curve), table


class AimSection(Tab):
    place: ClassVar = {"tab": "dartboard", "section": "aim"}
    depends = ("board", "sigma", "sigma_y", "rho", "x", "y", "seed", "exact")

    def __init__(self, store: SettingsStore) -> None:
        super().__init__(store)
        self._map, self._curve = ChartCard(store, "aim-map", tap=self._tapped), ChartCard(store, "aim-curve")
        self._table = TableCard()
        self._stage = stack(self._map, self._curve, self._table, look="stage board", sizing_mode="stretch_both")
        self.lay_out(self.status, self._stage)
        self.status.say(_HOW)
        self.sidebar = [
            sigma_control(store),
            board_control(store),
            *controls(store, ("sigma_y", "rho")),
            control(store, "exact", label="Show the path", help="Of the best aim, as σ grows."),
            folded("Aim by numbers", lambda: controls(store, ("x", "y", "seed"))),
        ]

    def refresh(self) -> None:
        view = self.snapshot()
        self.job.start("Computing the map", lambda _: aim_view(view), lambda drawn: self._show(*drawn))

    def _show(self, board_map: Chart, curve: Chart, table: Table) -> None:
        store = self.store
        again = {
            "Throw again": lambda: store.param.update(seed=(store.seed + 1) % (MOST_SEED + 1)),
            "Clear darts": lambda: store.param.update(x=None, y=None),
        }
        self.status.say(_HOW, again if len(table.rows) > 1 else {})
        reveal(self._stage, True)
        self._map.draw(board_map)
        self._curve.draw(curve)
        self._table.draw(table)

    def withdraw(self) -> None:
        reveal(self._stage, False)

    def _tapped(self, x: float, y: float) -> None:
        if hypot(x, y) < RIM:
            self.store.param.update(x=round(x, 1), y=round(y, 1))
