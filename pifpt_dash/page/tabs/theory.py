"""Theory: why a run takes as long as it does."""

from typing import Any, ClassVar

from pifpt.pi.caps import best_cap
from pifpt.pi.exact import exact
from pifpt.pi.laws import PROMPT
from pifpt.pi.recording import record
from pifpt.pi.survey import fewest_table, rivalry, survey
from pifpt.pi.sweep import reach
from pifpt.progress import Progress, part
from pifpt_dash.figures.theory import approach_chart, cap_chart, exact_growth_chart, honest_chart, lattice_chart
from pifpt_dash.page.components.cards import ChartCard, TableCard
from pifpt_dash.page.components.controls import controls
from pifpt_dash.page.components.layout import stack
from pifpt_dash.page.components.run_controls import cap_control, more_controls, seed_control
from pifpt_dash.page.components.status import Status
from pifpt_dash.page.components.tab import ComputingTab
from pifpt_dash.serving.computations import Report
from pifpt_dash.state.facts import theory_facts
from pifpt_dash.state.settings import RUN_NAMES
from pifpt_dash.state.store import FRESH_RUN, SettingsStore, resolve, seed_of

_CAVEAT = (
    "First passage stops when the estimate looks right, so it needs the answer in advance. It measures the cost of a "
    "search and says nothing of accuracy: for that, see what honest digits cost. Click the cap plot to set the cap."
)
Outputs = dict[str, Any]


def theory_outputs(chosen: SettingsStore, progress: Progress, report: Report[Outputs]) -> Outputs:
    """Each output by its name, reported as it is ready, the quickest first."""
    steps = (part(progress, index, 6) for index in range(6))
    settings = resolve(chosen, progress)
    goal, best = settings.target, bool(settings.cap) and chosen.cap == "best"
    recording = record(settings, seed=seed_of(settings.seed, chosen.run), progress=next(steps))
    report(outputs := {"lattice": lattice_chart(recording), "approach": approach_chart(goal)})

    answers = survey(chosen.length, best, progress=next(steps))
    caption = f"exact; {'the best cap' if best else 'the fewest throws as cap'}; needle length {chosen.length}"
    surveyed: Outputs = {"honest": honest_chart(answers, caption), "growth": exact_growth_chart(answers, caption)}
    surveyed |= outputs | {"rivalry": rivalry(answers), "fewest": fewest_table(answers)}
    report(surveyed)

    curve = best_cap(goal, reach(goal, PROMPT / 2), progress=next(steps))
    paper = exact(settings, criterion="fptR", cap=None, progress=next(steps))
    own = exact(settings, progress=next(steps)) if settings.cap else paper
    surveyed = surveyed | {"quotable": theory_facts(settings, curve, paper)}
    report(surveyed | {"caps": cap_chart(curve, paper, own), "curve": curve})

    unrestarted = exact(settings, criterion="fptC", cap=None, progress=next(steps))
    facts = exact(settings, progress=progress).table()
    return surveyed | {"caps": cap_chart(curve, paper, own, unrestarted), "curve": curve, "facts": facts}


class TheoryTab(ComputingTab):
    place: ClassVar = {"tab": "theory"}

    def __init__(self, store: SettingsStore) -> None:
        super().__init__(store)
        names = "lattice", "approach", "caps", "honest", "growth"
        self.cards: dict[str, Any] = {n: ChartCard(store, n, self._tapped if n == "caps" else None) for n in names}
        self.cards["facts"] = TableCard("facts")
        grid = stack(*self.cards.values(), look="grid short")
        self.cards["fewest"], self.rivalry = TableCard("fewest"), Status()
        self.lay_out(self.status, Status(lasting=_CAVEAT), grid, self.rivalry, self.cards["fewest"])
        self.sidebar = [
            *controls(store, ("solver", "k", "criterion")),
            seed_control(store),
            cap_control(store, "criterion"),
            more_controls(store),
        ]
        reads = (*RUN_NAMES, "run")
        self._task = self.computes("Computing exact answers", reads=reads, compute=theory_outputs, show=self._show)

    def _show(self, outputs: Outputs) -> None:
        for name in self.cards.keys() & outputs.keys():
            self.cards[name].draw(outputs[name])
        self.rivalry.say(outputs.get("rivalry", ""))

    def _tapped(self, cap: float, _: float) -> None:
        """Take the point of the curve nearest to the click."""
        if cap > 0 and (curve := (self._task.result or {}).get("curve")):
            nearest = min(curve.caps, key=lambda each: max(each / cap, cap / each))
            self.store.param.update(criterion="fptR", cap=int(nearest), **FRESH_RUN)
