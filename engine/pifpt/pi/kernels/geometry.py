"""Where a throw lands and whether it hits, from the generator's words.

A dart takes two words: x and y in the square around the circle. A needle takes four: its centre's x and y on the
floor, and a point (u, v) in a square. If that point is outside the disc the try is no throw; otherwise it gives the
direction. Comparing squares then needs no π, no trigonometry and no branch.
"""

from math import sqrt
from typing import Any

import numpy as np
from numba import int32, uint32
from numpy.typing import NDArray

from pifpt.jit import inner
from pifpt.pi.solvers import FLOOR
from pifpt.stream import BLOCK, SMALLEST, UNIT

# An outcome packs two counters, so that one sum of outcomes counts both throws and misses.
NO_THROW, HIT, MISS = 0, 1, 1 + (1 << 16)
_RADIUS_SQUARED = 2.0**62
_LEFTMOST = (2 * SMALLEST - 1) * 2.0**31
SINE_60 = sqrt(3) / 2


@inner
def words_per_try(grids: int) -> int:
    return 4 if grids else 2


@inner
def _centred(word: int) -> float:
    """2³¹ × `runif(1, -1, 1)`."""
    return float(int32(word ^ uint32(0x80000000)))


@inner
def _crosses(position: int, reach: float, norm: float) -> bool:
    """Whether a needle crosses a family of lines. `position` wraps at each line, so it is the offset from one."""
    offset = float(int32(position))
    return offset * offset * norm < reach * reach


@inner
def _judge_darts(words: Any, outcomes: Any) -> Any:
    total = int32(0)
    for i in range(BLOCK // 2):
        x, y = _centred(words[2 * i]), _centred(words[2 * i + 1])
        x, y = x if x > _LEFTMOST else _LEFTMOST, y if y > _LEFTMOST else _LEFTMOST
        outcomes[i] = MISS if x * x + y * y > _RADIUS_SQUARED else HIT
        total = int32(total + outcomes[i])
    return total


def _needle_judge(grids: int) -> Any:
    """The loop for one grid, compiled with `grids` as a constant."""

    def judge(words: Any, outcomes: Any, length: float) -> Any:
        total, half = int32(0), length * 2.0**31
        for i in range(BLOCK // 4):
            x, half_y = uint32(words[4 * i] * uint32(FLOOR)), uint32(words[4 * i + 1] * uint32(FLOOR // 2))
            u, v = _centred(words[4 * i + 2]), _centred(words[4 * i + 3])
            norm = u * u + v * v
            hit = _crosses(uint32(half_y + half_y), half * v, norm)
            if grids == 2:
                hit |= _crosses(x, half * u, norm)
            if grids == 3:
                across, up = half * SINE_60 * u, half * 0.5 * v
                hit |= _crosses(uint32(x + half_y), across + up, norm) | _crosses(uint32(x - half_y), across - up, norm)
            outcome = HIT if hit else MISS
            outcomes[i] = outcome if (norm <= _RADIUS_SQUARED) & (norm > 0) else NO_THROW
            total = int32(total + outcomes[i])
        return total

    return inner(judge)


_judge_lines, _judge_squares, _judge_triangles = map(_needle_judge, (1, 2, 3))


@inner
def judge_block(words: Any, outcomes: Any, grids: int, length: float) -> int:
    """Write the outcome of each try in a block of words, and return their sum."""
    if grids == 0:
        return _judge_darts(words, outcomes)
    if grids == 1:
        return _judge_lines(words, outcomes, length)
    if grids == 2:
        return _judge_squares(words, outcomes, length)
    return _judge_triangles(words, outcomes, length)


def floor_size(grids: int) -> tuple[float, float]:
    """The width and height of the needles' floor, in line spacings."""
    return FLOOR / SINE_60 if grids == 3 else FLOOR, FLOOR


def landings(words: NDArray[np.int64], grids: int) -> NDArray[np.float64]:
    """Rows of x, y and angle for the throws that these rows of words made. A dart's angle is NaN."""
    draws = words * UNIT
    if not grids:
        return np.column_stack([2 * draws[:, :2] - 1, np.full(len(draws), np.nan)])
    angle = np.arctan2(2 * draws[:, 3] - 1, 2 * draws[:, 2] - 1)
    return np.column_stack([draws[:, :2] * floor_size(grids), angle])
