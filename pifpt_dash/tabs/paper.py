"""Paper: each figure and table of the papers, computed when it is opened."""

from functools import partial
from typing import Any, ClassVar

from pifpt_dash.components.controls import control, with_button
from pifpt_dash.components.gallery import Gallery, all_prepared
from pifpt_dash.components.status import Status
from pifpt_dash.components.tab import Tab, stack
from pifpt_dash.jobs import Job
from pifpt_dash.paper.index import ENTRIES
from pifpt_dash.paper.items import Outputs, compute
from pifpt_dash.state import Store, random_seed


class PaperTab(Tab):
    place: ClassVar = {"tab": "paper"}
    depends = ("item", "paper_seed", "scale")

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._job = Job(lambda message: self.status.say(problem=message), self.status.report)
        self._caption, self._gallery = Status(), Gallery(store, "paper", ("PNG", "SVG", "CSV"))
        self.view = stack(self._caption, self.status, self._gallery.view, look="tab", sizing_mode="stretch_both")
        again = with_button(
            control(store, "paper_seed"),
            "Dice",
            "Dice: run it again with a random seed",
            lambda: store.choose("paper_seed", random_seed()),
        )
        self._sampling = stack(again, control(store, "scale"))
        self.sidebar = [control(store, "item", {entry.title: key for key, entry in ENTRIES.items()}), self._sampling]

    def refresh(self) -> None:
        chosen = key, _, _ = self.store.item, self.store.paper_seed, self.store.scale
        entry = ENTRIES[key]
        self._sampling.visible = entry.random
        self._caption.say(entry.caption, {label: partial(self._open, view) for label, view in entry.opens.items()})
        self._gallery.show([])
        self.status.say("Computing", {"Cancel": self._cancel}, 0)
        self._job.start(lambda progress: all_prepared(compute(*chosen, progress)), self._show)

    def _show(self, outputs: Outputs) -> None:
        self.status.say()
        self._gallery.show(outputs)

    def _cancel(self) -> None:
        self._job.cancel()
        self.status.say("Cancelled.", {"Compute": self.refresh})

    def _open(self, view: dict[str, Any]) -> None:
        """The same experiment in another tab, with this tab's seed and sample size unless the view names its own."""
        sample = (
            {"seed": self.store.paper_seed, "runs": 100 * self.store.scale} if ENTRIES[self.store.item].random else {}
        )
        self.store.show(sample | view, keeping=self.depends)
