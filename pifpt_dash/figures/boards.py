"""Dartboards, and their maps of expected score."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise, product
from typing import Any

import numpy as np

from pifpt.dartboard.aiming import aim_path, best_aim
from pifpt.dartboard.board import RADII, RADIUS, SECTORS, Board, board_text
from pifpt.dartboard.settings import Spread
from pifpt.dartboard.skill import Skill
from pifpt.dartboard.surface import surface
from pifpt_dash.drawing.axes import Axis
from pifpt_dash.drawing.chart import Chart, Layer, dots, dots_at, fills, heat, lines, texts

RIM = 200
_VIEW = Axis("", -RIM - 1, RIM + 1)
_TURN = np.linspace(0, 2 * np.pi, 121)
_MIDDLES = 2 * np.pi * np.arange(SECTORS) / SECTORS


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
    stretches = aim_path(board).stretches if path and spread.round else []
    jumps = np.reshape([(before[-1], after[0]) for before, after in pairwise(stretches)], (-1, 2, 3))
    shown = np.hypot(*darts) < RIM
    layers = [
        *_beds(True),
        heat(places, np.where(inside, values, np.nan), alpha=0.88),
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
        dots_at([aim] if aim else [], color="#00b8d9", marker="plus", size=16, label="your aim"),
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


def skill_charts(skill: Skill, board: Board) -> list[Chart]:
    """A player's own maps: for a round spread, and for the fitted shape."""
    charts = [
        aim_chart(board, spread, path=False, note=f"; fitted to {skill.darts:,} darts") for spread in skill.spreads()
    ]
    return [
        replace(chart, title=f"{kind}. {chart.title}")
        for kind, chart in zip(("Round spread", "Fitted shape"), charts, strict=False)
    ]
