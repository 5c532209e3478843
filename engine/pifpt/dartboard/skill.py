"""A player's spread, by maximum likelihood, from the scores of darts aimed at the bull."""

from dataclasses import dataclass
from math import exp, log, pi, sqrt, tanh
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pifpt.dartboard.beds import bed_scores
from pifpt.dartboard.board import RADII, SECTORS, Board, BoardLike, as_board
from pifpt.dartboard.scores import checked_scores
from pifpt.dartboard.settings import LEAST_SIGMA, MOST_SIGMA, Spread
from pifpt.fields import InputError
from pifpt.keywords import checks_keywords
from pifpt.results import Result
from pifpt.runlengths.sample import Z95
from pifpt.text import Table, counted, number

if TYPE_CHECKING:
    import pandas as pd

_PLACES, _WEIGHTS = np.polynomial.legendre.leggauss(12)
_ANGLES = 2 * pi / SECTORS * (np.arange(SECTORS)[:, None] + _PLACES / 2)
_SQUARED_RADII = np.square([*RADII, np.inf])[:, None, None]
_BOUNDS = (0.5, 3000.0)
FEWEST_FOR_A_SHAPE = 10


def score_chances(board: Board, spread: Spread) -> NDArray[np.float64]:
    """The probability of each score from 0 to 60. Along a ray from the bull the Gaussian integrates in closed form."""
    xx, xy, yy = spread.covariance
    x, y, determinant = np.sin(_ANGLES), np.cos(_ANGLES), xx * yy - xy * xy
    steepness = (yy * x * x - 2 * xy * x * y + xx * y * y) / determinant
    beds = -np.diff(np.exp(-steepness * _SQUARED_RADII / 2), axis=0) / steepness @ _WEIGHTS
    return np.bincount(bed_scores(board).ravel(), beds.ravel(), 61) / (2 * SECTORS * sqrt(determinant))


@dataclass(frozen=True, repr=False)
class Skill(Result):
    """A round spread with its 95% profile-likelihood interval, and, given enough darts, the full covariance."""

    darts: int
    sigma: float
    interval: tuple[float, float]
    loglik: float
    general: Spread | None
    general_loglik: float | None
    board: Board

    @property
    def p_round(self) -> float | None:
        """The likelihood-ratio p-value for a round spread, on two degrees of freedom."""
        return None if self.general_loglik is None else min(exp(self.loglik - self.general_loglik), 1.0)

    def spreads(self) -> list[Spread]:
        """The round spread and, if it can be mapped, the general one: rounded, and within the limits of a map."""
        sigma = round(min(max(self.sigma, LEAST_SIGMA), MOST_SIGMA), 1)
        spreads = [Spread(sigma, sigma)]
        if self.general:
            shape = Spread(round(self.general.across, 1), round(self.general.up, 1), round(self.general.rho, 2))
            if shape.narrowest >= LEAST_SIGMA and max(shape.across, shape.up) <= MOST_SIGMA:
                spreads.append(shape)
        return spreads

    def as_dict(self) -> dict[str, Any]:
        shape = self.general and {
            "sigma_x": self.general.across,
            "sigma_y": self.general.up,
            "rho": self.general.rho,
            "loglik": self.general_loglik,
        }
        return {
            "sigma": self.sigma,
            "interval": self.interval,
            "darts": self.darts,
            "loglik": self.loglik,
            "general": shape,
            "p_round": self.p_round,
        }

    def table(self) -> Table:
        rows: list[list[Any]] = [["round", self.sigma, self.sigma, 0, self.loglik]]
        note = f"σ = {self.sigma:.1f} mm, with a 95% interval from {self.interval[0]:.1f} to {self.interval[1]:.1f}. "
        if self.general and self.p_round is not None:
            rows.append(["any shape", self.general.across, self.general.up, self.general.rho, self.general_loglik])
            note += (
                f"The spread {'is not round' if self.p_round < 0.05 else 'may well be round'} (p = "
                f"{number(self.p_round, 2)})."
            )
        else:
            note += f"The shape of the spread needs {FEWEST_FOR_A_SHAPE} darts or more in the numbered sectors."
        if self.sigma > MOST_SIGMA:
            note += f" Maps stop at σ = {MOST_SIGMA}."
        columns = "spread", "σ across (mm)", "σ up (mm)", "ρ", "log-likelihood"
        return Table(f"Your spread, from {counted(self.darts, 'dart')} aimed at the bull", columns, rows, note)

    def to_frame(self) -> "pd.DataFrame":
        """One row for the round spread, and one for the fitted shape if there is one."""
        return self.table().to_frame()

    def _shown(self) -> list[Table | str]:
        return [self.table()]

    def __repr__(self) -> str:
        return repr(self.table())


@checks_keywords
def fit_skill(scores: ArrayLike, board: BoardLike = "standard") -> Skill:
    """A player's spread, by maximum likelihood, from darts aimed at the bull.

    Parameters
    ----------
    scores : array_like of int
        The score of each dart.
    board : str or sequence of int, default "standard"
        "standard", "curtis", "linear", or the numbers 1 to 20 clockwise from the top.

    Returns
    -------
    Skill
        The round spread `sigma` in mm, its 95% `interval` and, given enough darts, the `general` spread.

    Examples
    --------
    >>> skill = pifpt.dartboard.fit_skill([20, 5, 25, 1, 19, 3, 50, 7, 12, 16, 2, 18])
    >>> round(skill.sigma), [round(end) for end in skill.interval]
    (26, [15, 55])
    """
    from scipy.optimize import brentq, minimize, minimize_scalar

    numbers, counts = as_board(board), np.bincount(checked_scores(scores), minlength=61)
    darts, limits = int(counts.sum()), (log(_BOUNDS[0]), log(_BOUNDS[1]))

    def negative_loglik(log_across: float, log_up: float, skew: float = 0.0) -> float:
        chances = score_chances(numbers, Spread(exp(log_across), exp(log_up), tanh(skew)))
        return -float(counts @ np.log(np.maximum(chances, 1e-300)))

    if darts in (counts[0], counts[50]):
        raise InputError(
            f"every dart scored {0 if counts[0] else 50}, so σ is too {'large' if counts[0] else 'small'} to estimate"
        )
    grid = np.linspace(*limits, 60)
    rough = grid[np.argmin([negative_loglik(s, s) for s in grid])]
    best = minimize_scalar(
        lambda s: negative_loglik(s, s), bounds=(rough - 0.15, rough + 0.15), options={"xatol": 1e-9}
    )

    def excess(s: float) -> float:
        return negative_loglik(s, s) - best.fun - Z95**2 / 2

    low, high = (exp(brentq(excess, best.x, end) if excess(end) > 0 else end) for end in limits)
    shape = shape_loglik = None
    if counts.sum() - counts[[0, 25, 50]].sum() >= FEWEST_FOR_A_SHAPE:
        starts = [(best.x + lean, best.x - lean, skew) for lean in (-0.4, 0.4) for skew in (-0.5, 0.5)]
        fits = (
            minimize(lambda p: negative_loglik(*p) / darts, start, bounds=[limits, limits, (-2.6, 2.6)], tol=1e-13)
            for start in starts
        )
        general = min(fits, key=lambda fit: fit.fun)
        shape = Spread(exp(general.x[0]), exp(general.x[1]), tanh(general.x[2]))
        shape_loglik = -float(general.fun) * darts
    return Skill(darts, exp(best.x), (low, high), -float(best.fun), shape, shape_loglik, numbers)
