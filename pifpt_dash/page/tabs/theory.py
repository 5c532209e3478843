"""Theory: why a run takes as long as it does."""

from functools import partial
from typing import Any, ClassVar

from pifpt.pi.caps import CapCurve, best_cap
from pifpt.pi.exact import exact
from pifpt.pi.laws import PROMPT
from pifpt.pi.recording import record
from pifpt.pi.survey import fewest_table, rivalry, survey
from pifpt.pi.sweep import reach
from pifpt.pi.target import Target
from pifpt.progress import Progress, part
from pifpt.text import Table
from pifpt_dash.drawing.chart import Chart
from pifpt_dash.figures.theory import approach_chart, cap_chart, exact_growth_chart, honest_chart, lattice_chart
from pifpt_dash.page.components.cards import ChartCard, TableCard, prepared
from pifpt_dash.page.components.controls import controls
from pifpt_dash.page.components.layout import reveal, stack
from pifpt_dash.page.components.run_controls import cap_control, more_controls, seed_control
from pifpt_dash.page.components.status import Status
from pifpt_dash.page.components.tab import Tab
from pifpt_dash.state.settings import RUN_NAMES
from pifpt_dash.state.store import FRESH_RUN, SettingsStore, resolve, seed_of

_CAVEAT = (
    "First passage stops when the estimate looks right, so it needs the answer in advance. It measures the cost of a "
    "search and says nothing of accuracy: for that, see what honest digits cost. Click the cap plot to set the cap."
)


class TheoryTab(Tab):
    place: ClassVar = {"tab": "theory"}
    depends = (*RUN_NAMES, "run")

    def __init__(self, store: SettingsStore) -> None:
        super().__init__(store)
        self._goal: Target | None = None
        self._caps: CapCurve | None = None
        names = "lattice", "approach", "caps", "honest", "growth"
        self._cards = {name: ChartCard(store, name, tap=self._tapped if name == "caps" else None) for name in names}
        self._fewest, self._facts, self._verdict = TableCard(), TableCard(), Status()
        self._grid = stack(*self._cards.values(), self._facts, look="grid short")
        self.lay_out(self.status, self._grid, self._verdict, self._fewest)
        self.sidebar = [
            *controls(store, ("solver", "k", "criterion")),
            seed_control(store),
            cap_control(store, "criterion"),
            more_controls(store),
        ]

    def refresh(self) -> None:
        self.status.say(_CAVEAT)
        self._caps = None
        work = partial(self._work, self.store.options(), self.store.run)
        self.job.start("Computing exact answers", work, self._facts.draw)

    def _work(self, options: dict[str, Any], run: int, progress: Progress) -> Table:
        """Show each chart as it is ready, the quickest first."""
        post, steps = self.job.post, (part(progress, index, 6) for index in range(6))

        def show(name: str, chart: Chart) -> None:
            post(self._cards[name].draw, prepared(chart))

        settings = resolve(options, progress)
        goal, best = settings.target, bool(settings.cap) and options["cap"] == "best"
        post(self._start, goal)
        show("lattice", lattice_chart(record(settings, seed=seed_of(settings.seed, run), progress=next(steps))))
        show("approach", approach_chart(goal))
        answers = survey(options["length"], best, progress=next(steps))
        caption = f"exact; {'the best cap' if best else 'the fewest throws as cap'}; needle length {options['length']}"
        show("honest", honest_chart(answers, caption))
        show("growth", exact_growth_chart(answers, caption))
        post(self._verdict.say, rivalry(answers))
        post(self._fewest.draw, fewest_table(answers))
        curve = best_cap(goal, reach(goal, PROMPT / 2), progress=next(steps))
        paper = exact(settings, criterion="fptR", cap=None, progress=next(steps))
        own = exact(settings, progress=next(steps)) if settings.cap else paper
        show("caps", cap_chart(curve, paper, own))
        post(setattr, self, "_caps", curve)
        show("caps", cap_chart(curve, paper, own, exact(settings, criterion="fptC", cap=None, progress=next(steps))))
        return exact(settings).table()

    def _start(self, goal: Target) -> None:
        reveal(self._grid, True)
        self._facts.draw(None)
        if goal != self._goal:
            self._cards["caps"].blank()
        self._goal = goal

    def withdraw(self) -> None:
        reveal(self._grid, False)

    def _tapped(self, cap: float, _: float) -> None:
        """Take the point of the curve nearest to the click."""
        if self._caps and cap > 0:
            nearest = min(self._caps.caps, key=lambda each: max(each / cap, cap / each))
            self.store.param.update(criterion="fptR", cap=int(nearest), **FRESH_RUN)
