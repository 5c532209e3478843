"""Paper: each figure and table of the papers, computed when it is opened."""

from functools import partial
from typing import Any, ClassVar

from pifpt_dash.figures.paper import compute
from pifpt_dash.page.components.controls import control
from pifpt_dash.page.components.gallery import Gallery, all_prepared
from pifpt_dash.page.components.layout import stack
from pifpt_dash.page.components.run_controls import seed_control
from pifpt_dash.page.components.tab import Tab
from pifpt_dash.state.paper_index import ENTRIES
from pifpt_dash.state.store import SettingsStore


class PaperTab(Tab):
    place: ClassVar = {"tab": "paper"}
    depends = ("item", "paper_seed", "scale")

    def __init__(self, store: SettingsStore) -> None:
        super().__init__(store)
        self._gallery = Gallery(store, "paper", ("PNG", "SVG", "CSV"))
        self.lay_out(self.status, self._gallery.view)
        self._sampling = stack(seed_control(store, "paper_seed"), control(store, "scale"))
        self.sidebar = [control(store, "item", {entry.title: key for key, entry in ENTRIES.items()}), self._sampling]

    def refresh(self) -> None:
        chosen = key, _, _ = self.store.item, self.store.paper_seed, self.store.scale
        entry = ENTRIES[key]
        self._sampling.visible = entry.random
        self.status.say(entry.caption, {label: partial(self._open, view) for label, view in entry.opens.items()})
        self._gallery.show([])
        self.job.start("Computing", lambda progress: all_prepared(compute(*chosen, progress)), self._gallery.show)

    def _open(self, view: dict[str, Any]) -> None:
        """The same experiment in another tab, with this tab's seed and sample size unless the view names its own."""
        sample = (
            {"seed": self.store.paper_seed, "runs": 100 * self.store.scale} if ENTRIES[self.store.item].random else {}
        )
        self.store.show(sample | view, keeping=self.depends)
