"""Theory: why a run takes as long as it does."""

from typing import Any, ClassVar

from pifpt.pi.caps import CapCurve, best_cap
from pifpt.pi.exact import Exact, exact, law
from pifpt.pi.laws import PROMPT, Law, farthest_horizon, passage_law, prompt_horizon
from pifpt.pi.racing import RACERS, restarted_race, unrestarted_race
from pifpt.pi.recording import record
from pifpt.pi.schedules import SCHEDULES
from pifpt.pi.survey import fewest_table, rivalry, survey
from pifpt.pi.sweep import reach
from pifpt.pi.target import MOST_THROWS
from pifpt.progress import Progress, part
from pifpt_dash.drawing.plain_words import in_plain_words
from pifpt_dash.figures.caps import cap_chart, formula_table
from pifpt_dash.figures.racing import racing_chart
from pifpt_dash.figures.theory import approach_chart, exact_growth_chart, honest_chart, lattice_chart
from pifpt_dash.page.components.cards import ChartCard, TableCard
from pifpt_dash.page.components.controls import controls, folded
from pifpt_dash.page.components.layout import stack
from pifpt_dash.page.components.run_controls import SOLVER_CONTROL, cap_controls, seed_control
from pifpt_dash.page.components.settings_form import SettingsForm
from pifpt_dash.page.components.status import Status
from pifpt_dash.page.components.tab import ComputingTab
from pifpt_dash.serving.computations import Report
from pifpt_dash.state.facts import race_facts, theory_facts
from pifpt_dash.state.settings import RUN_NAMES
from pifpt_dash.state.store import FRESH_RUN, SettingsStore, resolve, seed_of

_CAVEAT = (
    "First passage stops when the estimate looks right, so it needs the answer in advance. It measures the cost of a "
    "search and says nothing of accuracy: for that, see what honest decimals cost. Click the cap plot to set the cap."
)
Outputs = dict[str, Any]
_CONTROLS = [
    SOLVER_CONTROL,
    *controls("criterion", "k"),
    *cap_controls(),
    seed_control(),
    *folded("More", *controls("limit", "length", "real_throws")),
]


def _attempt_law(curve: CapCurve, own: Exact, progress: Progress) -> Law:
    """The law without restarts, as far as every cap of the curve, and one's own if that is in reach."""
    horizon = max(prompt_horizon(own.goal), int(curve.caps[-1]))
    if own.cap and own.cap <= farthest_horizon(own.goal):
        horizon = max(horizon, own.cap)
    return passage_law(own.goal, horizon, restarts=False, progress=progress)


def theory_outputs(chosen: SettingsStore, progress: Progress, report: Report[Outputs]) -> Outputs:
    """Each output by its name, reported as it is ready, the quickest first."""
    steps = (part(progress, index, 10) for index in range(10))
    settings = resolve(chosen, progress)
    goal, best = settings.target, bool(settings.cap) and chosen.cap == "best"
    recording = record(settings, seed=seed_of(settings.seed, chosen.run), progress=next(steps))
    report(outputs := {"lattice": lattice_chart(recording), "approach": approach_chart(goal)})

    answers = survey(chosen.length, best, progress=next(steps))
    caption = f"exact; {'the best cap' if best else 'the fewest throws as cap'}; needle length {chosen.length}"
    surveyed: Outputs = {"honest": honest_chart(answers, caption), "growth": exact_growth_chart(answers, caption)}
    surveyed |= outputs | {"rivalry": in_plain_words(rivalry(answers)), "fewest": fewest_table(answers)}
    report(surveyed)

    paper = exact(settings, criterion="fptR", cap=None, schedule=None, progress=next(steps))
    restarting = settings if settings.cap else resolve(chosen, criterion="fptR", cap=None, schedule=None)
    own = exact(restarting, progress=next(steps))
    curve = best_cap(goal, reach(goal, PROMPT / 2), progress=next(steps))
    attempt = _attempt_law(curve, own, next(steps))
    capped = surveyed | {"curve": curve, "formula": formula_table(curve, attempt, own)}
    capped["quotable"] = quotable = theory_facts(settings, curve, paper, own)
    report(capped | {"caps": cap_chart(curve, attempt, paper, own)})

    unrestarted = exact(settings, criterion="fptC", cap=None, schedule=None, progress=next(steps))
    facts = exact(settings, progress=progress).table()
    report(capped := capped | {"caps": cap_chart(curve, attempt, paper, own, unrestarted), "facts": facts})

    restarted = restarted_race(law(restarting, progress=next(steps)), RACERS, next(steps)) if own.mean else None
    alone = unrestarted_race(goal, RACERS, progress=next(steps)) if unrestarted.mean else None
    quotable = quotable | race_facts(restarted, alone)
    return capped | {"racing": racing_chart(restarting, restarted, alone), "quotable": quotable}


class TheoryTab(ComputingTab):
    place: ClassVar = {"tab": "theory"}

    def __init__(self, store: SettingsStore) -> None:
        super().__init__(store)
        self.cards: dict[str, Any] = {
            "lattice": ChartCard(store, "lattice"),
            "approach": ChartCard(store, "approach"),
            "caps": ChartCard(store, "caps", self._tapped),
            "formula": TableCard("formula"),
            "racing": ChartCard(store, "racing"),
            "facts": TableCard("facts"),
            "honest": ChartCard(store, "honest"),
            "growth": ChartCard(store, "growth"),
        }
        grid = stack(*self.cards.values(), look="grid short")
        self.cards["fewest"], self.rivalry = TableCard("fewest"), Status()
        self.lay_out(self.status, Status(lasting=_CAVEAT), grid, self.rivalry, self.cards["fewest"])
        self.sidebar = SettingsForm(store, _CONTROLS)
        reads = (*RUN_NAMES, "run")
        self._task = self.computes(
            "Computing exact answers", reads=reads, compute=theory_outputs, show=self._show, plain_words=True
        )

    def _show(self, outputs: Outputs) -> None:
        for name in self.cards.keys() & outputs.keys():
            self.cards[name].draw(outputs[name])
        self.rivalry.say(outputs.get("rivalry", ""))

    def _tapped(self, cap: float, _: float) -> None:
        """Take the cap of the click. A fixed cap moves to the nearest that ends on a target point."""
        if cap > 0 and (curve := (self._task.result or {}).get("curve")):
            nearest = min(curve.caps, key=lambda each: max(each / cap, cap / each))
            if SCHEDULES[self.store.schedule].grows:
                nearest = min(max(round(cap), 1), MOST_THROWS)
            self.store.param.update(criterion="fptR", cap=int(nearest), **FRESH_RUN)
