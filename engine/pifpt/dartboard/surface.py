"""The expected score as a function of the aim: the board blurred by the player's spread.

Blurs compose, so it is done in two stages. The first, narrow one is integrated over each bed by Gauss–Legendre
quadrature, which follows the wires exactly. What it leaves is so smooth that a coarse grid holds it to about 10⁻⁶, and
the rest of the blur is a short sum over that grid. One first stage serves a whole range of σ.
"""

from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product
from math import ceil, pi, sqrt

import numpy as np
from numpy.typing import NDArray

from pifpt.dartboard.board import FLAT, RADII, RADIUS, SECTORS, TIMES, Board
from pifpt.dartboard.kernels.blur import REACH, blurred_columns, highest_point, scatter, value_and_derivatives
from pifpt.dartboard.settings import Spread

_LEVELS = (1, 1.5, 2.2, 3.3, 5, 8, 15)  # the least σ that each first stage serves
_QUARTER = SECTORS // 4
_GAUSS = lru_cache(64)(np.polynomial.legendre.leggauss)


def _nodes(start: float, end: float, count: float) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    places, weights = _GAUSS(ceil(count))
    return start + (end - start) * (places + 1) / 2, weights * (end - start) / 2


def _quadrature(
    level: float, ring: int, sector: int
) -> tuple[NDArray[np.float64], NDArray[np.float64], NDArray[np.float64]]:
    """The x and y of points in one bed, and the area that each stands for."""
    inner, outer = RADII[ring : ring + 2]
    radius, dr = _nodes(inner, outer, 1.55 * (outer - inner) / level + 3.5)
    angle, da = _nodes(-pi / SECTORS, pi / SECTORS, 1.55 * outer * 2 * pi / SECTORS / level + 3)
    x, y = (np.outer(wave(2 * pi / SECTORS * sector + angle), radius).ravel() for wave in (np.sin, np.cos))
    return x, y, np.outer(da, radius * dr).ravel()


@dataclass(frozen=True, eq=False)
class Surface:
    """A grid of this step, centred on the bull, which a round blur of `rest` turns into the expected score."""

    grid: NDArray[np.float64]
    step: float
    rest: float

    def at(self, x: float, y: float) -> float:
        return value_and_derivatives(self.grid, self.step, self.rest, float(x), float(y))[0]

    def on(self, places: NDArray[np.floating]) -> NDArray[np.float64]:
        """The values on a square grid, a row for each y."""
        blur = self.step, self.rest, np.ascontiguousarray(places, float)
        return blurred_columns(blurred_columns(self.grid, *blur), *blur)

    def peak(self) -> tuple[float, float, float]:
        """The highest expected score, and the x and y that give it."""
        spacing = min(self.rest / 4, 4.0) if self.rest > 5 else self.rest * 0.7
        places = spacing * np.arange(-ceil(RADIUS / spacing), ceil(RADIUS / spacing) + 1)
        # No score differs from another by over 60, which bounds how far a peak can rise above the scan around it.
        return highest_point(self.grid, self.step, self.rest, self.on(places), places, 8 * (spacing / self.rest) ** 2)


def _level(sigma: float) -> float:
    return max(level for level in _LEVELS if level <= sigma + 1e-9)


@lru_cache(maxsize=len(_LEVELS))
def _quarter(level: float) -> Surface:
    """A quarter of any board under the spread σ = level: a grid for each of its sectors at 1, and one for its bulls."""
    blur, step = level / sqrt(2), 0.56 * level
    size = 2 * ceil((RADIUS + REACH * blur) / step) + 1
    grids = np.zeros((_QUARTER + 1, size, size))
    for ring, sector in product(range(len(RADII) - 1), range(_QUARTER)):
        x, y, areas = _quadrature(level, ring, sector)
        scatter(grids[sector if TIMES[ring] else -1], step, blur, x, y, areas * (TIMES[ring] or FLAT[ring]))
    return Surface(grids, step, blur)


@lru_cache(maxsize=8)
def _first_stage(numbers: Board, bulls: bool, level: float) -> Surface:
    """The score is linear in the sectors' numbers, and a quarter turn takes the grid to itself."""
    quarter = _quarter(level)
    weights = np.c_[np.reshape(numbers, (4, _QUARTER)), np.full(4, 1.0 if bulls else 0.0)]
    grid = np.zeros(quarter.grid.shape[1:])
    for turns, part in enumerate(np.tensordot(weights, quarter.grid, 1)):
        grid += np.rot90(part, turns)
    return replace(quarter, grid=grid)


def _widened(stage: Surface, spread: Spread) -> Surface:
    """The first stage under a spread at least as wide as its own. What is not round is applied by FFT."""
    rest, grid = sqrt(spread.narrowest**2 - stage.rest**2), stage.grid
    if not spread.round:
        from scipy.fft import irfft2, next_fast_len, rfft2

        pad = ceil(REACH * max(spread.across, spread.up) / stage.step)
        size = next_fast_len(len(grid) + 2 * pad, real=True)
        kx, ky = 2 * pi * np.fft.rfftfreq(size, stage.step), 2 * pi * np.fft.fftfreq(size, stage.step)[:, None]
        xx, xy, yy = spread.covariance
        excess = (xx - spread.narrowest**2) * kx**2 + 2 * xy * kx * ky + (yy - spread.narrowest**2) * ky**2
        blurred = irfft2(rfft2(np.pad(grid, pad), (size, size)) * np.exp(-np.minimum(excess, 200) / 2), (size, size))
        keep = min(ceil((REACH * rest + 80) / stage.step), pad)  # aims go up to 80 mm beyond the board
        grid = np.ascontiguousarray(blurred[pad - keep : pad + len(grid) + keep, pad - keep : pad + len(grid) + keep])
    return Surface(grid, stage.step, rest)


def surface(numbers: Board, spread: Spread, bulls: bool = True) -> Surface:
    """The surface of a board, or of any other numbers for the sectors, with the bulls' scores or without."""
    return _widened(_first_stage(numbers, bulls, _level(spread.narrowest)), spread)
