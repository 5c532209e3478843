"""Where a throw lands and whether it hits, from the generator's words.

A dart takes two words: x and y in the square around the circle. A needle takes four: its centre's x and y on the
floor, and a point (u, v) in a square. If that point is outside the disc the try is no throw; otherwise it gives the
direction. Comparing squares then needs no π, no trigonometry and no branch.
"""

from collections.abc import Callable
from functools import reduce

import numpy as np
from numba import int32, uint32
from numpy.typing import NDArray

from pifpt.jit import inner
from pifpt.pi.solvers import SOLVERS, Grid, Shape
from pifpt.stream import BLOCK, EARLY_WORDS, SMALLEST, UNIT, early_word

# An outcome packs two counters, so that one sum of outcomes counts both throws and misses.
NO_THROW, HIT, MISS = 0, 1, 1 + (1 << 16)
_ONE = 2.0**31
_LEFTMOST = (2 * SMALLEST - 1) * _ONE


def words_per_try(floor: Shape | Grid) -> int:
    return 4 if isinstance(floor, Grid) else 2


@inner
def _centred(word: int) -> float:
    """2³¹ × `runif(1, -1, 1)`."""
    return float(int32(word ^ uint32(0x80000000)))


@inner
def _is_direction(norm: float) -> bool:
    return (norm <= _ONE * _ONE) & (norm > 0)


@inner
def early_words_taken(seed: int, throws: int, each: int) -> int:
    """How many words the first throws after a seed take, at `each` a try. From EARLY_WORDS on it is a lower bound."""
    if each == 2 or throws * each >= EARLY_WORDS:
        return throws * each
    taken = 0
    while throws and taken + each < EARLY_WORDS:
        u, v = _centred(early_word(seed, taken + 2)), _centred(early_word(seed, taken + 3))
        throws -= _is_direction(u * u + v * v)
        taken += each
    return EARLY_WORDS if throws else taken


def _dart_outcomes(shape: Shape) -> Callable[..., int]:
    holds = inner(shape.holds)

    @inner
    def write(words: NDArray[np.uint32], outcomes: NDArray[np.int32], length: float) -> int:
        total = int32(0)
        for i in range(BLOCK // 2):
            x, y = _centred(words[2 * i]), _centred(words[2 * i + 1])
            x = x if x > _LEFTMOST else _LEFTMOST
            y = y if y > _LEFTMOST else _LEFTMOST
            outcomes[i] = HIT if holds(x, y, _ONE) else MISS
            total = int32(total + outcomes[i])
        return total

    return write


def _crossing(normals: tuple[tuple[float, float], ...], size: tuple[float, float]) -> Callable[..., bool]:
    """The test of whether a needle crosses any of these families, compiled with their directions as constants."""
    if not normals:
        return inner(lambda x, y, u, v, half, norm: False)
    (nx, ny), crosses_another = normals[0], _crossing(normals[1:], size)
    across, up = round(nx * size[0]), round(ny * size[1])

    @inner
    def crosses(x: int, y: int, u: float, v: float, half: float, norm: float) -> bool:
        offset = float(int32(x * across + y * up))  # the sum wraps at each line, so it is the offset from one
        if nx and ny:
            reach = half * nx * u + half * ny * v
        elif nx:
            reach = half * nx * u
        else:
            reach = half * ny * v
        return (offset * offset * norm < reach * reach) | crosses_another(x, y, u, v, half, norm)

    return crosses


def _needle_outcomes(grid: Grid) -> Callable[..., int]:
    crosses = _crossing(grid.normals, grid.size)

    @inner
    def write(words: NDArray[np.uint32], outcomes: NDArray[np.int32], length: float) -> int:
        total, half = int32(0), length * _ONE
        for i in range(BLOCK // 4):
            u, v = _centred(words[4 * i + 2]), _centred(words[4 * i + 3])
            norm = u * u + v * v
            outcome = HIT if crosses(words[4 * i], words[4 * i + 1], u, v, half, norm) else MISS
            outcomes[i] = outcome if _is_direction(norm) else NO_THROW
            total = int32(total + outcomes[i])
        return total

    return write


def _with_solver(earlier: Callable[..., int], numbered: tuple[int, Shape | Grid]) -> Callable[..., int]:
    """One more branch of `write_outcomes`. A cached kernel cannot take another kernel as an argument."""
    place, floor = numbered
    write = _needle_outcomes(floor) if isinstance(floor, Grid) else _dart_outcomes(floor)

    def branch(words: NDArray[np.uint32], outcomes: NDArray[np.int32], solver: int, length: float) -> int:
        return write(words, outcomes, length) if solver == place else earlier(words, outcomes, solver, length)

    return inner(branch, forceinline=True)  # or each block pays for a call through every later solver


write_outcomes = reduce(
    _with_solver,
    enumerate(solver.floor for solver in SOLVERS.values()),
    inner(lambda words, outcomes, solver, length: int32(0)),
)
"""Writes the outcome of each try in a block of words, for the n-th of SOLVERS, and returns their sum."""


def landings(words: NDArray[np.int64], floor: Shape | Grid) -> NDArray[np.float64]:
    """Rows of x, y and angle for the throws that these rows of words made. A dart's angle is NaN."""
    draws = words * UNIT
    if isinstance(floor, Shape):
        return np.column_stack([2 * draws[:, :2] - 1, np.full(len(draws), np.nan)])
    angle = np.arctan2(2 * draws[:, 3] - 1, 2 * draws[:, 2] - 1)
    return np.column_stack([draws[:, :2] * floor.size, angle])
