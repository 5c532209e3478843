"""Where to aim, and what it earns."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from math import hypot, sqrt

import numpy as np
from numpy.typing import NDArray

from pifpt.dartboard.beds import bed_name, score
from pifpt.dartboard.board import RADIUS, Board, BoardLike, as_board, board_text
from pifpt.dartboard.settings import AIM_X, AIM_Y, MOST_SIGMA, SIGMA, Spread, as_spread
from pifpt.dartboard.surface import surface
from pifpt.keywords import checks_keywords
from pifpt.results import Result
from pifpt.stream import runif
from pifpt.text import Rounded, Table

PIXELS = np.arange(-RADIUS, RADIUS + 1)


@dataclass(frozen=True, repr=False)
class Aim(Result):
    """An aim, the bed that it lies in, and its expected score."""

    score: float
    x: float
    y: float
    bed: str
    board: Board
    spread: Spread

    def as_dict(self) -> dict[str, float | str]:
        return {"score": self.score, "x": self.x, "y": self.y, "bed": self.bed}

    def _shown(self) -> list[Table | str]:
        row = self.bed, Rounded(self.x, 3), Rounded(self.y, 3), self.score
        title = f"The best aim: {self.spread}, board {board_text(self.board)}"
        return [Table(title, ("bed", "x (mm)", "y (mm)", "points a dart"), [row])]

    def __repr__(self) -> str:
        return (
            f"Aim at the {self.bed}, x = {self.x:.1f} mm and y = {self.y:.1f} mm, for {self.score:.4f} points a dart."
        )


@checks_keywords
def expected_score(
    board: BoardLike,
    x: float,
    y: float,
    sigma: float | Spread = SIGMA.default,
    sigma_y: float | None = None,
    rho: float | None = None,
) -> float:
    """The mean score of darts aimed at one point.

    Parameters
    ----------
    board : str or sequence of int
        "standard", "curtis", "linear", or the numbers 1 to 20 clockwise from the top.
    x, y : float
        The aim, in mm to the right of the centre and above it.
    sigma : float, default 25
        The standard deviation of the throws across, in mm, from 1 to 100.
    sigma_y : float, optional
        That of the throws up; by default the same.
    rho : float, optional
        The correlation of the errors across and up; by default 0.

    Returns
    -------
    float
        Points a dart, to within 10⁻⁴.

    Examples
    --------
    >>> round(pifpt.dartboard.expected_score("standard", 0, 103, sigma=1), 1)
    60.0
    """
    scores = surface(as_board(board), as_spread(sigma, sigma_y, rho))
    return max(scores.at(AIM_X.parse(x), AIM_Y.parse(y)), 0.0)


@checks_keywords
def score_map(
    board: BoardLike, sigma: float | Spread = SIGMA.default, sigma_y: float | None = None, rho: float | None = None
) -> NDArray[np.float64]:
    """The expected score of every aim.

    Parameters
    ----------
    board : str or sequence of int
        "standard", "curtis", "linear", or the numbers 1 to 20 clockwise from the top.
    sigma : float, default 25
        The standard deviation of the throws across, in mm, from 1 to 100.
    sigma_y : float, optional
        That of the throws up; by default the same.
    rho : float, optional
        The correlation of the errors across and up; by default 0.

    Returns
    -------
    numpy.ndarray
        The score at each whole mm from −170 to 170, with a row for each y, lowest first.

    Examples
    --------
    >>> scores = pifpt.dartboard.score_map("standard", sigma=26.9)
    >>> scores.shape, round(float(scores.max()), 1)
    ((341, 341), 15.3)
    """
    return surface(as_board(board), as_spread(sigma, sigma_y, rho)).on(PIXELS)


@lru_cache(maxsize=4096)
def _best_aim(board: Board, spread: Spread) -> Aim:
    value, x, y = surface(board, spread).peak()
    return Aim(value, x, y, bed_name(board, x, y), board, spread)


@checks_keywords
def best_aim(
    board: BoardLike = "standard",
    sigma: float | Spread = SIGMA.default,
    sigma_y: float | None = None,
    rho: float | None = None,
) -> Aim:
    """The aim with the highest expected score.

    Parameters
    ----------
    board : str or sequence of int, default "standard"
        "standard", "curtis", "linear", or the numbers 1 to 20 clockwise from the top.
    sigma : float, default 25
        The standard deviation of the throws across, in mm, from 1 to 100.
    sigma_y : float, optional
        That of the throws up; by default the same.
    rho : float, optional
        The correlation of the errors across and up; by default 0.

    Returns
    -------
    Aim
        Its `x` and `y` in mm, its `bed`, and its expected `score`.

    Examples
    --------
    >>> aim = pifpt.dartboard.best_aim("standard", sigma=26.9)
    >>> aim.bed, round(aim.score, 2)
    ('treble 19', 15.3)
    """
    return _best_aim(as_board(board), as_spread(sigma, sigma_y, rho))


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
        return sigma, *surface(board, Spread(sigma, sigma)).peak()[1:]

    def filled(near: tuple[float, ...], far: tuple[float, ...]) -> list[tuple[float, ...]]:
        """The rows after `near` up to `far`, halving until the aim moves little or σ can be halved no more."""
        if hypot(near[1] - far[1], near[2] - far[2]) < 5 or far[0] - near[0] < 1e-3:
            return [far]
        middle = row((near[0] + far[0]) / 2)
        return filled(near, middle) + filled(middle, far)

    coarse = [row(sigma) for sigma in np.r_[5:15:2.5, 15:60:1.0, 60 : MOST_SIGMA + 1 : 4]]
    rows = np.array(coarse[:1] + [each for pair in pairwise(coarse) for each in filled(*pair)])
    return AimPath(np.split(rows, np.flatnonzero(np.hypot(*np.diff(rows[:, 1:], axis=0).T) >= 5) + 1))


def throw_darts(
    board: Board, x: float, y: float, spread: Spread, count: int, seed: int
) -> tuple[NDArray[np.float64], NDArray[np.float64], NDArray[np.int64]]:
    """The x, y and score of seeded darts aimed at (x, y), by the Box–Muller transform of R's stream."""
    radius, turn = runif(seed, 2 * count).reshape(-1, 2).T
    first, second = (np.sqrt(-2 * np.log(radius)) * wave(2 * np.pi * turn) for wave in (np.cos, np.sin))
    xs, ys = x + spread.across * first, y + spread.up * (spread.rho * first + sqrt(1 - spread.rho**2) * second)
    return xs, ys, score(board, xs, ys)
