"""The dartboard's settings, and the spread of a player's darts."""

from dataclasses import dataclass
from math import hypot, sqrt

from pifpt.dartboard.board import BOARDS, BoardLike, as_board, board_text
from pifpt.fields import MOST_SEED, Field, InputError, real, whole

LEAST_SIGMA, MOST_SIGMA = 1, 100


def _to_board(value: BoardLike) -> str:
    return board_text(as_board(value))


_A_BOARD = f"{', '.join(BOARDS)}, or 1 to 20 in any order"
BOARD = Field("board", "Board", "A name, or 1 to 20 clockwise from the top.", "standard", _A_BOARD, _to_board)
SIGMA = real("sigma", "Spread σ (mm)", "Standard deviation of the throws, across.", 25.0, LEAST_SIGMA, MOST_SIGMA)
SIGMA_Y = real("sigma_y", "Vertical spread (mm)", "By default the same as across.", None, LEAST_SIGMA, MOST_SIGMA)
RHO = real("rho", "Correlation ρ", "Of the errors across and up.", 0.0, -0.99, 0.99)
AIM_X = real("x", "Aim x (mm)", "Right of the centre.", None, -250, 250)
AIM_Y = real("y", "Aim y (mm)", "Above the centre.", None, -250, 250)
START = Field("start", "Start board", "By default a random one.", None, _A_BOARD, _to_board)
THETA = real("theta", "Greed θ", "The higher, the fewer swaps to an easier board are taken.", 2.0, 0, 100)
STEPS = whole("steps", "Steps", "Swaps to propose.", 2 * 10**7, 1, 10**10)
SEARCH_SEED = whole("search_seed", "Seed", "One seed, one search.", 1, 0, MOST_SEED)
ABOVE = real("above", "Target: % above Curtis", "The difficulty to reach.", 1.0, 0, 100)
SEARCHES = whole("searches", "Runs", "Searches with restarts, and as many without.", 100, 1, 10**4)
SEARCH_CAP = whole("search_cap", "Restart cap", "Steps before a fresh random board.", 5000, 1, 10**10)
SEARCH_LIMIT = whole("search_limit", "Limit", "Most steps in a run.", 10**6, 1, 10**10)
FIELDS = (
    BOARD,
    SIGMA,
    SIGMA_Y,
    RHO,
    AIM_X,
    AIM_Y,
    START,
    THETA,
    STEPS,
    SEARCH_SEED,
    ABOVE,
    SEARCHES,
    SEARCH_CAP,
    SEARCH_LIMIT,
)


@dataclass(frozen=True)
class Spread:
    """Gaussian errors: their standard deviations across and up, and their correlation."""

    across: float
    up: float
    rho: float = 0.0

    @property
    def covariance(self) -> tuple[float, float, float]:
        """var x, cov and var y."""
        return self.across**2, self.rho * self.across * self.up, self.up**2

    @property
    def narrowest(self) -> float:
        """The standard deviation along the shorter axis of the ellipse."""
        xx, xy, yy = self.covariance
        return sqrt((xx + yy) / 2 - hypot((xx - yy) / 2, xy))

    @property
    def round(self) -> bool:
        return self.across == self.up and not self.rho

    def __str__(self) -> str:
        return f"σ = {self.across:g} mm" + ("" if self.round else f" across, {self.up:g} mm up, ρ = {self.rho:g}")


def as_spread(sigma: float | Spread | None = None, sigma_y: float | None = None, rho: float | None = None) -> Spread:
    """A checked spread, from its numbers, or from a `Spread` and any that change it."""
    if isinstance(sigma, Spread):
        sigma_y = sigma.up if sigma_y is None else sigma_y
        rho = sigma.rho if rho is None else rho
        sigma = sigma.across
    across = SIGMA.parse(sigma)
    spread = Spread(across, SIGMA_Y.parse(sigma_y) or across, RHO.parse(rho))
    if spread.narrowest < LEAST_SIGMA - 1e-9:
        raise InputError(
            f"{spread} is only {spread.narrowest:.2f} mm wide at its narrowest; the limit is {LEAST_SIGMA} mm"
        )
    return spread
