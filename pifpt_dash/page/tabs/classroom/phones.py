"""The class on the projector. Without the teacher's key it shows only how to get one."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any, ClassVar

import pifpt
from pifpt.fields import InputError, choice
from pifpt.pi.settings import Settings
from pifpt.pi.solvers import SOLVERS
from pifpt.pi.tallies.settings import GRID, NEEDLE, SPACING
from pifpt.text import counted, sentence
from pifpt_dash.classroom.record import ACTIVITIES, ClassRecord
from pifpt_dash.classroom.results import class_csv
from pifpt_dash.classroom.room import Room
from pifpt_dash.page.components.browser_component import watch
from pifpt_dash.page.components.cards import ChartCard
from pifpt_dash.page.components.class_follower import ClassFollower
from pifpt_dash.page.components.controls import control
from pifpt_dash.page.components.layout import reveal, stack
from pifpt_dash.page.components.run_controls import (
    SOLVER_CONTROL,
    cap_controls,
    goal_controls,
    more_controls,
    seed_control,
)
from pifpt_dash.page.components.settings_form import SettingsForm
from pifpt_dash.page.components.status import sidebar_note
from pifpt_dash.page.components.tab import Tab
from pifpt_dash.page.components.vote_bars import open_poll
from pifpt_dash.page.tabs.classroom.console import ClassConsole
from pifpt_dash.page.tabs.classroom.form import ClassForm
from pifpt_dash.page.tabs.classroom.invitation import invitation
from pifpt_dash.page.tabs.classroom.projection import Looks, Projection, project
from pifpt_dash.serving.jobs import Job
from pifpt_dash.state.settings import RUN_NAMES
from pifpt_dash.state.store import SettingsStore, resolve

_ACTIVITY = choice("activity", "Activity", "What the phones do.", "count", ACTIVITIES)
_FLOOR_FIELDS = (
    replace(GRID, label="Floor", help="It applies to every count so far."),
    replace(NEEDLE, help="The toothpick's, in any unit. Leave both blank for a printed floor."),
    SPACING,
)
_FLOOR_LABELS = {name: solver.title for name, solver in SOLVERS.items()}
_RUN_CONTROLS = [
    SOLVER_CONTROL,
    control("criterion"),
    *goal_controls(),
    *cap_controls(),
    seed_control(),
    control("exact"),
    *more_controls(),
]
_PENDING = "Not in use yet: press the button to change the class's floor."
_LONGEST_ADDRESS = 300


def _stage(*cards: ChartCard) -> Any:
    """Cards side by side, in all the height that is left."""
    areas = " ".join(["floor", "trace"][: len(cards)])
    styles = {"--stage": f'"{areas}" minmax(0, 1fr) / {"minmax(0, 1fr) " * len(cards)}', "min-height": "250px"}
    return stack(*cards, look="stage off", styles=styles)


def _without_defaults(settings: Settings) -> dict[str, Any]:
    """Values that are the defaults go back to following the other settings."""
    values, usual = settings.as_dict(), pifpt.settings(settings, cap=None, limit=None, real_throws=None)
    return values | {name: None for name in ("cap", "limit", "real_throws") if values[name] == getattr(usual, name)}


class PhonesSection(Tab):
    place: ClassVar = {"tab": "class", "class_section": "phones"}

    def __init__(self, store: SettingsStore) -> None:
        super().__init__(store)
        self._looks, self._page = Looks(), ""
        self._ended: ClassRecord | None = None
        self._follower, self._job = ClassFollower(self._show, self._refuse), Job(self._refuse)
        self._actions: dict[str, Callable[..., None]] = {
            "start": self._start,
            "pick": self._pick,
            "deal": self._deal,
            "pause": lambda room, on: room.change(paused=bool(on)),
            "lock": lambda room, on: room.change(locked=bool(on)),
            "names": lambda _, on: self._look(names=bool(on)),
            "roster": lambda _, on: self._look(roster=bool(on)),
            "leave_out": lambda room, number, on: room.leave_out(number, bool(on)),
            "replay": self._replay,
            "download": self._download,
            "end": self._end,
            "bring_back": self._bring_back,
        }
        self.console = ClassConsole(self._act)
        self.cards = {name: ChartCard(store, f"class-{name}", private=True) for name in ("settling", "intervals")}
        self.cards["runs"] = ChartCard(store, "class-runs", lambda x, y: self._act("replay"), private=True)
        self._stages = {
            "settling": _stage(self.cards["settling"], self.cards["intervals"]),
            "runs": _stage(self.cards["runs"]),
        }
        self.view = stack(self.console, *self._stages.values(), look="tab", sizing_mode="stretch_both")
        self.floor_form = ClassForm(
            _FLOOR_FIELDS, _FLOOR_LABELS, "Use this floor", self._set_floor, pending=_PENDING, visible=False
        )
        deal = ClassForm((), {}, "Deal seeds with these settings", partial(self._act, "deal"))
        self._run_controls = stack(deal, SettingsForm(store, _RUN_CONTROLS), visible=False)
        self._no_settings = sidebar_note("Settings show here while a class counts or runs its seeds.")
        self.sidebar = stack(self.floor_form, self._run_controls, self._no_settings)
        watch(store, ["teaching", "projector", "exact"], self.catch_up)

    def catch_up(self) -> None:
        if self.store.projector and not self._looks.projector:
            self._looks = replace(self._looks, names=False)
        self._looks = replace(self._looks, projector=self.store.projector, exact=self.store.exact)
        if self.is_open:
            self._follower.follow(self.store.own_room, partial(project, self._looks))
        else:
            self._follower.stop()

    def _state(self, record: ClassRecord | None) -> dict[str, Any]:
        if not self.store.own_room:
            return {"stage": "visitor" if self.store.room else "unhosted"}
        if not record:
            return {"stage": "ready", "ended": self._ended is not None}
        plan, left_out = record.plan, len(record.students) - len(record.included)
        phones = f"{counted(record.phones, 'phone')} in" + (f", {left_out:,} left out" if left_out else "")
        switches = {"pause": plan.paused, "lock": plan.locked, "names": self._looks.names}
        return {"stage": "on", "activity": plan.activity, "phones": phones, **switches}

    def _show(self, shown: Projection) -> None:
        record, room = shown.snapshot.record, self.store.own_room
        activity = record.plan.activity if record else ""
        self.console.param.update(state=self._state(record), headline=shown.headline, roster=shown.roster)
        if shown.snapshot.problem:
            self.console.problem = sentence(shown.snapshot.problem)
        for name, card in self.cards.items():
            card.draw(shown.charts.get(name))
        for name, stage in self._stages.items():
            reveal(stage, name in shown.charts)
        if record and room:
            self._ended = None
            self.floor_form.fill(vars(record.plan))
            self.console.invitation = invitation(self._page, room.addresses) if self._page else {}
        self.floor_form.visible, self._run_controls.visible = activity == "count", activity == "seeds"
        self._no_settings.visible = activity not in ("count", "seeds")

    def _refuse(self, error: InputError) -> None:
        self.console.problem = sentence(str(error))

    def _act(self, action: str, **details: Any) -> None:
        """Every press comes through here, and does nothing without the key."""
        if action == "hello":
            self._page = str(details["page"])[:_LONGEST_ADDRESS]
        elif room := self.store.own_room:
            self.console.problem = ""
            try:
                self._actions[action](room, **details)
            except InputError as error:
                self._refuse(error)
        self.catch_up()

    def _look(self, **changes: bool) -> None:
        self._looks = replace(self._looks, **changes)

    def _start(self, room: Room) -> None:
        room.start()
        room.ask(open_poll(self.store))

    def _set_floor(self, **sizes: Any) -> None:
        if room := self.store.own_room:
            room.change(**sizes)

    def _pick(self, room: Room, activity: str) -> None:
        activity = _ACTIVITY.parse(activity)
        self._job.cancel()
        if activity == "seeds" and not room.seed_runs:
            self._deal(room)
        else:
            room.change(activity=activity)

    def _deal(self, room: Room) -> None:
        """Finding the best cap takes a moment, so it is a job."""

        def deal(settings: Settings) -> None:
            try:
                room.deal_seeds(settings)
            except InputError as error:
                self._refuse(error)

        self._job.start("", partial(resolve, self.store.snapshot(RUN_NAMES)), deal)

    def _replay(self, room: Room) -> None:
        if (standings := room.snapshot.standings) and standings.numbers:
            view = _without_defaults(standings.worst.settings) | {"tab": "live", "play": True}
            self.store.show(view, keeping=("exact", "lesson", "step", "revealed"))

    def _download(self, room: Room) -> None:
        room.save()
        if record := room.snapshot.record:
            runs = room.seed_runs
            self.console.download(Job(self._refuse), f"class-{date.today()}.csv", lambda _: [class_csv(record, runs)])

    def _end(self, room: Room) -> None:
        self._ended = room.end()
        self._looks = replace(self._looks, names=False, roster=False)

    def _bring_back(self, room: Room) -> None:
        if self._ended:
            room.start(self._ended)
