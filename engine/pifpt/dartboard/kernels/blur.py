"""Sums of Gaussians on a square grid centred on the origin, and their highest point."""

from math import exp, hypot, pi, sqrt

import numpy as np
from numpy.typing import NDArray

from pifpt.jit import summing_kernel

REACH = 5.5  # standard deviations; what lies beyond is under 10⁻⁷


@summing_kernel
def _fill_gaussian(out: NDArray[np.float64], first: float, step: float, sigma: float) -> None:
    """Fill `out` with the density at first, first + step, …, by a recurrence that needs three exponentials."""
    value = exp(-0.5 * (first / sigma) ** 2) / (sqrt(2 * pi) * sigma)
    factor, decay = exp(-(first + step / 2) * step / sigma**2), exp(-((step / sigma) ** 2))
    for i in range(len(out)):
        out[i] = value
        value, factor = value * factor, factor * decay


@summing_kernel
def _within_reach(size: int, step: float, place: float, sigma: float) -> tuple[int, int, float]:
    """The first grid index near a place, the one after the last, and the first one's offset from the place."""
    centre = (size - 1) / 2
    start = min(max(int(np.ceil(centre + (place - REACH * sigma) / step)), 0), size)
    return (
        start,
        max(min(int(centre + (place + REACH * sigma) / step) + 1, size), start),
        (start - centre) * step - place,
    )


@summing_kernel
def scatter(
    grid: NDArray[np.float64],
    step: float,
    sigma: float,
    xs: NDArray[np.float64],
    ys: NDArray[np.float64],
    masses: NDArray[np.float64],
) -> None:
    """Add a Gaussian of each mass at each point."""
    across, up = np.empty(len(grid)), np.empty(len(grid))
    for point in range(len(xs)):
        left, right, x = _within_reach(len(grid), step, xs[point], sigma)
        low, high, y = _within_reach(len(grid), step, ys[point], sigma)
        _fill_gaussian(across[: right - left], x, step, sigma)
        _fill_gaussian(up[: high - low], y, step, sigma)
        for row in range(high - low):
            cells, mass = grid[low + row, left:right], masses[point] * up[row]
            for i in range(len(cells)):
                cells[i] += mass * across[i]


@summing_kernel
def blurred_columns(
    grid: NDArray[np.float64], step: float, sigma: float, places: NDArray[np.float64]
) -> NDArray[np.float64]:
    """A row for each column of the grid: its values at these places, once blurred along its length."""
    size, columns = grid.shape
    blurred, weights, sums = np.empty((columns, len(places))), np.empty(size), np.empty(columns)
    for place in range(len(places)):
        low, high, offset = _within_reach(size, step, places[place], sigma)
        _fill_gaussian(weights[: high - low], offset, step, sigma)
        for column in range(columns):
            sums[column] = 0.0
        for row in range(high - low):
            cells, weight = grid[low + row], weights[row]
            for column in range(columns):
                sums[column] += weight * cells[column]
        for column in range(columns):
            blurred[column, place] = step * sums[column]
    return blurred


@summing_kernel
def value_and_derivatives(
    grid: NDArray[np.float64], step: float, sigma: float, x: float, y: float
) -> tuple[float, float, float, float, float, float]:
    """The grid blurred by σ, at one point: its value, gradient (x, y) and second derivatives (xx, xy, yy)."""
    left, right, dx = _within_reach(len(grid), step, x, sigma)
    low, high, dy = _within_reach(len(grid), step, y, sigma)
    across, up = np.empty(right - left), np.empty(high - low)
    _fill_gaussian(across, dx, step, sigma)
    _fill_gaussian(up, dy, step, sigma)
    offsets = (dx + step * np.arange(right - left)) / sigma**2
    value = gx = gy = xx = xy = yy = 0.0
    for row in range(high - low):
        cells, flat, slope, bend = grid[low + row, left:right], 0.0, 0.0, 0.0
        for i in range(len(cells)):
            term = cells[i] * across[i]
            flat, slope, bend = flat + term, slope + term * offsets[i], bend + term * offsets[i] * offsets[i]
        weight, offset = up[row] * step * step, (dy + step * row) / sigma**2
        value, gx, xx = value + weight * flat, gx + weight * slope, xx + weight * bend
        gy, xy, yy = gy + weight * offset * flat, xy + weight * offset * slope, yy + weight * offset * offset * flat
    return value, gx, gy, xx - value / sigma**2, xy, yy - value / sigma**2


@summing_kernel
def _nearest_peak(
    grid: NDArray[np.float64], step: float, sigma: float, x: float, y: float
) -> tuple[float, float, float]:
    """The nearest peak, by Newton's method, damped so that no step is longer than a radius that shrinks on failure."""
    here, radius = value_and_derivatives(grid, step, sigma, x, y), sigma / 2
    for _ in range(80):
        value, gx, gy, xx, xy, yy = here
        steepest = (xx + yy) / 2 + hypot((xx - yy) / 2, xy)
        damping = max(steepest + hypot(gx, gy) / radius + 1e-14, 0.0)
        xx, yy = xx - damping, yy - damping
        dx, dy = (xy * gy - yy * gx) / (xx * yy - xy * xy), (xy * gx - xx * gy) / (xx * yy - xy * xy)
        if not gx * dx + gy * dy > 1e-11:
            break
        there = value_and_derivatives(grid, step, sigma, x + dx, y + dy)
        if there[0] > value - 1e-7:  # values jitter that much as grid points come within reach
            x, y, here = x + dx, y + dy, there
        else:
            radius /= 4
    return here[0], x, y


@summing_kernel
def highest_point(
    grid: NDArray[np.float64],
    step: float,
    sigma: float,
    scan: NDArray[np.float64],
    places: NDArray[np.float64],
    margin: float,
) -> tuple[float, float, float]:
    """The highest value and its x and y, climbing from each peak of a scan that is within a margin of its top."""
    floor, best = scan.max() - margin, (-1.0, 0.0, 0.0)
    for row in range(1, len(scan) - 1):
        for column in range(1, len(scan) - 1):
            value = scan[row, column]
            if value > floor and value >= scan[row - 1 : row + 2, column - 1 : column + 2].max():
                peak = _nearest_peak(grid, step, sigma, places[column], places[row])
                if peak[0] > best[0]:
                    best = peak
    return best
