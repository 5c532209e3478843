"""The controls that name a run, which several tabs share."""

from typing import Any

from pifpt_dash.page.components.controls import control, controls, folded, when, with_button
from pifpt_dash.state.store import SettingsStore, random_seed


def seed_control(store: SettingsStore, name: str = "seed") -> Any:
    roll = "Dice", "Dice: pick a seed at random", lambda: store.choose(name, random_seed())
    return with_button(control(store, name), *roll)


def cap_control(store: SettingsStore, criteria: str) -> Any:
    """The cap with its Best button, shown while the setting named `criteria` holds fptR."""
    best = "Best", "Best cap: the one with the lowest exact mean", lambda: store.choose("cap", "best")
    return when(store, criteria, lambda chosen: "fptR" in chosen, lambda: with_button(control(store, "cap"), *best))


def more_controls(store: SettingsStore) -> Any:
    return folded("More", lambda: controls(store, ("limit", "length", "real_throws")))
