"""Live: one run played throw by throw, and the runs so far."""

from functools import partial
from typing import Any, ClassVar

from pifpt.pi.recording import FIRST_THROWS
from pifpt.pi.settings import MOST_RUNS
from pifpt.pi.solvers import SOLVERS
from pifpt.pi.target import MOST_THROWS
from pifpt_dash.figures.animations import histogram_animation, run_animation
from pifpt_dash.files.csv_files import runs_csv_pieces
from pifpt_dash.page.components.browser_component import watch
from pifpt_dash.page.components.cards import ChartCard
from pifpt_dash.page.components.controls import control, shown_if
from pifpt_dash.page.components.export_dialog import GifOffer
from pifpt_dash.page.components.layout import stack
from pifpt_dash.page.components.playhead import Playhead
from pifpt_dash.page.components.run_controls import (
    LEVEL_CONTROL,
    SOLVER_CONTROL,
    cap_controls,
    goal_controls,
    more_controls,
    seed_control,
)
from pifpt_dash.page.components.settings_form import SettingsForm
from pifpt_dash.page.components.tab import ComputingTab
from pifpt_dash.page.tabs.live import played, so_far
from pifpt_dash.state.pins import MOST_PINS, Pin
from pifpt_dash.state.settings import RUN_NAMES
from pifpt_dash.state.store import FRESH_RUN, SettingsStore, is_fixed

_FIRST_LABEL = "Preparing the run. The first start after installing compiles the engine."
# Only the settings that do something for the chosen solver and rule.
_CONTROLS = [
    SOLVER_CONTROL,
    control("criterion"),
    *goal_controls(),
    *cap_controls(),
    seed_control(),
    *shown_if(lambda store: is_fixed(store.criterion), control("intervals")),
    *shown_if(lambda store: is_fixed(store.criterion) and store.intervals, LEVEL_CONTROL),
    *shown_if(lambda store: SOLVERS[store.solver].families == 1, control("angles")),
    *shown_if(lambda store: is_fixed(store.criterion), control("error")),
    *shown_if(lambda store: not is_fixed(store.criterion), control("estimate")),
    control("exact"),
    *more_controls(control("formula")),
]


class LiveTab(ComputingTab):
    place: ClassVar = {"tab": "live"}

    def __init__(self, store: SettingsStore) -> None:
        super().__init__(store)
        self.playhead = Playhead(
            css_classes=["above-focus"],
            on_moved=self._moved,
            on_playing=self._playing,
            on_seek=lambda throws: store.choose("at", min(int(throws), MOST_THROWS)),
            on_next=self._next,
            on_clear=lambda: store.param.update(run=0, ended=False, axis_throws=None, **FRESH_RUN),
            on_keep=lambda: store.param.update(keep=True, play=True),
            on_pin=self._pin,
            on_unpin=lambda: store.param.update(pinned=()),
        )
        self.floor, self.trace, self.ecdf = (ChartCard(store, name) for name in ("floor", "trace", "ecdf"))
        stage = stack(self.floor, self.trace, self.ecdf, look="stage", sizing_mode="stretch_both")
        self.lay_out(self.status, self.playhead, stage)
        self.sidebar = SettingsForm(store, _CONTROLS)
        self._played = self.computes(
            _FIRST_LABEL,
            reads=played.READS,
            compute=played.played_run,
            looks=played.LOOKS,
            present=played.played_outputs,
            show=self._show_run,
            into=[self.floor, self.trace, self.playhead],
            plain_words=True,
        )
        self.computes(
            "Computing the runs so far, and their exact law",
            reads=so_far.READS,
            compute=so_far.runs_so_far,
            looks=so_far.LOOKS,
            present=so_far.so_far_outputs,
            show=self._show_so_far,
            into=[self.ecdf],
            plain_words=True,
        )
        self._position: tuple[int, bool] | None = None
        self._which_run: list[Any] = []
        self._cue_is_due = True
        watch(store, ["at", "play", "formula", "views_shown"], self.catch_up)

    def catch_up(self) -> None:
        store, changes = self.store, {}
        if self._position != (store.at, store.play):  # and not by the playhead itself
            self._position, self._cue_is_due = (store.at, store.play), True
            changes["around"] = store.at if store.at > FIRST_THROWS else 0
        if self._which_run != (which := [getattr(store, name) for name in (*RUN_NAMES, "run", "views_shown")]):
            self._which_run, self._cue_is_due = which, True
            changes["ended"] = store.at == MOST_THROWS
        store.param.update(changes)
        self.playhead.param.update(active=self.is_open, pins=len(store.pinned), formula=store.formula)
        super().catch_up()
        self._cue_if_due()

    def _show_run(self, outputs: dict[str, Any]) -> None:
        self._played.label = "Preparing the run"
        self.floor.draw(outputs["floor"])
        self.trace.draw(outputs["trace"])
        assert self._played.result
        animate = partial(run_animation, self._played.result.recording)
        self.floor.gif = self.trace.gif = GifOffer(animate, [self.floor, self.trace])
        self._cue_is_due |= self.playhead.stale
        self.playhead.param.update(playback=outputs["playback"], stale=False)
        self._cue_if_due()

    def _show_so_far(self, outputs: dict[str, Any]) -> None:
        self.ecdf.csv = partial(runs_csv_pieces, [outputs["runs"]] if outputs["runs"] else [])
        self.ecdf.draw(outputs["ecdf"])
        is_histogram = outputs["runs"] and self.ecdf.chart.arrivals
        self.ecdf.gif = GifOffer(partial(histogram_animation, outputs["runs"]), [self.ecdf]) if is_histogram else None

    def _cue_if_due(self) -> None:
        if self._cue_is_due and self._played.result and not self._played.job.running:
            self._cue_is_due = False
            throws = min(self.store.at, int(self._played.result.recording.frames.throws[-1]))
            self.playhead.go_to(throws, self.store.play)
            self._note_position(throws)

    def _note_position(self, throws: int) -> None:
        assert self._played.result
        self._position = throws, False
        ended = self.store.ended or throws >= self._played.result.recording.run.throws
        self.store.param.update(at=throws, play=False, ended=ended)

    def _is_current(self, run: str) -> bool:
        return bool(self._played.result and self._played.result.name == run and not self._cue_is_due)

    def _moved(self, run: str, throws: int) -> None:
        if self._is_current(run):
            self._note_position(int(throws))

    def _playing(self, run: str) -> None:
        """Play was pressed. If a setting had just changed, it is the new run that plays."""
        if not self._is_current(run):
            self.store.play = True

    def _next(self, runs: int) -> None:
        """One run plays from its start; of many, an unfinished one is the first, and the last is shown at its end."""
        run = min(self.store.run + int(runs) - (runs > 1 and not self.store.ended), MOST_RUNS)
        changes = {"run": run, "keep": False, "earlier": self.store.seeds_so_far()}
        self.store.param.update(at=0 if runs == 1 else MOST_THROWS, play=runs == 1, **changes)

    def _pin(self) -> None:
        if played_run := self._played.result:
            pin = Pin(played_run.base, played_run.number, played_run.number + 1)
            self.store.pinned = tuple(dict.fromkeys((*self.store.pinned, str(pin))))[-MOST_PINS:]
