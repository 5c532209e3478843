"""Dartboards, their maps of expected score, and their curves."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise, product
from typing import Any

import numpy as np

from pifpt.dartboard.aiming import aim_path, best_aim
from pifpt.dartboard.beds import uniform_mean
from pifpt.dartboard.board import BOARDS, RADII, RADIUS, SECTORS, Board, board_text
from pifpt.dartboard.hardness import CURVE_SIGMAS, HIGH, LOW, best_score, goal_name, ranges_text, score_curve
from pifpt.dartboard.searching import Search
from pifpt.dartboard.settings import Spread
from pifpt.dartboard.skill import Skill
from pifpt.dartboard.surface import surface
from pifpt_dash.drawing.chart import (
    Axis,
    Chart,
    Layer,
    between,
    dots,
    fills,
    line,
    linear_axis,
    lines,
    log_axis,
    picture,
    stairs,
    texts,
)
from pifpt_dash.drawing.palette import heat_colors, look

RIM = 200
_VIEW = Axis("", -RIM - 1, RIM + 1)
_TURN = np.linspace(0, 2 * np.pi, 121)
_MIDDLES = 2 * np.pi * np.arange(SECTORS) / SECTORS
_SPREAD = "spread σ (mm)"
_LOOKS = {"standard": (5, "solid"), "Curtis": (6, "dashed"), "linear": (4, "dashdot")}


def _ring(inner: float, outer: float, angles: Any = _TURN) -> tuple[Any, Any]:
    radii, angles = np.repeat([outer, inner], len(angles)), np.r_[angles, angles[::-1]]
    return radii * np.sin(angles), radii * np.cos(angles)


def _sector(index: int, inner: float, outer: float) -> tuple[Any, Any]:
    return _ring(inner, outer, _MIDDLES[index] + np.linspace(-1, 1, 5) * np.pi / SECTORS)


@lru_cache(maxsize=2)
def _beds(grey: bool) -> list[Layer]:
    """Black, cream, red and green; under a heat map, greys that leave its hues alone."""
    beds: list[list[Any]] = [[], [], [_ring(*RADII[:2])], [_ring(*RADII[1:3])]]
    for ring, sector in product(range(2, 6), range(SECTORS)):
        beds[2 * (ring % 2) + sector % 2].append(_sector(sector, *RADII[ring : ring + 2]))
    inks = ("#333", "#ddd", "#fff", "#000") if grey else ("#23262b", "#f0e6cb", "#d0312d", "#1e8a4c")
    return [fills(shapes, color=ink) for shapes, ink in zip(beds, inks, strict=True)]


@lru_cache(maxsize=1)
def _wires() -> list[Layer]:
    circles = [(radius * np.sin(_TURN), radius * np.cos(_TURN)) for radius in RADII[1:]]
    spokes = [
        (np.multiply([RADII[2], RADIUS], np.sin(a)), np.multiply([RADII[2], RADIUS], np.cos(a)))
        for a in _MIDDLES + np.pi / SECTORS
    ]
    return [
        fills([_ring(RADIUS, RIM)], color="#23262b"),
        lines(circles + spokes, color="#d8d8d8", width=0.7, alpha=0.8),
    ]


def _numbers(board: Board, size: float = 14) -> Layer:
    radius = (RADIUS + RIM) / 2
    return texts(radius * np.sin(_MIDDLES), radius * np.cos(_MIDDLES), list(map(str, board)), size, color="#ffffff")


def board_chart(board: Board, title: str, picked: int | None = None) -> Chart:
    outline: list[Any] = [np.c_[_sector(picked, RADII[2], RIM - 2)].T] if picked is not None else []
    layers = [
        *_beds(False),
        *_wires(),
        _numbers(board, 13),
        lines((np.c_[shape, shape[:, 0]] for shape in outline), color="#f2c230", width=3.5, label="now click another"),
    ]
    order = ", ".join(map(str, board))
    return Chart(
        title, _VIEW, _VIEW, layers, f"clockwise from the top: {order}", f"A dartboard numbered {order}.", spatial=True
    )


def aim_chart(
    board: Board,
    spread: Spread,
    path: bool = True,
    aim: tuple[float, float] | None = None,
    darts: Sequence[Any] = ((), ()),
    note: str = "",
) -> Chart:
    """The expected score of every aim, with the best one, its path as σ grows, and darts thrown at `aim`."""
    best, pixel = best_aim(board, spread), 1 if spread.narrowest < 6 else 2
    places = np.arange(-RADIUS, RADIUS + 1.0, pixel)
    values = surface(board, spread).on(places)
    inside = np.hypot(places, places[:, None]) < RADIUS + 2 * pixel
    low = float(values[inside].min().clip(0))
    rgba = heat_colors((values - low) / (best.score - low), 225 * inside)
    stretches = aim_path(board).stretches if path and spread.round else []
    jumps = np.reshape([(before[-1], after[0]) for before, after in pairwise(stretches)], (-1, 2, 3))
    shown = np.hypot(*darts) < RIM
    layers = [
        *_beds(True),
        picture(rgba, RADIUS + pixel / 2),
        *_wires(),
        _numbers(board),
        lines((rows[:, 1:].T for rows in stretches), color="#e11d48", width=2.6, label="best aim, σ = 5 to 100"),
        lines(
            (ends[:, 1:].T for ends in jumps),
            color="#e11d48",
            dash="dotted",
            label=f"jump at σ = {', '.join(f'{s:.1f}' for s in jumps[:4, 1, 0])}",
        ),
        dots(*(np.asarray(part)[shown] for part in darts), color="#111111", size=6.5),
        dots(*(np.asarray(part)[shown] for part in darts), color="#ff9f43", size=4, label="darts"),
        dots(*np.reshape([aim] if aim else [], (-1, 2)).T, color="#00b8d9", marker="plus", size=16, label="your aim"),
        dots(best.x, best.y, color="#111111", size=17),
        dots(best.x, best.y, color="#ff5c8a", marker="star", size=15, label="best aim"),
    ]
    title = f"Best aim: {best.bed}, {best.score:.2f} points a dart"
    caption = f"{spread}, board {board_text(board)}{note}"
    return Chart(
        title,
        _VIEW,
        _VIEW,
        layers,
        caption,
        f"{spread}. {best}",
        spatial=True,
        scale=("expected score", low, best.score),
    )


def curve_chart(
    boards: Mapping[str, Board],
    title: str = "Best expected score, f(σ)",
    sigma: float | None = None,
    span: tuple[float, float] = (0, 100),
) -> Chart:
    """f for each board, with the uniform thrower's score, the range of the integral, and a mark at `sigma`."""
    rows, layers, uniform = (span[0] <= CURVE_SIGMAS) & (span[1] >= CURVE_SIGMAS), [], uniform_mean()
    for name, board in boards.items():
        index, dash = _LOOKS.get(name, (3, "solid"))
        layers.append(
            line(
                CURVE_SIGMAS[rows],
                score_curve(board)[rows],
                color=look(index)["color"],
                dash=dash,
                width=2 if name in _LOOKS else 3,
                label=name,
            )
        )
    y = linear_axis("points a dart", uniform, *(layer.columns["y"] for layer in layers))
    marks = [(sigma, best_score(board, sigma)) for board in boards.values()] if sigma else []
    layers = [
        fills(
            [between([LOW, HIGH], y.low, y.high)] * (span[0] < LOW),
            color="muted",
            alpha=0.12,
            label="range of the integral",
        ),
        line(span, uniform, color="alert", dash="dotted", label=f"uniform: {uniform:.2f}"),
        *layers,
        dots(*np.reshape(marks, (-1, 2)).T, size=8, label=f"σ = {sigma:g}" if sigma else ""),
    ]
    caption = "exact, round spread; " + "; ".join(
        name if name in _LOOKS else f"{name} {board_text(board)}" for name, board in boards.items()
    )
    summary = " ".join(
        f"On {name}, f is {best_score(board, LOW):.1f} at σ = 15 and {best_score(board, HIGH):.1f} at 60."
        for name, board in boards.items()
    )
    return Chart(title, linear_axis(_SPREAD, span, room=0.01), y, layers, caption, summary)


def gap_chart(board: Board, name: str) -> Chart:
    """Where on σ a board is harder than Curtis's, and where it is easier."""
    gap = score_curve(board) - score_curve(BOARDS["curtis"])
    layers = [
        fills(
            [between(CURVE_SIGMAS, np.minimum(gap, 0), 0)] * bool(gap.min() < -1e-5),
            color="series3",
            alpha=0.45,
            label=f"{name} is harder",
        ),
        fills(
            [between(CURVE_SIGMAS, np.maximum(gap, 0), 0)] * bool(gap.max() > 1e-5),
            color="muted",
            alpha=0.2,
            label="Curtis is harder",
        ),
        line([0, 100], 0, color="muted", width=1),
        line(CURVE_SIGMAS, gap, color="series3"),
    ]
    summary = f"From 15 to 60 mm, {name} is harder than Curtis's at σ: {ranges_text(board)}."
    y = linear_axis("f minus Curtis's f (points)", gap, -0.05, 0.05)
    return Chart(
        "Where each board wins",
        linear_axis(_SPREAD, 0, 100, room=0.01),
        y,
        layers,
        f"exact; board {board_text(board)}",
        summary,
    )


def chain_chart(result: Search) -> Chart:
    visits, records = (np.maximum(rows, [1, 0]).T for rows in (result.visits, result.records))
    x = log_axis("steps", 1, 100, result.steps)
    layers = [
        line([x.low, x.high], result.curtis, color="series6", dash="dashed", label=f"Curtis: {result.curtis:.3f}"),
        dots(*visits, color="muted", size=5, label="the chain, sampled"),
        line(
            *stairs(records[0], records[1], records[1, 0], max(result.steps, 1)),
            color="series3",
            width=2.4,
            label=f"best: {result.value:.3f}",
        ),
    ]
    y = linear_axis(f"{goal_name(result.sigma)} (lower is harder)", visits[1], result.curtis, result.value)
    return Chart("The chain, scored exactly", x, y, layers, result.settings, str(result))


def skill_charts(skill: Skill, board: Board) -> list[Chart]:
    """A player's own maps: for a round spread, and for the fitted shape."""
    charts = [
        aim_chart(board, spread, path=False, note=f"; fitted to {skill.darts:,} darts") for spread in skill.spreads()
    ]
    return [
        replace(chart, title=f"{kind}. {chart.title}")
        for kind, chart in zip(("Round", "Any shape"), charts, strict=False)
    ]
