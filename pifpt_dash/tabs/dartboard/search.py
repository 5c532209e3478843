"""The search for the hardest board, as it goes."""

from time import monotonic
from typing import Any, ClassVar

from pifpt.dartboard.board import board_text
from pifpt.dartboard.searching import Search, search
from pifpt.progress import Progress
from pifpt_dash.components.board_controls import goal_controls
from pifpt_dash.components.cards import ChartCard, prepared
from pifpt_dash.components.controls import controls
from pifpt_dash.components.status import Status
from pifpt_dash.components.tab import Tab, stack
from pifpt_dash.drawing.chart import Chart
from pifpt_dash.figures.boards import board_chart, chain_chart, gap_chart
from pifpt_dash.jobs import Job
from pifpt_dash.state import Store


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

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._job, self._found = Job(lambda message: self.status.say(problem=message), self.status.report), Status()
        self._cards = [ChartCard(store, f"search-{name}") for name in ("board", "chain", "gap")]
        stage = stack(*self._cards, look="stage", sizing_mode="stretch_both")
        self.view = stack(self.status, self._found, stage, look="tab", sizing_mode="stretch_both")
        self.sidebar = [*goal_controls(store), *controls(store, ("theta", "steps", "start", "search_seed"))]

    def refresh(self) -> None:
        view = self.snapshot()
        sigma = view["sigma"] if view["goal"] == "sigma" else None
        self._found.say()
        for card in self._cards:
            card.blank()
        self.status.say("Searching", {"Cancel": self._cancel}, 0)

        def work(progress: Progress) -> Any:
            due = 0.0

            def watch(so_far: Search) -> None:
                nonlocal due
                if monotonic() > due:
                    self._job.post(self._show, *_drawn(so_far))
                    due = monotonic() + 0.5

            return _drawn(
                search(sigma, view["start"], view["search_seed"], view["theta"], view["steps"], progress, watch)
            )

        self._job.start(work, self._finished)

    def _show(self, result: Search, charts: list[Chart], sentence: str) -> None:
        self._found.say(
            sentence,
            {"Open in Boards": lambda: self.store.param.update(section="boards", board=board_text(result.board))},
        )
        for card, chart in zip(self._cards, charts, strict=True):
            card.draw(chart)

    def _finished(self, drawn: Any) -> None:
        self._show(*drawn)
        self.status.say()

    def _cancel(self) -> None:
        self._job.cancel()
        self.status.say("Cancelled.", {"Search again": self.refresh})
