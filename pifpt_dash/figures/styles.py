"""The marks that mean the same in every figure, and the colours that tell a chart's series apart."""

from collections.abc import Sequence
from typing import Any

from pifpt.pi.schedules import SCHEDULES, Schedule
from pifpt.pi.solvers import SOLVERS
from pifpt.pi.target import Target
from pifpt_dash.drawing.palette import look

CENSORED: dict[str, Any] = {"marker": "x", "size": 10, "width": 2.2}
PASS: dict[str, Any] = {"marker": "inverted_triangle", "size": 14}
LOWER_BOUND = "lower bound (censored runs)"
_GREY = 7
_SPARE_FIRST = 6, 4, 5, _GREY, 3, 2, 1, 0
"""Indices for `palette.look`, starting with those that no solver has."""


def own_looks(solvers: Sequence[str]) -> list[int]:
    """A different look for each of up to eight series, given their solvers. The first of each solver has its usual."""
    usual = [list(SOLVERS).index(name) for name in solvers]
    spare = (index for index in _SPARE_FIRST if index not in usual)
    return [next(spare, index) if index in usual[:place] else index for place, index in enumerate(usual)]


def schedule_look(solver: str, schedule: str | None) -> int:
    """A fixed cap has its solver's look, each other schedule a spare one, and a run without restarts is grey."""
    keys = dict(zip(SCHEDULES, own_looks([solver] * len(SCHEDULES)), strict=True))
    return keys[schedule] if schedule else _GREY


def schedule_color(solver: str, schedule: Schedule) -> str:
    return look(schedule_look(solver, schedule.name))["color"]


def exact_caption(goal: Target) -> str:
    solver = goal.estimator.solver
    return f"{solver.name}, k = {goal.k}" + (f", length {goal.estimator.length}" if solver.families else "") + "; exact"
