"""The search for the hardest board, as it goes."""

from time import monotonic
from typing import Any, ClassVar

from pifpt.dartboard.board import board_text
from pifpt.dartboard.searching import Search, search
from pifpt.progress import Progress
from pifpt_dash.figures.boards import board_chart
from pifpt_dash.figures.hardness import chain_chart, gap_chart
from pifpt_dash.page.components.board_controls import GOAL_CONTROLS, goal_sigma
from pifpt_dash.page.components.cards import ChartCard
from pifpt_dash.page.components.controls import controls
from pifpt_dash.page.components.layout import stack
from pifpt_dash.page.components.run_controls import seed_control
from pifpt_dash.page.components.settings_form import SettingsForm
from pifpt_dash.page.components.tab import ComputingTab
from pifpt_dash.serving.computations import Report
from pifpt_dash.state.facts import search_facts
from pifpt_dash.state.store import SettingsStore

_READS = ("goal", "sigma", "start", "theta", "steps", "search_seed")
_CONTROLS = [
    *GOAL_CONTROLS,
    *controls("theta", "steps", "start"),
    seed_control("search_seed"),
]


def _search(chosen: SettingsStore, progress: Progress, report: Report[Search]) -> Search:
    due = 0.0

    def watch(so_far: Search) -> None:
        nonlocal due
        if monotonic() > due:
            report(so_far)
            due = monotonic() + 0.5

    return search(goal_sigma(chosen), chosen.start, chosen.search_seed, chosen.theta, chosen.steps, progress, watch)


def _outputs(result: Search, chosen: SettingsStore, progress: Progress) -> dict[str, Any]:
    face, gap = board_chart(result.board, "The hardest board so far"), gap_chart(result.board, "this board")
    facts = search_facts(result) if result.steps == chosen.steps else {}
    words = {"sentence": str(result), "board": board_text(result.board), "quotable": facts}
    return {"charts": [face, chain_chart(result), gap], **words}


class SearchSection(ComputingTab):
    place: ClassVar = {"tab": "dartboard", "section": "search"}

    def __init__(self, store: SettingsStore) -> None:
        super().__init__(store)
        self._cards = [ChartCard(store, f"search-{name}") for name in ("board", "chain", "gap")]
        self.lay_out(self.status, stack(*self._cards, look="stage", sizing_mode="stretch_both"))
        self.sidebar = SettingsForm(store, _CONTROLS)
        self.computes("Searching", reads=_READS, compute=_search, looks=["steps"], present=_outputs, show=self._show)

    def _show(self, outputs: dict[str, Any]) -> None:
        def open_in_boards() -> None:
            self.store.param.update(section="boards", board=outputs["board"])

        self.status.say(outputs["sentence"], {"Open in Boards": open_in_boards})
        for card, chart in zip(self._cards, outputs["charts"], strict=True):
            card.draw(chart)
