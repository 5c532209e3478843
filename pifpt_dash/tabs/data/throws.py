"""A class's real throws."""

from functools import partial
from typing import Any, ClassVar

from pifpt.fields import Ambiguous
from pifpt.pi.tallies.reading import tally
from pifpt_dash.components.controls import controls
from pifpt_dash.components.gallery import Gallery, all_prepared
from pifpt_dash.components.intake import Intake
from pifpt_dash.components.tab import Tab
from pifpt_dash.figures.tally import tally_chart
from pifpt_dash.resources import asset
from pifpt_dash.state import Store

_HOW = (
    "Have everyone drop toothpicks on ruled paper. In the sidebar, paste or upload a row for each: name, throws, and "
    "hits or misses."
)


class ThrowsSection(Tab):
    place: ClassVar = {"tab": "data", "data": "throws"}
    depends = ("grid", "needle", "spacing", "counts")

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._gallery = Gallery(store, "tally")
        self._intake = Intake(
            "The class's rows", "name, throws, hits", {"Try a simulated class": self._sample}, self.refresh
        )
        self.lay_out(self.status, self._gallery.view)
        self.sidebar = [self._intake.view, *controls(store, ("grid", "needle", "spacing"))]

    def _sample(self) -> str:
        self.store.param.update(grid="needles1", needle="6", spacing="8")
        return asset("samples/simulated-class.csv")

    def refresh(self) -> None:
        view, sources = self.snapshot(), self._intake.sources
        self.job.cancel()
        self._gallery.show([])
        self.status.say(_HOW)

        def work(_: Any) -> Any:
            try:
                result = tally(sources[0], *view.values())
            except Ambiguous as doubt:
                answers = {each.capitalize(): partial(self.store.choose, "counts", each) for each in doubt.choices}
                return doubt.question, answers, []
            other = {"hits": "misses", "misses": "hits"}.get(view["counts"])
            switch = {f"Read unheaded counts as {other}": partial(self.store.choose, "counts", other)} if other else {}
            return result.sentence(), switch, all_prepared([tally_chart(result), result.table()])

        def show(result: Any) -> None:
            self.status.say(*result[:2])
            self._gallery.show(result[2])

        if sources:
            self.job.start("Reading", work, show)
