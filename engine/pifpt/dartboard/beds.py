"""Where a dart has landed, and what it scores."""

from math import pi

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pifpt.dartboard.board import BOARDS, FLAT, RADII, RING_NAMES, SECTORS, TIMES, Board
from pifpt.keywords import checks_keywords


def locate(x: ArrayLike, y: ArrayLike) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The ring and the sector of each point."""
    sector = np.floor(np.arctan2(x, y) * SECTORS / (2 * pi) + 0.5).astype(int) % SECTORS
    return np.searchsorted(RADII[1:], np.hypot(x, y)), sector


def bed_scores(board: Board) -> NDArray[np.int64]:
    """The score of each ring, the outside included, and sector."""
    return np.array(FLAT)[:, None] + np.outer(TIMES, board)


def score(board: Board, x: ArrayLike, y: ArrayLike) -> NDArray[np.int64]:
    return bed_scores(board)[locate(x, y)]


def bed_name(board: Board, x: float, y: float) -> str:
    ring, sector = locate(x, y)
    return f"{RING_NAMES[ring]} {board[sector]}" if TIMES[ring] else RING_NAMES[ring]


@checks_keywords
def uniform_mean() -> float:
    """The mean score of a dart that lands anywhere on the board with equal chance.

    Returns
    -------
    float
        Points a dart, whatever the arrangement.

    Examples
    --------
    >>> round(pifpt.dartboard.uniform_mean(), 2)
    12.82
    """
    return float(np.average(bed_scores(BOARDS["linear"])[:-1].mean(1), weights=np.diff(np.square(RADII))))
