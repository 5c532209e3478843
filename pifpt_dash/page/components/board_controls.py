"""The controls that the dartboard's sections share."""

from functools import partial

from pifpt.dartboard.board import BOARDS, board_name
from pifpt.dartboard.settings import LEAST_SIGMA, MOST_SIGMA, SIGMA
from pifpt_dash.page.components.controls import Control, Shortcut, Slider, control, shown_if
from pifpt_dash.state.settings import FIELDS
from pifpt_dash.state.store import SettingsStore

_NAMED_BOARDS = [Shortcut(board_name(board), "", partial(str, name)) for name, board in BOARDS.items()]
_SIGMAS = [tenths / 10 for tenths in range(10 * LEAST_SIGMA, 10 * MOST_SIGMA + 1)]

BOARD_CONTROL = Control(FIELDS["board"], shortcuts=_NAMED_BOARDS)
SIGMA_CONTROL = Control(SIGMA, slider=Slider(_SIGMAS, SIGMA.default))
GOAL_CONTROLS = [
    control("goal", {"integral": "the integral", "sigma": "f at one σ"}),
    *shown_if(lambda store: store.goal == "sigma", control("sigma")),
]
"""What a search minimises, and σ while that matters."""


def goal_sigma(store: SettingsStore) -> float | None:
    """The σ at which a search minimises f, or None for the integral."""
    return store.sigma if store.goal == "sigma" else None
