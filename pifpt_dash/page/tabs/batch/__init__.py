"""Batch: many runs of each chosen solver and criterion, side by side."""

from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar

import numpy as np

from pifpt.pi.batches import Batch
from pifpt_dash.drawing.plain_words import in_plain_words
from pifpt_dash.files.csv_files import runs_csv_pieces
from pifpt_dash.files.names import file_name
from pifpt_dash.page.components.cards import ChartCard, Row, TableCard
from pifpt_dash.page.components.controls import control, controls, shown_if
from pifpt_dash.page.components.layout import reveal, stack
from pifpt_dash.page.components.run_controls import (
    LEVEL_CONTROL,
    cap_controls,
    goal_controls,
    more_controls,
    seed_control,
)
from pifpt_dash.page.components.settings_form import SettingsForm
from pifpt_dash.page.components.status import Status
from pifpt_dash.page.components.tab import ComputingTab
from pifpt_dash.page.tabs.batch import results
from pifpt_dash.state.store import FRESH_RUN, SettingsStore, is_fixed

PICKS = {"fastest": 0.0, "median": 0.5, "slowest": 1.0}
PLAIN_PICKS = {"closest": 0.0, "median": 0.5, "farthest": 1.0}
MOST_DOWNLOADED_ROWS = 2 * 10**6
_CONTROLS = [
    control("solvers", help=""),
    control("criteria", help=""),
    *goal_controls("criteria"),
    *controls("runs", "replicates"),
    *cap_controls("criteria", "schedules"),
    seed_control(),
    control("exact"),
    *shown_if(lambda store: not is_fixed(store.criteria), control("more_statistics")),
    *more_controls(LEVEL_CONTROL, solvers="solvers", criteria="criteria"),
]


def batch_command(batch: Batch) -> str:
    """The command that writes a batch's runs."""
    sizes = {"runs": len(batch) // batch.replicates, "replicates": batch.replicates}
    options = (batch.settings.as_dict() | sizes).items()
    flags = " ".join(f"--{name.replace('_', '-')} {value}" for name, value in options if value is not None)
    return f"pifpt batch {flags} --csv {file_name(batch.name)}.csv"


class BatchTab(ComputingTab):
    place: ClassVar = {"tab": "batch"}

    def __init__(self, store: SettingsStore) -> None:
        super().__init__(store)
        self._warnings, self._saving = Status(), self.new_job()
        taps: dict[str, Callable[[float, float], None]] = {
            "ecdf": partial(self._tapped, False),
            "tail": lambda cost, running: self._tapped(False, cost, 1 - running),
            "errors": partial(self._tapped, True),
        }
        charts = ("histograms", "ecdf", "tail", "errors", "running", "replicates", "growth")
        self.cards: dict[str, Any] = {name: ChartCard(store, f"batch-{name}", taps.get(name)) for name in charts}
        self.cards |= {
            "passage-table": TableCard("batch-throws", lambda row: PICKS if row[1] == "throws" else (), self._pressed),
            "estimates-table": TableCard("batch-estimates", lambda _: PLAIN_PICKS, self._pressed),
            "replicates-table": TableCard("batch-ranked"),
        }
        self._grids = [
            stack(*(self.cards[name] for name in names), look="grid off" if len(names) > 1 else "grid off single")
            for names in (("histograms", "errors"), ("ecdf", "tail"), ("running",), ("replicates", "growth"))
        ]
        fixed, first, running, second = self._grids
        passage, estimates, ranked = (self.cards[f"{name}-table"] for name in ("passage", "estimates", "replicates"))
        self.lay_out(self.status, fixed, estimates, first, running, self._warnings, passage, second, ranked)
        self.sidebar = SettingsForm(store, _CONTROLS)
        self._task = self.computes(
            "Running",
            reads=results.READS,
            compute=results.run_batches,
            looks=results.LOOKS,
            present=results.batch_outputs,
            show=self._show,
            plain_words=True,
        )

    @property
    def _batches(self) -> list[Batch]:
        return self._task.result.batches if self._task.result else []

    def _show(self, outputs: dict[str, Any]) -> None:
        self.status.say(outputs["status"], {"Download runs (CSV)": self._download} if outputs["whole"] else {})
        self._warnings.say(outputs["warnings"])
        for name in self.cards.keys() & outputs.keys():
            self.cards[name].draw(outputs[name])
        for grid, name in zip(self._grids, ("errors", "ecdf", "ecdf", "ecdf"), strict=True):
            reveal(grid, outputs[name] is not None)

    def _download(self) -> None:
        batches = self._batches
        if (rows := sum(map(len, batches))) > MOST_DOWNLOADED_ROWS:
            refusal = (
                f"{rows:,} runs are over the page's limit of {MOST_DOWNLOADED_ROWS:,} rows. These commands write them:"
            )
            return self.status.say("\n".join([refusal, *map(batch_command, batches)]))
        name = f"{file_name('runs k', batches[0].settings.k, 'seed', batches[0].settings.seed)}.csv"
        self.status.download(self._saving, name, partial(runs_csv_pieces, batches))

    def _pressed(self, row: Row, label: str) -> None:
        for each in self._batches:
            if in_plain_words(each.name) == row[0]:
                self._replay(each, partial(each.ranked, (PICKS | PLAIN_PICKS)[label]))

    def _tapped(self, plain: bool, cost: float, share: float) -> None:
        """Replay the run nearest in cost on the curve that is nearest in height."""
        rivals = [each for each in self._batches if each.plain == plain]
        if rivals and cost > 0:
            chosen = min(rivals, key=lambda each: abs(float(np.mean(each.outcome.cost <= cost)) - share))
            self._replay(chosen, lambda: int(np.argmin(np.abs(np.log(chosen.outcome.cost / cost + 1e-300)))))

    def _replay(self, chosen: Batch, find: Callable[[], int]) -> None:
        """Finding the run among a million takes a moment, so it is a job."""
        settings, cap = chosen.settings, self.store.cap
        view = {"tab": "live", "solver": settings.solver, "criterion": settings.criterion, **FRESH_RUN}
        if settings.cap:
            view["schedule"] = settings.schedule
            is_as_chosen = cap == settings.cap or (cap == "best" and not settings.caps.grows)
            view["cap"] = cap if is_as_chosen else None
        self._saving.start("Finding the run", lambda _: find(), lambda at: self.store.param.update(run=at + 1, **view))
