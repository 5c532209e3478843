"""Batch: many runs of each chosen solver and criterion, side by side."""

from collections.abc import Callable
from functools import partial
from itertools import product
from time import monotonic
from typing import Any, ClassVar

import numpy as np

from pifpt.pi.batches import Batch, batch
from pifpt.pi.exact import Exact, exact
from pifpt.pi.settings import Settings, batch_size
from pifpt.pi.tables import batch_tables, caution, describe
from pifpt.progress import Progress, part
from pifpt.text import Table, counted
from pifpt_dash.components.cards import ChartCard, TableCard, prepared
from pifpt_dash.components.controls import control, controls
from pifpt_dash.components.run_controls import cap_control, more_controls, seed_control
from pifpt_dash.components.status import Status
from pifpt_dash.components.tab import Tab, reveal, stack
from pifpt_dash.drawing.chart import Chart
from pifpt_dash.figures.distributions import Series, ecdf_chart, replicate_chart, survival_chart
from pifpt_dash.figures.growth import batch_series, sampled_growth_chart
from pifpt_dash.files import file_name, runs_csv
from pifpt_dash.jobs import Job
from pifpt_dash.state import Store, resolve

MOST_RUNS_A_DIGIT = 1100
PICKS = {"fastest": 0.0, "median": 0.5, "slowest": 1.0}
PLAIN_PICKS = {"closest": 0.0, "median": 0.5, "farthest": 1.0}
Answers = dict[Settings, Exact]


def batch_charts(plan: list[Settings], batches: list[Batch], answers: Answers, whole: bool) -> dict[str, Chart]:
    """The charts of the runs so far. Batches yet to start keep their places, so that the plots only repaint."""
    series = [batch_series(each, answers.get(each.settings)) for each in batches]
    series += [
        Series(f"{settings.solver} {settings.criterion}", None, settings.solver) for settings in plan[len(batches) :]
    ]
    plain = [each for each, settings in zip(series, plan, strict=True) if settings.criterion == "plain"]
    passage = [each for each in series if each not in plain]
    caption = describe(batches) + ("" if whole else "; unfinished")
    charts = {}
    if passage:
        charts["ecdf"] = ecdf_chart(passage, "throws to pass", caption, exponential=True)
        charts["tail"] = survival_chart(passage, "throws", caption)
    if passage and whole:
        charts["replicates"] = replicate_chart(passage, batches[0].replicates, caption=caption)
    if plain:
        charts["errors"] = ecdf_chart(plain, "|estimate − target|", caption, "ECDF of the final error under plain")
    return {name: prepared(chart) for name, chart in charts.items()}


def sweep_digits(done: Batch, best: bool, progress: Progress) -> dict[int, Batch]:
    """Batches like this one at each k up to its own, and at least to 5. Each has its own fewest or best cap."""
    settings, ks = done.settings, range(1, max(done.settings.k, 5) + 1)
    usual_real_throws = resolve(settings.as_dict(), real_throws=None).real_throws
    changes = {
        "cap": "best" if best else None,
        "real_throws": None if settings.real_throws == usual_real_throws else settings.real_throws,
    }
    sweep = {}
    for index, k in enumerate(ks):
        step = part(progress, index, len(ks))
        other = resolve(settings.as_dict(), step, k=k, **changes)
        sweep[k] = (
            done
            if other == settings
            else batch(other, runs=min(len(done), MOST_RUNS_A_DIGIT), replicates=1, progress=step)
        )
    return sweep


class BatchTab(Tab):
    place: ClassVar = {"tab": "batch"}
    depends = ("solvers", "criteria", "k", "seed", "cap", "limit", "length", "real_throws", "runs", "replicates")

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._batches: list[Batch] = []
        self._answers: Answers = {}
        self._warnings, self._exact_status = Status(), Status()
        self._running, self._drawing, self._saving = (
            Job(self._refuse, self.status.report),
            Job(self._refuse),
            Job(self._refuse),
        )
        self._solving = Job(
            self._refuse,
            lambda done: self._exact_status.say("Computing the exact laws", {"Cancel": self._stop_solving}, done),
        )
        taps: dict[str, Callable[[float, float], None]] = {
            "ecdf": partial(self._tapped, False),
            "tail": lambda cost, running: self._tapped(False, cost, 1 - running),
            "errors": partial(self._tapped, True),
        }
        self._cards = {
            name: ChartCard(store, f"batch-{name}", tap=taps.get(name))
            for name in ("ecdf", "tail", "replicates", "growth", "errors")
        }
        self._tables = [TableCard(partial(self._pressed, index)) for index in range(3)]
        self._rows: list[Table] = []
        self._grids = {
            names: stack(*(self._cards[name] for name in names), look="grid off" + " single" * (len(names) == 1))
            for names in (("ecdf", "tail"), ("errors",), ("replicates", "growth"))
        }
        first, errors, second = self._grids.values()
        self.view = stack(
            self.status, first, errors, self._warnings, *self._tables[:2], self._exact_status, second, self._tables[2],
            look="tab", sizing_mode="stretch_both",
        )  # fmt: skip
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
        self.status.say("Running", {"Cancel": self._cancel}, 0)

        def work(progress: Progress) -> list[Batch]:
            runs, replicates = batch_size(*size)
            plan = [resolve(options, progress, solver=solver, criterion=criterion) for solver, criterion in pairs]
            done: list[Batch] = []
            due = monotonic() + 0.4

            def watch(so_far: Batch) -> None:
                nonlocal due
                if (began := monotonic()) > due:
                    self._running.post(self._show_charts, batch_charts(plan, [*done, so_far], {}, whole=False))
                    due = monotonic() + min(0.7 + 4 * (monotonic() - began), 2)

            for index, settings in enumerate(plan):
                done.append(
                    batch(
                        settings,
                        runs=runs,
                        replicates=replicates,
                        progress=part(progress, index, len(plan)),
                        watch=watch,
                    )
                )
            return done

        self._running.start(work, self._finished)

    def _forget(self) -> None:
        self._batches, self._answers = [], {}
        for job in (self._running, self._drawing, self._solving):
            job.cancel()
        for line in (self._warnings, self._exact_status):
            line.say()
        for table in self._tables:
            table.draw(None)
        for card in self._cards.values():
            card.blank()

    def _refuse(self, message: str) -> None:
        self._forget()
        self._show_charts({})
        self.status.say(problem=message)

    def _cancel(self) -> None:
        self._running.cancel()
        if self._batches:
            return self._rest()
        self.status.say("Cancelled. The plots show only the runs that had finished.", {"Run batch": self.refresh})

    def _stop_solving(self) -> None:
        self._solving.cancel()
        self._exact_status.say()

    def _rest(self) -> None:
        runs = counted(sum(map(len, self._batches)), "run")
        leapt = sum(int((each.endings["throws"] > each.settings.real_throws).sum()) for each in self._batches)
        text = (
            f"Finished {runs}{f', of which {leapt:,} leapt' if leapt else ''}. Click a curve to replay "
            "that run in Live."
        )
        self.status.say(text, {"Download runs (CSV)": self._download})

    def _download(self) -> None:
        batches, settings = self._batches, self._batches[0].settings
        name = f"{file_name('runs k', settings.k, 'seed', settings.seed)}.csv"
        self._saving.start(lambda _: runs_csv(batches), lambda content: self.status.download(name, content))

    def _finished(self, batches: list[Batch]) -> None:
        self._batches, best = batches, self.store.cap == "best"
        self._redraw()
        passage = [each for each in batches if not each.plain]

        def solve(progress: Progress) -> Answers:
            return {
                each.settings: exact(each.settings, progress=part(progress, i, len(batches)))
                for i, each in enumerate(batches)
            }

        def grow(progress: Progress) -> Chart:
            sweeps = [sweep_digits(each, best, part(progress, i, len(passage))) for i, each in enumerate(passage)]
            caps = f"the {'best cap' if best else 'fewest throws as cap'} at each k"
            runs = counted(min(len(passage[0]), MOST_RUNS_A_DIGIT), "run")
            return prepared(sampled_growth_chart(sweeps, f"{describe(passage)}; other k: {runs}; {caps}"))

        self._solving.start(solve, self._solved)
        if not passage:
            return self._rest()
        self.status.say("Running the other k", {"Cancel": self._cancel}, 0)
        self._running.start(grow, self._grown)

    def _solved(self, answers: Answers) -> None:
        self._answers = answers
        self._exact_status.say()
        self._redraw()

    def _grown(self, chart: Chart) -> None:
        self._cards["growth"].draw(chart)
        self._rest()

    def _redraw(self) -> None:
        batches, answers = self._batches, self._answers if self.store.exact else {}
        means = {settings: each.mean for settings, each in answers.items()}

        def draw(_: Progress) -> tuple[Any, ...]:
            warnings = "\n".join(filter(None, (caution(each, means.get(each.settings)) for each in batches)))
            return (
                batch_charts([each.settings for each in batches], batches, answers, True),
                batch_tables(batches, means or None),
                warnings,
            )

        if batches:
            self._drawing.start(draw, lambda drawn: self._show(*drawn))

    def _show(self, charts: dict[str, Chart], tables: list[Table], warnings: str) -> None:
        self._show_charts(charts)
        self._warnings.say(warnings)
        ranked = [table for table in tables if table.title.startswith("Replicates")]
        self._rows = [table for table in tables if table not in ranked]
        for card, table in zip(self._tables, [*self._rows, None, None][:2] + [*ranked, None][:1], strict=True):
            picks = (
                [PLAIN_PICKS if row[0].endswith("plain") else PICKS if row[1] == "throws" else {} for row in table.rows]
                if table in self._rows and table
                else []
            )
            card.draw(table, [list(pick) for pick in picks])

    def _show_charts(self, charts: dict[str, Chart]) -> None:
        for name, chart in charts.items():
            self._cards[name].draw(chart)
        for names, grid in self._grids.items():
            reveal(grid, names[0] in charts)

    def _pressed(self, table: int, row: int, label: str) -> None:
        for each in self._batches:
            if each.name == self._rows[table].rows[row][0]:
                self._replay(each, each.ranked((PICKS | PLAIN_PICKS)[label]))

    def _tapped(self, plain: bool, cost: float, share: float) -> None:
        """Replay the run nearest in cost on the curve that is nearest in height."""
        rivals = [each for each in self._batches if each.plain == plain]
        if rivals and cost > 0:
            chosen = min(rivals, key=lambda each: abs(float(np.mean(each.outcome.cost <= cost)) - share))
            self._replay(chosen, int(np.argmin(np.abs(np.log(chosen.outcome.cost / cost + 1e-300)))))

    def _replay(self, chosen: Batch, index: int) -> None:
        settings = chosen.settings
        view = {"run": index + 1, "at": 0, "keep": False, "earlier": (), "versus": None}
        self.store.param.update(tab="live", solver=settings.solver, criterion=settings.criterion, **view)
