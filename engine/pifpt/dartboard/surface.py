"""The expected score as a function of the aim: the board blurred by the player's spread.

Blurs compose, so it is done in two stages. The first, narrow one is integrated over each bed by Gauss–Legendre
quadrature, which follows the wires exactly. What it leaves is so smooth that a coarse grid holds it to about 10⁻⁶, and
the rest of the blur is a short sum over that grid. One first stage serves a whole range of σ.
"""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from math import ceil, pi, sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pifpt.dartboard.beds import bed_scores
from pifpt.dartboard.board import RADII, RADIUS, SECTORS, Board
from pifpt.dartboard.kernels.blur import REACH, probe, scatter, summit
from pifpt.dartboard.settings import Spread

_LEVELS = (1, 1.5, 2.2, 3.3, 5, 8, 15)  # the least σ that each first stage serves
_GAUSS = lru_cache(64)(np.polynomial.legendre.leggauss)


def _nodes(start: float, end: float, count: float) -> tuple[Any, Any]:
    places, weights = _GAUSS(ceil(count))
    return start + (end - start) * (places + 1) / 2, weights * (end - start) / 2


@lru_cache(maxsize=len(_LEVELS))
def _quadrature(level: float) -> list[tuple[Any, Any, Any]]:
    """For each ring, the x and y of its points, a row a sector, and the area that each stands for."""
    rings = []
    for inner, outer in pairwise(RADII):
        radius, dr = _nodes(inner, outer, 1.55 * (outer - inner) / level + 3.5)
        angle, da = _nodes(-pi / SECTORS, pi / SECTORS, 1.55 * outer * 2 * pi / SECTORS / level + 3)
        angles = (2 * pi / SECTORS * np.arange(SECTORS)[:, None] + angle)[..., None]
        x, y = ((radius * wave(angles)).reshape(SECTORS, -1) for wave in (np.sin, np.cos))
        rings.append((x, y, np.outer(da, radius * dr).ravel()))
    return rings


@dataclass(frozen=True, eq=False)
class Surface:
    """A grid of this step, centred on the bull, which a round blur of `rest` turns into the expected score."""

    grid: NDArray[np.float64]
    step: float
    rest: float

    def at(self, x: float, y: float) -> float:
        return probe(self.grid, self.step, self.rest, float(x), float(y))[0]

    def on(self, places: Any) -> NDArray[np.float64]:
        """The values on a square grid, a row for each y."""
        offsets = (places[:, None] - self.step * (np.arange(len(self.grid)) - (len(self.grid) - 1) / 2)) / self.rest
        weights = np.exp(-0.5 * np.minimum(offsets**2, 200)) * (self.step / self.rest / sqrt(2 * pi))
        return weights @ self.grid @ weights.T

    def summit(self) -> tuple[float, float, float]:
        """The highest expected score, and the x and y that give it."""
        spacing = min(self.rest / 4, 4.0) if self.rest > 5 else self.rest * 0.7
        places = spacing * np.arange(-ceil(RADIUS / spacing), ceil(RADIUS / spacing) + 1)
        # No score differs from another by over 60, which bounds how far a peak can rise above the scan around it.
        return summit(self.grid, self.step, self.rest, self.on(places), places, 8 * (spacing / self.rest) ** 2)


def _level(sigma: float) -> float:
    return max(level for level in _LEVELS if level <= sigma + 1e-9)


def first_stage(scores: Any, level: float) -> Surface:
    """Beds with these scores, by ring and sector, under the spread σ = level."""
    blur, step = level / sqrt(2), 0.56 * level
    grid = np.zeros((2 * ceil((RADIUS + REACH * blur) / step) + 1,) * 2)
    for (x, y, areas), ring in zip(_quadrature(level), scores, strict=False):
        scatter(grid, step, blur, x.ravel(), y.ravel(), np.outer(ring, areas).ravel())
    return Surface(grid, step, blur)


@lru_cache(maxsize=24)
def _board_stage(board: Board, level: float) -> Surface:
    return first_stage(bed_scores(board), level)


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


def surface(board: Board, spread: Spread) -> Surface:
    return _widened(_board_stage(board, _level(spread.narrowest)), spread)


def surface_of_scores(scores: Any, sigma: float) -> Surface:
    """The surface of any scores by ring and sector, under a round spread."""
    return _widened(first_stage(scores, _level(sigma)), Spread(sigma, sigma))
