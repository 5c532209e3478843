"""Live: one run played throw by throw, and the ECDF of the runs so far."""

from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

import numpy as np

from pifpt.pi.batches import Batch, run_seeds
from pifpt.pi.exact import Exact, exact
from pifpt.pi.settings import MOST_RUNS, Settings
from pifpt.pi.solvers import SOLVERS
from pifpt.pi.target import MOST_THROWS
from pifpt.progress import Progress
from pifpt.stream import batch_seeds
from pifpt_dash.drawing.chart import Chart
from pifpt_dash.figures.batches import so_far_chart
from pifpt_dash.files.csv_files import runs_csv
from pifpt_dash.page.components.cards import ChartCard
from pifpt_dash.page.components.controls import control, controls, when
from pifpt_dash.page.components.layout import reveal, stack
from pifpt_dash.page.components.playhead import Playhead
from pifpt_dash.page.components.run_controls import cap_control, more_controls, seed_control
from pifpt_dash.page.components.tab import Tab
from pifpt_dash.page.tabs.live_run import Scene, build_scene
from pifpt_dash.state.settings import RUN_NAMES
from pifpt_dash.state.store import FRESH_RUN, SettingsStore


class LiveTab(Tab):
    place: ClassVar = {"tab": "live"}
    depends = (*RUN_NAMES, "run", "at", "play", "keep", "earlier", "versus", "angles", "estimate", "exact")

    def __init__(self, store: SettingsStore) -> None:
        super().__init__(store)
        self._scene: Scene | None = None
        self._runs: Batch | None = None
        self._exact: Exact | None = None
        self._solved_for: Settings | None = None
        self._ecdf_shows: Any = None
        self._following = False
        self._label = "Preparing the run. The first start after installing compiles the engine."
        self._tallying, self._solving = self.new_job(), self.new_job()
        self._playhead = head = Playhead(
            on_moved=self._moved,
            on_seek=self._seek,
            on_next=self._next,
            on_clear=self._clear,
            on_keep=lambda: store.param.update(keep=True, play=True),
        )
        self._cards = {name: ChartCard(store, name, partial(self._moment, name)) for name in ("floor", "trace")}
        self._ecdf = ChartCard(store, "ecdf", files=["PNG", "SVG", "CSV"])
        self._stage = stack(*self._cards.values(), self._ecdf, look="stage", sizing_mode="stretch_both")
        self.lay_out(self.status, head, self._stage)
        self.sidebar = [
            *controls(store, ("solver", "k", "criterion")),
            seed_control(store),
            cap_control(store, "criterion"),
            when(store, "solver", lambda solver: SOLVERS[solver].families == 1, lambda: control(store, "angles")),
            *controls(store, ("estimate", "exact")),
            more_controls(store),
        ]
        store.param.watch(lambda event: head.param.update(active=event.new == "live"), "tab")

    def refresh(self) -> None:
        if self._following:
            return
        work = partial(build_scene, self.snapshot(), self._scene.recordings if self._scene else {})
        self._scene = None
        self._tallying.cancel()
        self.job.start(self._label, work, self._present)

    def withdraw(self) -> None:
        self._playhead.param.update(reel={"id": 0}, visible=False)
        reveal(self._stage, False)

    def _present(self, scene: Scene) -> None:
        self._scene, base, wanted = scene, scene.base, self.store.run + 1
        self._label = "Preparing the run"
        self.status.say()
        self._playhead.visible = True
        reveal(self._stage, True)
        for name, chart in scene.charts.items():
            self._cards[name].draw(chart)
        start = scene.recording.frame_at(self.store.at)
        self._playhead.reel = scene.reel | {"start": start, "play": self.store.play}
        if self._runs and self._runs.settings != base:
            self._runs = None
        if self._solved_for != replace(base, seed=0):  # the law is the same for every seed
            self._solved_for, self._exact = replace(base, seed=0), None
        self._follow(int(scene.recording.frames.throws[start]))
        have = self._runs
        if not have or len(have) < wanted:
            self._tallying.start("Running", lambda progress: _extended(base, have, wanted, progress), self._tallied)
        if not self._exact:
            self._solving.start(
                "Computing the exact law", lambda progress: exact(base, progress=progress), self._solved
            )

    def _tallied(self, runs: Batch) -> None:
        self._runs = runs
        self._show_ecdf()

    def _solved(self, answers: Exact) -> None:
        self._exact = answers
        self._show_ecdf()

    def _show_ecdf(self) -> None:
        """The runs before this one, and this one once it has been played to its end."""
        if not self._scene:
            return
        base, answers = self._scene.base, self._exact if self.store.exact else None
        finished = self.store.run + (self.store.at >= self._scene.recording.run.throws)
        runs = Batch(base, self._runs.endings[:finished]) if self._runs and finished else None
        if self._ecdf_shows == (shows := (base, answers, len(runs or ()))):
            return
        self._ecdf_shows = shows
        self._ecdf.csv = partial(runs_csv, [runs] if runs else [])
        self._ecdf.draw(so_far_chart(base, runs, answers))

    def _follow(self, throws: int) -> None:
        """Note where the playhead stands, without making the run again."""
        self._following = True
        try:
            self.store.param.update(at=throws, play=False)
        finally:
            self._following = False
        self._playhead.frame = self._scene.recording.frame_at(throws) if self._scene else 0
        self._show_ecdf()

    def _moved(self, reel: int, throws: int) -> None:
        if self._scene and reel == self._scene.reel["id"]:
            self._follow(int(throws))

    def _seek(self, throws: int) -> None:
        self.store.choose("at", min(int(throws), MOST_THROWS))

    def _next(self, runs: int) -> None:
        """One run plays from its start; of many, the last is shown at its end."""
        run = min(self.store.run + int(runs), MOST_RUNS)
        changes = {"run": run, "keep": False, "earlier": self.store.seeds_so_far()}
        self.store.param.update(at=0 if runs == 1 else MOST_THROWS, play=runs == 1, **changes)

    def _clear(self) -> None:
        self.store.param.update(run=0, **FRESH_RUN)

    def _moment(self, name: str) -> Chart | None:
        """A chart as it stands on screen, with the throw in its caption."""
        if not (scene := self._scene):
            return None
        chart, frame = scene.charts[name], scene.recording.frame_at(self.store.at)
        note = f"; at throw {scene.recording.frames.throws[frame]:,}"
        note += f", {scene.shown[frame]:,} shown" if name == "floor" else ""
        return replace(chart.at(frame), caption=chart.caption + note)


def _extended(base: Settings, runs: Batch | None, wanted: int, progress: Progress) -> Batch:
    """The seed's own run and those of its batch, computing only the new ones."""
    seeds = np.r_[base.seed, batch_seeds(base.seed, wanted - 1)][len(runs or ()) :]
    new = run_seeds(base, seeds, progress=progress).endings
    return Batch(base, np.concatenate([runs.endings, new]) if runs else new)
