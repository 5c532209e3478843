"""The controls that name a run, which several tabs share."""

from typing import Any

from pifpt.pi.schedules import SCHEDULES
from pifpt.text import sentence
from pifpt_dash.page.components.controls import control, controls, folded, when
from pifpt_dash.page.components.layout import stack
from pifpt_dash.page.components.setting_box import SettingBox, Shortcut
from pifpt_dash.state.settings import FIELDS
from pifpt_dash.state.store import SettingsStore, random_seed

_DICE = Shortcut("Dice", "Dice: pick a seed at random", random_seed)
_BEST = Shortcut("Best", "Best cap: the one with the lowest exact mean", lambda: "best")
_SCHEDULE_LABELS = {sentence(each.title).rstrip("."): name for name, each in SCHEDULES.items()}


def seed_control(store: SettingsStore, name: str = "seed") -> Any:
    return SettingBox(store, FIELDS[name], _DICE)


def cap_control(store: SettingsStore, criteria: str, schedules: str = "schedule") -> Any:
    """The cap with its Best button, and the schedule, shown while the setting named `criteria` holds fptR."""

    def make() -> Any:
        return stack(SettingBox(store, FIELDS["cap"], _BEST), control(store, schedules, _SCHEDULE_LABELS))

    return when(store, criteria, lambda chosen: "fptR" in chosen, make)


def more_controls(store: SettingsStore) -> Any:
    return folded("More", lambda: controls(store, ("limit", "length", "real_throws")))
