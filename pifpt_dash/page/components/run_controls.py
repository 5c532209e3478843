"""The controls that name a run, which several tabs share."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from pifpt.pi.settings import LEVEL, LIMIT, PLAIN_THROWS
from pifpt.pi.solvers import SOLVERS
from pifpt_dash.page.components.controls import control, folded, shown_if, when
from pifpt_dash.page.components.layout import stack
from pifpt_dash.page.components.setting_box import SettingBox, Shortcut, Slider
from pifpt_dash.state.settings import FIELDS
from pifpt_dash.state.store import SettingsStore, is_fixed, random_seed

_DICE = Shortcut("Dice", "Dice: pick a seed at random", random_seed)
_BEST = Shortcut("Best", "Best cap: the one with the lowest exact mean", lambda: "best")
# Every third stop is ten times the throws, and most have another at four times.
_THROWS = Slider([int(digit * 10**power) for power in range(1, 6) for digit in (1, 2.5, 4)] + [10**6], PLAIN_THROWS)
_LEVELS = Slider([80, 85, 90, 95, 98, 99], LEVEL.default)


def seed_control(store: SettingsStore, name: str = "seed") -> Any:
    return SettingBox(store, FIELDS[name], _DICE)


def cap_control(store: SettingsStore, criteria: str, schedules: str = "schedule") -> Any:
    """The cap with its Best button, and the schedule, shown while the setting named `criteria` holds fptR."""

    def make() -> Any:
        return stack(SettingBox(store, FIELDS["cap"], _BEST), control(store, schedules))

    return when(store, criteria, lambda chosen: "fptR" in chosen, make)


def level_control(store: SettingsStore) -> Any:
    return SettingBox(store, replace(LEVEL, help=""), slider=_LEVELS)


def _is_fixed(store: SettingsStore, criteria: str) -> bool:
    return is_fixed(getattr(store, criteria))


def goal_controls(store: SettingsStore, criteria: str) -> list[Any]:
    """The number of throws while the setting named `criteria` holds only plain, and otherwise the digits to get."""
    throws = replace(LIMIT, label="Throws", help="")
    return [
        shown_if(
            store, [criteria], lambda: _is_fixed(store, criteria), lambda: SettingBox(store, throws, slider=_THROWS)
        ),
        shown_if(store, [criteria], lambda: not _is_fixed(store, criteria), lambda: control(store, "k")),
    ]


def more_controls(
    store: SettingsStore, solvers: str = "solver", criteria: str | None = None, also: Callable[[], list[Any]] = list
) -> Any:
    """What few need. A length shows only while `solvers` holds needles, and the limit unless `criteria` has it."""

    def has_needles() -> bool:
        chosen = getattr(store, solvers)
        return any(SOLVERS[name].families for name in ([chosen] if isinstance(chosen, str) else chosen))

    def make() -> list[Any]:
        limit = control(store, "limit")
        return [
            *also(),
            shown_if(store, [criteria], lambda: not _is_fixed(store, criteria), lambda: limit) if criteria else limit,
            shown_if(store, [solvers], has_needles, lambda: control(store, "length"))
            if criteria
            else control(store, "length"),
            control(store, "real_throws"),
        ]

    return folded("More", make)
