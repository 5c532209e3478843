"""The probability of first passage at each target point, one point after another.

Keep the Fourier transform G(θ) of the misses of the runs still going, measured from the current target point. Moving
to the next point multiplies G by a known factor. The mass on that point is G's mean over θ, and taking it away
subtracts a constant. A few hundred values of θ, spaced geometrically, serve every scale of time at once.
"""

from math import cos, exp, sin

import numpy as np
from numpy.typing import NDArray

from pifpt.jit import inner, summing_kernel
from pifpt.pi.kernels.lattice import Window, next_point, passing_misses

THETA, WEIGHT, DECAY, TURN, REAL, IMAGINARY = range(6)
BELOW, ABOVE, BOTH = 1, 2, 3  # the sides of the target from which runs may enter it
FACTORS = 8  # steps between target points repeat, so the latest few factors are kept


@inner
def _factor_slot(
    nodes: NDArray[np.float64],
    steps: NDArray[np.int64],
    factors: NDArray[np.float64],
    q: float,
    throws: int,
    misses: int,
    count: int,
) -> int:
    """Where the factor for this step is, after computing it in the oldest slot if need be."""
    oldest = 0
    for slot in range(FACTORS):
        if steps[slot, 0] == throws and steps[slot, 1] == misses:
            steps[slot, 2] = count
            return slot
        if steps[slot, 2] < steps[oldest, 2]:
            oldest = slot
    steps[oldest, 0], steps[oldest, 1], steps[oldest, 2] = throws, misses, count
    for i in range(nodes.shape[1]):
        decay, angle = throws * nodes[DECAY, i], throws * nodes[TURN, i] + nodes[THETA, i] * (q * throws - misses)
        size = exp(decay) if decay > -70 else 0.0
        factors[oldest, 0, i], factors[oldest, 1, i] = (size * cos(angle), size * sin(angle)) if size else (0.0, 0.0)
    return oldest


@summing_kernel
def absorb(
    window: Window,
    nodes: NDArray[np.float64],
    steps: NDArray[np.int64],
    factors: NDArray[np.float64],
    point: NDArray[np.int64],
    sides: int,
    horizon: int,
    out: NDArray[np.float64],
) -> int:
    """Fill rows of `out` with throws, misses and probability, up to the horizon, and return how many.

    `point` holds the last target point's throws and misses, the throws looked at so far, and a count of points.
    """
    real, imaginary, weight = nodes[REAL], nodes[IMAGINARY], nodes[WEIGHT]
    filled = 0
    fewest, most = passing_misses(window, point[2])
    while filled + 2 <= len(out):
        throws = next_point(window, point[2] + 1)
        if throws > horizon:
            point[2] = horizon
            break
        unbroken = throws == point[2] + 1 and throws > 1
        before = fewest, most
        fewest, most = passing_misses(window, throws)
        point[2] = throws
        # Where the target goes on from the throw before, only a new corner of it can be entered.
        from_below = not unbroken or fewest == before[0]
        from_above = (not unbroken or most > before[1]) and not (from_below and most == fewest)
        for misses, entered in ((fewest, from_below and sides != ABOVE), (most, from_above and sides != BELOW)):
            if not entered:
                continue
            point[3] += 1
            slot = _factor_slot(nodes, steps, factors, window.q, throws - point[0], misses - point[1], point[3])
            cosines, sines, mass = factors[slot, 0], factors[slot, 1], 0.0
            for i in range(len(real)):
                turned = real[i] * cosines[i] - imaginary[i] * sines[i]
                imaginary[i] = real[i] * sines[i] + imaginary[i] * cosines[i]
                real[i] = turned
                mass += weight[i] * turned
            for i in range(len(real)):
                real[i] -= mass
            point[0], point[1] = throws, misses
            out[filled, 0], out[filled, 1], out[filled, 2] = throws, misses, mass
            filled += 1
    return filled
