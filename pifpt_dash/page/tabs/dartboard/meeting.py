"""The two papers meet: the board search, measured as the π paper measures a solver."""

from typing import Any, ClassVar

from pifpt.dartboard.passage import compare_restarts, target_text
from pifpt.progress import Progress
from pifpt.runlengths.comparison import Comparison
from pifpt_dash.figures.comparison import comparison_outputs
from pifpt_dash.files.csv_files import samples_csv
from pifpt_dash.page.components.board_controls import GOAL_CONTROLS, goal_sigma
from pifpt_dash.page.components.controls import controls, folded
from pifpt_dash.page.components.gallery import Gallery
from pifpt_dash.page.components.run_controls import seed_control
from pifpt_dash.page.components.settings_form import SettingsForm
from pifpt_dash.page.components.tab import ComputingTab
from pifpt_dash.serving.computations import Report
from pifpt_dash.state.store import SettingsStore

_READS = ("goal", "sigma", "above", "search_cap", "searches", "search_seed", "theta", "search_limit")
Searches = tuple[Comparison, str, str]
_CONTROLS = [
    *GOAL_CONTROLS,
    *controls("above", "search_cap", "searches"),
    seed_control("search_seed"),
    *folded("More", *controls("theta", "search_limit")),
]


def _searches(chosen: SettingsStore, progress: Progress, report: Report[Searches]) -> Searches:
    """The comparison, its caption and its target."""
    goal = chosen.above, goal_sigma(chosen)
    sampling = chosen.search_cap, chosen.searches, chosen.search_seed, chosen.theta, chosen.search_limit
    result, caption = compare_restarts(chosen.above, goal_sigma(chosen), *sampling, progress)
    return result, caption, target_text(*goal)


def _outputs(searches: Searches, chosen: SettingsStore, progress: Progress) -> dict[str, Any]:
    result, caption, target = searches
    return {
        "verdict": f"Steps until the search first reaches {target}. Verdict: {result.verdict}",
        "gallery": comparison_outputs(result, caption),
        "csv": samples_csv(result.samples, result.cost, caption),
    }


class MeetingSection(ComputingTab):
    place: ClassVar = {"tab": "dartboard", "section": "meeting"}

    def __init__(self, store: SettingsStore) -> None:
        super().__init__(store)
        self._gallery, self._saving = Gallery(store, "meeting"), self.new_job()
        self.lay_out(self.status, self._gallery.view)
        self.sidebar = SettingsForm(store, _CONTROLS)
        label = "Searching from random boards, with restarts and without"
        self.computes(label, reads=_READS, compute=_searches, present=_outputs, show=self._show)

    def _show(self, outputs: dict[str, Any]) -> None:
        def download() -> None:
            self.status.download(self._saving, "board-searches.csv", lambda _: [outputs["csv"]])

        self.status.say(outputs["verdict"], {"Download runs (CSV)": download})
        self._gallery.show(outputs["gallery"])
