"""Where to aim."""

from functools import partial
from math import hypot
from typing import Any, ClassVar

from pifpt.dartboard.aiming import best_aim, expected_score, throw_darts
from pifpt.dartboard.beds import bed_name
from pifpt.dartboard.board import as_board
from pifpt.dartboard.settings import Spread, as_spread
from pifpt.fields import MOST_SEED
from pifpt.progress import Progress
from pifpt.runlengths.sample import Z95
from pifpt.text import Rounded, Table
from pifpt_dash.figures.animations import aim_animation
from pifpt_dash.figures.boards import RIM, aim_chart
from pifpt_dash.figures.hardness import aim_curve_chart
from pifpt_dash.page.components.board_controls import BOARD_CONTROL, SIGMA_CONTROL
from pifpt_dash.page.components.cards import ChartCard, TableCard
from pifpt_dash.page.components.controls import control, controls, folded, shown_if
from pifpt_dash.page.components.export_dialog import GifOffer
from pifpt_dash.page.components.layout import stack
from pifpt_dash.page.components.settings_form import SettingsForm
from pifpt_dash.page.components.status import Status
from pifpt_dash.page.components.tab import ComputingTab
from pifpt_dash.serving.computations import Report
from pifpt_dash.state.facts import aim_facts
from pifpt_dash.state.store import SettingsStore

DARTS = 200
_HOW = f"Slide σ in the sidebar and watch the best aim move. Click the board to throw {DARTS} darts there."
_CONTROLS = [
    SIGMA_CONTROL,
    BOARD_CONTROL,
    *controls("sigma_y", "rho"),
    *shown_if(
        lambda store: Spread(store.sigma, store.sigma_y or store.sigma, store.rho).round,  # no other has a path
        control("exact", label="Show the path", help="Of the best aim, as σ grows."),
    ),
    *folded("Aim by numbers", *controls("x", "y", "aim_seed")),
]


def _darts_seed(chosen: SettingsStore) -> int:
    return chosen.seed if chosen.aim_seed is None else chosen.aim_seed


def aim_outputs(chosen: SettingsStore, progress: Progress, report: Report[dict[str, Any]]) -> dict[str, Any]:
    board, spread = as_board(chosen.board), as_spread(chosen.sigma, chosen.sigma_y, chosen.rho)
    best, note = best_aim(board, spread), ""
    rows: list[list[Any]] = [["best", best.bed, Rounded(best.x, 3), Rounded(best.y, 3), best.score, None]]
    if chosen.x is None or chosen.y is None:
        board_map = aim_chart(board, spread, chosen.exact)
    else:
        aim, seed = (chosen.x, chosen.y), _darts_seed(chosen)
        *darts, scores = throw_darts(board, *aim, spread, DARTS, seed)
        mean = Rounded(scores.mean(), text=f"{scores.mean():.1f} ± {Z95 * scores.std(ddof=1) / DARTS**0.5:.1f}")
        place = bed_name(board, *aim), *(Rounded(value, 3) for value in aim)
        rows.append(["yours", *place, expected_score(board, *aim, spread), mean])
        note = f"; {DARTS} darts aimed at ({aim[0]:g}, {aim[1]:g}), seed {seed}"
        board_map = aim_chart(board, spread, chosen.exact, aim, darts, note)
    curve = aim_curve_chart(board, spread)
    table = Table(
        "Points a dart",
        ("aim", "bed", "x (mm)", "y (mm)", "exact", f"{DARTS} darts, ± 95%"),
        rows,
        source=board_map.caption,
    )
    return {"cards": [board_map, curve, table], "quotable": aim_facts(board, spread)}


class AimSection(ComputingTab):
    place: ClassVar = {"tab": "dartboard", "section": "aim"}

    def __init__(self, store: SettingsStore) -> None:
        super().__init__(store)
        self._cards = ChartCard(store, "aim-map", self._tapped), ChartCard(store, "aim-curve"), TableCard("aim-table")
        self._how = Status(lasting=_HOW)
        self.lay_out(self.status, self._how, stack(*self._cards, look="stage board", sizing_mode="stretch_both"))
        self.sidebar = SettingsForm(store, _CONTROLS)
        reads = ("board", "sigma", "sigma_y", "rho", "x", "y", "seed", "aim_seed", "exact")
        self.computes("Computing the map", reads=reads, compute=aim_outputs, show=self._show)

    def _show(self, outputs: dict[str, Any]) -> None:
        store = self.store
        again = {
            "Throw again": lambda: store.param.update(aim_seed=(_darts_seed(store) + 1) % (MOST_SEED + 1)),
            "Clear darts": lambda: store.param.update(x=None, y=None),
        }
        self._how.say(_HOW, {} if None in (store.x, store.y) else again)
        for card, output in zip(self._cards, outputs["cards"], strict=True):
            card.draw(output)
        gif = GifOffer(partial(aim_animation, as_board(store.board)), name="Where to aim as the spread grows")
        self._cards[0].gif = self._cards[1].gif = gif

    def _tapped(self, x: float, y: float) -> None:
        if hypot(x, y) < RIM:
            self.store.param.update(x=round(x, 1), y=round(y, 1))
