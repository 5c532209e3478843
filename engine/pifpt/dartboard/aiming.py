"""Where to aim, and what it earns."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from math import hypot, sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pifpt.dartboard.beds import bed_name, score
from pifpt.dartboard.board import RADIUS, Board, as_board
from pifpt.dartboard.settings import AIM_X, AIM_Y, MOST_SIGMA, Spread, as_spread
from pifpt.dartboard.surface import surface
from pifpt.stream import runif

PIXELS = np.arange(-RADIUS, RADIUS + 1)


@dataclass(frozen=True, repr=False)
class Aim:
    """An aim, the bed that it lies in, and its expected score."""

    score: float
    x: float
    y: float
    bed: str

    def __repr__(self) -> str:
        return (
            f"Aim at the {self.bed}, x = {self.x:.1f} mm and y = {self.y:.1f} mm, for {self.score:.4f} points a dart."
        )


def expected_score(board: Any, x: float, y: float, *spread: Any, **more: Any) -> float:
    """The mean score of darts aimed at (x, y). The spread is `sigma`, and optionally `sigma_y` and `rho`."""
    return max(surface(as_board(board), as_spread(*spread, **more)).at(AIM_X.parse(x), AIM_Y.parse(y)), 0.0)


def score_map(board: Any, *spread: Any, **more: Any) -> NDArray[np.float64]:
    """The expected score at each whole mm from −170 to 170, a row for each y, lowest first."""
    return surface(as_board(board), as_spread(*spread, **more)).on(PIXELS)


@lru_cache(maxsize=4096)
def _best_aim(board: Board, spread: Spread) -> Aim:
    value, x, y = surface(board, spread).summit()
    return Aim(value, x, y, bed_name(board, x, y))


def best_aim(board: Any = "standard", *spread: Any, **more: Any) -> Aim:
    return _best_aim(as_board(board), as_spread(*spread, **more))


@dataclass(frozen=True, eq=False)
class AimPath:
    """The best aim as a round spread grows: stretches of rows (σ, x, y), with a jump from each to the next."""

    stretches: list[NDArray[np.float64]]

    @property
    def jumps(self) -> list[float]:
        return [float(stretch[0, 0]) for stretch in self.stretches[1:]]


@lru_cache(maxsize=64)
def aim_path(board: Board) -> AimPath:
    """From σ = 5, below which the best aim is anywhere along the treble 20."""

    def row(sigma: float) -> tuple[float, float, float]:
        return sigma, *surface(board, Spread(sigma, sigma)).summit()[1:]

    def filled(near: Any, far: Any) -> list[Any]:
        """The rows after `near` up to `far`, halving until the aim moves little or σ can be halved no more."""
        if hypot(near[1] - far[1], near[2] - far[2]) < 5 or far[0] - near[0] < 1e-3:
            return [far]
        middle = row((near[0] + far[0]) / 2)
        return filled(near, middle) + filled(middle, far)

    coarse = [row(sigma) for sigma in np.r_[5:15:2.5, 15:60:1.0, 60 : MOST_SIGMA + 1 : 4]]
    rows = np.array(coarse[:1] + [each for pair in pairwise(coarse) for each in filled(*pair)])
    return AimPath(np.split(rows, np.flatnonzero(np.hypot(*np.diff(rows[:, 1:], axis=0).T) >= 5) + 1))


def throw_darts(board: Board, x: float, y: float, spread: Spread, count: int, seed: int) -> tuple[Any, Any, Any]:
    """The x, y and score of seeded darts aimed at (x, y), by the Box–Muller transform of R's stream."""
    radius, turn = runif(seed, 2 * count).reshape(-1, 2).T
    first, second = (np.sqrt(-2 * np.log(radius)) * wave(2 * np.pi * turn) for wave in (np.cos, np.sin))
    xs, ys = x + spread.across * first, y + spread.up * (spread.rho * first + sqrt(1 - spread.rho**2) * second)
    return xs, ys, score(board, xs, ys)
