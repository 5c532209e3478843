"""The search for the hardest board, as it goes."""

from time import monotonic
from typing import Any, ClassVar

from pifpt.dartboard.board import board_text
from pifpt.dartboard.searching import Search, search
from pifpt.progress import Progress
from pifpt_dash.drawing.chart import Chart
from pifpt_dash.figures.boards import board_chart
from pifpt_dash.figures.hardness import chain_chart, gap_chart
from pifpt_dash.page.components.board_controls import goal_controls, goal_sigma
from pifpt_dash.page.components.cards import ChartCard, prepared
from pifpt_dash.page.components.controls import controls
from pifpt_dash.page.components.layout import stack
from pifpt_dash.page.components.run_controls import seed_control
from pifpt_dash.page.components.tab import Tab
from pifpt_dash.state.store import SettingsStore


def _drawn(result: Search) -> tuple[Search, list[Chart], str]:
    charts = (
        board_chart(result.board, "The hardest board so far"),
        chain_chart(result),
        gap_chart(result.board, "this board"),
    )
    return result, list(map(prepared, charts)), str(result)


class SearchSection(Tab):
    place: ClassVar = {"tab": "dartboard", "section": "search"}
    depends = ("goal", "sigma", "start", "theta", "steps", "search_seed")

    def __init__(self, store: SettingsStore) -> None:
        super().__init__(store)
        self._cards = [ChartCard(store, f"search-{name}") for name in ("board", "chain", "gap")]
        stage = stack(*self._cards, look="stage", sizing_mode="stretch_both")
        self.lay_out(self.status, stage)
        self.sidebar = [
            *goal_controls(store),
            *controls(store, ("theta", "steps", "start")),
            seed_control(store, "search_seed"),
        ]

    def refresh(self) -> None:
        view = self.snapshot()
        sigma = goal_sigma(self.store)
        for card in self._cards:
            card.blank()
        self.status.say()

        def work(progress: Progress) -> Any:
            due = 0.0

            def watch(so_far: Search) -> None:
                nonlocal due
                if monotonic() > due:
                    self.job.post(self._show, *_drawn(so_far))
                    due = monotonic() + 0.5

            return _drawn(
                search(sigma, view["start"], view["search_seed"], view["theta"], view["steps"], progress, watch)
            )

        self.job.start("Searching", work, lambda drawn: self._show(*drawn))

    def _show(self, result: Search, charts: list[Chart], sentence: str) -> None:
        self.status.say(
            sentence,
            {"Open in Boards": lambda: self.store.param.update(section="boards", board=board_text(result.board))},
        )
        for card, chart in zip(self._cards, charts, strict=True):
            card.draw(chart)
