"""How hard boards are: their curves f(σ), and the search's progress."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from pifpt.dartboard.beds import uniform_mean
from pifpt.dartboard.board import BOARDS, Board, board_name, board_text
from pifpt.dartboard.hardness import CURVE_SIGMAS, HIGH, LOW, best_score, goal_name, ranges_text, score_curve
from pifpt.dartboard.searching import Search
from pifpt.dartboard.settings import Spread
from pifpt_dash.drawing.axes import linear_axis, log_axis
from pifpt_dash.drawing.chart import Chart, Floats, between, dots_at, fills, line, steps
from pifpt_dash.drawing.palette import look

_SPREAD = "spread σ (mm)"
_OTHER = 3, "solid"
_LOOKS = {"standard": (5, "solid"), "Curtis": (6, "dashed"), "linear": (4, "dashdot")}


def curve_chart(
    boards: Mapping[str, Board],
    title: str = "Best expected score, f(σ)",
    sigma: float | None = None,
    span: tuple[float, float] = (0, 100),
) -> Chart:
    """f for each board, with the uniform thrower's score, the range of the integral, and a mark at `sigma`."""
    rows = (span[0] <= CURVE_SIGMAS) & (span[1] >= CURVE_SIGMAS)
    curves, marks, uniform = [], [], uniform_mean()
    for name, board in boards.items():
        index, dash = _LOOKS.get(name, _OTHER)
        color, width = look(index)["color"], 2 if name in _LOOKS else 3
        curves.append(
            line(CURVE_SIGMAS[rows], score_curve(board)[rows], color=color, dash=dash, width=width, label=name)
        )
        marked = [(sigma, best_score(board, sigma))] if sigma else []
        marks.append(dots_at(marked, color=color, size=8, label=f"σ = {sigma:g}" if sigma else "", series=name))
    y = linear_axis("points a dart", uniform, *(layer.columns["y"] for layer in curves))
    integral_range = [between([LOW, HIGH], y.low, y.high)] if span[0] < LOW else []
    layers = [
        fills(integral_range, color="muted", alpha=0.12, label="difficulty's range"),
        line(span, uniform, color="alert", dash="dotted", label=f"a blind hit: {uniform:.2f}", guide=True),
        *curves,
        *marks,
    ]
    caption = "exact, round spread; " + "; ".join(
        name if name in _LOOKS else f"{name} {board_text(board)}" for name, board in boards.items()
    )
    summary = " ".join(
        f"On {name}, f is {best_score(board, LOW):.1f} at σ = {LOW:g} and {best_score(board, HIGH):.1f} at {HIGH:g}."
        for name, board in boards.items()
    )
    return Chart(title, linear_axis(_SPREAD, span, room=0.01), y, layers, caption, summary)


def aim_curve_chart(board: Board, spread: Spread) -> Chart:
    """f is of round spreads, so it marks this one only if it is round, and otherwise says that it is of others."""
    boards = {board_name(board): board}
    if spread.round:
        return curve_chart(boards, sigma=spread.across)
    return curve_chart(boards, "For comparison: f(σ) of a round spread")


def gap_chart(board: Board, name: str) -> Chart:
    """Where on σ a board is harder than Curtis's, and where it is easier."""
    gap = score_curve(board) - score_curve(BOARDS["curtis"])
    ink = look(_LOOKS.get(name, _OTHER)[0])["color"]
    harder = [between(CURVE_SIGMAS, np.minimum(gap, 0), 0)] if gap.min() < -1e-5 else []
    label = f"{name} minus Curtis" if np.abs(gap).max() > 1e-5 else "no gap: this is Curtis's board"
    layers = [
        fills(harder, color=ink, alpha=0.45, label="harder than Curtis", series=label),
        line([0, 100], 0, color="muted", width=1, guide=True),
        line(CURVE_SIGMAS, gap, color=ink, label=label, values={_SPREAD: CURVE_SIGMAS, "gap (points a dart)": gap}),
    ]
    summary = f"From {LOW:g} to {HIGH:g} mm, {name} is harder than Curtis's at σ: {ranges_text(board)}."
    x, y = linear_axis(_SPREAD, 0, 100, room=0.01), linear_axis("gap in f (below 0 is harder)", gap, -0.05, 0.05)
    return Chart("Gap to Curtis's board", x, y, layers, f"exact; board {board_text(board)}", summary)


def chain_chart(result: Search) -> Chart:
    goal = goal_name(result.sigma)

    def told(rows: Floats) -> dict[str, Any]:
        """The starting board is at step 0, for which a log axis has no place."""
        return {"values": {"step": rows[:, 0], goal: rows[:, 1]}, "digits": 6, "pinned": True}

    visits, records = result.visits, result.records
    x = replace(log_axis("steps", 1, 100, result.steps), most=max(result.steps, 1))
    y = linear_axis(f"{goal} (lower is harder)", visits[:, 1], records[:, 1], result.curtis, result.value)
    curtis, best = f"Curtis: {result.curtis:.3f}", f"best: {result.value:.3f}"
    layers = [
        line([x.low, x.high], result.curtis, color="series6", dash="dashed", label=curtis, guide=True),
        dots_at(visits, color="muted", size=5, label="the chain, sampled", **told(visits)),
        steps(
            records[:, 0],
            records[:, 1],
            before=records[0, 1],
            until=result.steps,
            color="series3",
            width=2.4,
            label=best,
            **told(records),
        ),
    ]
    return Chart("The chain, scored exactly", x, y, layers, result.settings, str(result))
