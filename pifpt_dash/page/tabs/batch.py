"""Batch: many runs of each chosen solver and criterion, side by side."""

from collections.abc import Callable
from functools import partial
from itertools import product
from time import monotonic
from typing import ClassVar

import numpy as np

from pifpt.pi.batches import Batch, batch
from pifpt.pi.digits import MOST_RUNS_A_DIGIT, across_digits
from pifpt.pi.exact import Exact, exact
from pifpt.pi.settings import Settings, batch_size
from pifpt.pi.tables import BatchTables, batch_tables, caution, describe
from pifpt.progress import Progress, part
from pifpt.text import counted
from pifpt_dash.drawing.chart import Chart
from pifpt_dash.figures.batches import batch_charts
from pifpt_dash.figures.growth import sampled_growth_chart
from pifpt_dash.files.csv_files import runs_csv
from pifpt_dash.files.names import file_name
from pifpt_dash.page.components.cards import ChartCard, Row, TableCard, prepared
from pifpt_dash.page.components.controls import control, controls
from pifpt_dash.page.components.layout import reveal, stack
from pifpt_dash.page.components.run_controls import cap_control, more_controls, seed_control
from pifpt_dash.page.components.status import Status
from pifpt_dash.page.components.tab import Tab
from pifpt_dash.state.store import FRESH_RUN, SettingsStore, resolve

PICKS = {"fastest": 0.0, "median": 0.5, "slowest": 1.0}
PLAIN_PICKS = {"closest": 0.0, "median": 0.5, "farthest": 1.0}
Answers = dict[Settings, Exact]


def _prepared_charts(plan: list[Settings], batches: list[Batch], answers: Answers, whole: bool) -> dict[str, Chart]:
    return {name: prepared(chart) for name, chart in batch_charts(plan, batches, answers, whole).items()}


def _growth_chart(batches: list[Batch], best: bool, progress: Progress) -> Chart:
    sweeps = [across_digits(each, best, part(progress, i, len(batches))) for i, each in enumerate(batches)]
    caps = f"the {'best cap' if best else 'fewest throws as cap'} at each k"
    runs = counted(min(len(batches[0]), MOST_RUNS_A_DIGIT), "run")
    return prepared(sampled_growth_chart(sweeps, f"{describe(batches)}; other k: {runs}; {caps}"))


def _exact_answers(batches: list[Batch], progress: Progress) -> Answers:
    plan = [each.settings for each in batches]
    return {each: exact(each, progress=part(progress, i, len(plan))) for i, each in enumerate(plan)}


class BatchTab(Tab):
    place: ClassVar = {"tab": "batch"}
    depends = ("solvers", "criteria", "k", "seed", "cap", "limit", "length", "real_throws", "runs", "replicates")

    def __init__(self, store: SettingsStore) -> None:
        super().__init__(store)
        self._batches: list[Batch] = []
        self._answers: Answers = {}
        self._warnings = Status()
        self._drawing, self._solving, self._saving = (self.new_job() for _ in range(3))
        taps: dict[str, Callable[[float, float], None]] = {
            "ecdf": partial(self._tapped, False),
            "tail": lambda cost, running: self._tapped(False, cost, 1 - running),
            "errors": partial(self._tapped, True),
        }
        self._cards = {
            name: ChartCard(store, f"batch-{name}", tap=taps.get(name))
            for name in ("ecdf", "tail", "replicates", "growth", "errors")
        }
        self._passage, self._estimates, self._replicates = (
            TableCard(self._pressed),
            TableCard(self._pressed),
            TableCard(),
        )
        self._grids = {
            names: stack(*(self._cards[name] for name in names), look="grid off" + " single" * (len(names) == 1))
            for names in (("ecdf", "tail"), ("errors",), ("replicates", "growth"))
        }
        first, errors, second = self._grids.values()
        self.lay_out(
            self.status, first, errors, self._warnings, self._passage, self._estimates, second, self._replicates
        )
        self.sidebar = [
            *controls(store, ("solvers", "criteria", "k")),
            seed_control(store),
            cap_control(store, "criteria"),
            *controls(store, ("runs", "replicates")),
            control(store, "exact"),
            more_controls(store),
        ]
        store.param.watch(lambda _: self._redraw(), "exact")

    def refresh(self) -> None:
        store = self.store
        options, size = store.options(), (store.runs, store.replicates)
        pairs = list(product(store.solvers, store.criteria))
        self._forget()
        self.status.say("No run is drawn yet.")

        def work(progress: Progress) -> list[Batch]:
            runs, replicates = batch_size(*size)
            plan = [resolve(options, progress, solver=solver, criterion=criterion) for solver, criterion in pairs]
            done: list[Batch] = []
            due = monotonic() + 0.4

            def watch(so_far: Batch) -> None:
                nonlocal due
                if (began := monotonic()) > due:
                    drawn, total = sum(map(len, [*done, so_far])), runs * replicates * len(plan)
                    self.job.post(self.status.say, f"The plots show {drawn:,} of {counted(total, 'run')}.")
                    self.job.post(self._show_charts, _prepared_charts(plan, [*done, so_far], {}, whole=False))
                    due = monotonic() + min(0.7 + 4 * (monotonic() - began), 2)

            for index, settings in enumerate(plan):
                step = part(progress, index, len(plan))
                done.append(batch(settings, runs=runs, replicates=replicates, progress=step, watch=watch))
            return done

        self.job.start("Running", work, self._finished)

    def _forget(self) -> None:
        self._batches, self._answers = [], {}
        self.busy.stop()
        self._warnings.say()
        for table in (self._passage, self._estimates, self._replicates):
            table.draw(None)
        for card in self._cards.values():
            card.blank()

    def withdraw(self) -> None:
        self._forget()
        self._show_charts({})

    def _finished(self, batches: list[Batch]) -> None:
        self._batches = batches
        runs, leapt = counted(sum(map(len, batches)), "run"), sum(int(each.leapt.sum()) for each in batches)
        leaps = f", of which {leapt:,} went on by leaps" if leapt else ""
        text = f"Finished {runs}{leaps}. Click a curve to replay that run in Live."
        self.status.say(text, {"Download runs (CSV)": self._download})
        self._redraw()
        self._solving.start("Computing the exact laws", partial(_exact_answers, batches), self._solved)
        if passage := [each for each in batches if not each.plain]:
            grow = partial(_growth_chart, passage, self.store.cap == "best")
            self.job.start("Running the other k", grow, self._cards["growth"].draw)

    def _download(self) -> None:
        settings = self._batches[0].settings
        name = f"{file_name('runs k', settings.k, 'seed', settings.seed)}.csv"
        self._saving.start("Writing the runs", partial(runs_csv, self._batches), partial(self.status.download, name))

    def _solved(self, answers: Answers) -> None:
        self._answers = answers
        self._redraw()

    def _redraw(self) -> None:
        batches, answers = self._batches, self._answers if self.store.exact else {}
        means = {settings: each.mean for settings, each in answers.items()}

        def draw(_: Progress) -> tuple[dict[str, Chart], BatchTables, str]:
            charts = _prepared_charts([each.settings for each in batches], batches, answers, whole=True)
            warnings = "\n".join(filter(None, (caution(each, means.get(each.settings)) for each in batches)))
            return charts, batch_tables(batches, means or None), warnings

        if batches:
            self._drawing.start("Drawing", draw, lambda drawn: self._show(*drawn))

    def _show(self, charts: dict[str, Chart], tables: BatchTables, warnings: str) -> None:
        self._show_charts(charts)
        self._warnings.say(warnings)
        self._passage.draw(tables.passage, lambda row: PICKS if row[1] == "throws" else ())
        self._estimates.draw(tables.estimates, lambda _: PLAIN_PICKS)
        self._replicates.draw(tables.replicates)

    def _show_charts(self, charts: dict[str, Chart]) -> None:
        for name, chart in charts.items():
            self._cards[name].draw(chart)
        for names, grid in self._grids.items():
            reveal(grid, names[0] in charts)

    def _pressed(self, row: Row, label: str) -> None:
        for each in self._batches:
            if each.name == row[0]:
                self._replay(each, each.ranked((PICKS | PLAIN_PICKS)[label]))

    def _tapped(self, plain: bool, cost: float, share: float) -> None:
        """Replay the run nearest in cost on the curve that is nearest in height."""
        rivals = [each for each in self._batches if each.plain == plain]
        if rivals and cost > 0:
            chosen = min(rivals, key=lambda each: abs(float(np.mean(each.outcome.cost <= cost)) - share))
            self._replay(chosen, int(np.argmin(np.abs(np.log(chosen.outcome.cost / cost + 1e-300)))))

    def _replay(self, chosen: Batch, index: int) -> None:
        settings = chosen.settings
        self.store.param.update(
            tab="live", solver=settings.solver, criterion=settings.criterion, run=index + 1, **FRESH_RUN
        )
