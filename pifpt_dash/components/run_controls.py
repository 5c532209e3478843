"""The controls that name a run, which several tabs share."""

from typing import Any

from pifpt_dash.components.controls import control, controls, folded, with_button
from pifpt_dash.state import Store, random_seed


def seed_control(store: Store) -> Any:
    return with_button(
        control(store, "seed"),
        "Dice",
        "Dice: pick a seed at random",
        lambda: store.choose("seed", random_seed()),
    )


def cap_control(store: Store, criteria: str | None) -> Any:
    """The cap with its Best button, shown while the setting named `criteria`, if any, holds fptR."""
    help_text = "Best cap: the one with the lowest exact mean"
    row = with_button(control(store, "cap"), "Best", help_text, lambda: store.choose("cap", "best"))

    def follow(*_: Any) -> None:
        row.visible = criteria is None or "fptR" in getattr(store, criteria)

    follow()
    if criteria:
        store.param.watch(follow, criteria)
    return row


def more_controls(store: Store, *others: str) -> Any:
    return folded("More", lambda: controls(store, ("limit", "length", "real_throws", *others)))
