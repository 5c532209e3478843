"""The controls that the dartboard's sections share."""

from typing import Any

import panel as pn
import panel_material_ui as pmui

from pifpt.dartboard.board import BOARDS, board_name
from pifpt_dash.page.components.controls import control, when
from pifpt_dash.page.components.layout import stack
from pifpt_dash.serving.updates import handler
from pifpt_dash.state.store import SettingsStore


def board_control(store: SettingsStore) -> Any:
    """The board as text, with a button for each named one."""
    buttons = [
        pmui.Button(
            label=board_name(board),
            variant="text",
            size="small",
            margin=0,
            on_click=handler(lambda _, name=name: store.choose("board", name)),
        )
        for name, board in BOARDS.items()
    ]
    return stack(control(store, "board"), pn.Row(*buttons, margin=(0, 12)))


def sigma_control(store: SettingsStore) -> Any:
    """σ as text, with a slider."""
    slider = pmui.FloatSlider.from_param(
        store.param.sigma,
        label="σ",
        description="",
        step=0.1,
        format="0.0",
        size="small",
        margin=(0, 18),
        sizing_mode="stretch_width",
    )
    return stack(control(store, "sigma"), slider)


def goal_controls(store: SettingsStore) -> list[Any]:
    """What a search minimises, and σ while that matters."""
    sigma = when(store, "goal", lambda goal: goal == "sigma", lambda: control(store, "sigma"))
    return [control(store, "goal", {"the integral": "integral", "f at one σ": "sigma"}), sigma]


def goal_sigma(store: SettingsStore) -> float | None:
    """The σ at which a search minimises f, or None for the integral."""
    return store.sigma if store.goal == "sigma" else None
