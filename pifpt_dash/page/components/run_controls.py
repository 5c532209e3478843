"""The controls that name a run, which several tabs share. `criteria` and `solvers` are names of settings."""

from dataclasses import replace

from pifpt.pi.schedules import SCHEDULES
from pifpt.pi.settings import LEVEL, LIMIT, PLAIN_THROWS
from pifpt.pi.solvers import SOLVERS
from pifpt_dash.page.components.controls import Control, Shortcut, Slider, control, folded, shown_if
from pifpt_dash.state.settings import FIELDS
from pifpt_dash.state.store import SettingsStore, is_fixed, random_seed

_DICE = Shortcut("Dice", "Dice: pick a seed at random", random_seed)
# Every third stop is ten times the throws, and most have another at four times.
_THROWS = Slider([int(digit * 10**power) for power in range(1, 6) for digit in (1, 2.5, 4)] + [10**6], PLAIN_THROWS)

SOLVER_CONTROL = control("solver", help="")
LEVEL_CONTROL = Control(replace(LEVEL, help=""), slider=Slider([80, 85, 90, 95, 98, 99], LEVEL.default))


def _chosen(store: SettingsStore, name: str) -> tuple[str, ...]:
    """The one choice of a setting, or its several."""
    value = getattr(store, name)
    return (value,) if isinstance(value, str) else value


def seed_control(name: str = "seed") -> Control:
    return Control(FIELDS[name], shortcuts=[_DICE])


def cap_controls(criteria: str = "criterion", schedules: str = "schedule") -> list[Control]:
    """The cap and the schedule, for a rule that restarts."""

    def has_fixed_cap(store: SettingsStore) -> bool:
        return not all(SCHEDULES[name].grows for name in _chosen(store, schedules))

    best = Shortcut("Best", "Best cap: the one with the lowest exact mean", lambda: "best", has_fixed_cap)
    cap = Control(FIELDS["cap"], shortcuts=[best])
    return shown_if(lambda store: "fptR" in _chosen(store, criteria), cap, control(schedules))


def goal_controls(criteria: str = "criterion") -> list[Control]:
    """The number of throws while that is fixed, and otherwise the decimals to get."""
    throws = Control(replace(LIMIT, label="Throws", help=""), slider=_THROWS)
    return [
        *shown_if(lambda store: is_fixed(getattr(store, criteria)), throws),
        *shown_if(lambda store: not is_fixed(getattr(store, criteria)), control("k")),
    ]


def more_controls(*also: Control, solvers: str = "solver", criteria: str = "criterion") -> list[Control]:
    """What few need. A length shows only for needles, and the limit unless it is the number of throws."""

    def has_needles(store: SettingsStore) -> bool:
        return any(SOLVERS[name].families for name in _chosen(store, solvers))

    limit = shown_if(lambda store: not is_fixed(getattr(store, criteria)), control("limit"))
    return folded("More", *also, *limit, *shown_if(has_needles, control("length")), control("real_throws"))
