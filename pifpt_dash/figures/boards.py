"""Dartboards, and their maps of expected score."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise, product
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pifpt.dartboard.aiming import aim_path, best_aim, expected_score
from pifpt.dartboard.beds import locate, score
from pifpt.dartboard.board import RADII, RADIUS, RING_NAMES, SECTORS, TIMES, Board, board_text
from pifpt.dartboard.settings import Spread
from pifpt.dartboard.skill import Skill
from pifpt.dartboard.surface import surface
from pifpt_dash.drawing.axes import Axis
from pifpt_dash.drawing.chart import Chart, Coded, Floats, Layer, dots, fills, heat, line, lines, texts
from pifpt_dash.figures.rows import with_breaks

RIM = 200
_AXIS = Axis("", -RIM - 1, RIM + 1)
_TURN = np.linspace(0, 2 * np.pi, 121)
_MIDDLES = 2 * np.pi * np.arange(SECTORS) / SECTORS
_PATH_INK = "#e11d48"
_AIM = "{bed}: {expected score} points a dart"
_DART = "{bed}: {score} points"
Outline = tuple[Floats, Floats]


def _ring(inner: float, outer: float, angles: Floats = _TURN) -> Outline:
    radii, angles = np.repeat([outer, inner], len(angles)), np.r_[angles, angles[::-1]]
    return radii * np.sin(angles), radii * np.cos(angles)


def _sector(index: int, inner: float, outer: float) -> Outline:
    return _ring(inner, outer, _MIDDLES[index] + np.linspace(-1, 1, 5) * np.pi / SECTORS)


@lru_cache(maxsize=2)
def _beds(grey: bool) -> list[Layer]:
    """Black, cream, red and green; under a heat map, greys that leave its hues alone."""
    beds: list[list[Outline]] = [[], [], [_ring(*RADII[:2])], [_ring(*RADII[1:3])]]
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
        lines(circles + spokes, color="#d8d8d8", width=0.7, alpha=0.8, guide=True),
    ]


def _numbers(board: Board, size: float = 14) -> Layer:
    radius = (RADIUS + RIM) / 2
    return texts(radius * np.sin(_MIDDLES), radius * np.cos(_MIDDLES), list(map(str, board)), size, color="#ffffff")


def _places(board: Board, x: Floats, y: Floats) -> dict[str, ArrayLike | Coded]:
    """The values that say where some points lie."""
    names = [
        f"{ring} {number}" if times else ring for ring, times in zip(RING_NAMES, TIMES, strict=True) for number in board
    ]
    ring, sector = locate(x, y)
    return {"x (mm)": x, "y (mm)": y, "bed": Coded(ring * SECTORS + sector, names)}


def _scored(board: Board, x: Floats, y: Floats) -> dict[str, ArrayLike | Coded]:
    return _places(board, x, y) | {"score": score(board, x, y)}


def _bed_middles(board: Board) -> Layer:
    """An unseen dot in each bed, for a pointer to find."""
    radii = np.add(RADII[:-1], RADII[1:]) / 2
    x = np.r_[0, 0, np.outer(radii[2:], np.sin(_MIDDLES)).ravel()].round(2) + 0
    y = np.r_[0, radii[1], np.outer(radii[2:], np.cos(_MIDDLES)).ravel()].round(2) + 0
    return dots(x, y, alpha=0, series="beds", values=_scored(board, x, y), wording=_DART)


def board_chart(board: Board, title: str, picked: int | None = None) -> Chart:
    outlines = []
    if picked is not None:
        x, y = _sector(picked, RADII[2], RIM - 2)
        outlines.append((np.r_[x, x[0]], np.r_[y, y[0]]))
    layers = [
        *_beds(False),
        *_wires(),
        _numbers(board, 13),
        lines(outlines, color="#f2c230", width=3.5, label="now click another", guide=True),
        _bed_middles(board),
    ]
    order = ", ".join(map(str, board))
    return Chart(
        title, _AXIS, _AXIS, layers, f"clockwise from the top: {order}", f"A dartboard numbered {order}.", spatial=True
    )


def _score_map(board: Board, spread: Spread) -> Layer:
    pixel = 1 if spread.narrowest < 6 else 2
    places = np.arange(-RADIUS, RADIUS + 1.0, pixel)
    inside = np.hypot(places, places[:, None]) < RADIUS + 2 * pixel
    scores = np.maximum(surface(board, spread).on(places), 0)  # rounding can leave a score just under 0
    cells = heat(places, np.where(inside, scores, np.nan), alpha=0.88, series="map")
    values = _places(board, cells.columns["x"], cells.columns["y"]) | {"expected score": cells.columns["height"]}
    return replace(cells, values=values, wording=_AIM)


def _revealed(layer: Layer, sigma: Floats) -> Layer:
    """The layer plays with σ in place of throws: each row shows from its own σ on."""
    return replace(layer, born=np.fmax.accumulate(sigma), gone=np.full(len(sigma), np.inf))


def _path_layers(board: Board, stretches: Sequence[Floats]) -> list[Layer]:
    """The best aim's path, from stretches of rows (σ, x, y), and its jumps from each stretch to the next."""
    sigma, x, y = (with_breaks(rows[:, column] for rows in stretches) for column in range(3))
    jumps = np.reshape([(before[-1], after[0]) for before, after in pairwise(stretches)], (-1, 2, 3))
    span = f", σ = {stretches[0][0, 0]:g} to {stretches[-1][-1, 0]:g}" if stretches else ""
    values = {"σ (mm)": sigma} | _places(board, np.nan_to_num(x), np.nan_to_num(y))
    jump_label = f"jump at σ = {', '.join(f'{each:.1f}' for each in jumps[:4, 1, 0])}"
    if len(jumps) > 4:
        jump_label += ", …"
    path = line(x, y, color=_PATH_INK, width=2.6, label=f"best aim{span}", values=values, wording="σ = {σ (mm)}: {bed}")
    leaps = lines((ends[:, 1:].T for ends in jumps), color=_PATH_INK, dash="dotted", label=jump_label, guide=True)
    return [_revealed(path, sigma), _revealed(leaps, with_breaks(ends[[1, 1], 0] for ends in jumps))]


def _aim_mark(board: Board, spread: Spread, aims: Sequence[tuple[float, float]], **style: Any) -> Layer:
    x, y = np.reshape(aims, (-1, 2)).T
    values = _places(board, x, y) | {"expected score": [expected_score(board, *aim, spread) for aim in aims]}
    return dots(x, y, values=values, wording=_AIM, **style)


def aim_chart(
    board: Board,
    spread: Spread,
    path: bool = True,
    aim: tuple[float, float] | None = None,
    darts: Sequence[ArrayLike] = ((), ()),
    note: str = "",
) -> Chart:
    """The expected score of every aim, with the best one, its path as σ grows, and darts thrown at `aim`."""
    best, scores = best_aim(board, spread), _score_map(board, spread)
    x, y = np.asarray(darts, float)
    layers = [
        *_beds(True),
        scores,
        *_wires(),
        _numbers(board),
        *_path_layers(board, aim_path(board).stretches if path and spread.round else []),
        dots(x, y, color="#111111", size=6.5, series="darts", guide=True),
        dots(x, y, color="#ff9f43", size=4, label="darts", values=_scored(board, x, y), wording=_DART),
        _aim_mark(board, spread, [aim] if aim else [], color="#00b8d9", marker="plus", size=16, label="your aim"),
        dots(best.x, best.y, color="#111111", size=17, series="best aim", guide=True),
        _aim_mark(board, spread, [(best.x, best.y)], color="#ff5c8a", marker="star", size=15, label="best aim"),
    ]
    title = f"Best aim: {best.bed}, {best.score:.2f} points a dart"
    caption = f"{spread}, board {board_text(board)}{note}"
    scale = "expected score", float(np.nanmin(scores.columns["height"])), best.score
    return Chart(title, _AXIS, _AXIS, layers, caption, f"{spread}. {best}", spatial=True, scale=scale)


def skill_charts(skill: Skill, board: Board) -> list[Chart]:
    """A player's own maps: for a round spread, and for the fitted shape."""
    charts = [
        aim_chart(board, spread, path=False, note=f"; fitted to {skill.darts:,} darts") for spread in skill.spreads()
    ]
    return [
        replace(chart, title=f"{kind}. {chart.title}")
        for kind, chart in zip(("Round spread", "Fitted shape"), charts, strict=False)
    ]
