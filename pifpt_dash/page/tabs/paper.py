"""Paper: each figure and table of the papers, computed when it is opened."""

from functools import partial
from typing import Any, ClassVar

from pifpt.pi.paper.experiments import RUNS
from pifpt.progress import Progress
from pifpt_dash.drawing.chart import Outputs
from pifpt_dash.figures.paper import compute
from pifpt_dash.page.components.controls import control, shown_if
from pifpt_dash.page.components.gallery import Gallery
from pifpt_dash.page.components.run_controls import seed_control
from pifpt_dash.page.components.settings_form import SettingsForm
from pifpt_dash.page.components.tab import ComputingTab
from pifpt_dash.serving.computations import Report
from pifpt_dash.state.paper_index import ENTRIES
from pifpt_dash.state.store import SettingsStore

_READS = ("item", "paper_seed", "scale")
_CONTROLS = [
    control("item", {key: entry.title for key, entry in ENTRIES.items()}),
    *shown_if(lambda store: ENTRIES[store.item].random, seed_control("paper_seed"), control("scale")),
]


def item_outputs(chosen: SettingsStore, progress: Progress, report: Report[Outputs]) -> Outputs:
    return compute(chosen.item, chosen.paper_seed, chosen.scale, progress)


class PaperTab(ComputingTab):
    place: ClassVar = {"tab": "paper"}

    def __init__(self, store: SettingsStore) -> None:
        super().__init__(store)
        self._gallery = Gallery(store, "paper")
        self.lay_out(self.status, self._gallery.view)
        self.sidebar = SettingsForm(store, _CONTROLS)
        self.computes("Computing", reads=_READS, compute=item_outputs, show=self._gallery.show)

    def catch_up(self) -> None:
        super().catch_up()
        if not self.status.problem:
            entry = ENTRIES[self.store.item]
            self.status.say(entry.caption, {label: partial(self._open, view) for label, view in entry.opens.items()})

    def _open(self, view: dict[str, Any]) -> None:
        """The same experiment in another tab, with this tab's seed and sample size unless the view names its own."""
        store = self.store
        sample = {"seed": store.paper_seed, "runs": RUNS * store.scale} if ENTRIES[store.item].random else {}
        store.show(sample | view, keeping=_READS)
