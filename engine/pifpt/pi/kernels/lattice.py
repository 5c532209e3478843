"""The target's points on the (throws, misses) lattice, found in exact integer arithmetic."""

from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from numba import int64, uint64
from numpy.typing import NDArray

from pifpt.jit import inner, kernel
from pifpt.pi.target import MOST_THROWS, Target

NEVER = 2 * MOST_THROWS
_INTEGERS = ["low_top", "low_bottom", "high_top", "high_bottom", "min_throws", "dense_from"]
WINDOW = np.dtype([(name, "i8") for name in _INTEGERS] + [(name, "f8") for name in ("low", "high", "width", "q")])
Window: TypeAlias = Any
"""One record of WINDOW: the interval of misses / throws that passes."""


@lru_cache(maxsize=256)
def window(goal: Target) -> Window:
    """A target as kernels read it. From `dense_from` throws on, every count of throws has a target point."""
    low, high = goal.low, goal.high
    dense_from = int(1 / (high - low)) + 1 if high > low else NEVER
    counts = min(goal.min_throws, NEVER), min(dense_from, NEVER)
    floats = float(low), float(high), float(high - low), float(goal.estimator.miss_chance)
    return np.array([(*low.as_integer_ratio(), *high.as_integer_ratio(), *counts, *floats)], WINDOW)[0]


@inner
def _divide_product(a: int, b: int, plus: int, c: int) -> tuple[int, int]:
    """divmod(a·b + plus, c) where the product needs up to 128 bits and the quotient about 50.

    Floats give the quotient to within a few units, so the remainder is small, and exact modulo 2⁶⁴.
    """
    quotient = int64((float(a) * float(b) + plus) / c)
    rest = int64(uint64(a) * uint64(b) + uint64(plus) - uint64(quotient) * uint64(c))
    while rest < 0:
        quotient, rest = quotient - 1, rest + c
    while rest >= c:
        quotient, rest = quotient + 1, rest - c
    return quotient, rest


@inner
def passing_misses(window: Window, throws: int) -> tuple[int, int]:
    """The fewest and most misses that pass at these throws. If none does, the fewest exceeds the most."""
    fewest = _divide_product(window.low_top, throws, 0, window.low_bottom)[0] + 1
    return fewest, _divide_product(window.high_top, throws, -1, window.high_bottom)[0]


@inner
def passes(window: Window, throws: int, misses: int) -> bool:
    fewest, most = passing_misses(window, throws)
    return fewest <= misses <= most


@inner
def next_point(window: Window, start: int) -> int:
    """The first count of throws, from `start` on, at which some number of misses passes.

    Picture the wedge between the two edges as lines y = (slope·x + offset) / scale, with a lattice point wanted
    strictly between them and x ≥ 0 least. Shear the plane until both slopes are below 1, and swap the axes: the
    least y gives the least x. As in Euclid's algorithm the numbers shrink, until the slopes straddle an integer.
    """
    if start <= window.min_throws:
        return window.min_throws
    if start >= window.dense_from or start > MOST_THROWS:
        return start
    low_slope, low_scale = window.low_top, window.low_bottom
    high_slope, high_scale = window.high_top, window.high_bottom
    floor, low_offset = _divide_product(low_slope, start, 0, low_scale)
    ceiling, high_offset = _divide_product(high_slope, start, -1, high_scale)
    if ceiling > floor:
        return start
    high_offset += 1  # both lines now cross x = 0 within [0, 1], the lower one below 1
    throws, per_x, per_y = start, 1, 0  # the throws at the origin, and those that a step along each axis adds
    while True:
        shear = low_slope // low_scale
        low_slope, high_slope = low_slope - shear * low_scale, high_slope - shear * high_scale
        per_x += shear * per_y
        if low_slope == 0 or high_slope >= high_scale:
            return _first_in_open_wedge(
                throws, per_x, per_y, low_slope, low_scale, low_offset, high_slope, high_scale, high_offset
            )
        # On the row y = 1 the upper line is crossed first; that row is the new x = 0.
        near, low_rest = divmod(high_scale - high_offset, high_slope)
        throws += near * per_x + per_y
        high_rest = low_scale - low_offset - near * low_slope
        if high_rest > low_slope:
            return throws + per_x
        low_slope, low_scale, high_slope, high_scale = high_scale, high_slope, low_scale, low_slope
        low_offset, high_offset, per_x, per_y = low_rest, high_rest, per_y, per_x


@inner
def _first_in_open_wedge(
    throws: int, per_x: int, per_y: int, slope: int, scale: int, offset: int, top: int, bottom: int, high_offset: int
) -> int:
    """The last step of `next_point`, where the wedge holds a whole row or a diagonal of the lattice."""
    x = (bottom - high_offset) // top + 1  # the first x at which the upper line is above y = 1
    if slope * x + offset < scale:
        return min(throws + x * per_x + per_y, NEVER)
    # Otherwise the point lies on the diagonal y = x, which the lower line falls under, or on y = x + 1.
    x = offset // (scale - slope) + 1
    if top > bottom:
        above = (bottom - high_offset) // (top - bottom) + 1
        if above < x:
            return min(throws + above * (per_x + per_y) + per_y, NEVER)
    return min(throws + x * (per_x + per_y), NEVER)


@kernel
def list_points(window: Window, start: int, out: NDArray[np.int64]) -> None:
    """Fill the rows of `out` with the throws, fewest misses and most misses of the next target points."""
    for row in range(len(out)):
        throws = next_point(window, start)
        out[row, 0] = throws
        out[row, 1], out[row, 2] = passing_misses(window, throws)
        start = throws + 1
