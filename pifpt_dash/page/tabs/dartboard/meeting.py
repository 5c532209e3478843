"""The two papers meet: the board search, measured as the π paper measures a solver."""

from typing import ClassVar

from pifpt.dartboard.passage import compare_restarts, target_text
from pifpt.progress import Progress
from pifpt.runlengths.comparison import Comparison
from pifpt_dash.drawing.chart import Outputs
from pifpt_dash.figures.comparison import comparison_outputs
from pifpt_dash.files.csv_files import samples_csv
from pifpt_dash.page.components.board_controls import goal_controls, goal_sigma
from pifpt_dash.page.components.controls import controls, folded
from pifpt_dash.page.components.gallery import Gallery, all_prepared
from pifpt_dash.page.components.run_controls import seed_control
from pifpt_dash.page.components.tab import Tab
from pifpt_dash.state.store import SettingsStore


class MeetingSection(Tab):
    place: ClassVar = {"tab": "dartboard", "section": "meeting"}
    depends = ("goal", "sigma", "above", "search_cap", "searches", "search_seed", "theta", "search_limit")

    def __init__(self, store: SettingsStore) -> None:
        super().__init__(store)
        self._gallery = Gallery(store, "meeting")
        self.lay_out(self.status, self._gallery.view)
        more = folded("More", lambda: controls(store, ("theta", "search_limit")))
        sampling = *controls(store, ("above", "search_cap", "searches")), seed_control(store, "search_seed")
        self.sidebar = [*goal_controls(store), *sampling, more]

    def refresh(self) -> None:
        store = self.store
        goal = store.above, goal_sigma(store)
        sampling = store.search_cap, store.searches, store.search_seed, store.theta, store.search_limit
        self._gallery.show([])
        self.status.say("Searches from random boards, with restarts and without.")

        def work(progress: Progress) -> tuple[Comparison, str, str, Outputs]:
            result, caption = compare_restarts(*goal, *sampling, progress)
            return result, caption, target_text(*goal), all_prepared(comparison_outputs(result, caption))

        self.job.start("Searching", work, lambda found: self._show(*found))

    def _show(self, result: Comparison, caption: str, target: str, outputs: Outputs) -> None:
        def download() -> None:
            self.status.download("board-searches.csv", samples_csv(result.samples, result.cost, caption))

        verdict = f"Steps until the search first reaches {target}. Verdict: {result.verdict}"
        self.status.say(verdict, {"Download runs (CSV)": download})
        self._gallery.show(outputs)
