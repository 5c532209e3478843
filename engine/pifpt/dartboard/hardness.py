"""How hard a board is: f(σ), the best expected score at spread σ, and its integral over σ from 15 to 60."""

from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from pifpt.dartboard.beds import bed_scores
from pifpt.dartboard.board import BOARDS, Board, BoardLike, as_board, canonical
from pifpt.dartboard.settings import MOST_SIGMA, SIGMA, Spread
from pifpt.dartboard.surface import surface
from pifpt.keywords import checks_keywords

LOW, HIGH = 15.0, 60.0
CURVE_SIGMAS = np.r_[0:15:1.0, 15:60:0.5, 60 : MOST_SIGMA + 1 : 2]
# Twice the most that the integral was seen to be off after 0, 1 and 2 halvings; `benchmarks/dartboard.py` checks.
ROUGH_ERRORS = (0.45, 0.12, 0.035)


@lru_cache(maxsize=1024)
def _f(board: Board, sigma: float) -> float:
    return surface(board, Spread(sigma, sigma)).peak()[0] if sigma else float(bed_scores(board).max())


@checks_keywords
def best_score(board: BoardLike, sigma: float) -> float:
    """f(σ), the expected score at the best aim.

    Parameters
    ----------
    board : str or sequence of int
        "standard", "curtis", "linear", or the numbers 1 to 20 clockwise from the top.
    sigma : float
        The spread of the throws in mm: 0, or from 1 to 100.

    Returns
    -------
    float
        Points a dart. It is the same for every rotation and mirror image of a board.

    Examples
    --------
    >>> round(pifpt.dartboard.best_score("curtis", 25), 3)
    14.424
    """
    if sigma != 0:
        sigma = SIGMA.parse(sigma)
    return _f(canonical(as_board(board)), sigma)


@lru_cache(maxsize=64)
def score_curve(board: Board) -> NDArray[np.float64]:
    """f at each of CURVE_SIGMAS."""
    return np.array([best_score(board, sigma) for sigma in CURVE_SIGMAS])


@lru_cache(maxsize=8192)
def integral(board: Board, halvings: float = np.inf) -> float:
    """Adaptive Simpson's rule, which closes in on the corners of f, where the best aim jumps.

    With a limit on the `halvings` of each interval, it is quicker and rougher.
    """

    def refined(a: float, b: float, fa: float, fm: float, fb: float, depth: int) -> float:
        coarse = (b - a) / 6 * (fa + 4 * fm + fb)
        if depth == halvings:
            return coarse
        left, right = _f(board, (3 * a + b) / 4), _f(board, (a + 3 * b) / 4)
        fine = (b - a) / 12 * (fa + 4 * left + 2 * fm + 4 * right + fb)
        if abs(fine - coarse) < 6e-5:
            return fine + (fine - coarse) / 15
        middle = (a + b) / 2
        return refined(a, middle, fa, left, fm, depth + 1) + refined(middle, b, fm, right, fb, depth + 1)

    ends = {float(sigma): _f(board, sigma) for sigma in np.geomspace(LOW, HIGH, 9).round(6)}
    return sum(refined(a, b, ends[a], _f(board, (a + b) / 2), ends[b], 0) for a, b in pairwise(ends))


@checks_keywords
def difficulty(board: BoardLike, sigma: float | None = None) -> float:
    """The integral of f, the best expected score, over σ from 15 to 60.

    Parameters
    ----------
    board : str or sequence of int
        "standard", "curtis", "linear", or the numbers 1 to 20 clockwise from the top.
    sigma : float, optional
        A spread in mm at which to take f, in place of its integral.

    Returns
    -------
    float
        Lower is harder.

    Examples
    --------
    >>> [round(pifpt.dartboard.difficulty(name), 1) for name in ("standard", "curtis")]
    [656.3, 610.5]
    """
    if sigma is None:
        return integral(canonical(as_board(board)))
    return best_score(board, SIGMA.parse(sigma))


def reaches(board: Board, sigma: float | None, target: float) -> bool:
    """Whether the difficulty is at most the target. The integral is refined only until that is plain."""
    if sigma is None:
        for halvings, error in enumerate(ROUGH_ERRORS):
            rough = integral(canonical(board), halvings)
            if abs(rough - target) > error:
                return rough < target
    return difficulty(board, sigma) <= target


def goal_name(sigma: float | None) -> str:
    """What `difficulty` computes."""
    return "difficulty" if sigma is None else f"f({sigma:g})"


def harder_ranges(board: Board, rival: Board) -> list[tuple[float, float]]:
    """The ranges of σ from 15 to 60 in which a board is harder than its rival, by more than the error of f."""
    inside = (CURVE_SIGMAS >= LOW) & (CURVE_SIGMAS <= HIGH)
    sigmas, lead = CURVE_SIGMAS[inside], (score_curve(rival) - score_curve(board))[inside] - 1e-5
    turns = np.flatnonzero(np.diff(lead > 0))
    crossings = sigmas[turns] + np.diff(sigmas)[turns] * lead[turns] / (lead[turns] - lead[turns + 1])
    ends = crossings.tolist()
    if lead[0] > 0:
        ends.insert(0, LOW)
    if lead[-1] > 0:
        ends.append(HIGH)
    return list(zip(ends[::2], ends[1::2], strict=True))


def ranges_text(board: Board) -> str:
    """Where a board is harder than Curtis's."""
    return " and ".join(f"{a:.1f} to {b:.1f}" for a, b in harder_ranges(board, BOARDS["curtis"])) or "nowhere"
