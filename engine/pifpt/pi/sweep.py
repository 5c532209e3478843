"""A sweep over a target's points that yields the exact probability of first passage at each."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from math import ceil, log2, pi, sqrt

import numpy as np
from numpy.typing import NDArray

from pifpt.pi.kernels.lattice import window
from pifpt.pi.kernels.passage import BOTH, FACTORS, IMAGINARY, REAL, THETA, WEIGHT, absorb
from pifpt.pi.target import MOST_THROWS, Target
from pifpt.progress import Progress
from pifpt.workers import take_turn

_GAUSS = np.polynomial.legendre.leggauss(16)
_WORK_A_SLICE = 3e7


def _panels(goal: Target, horizon: int, sides: int) -> list[tuple[float, float, int]]:
    """Octaves of θ from π down, each with the number of Gauss panels that follow its oscillation."""
    q, spread = float(goal.estimator.miss_chance), 2.0
    if sides == BOTH:
        spread += float(goal.high - goal.low) * horizon
    octaves = max(ceil(log2(pi * sqrt(q * (1 - q) * horizon))), 2)
    edges = [0.0, *(pi / 2**octave for octave in range(octaves, -1, -1))]
    return [(a, b, ceil((b - a) * spread / 12)) for a, b in pairwise(edges)]


def work(goal: Target, horizon: int, sides: int = BOTH, probes: int = 0) -> float:
    """About how many node updates a sweep to this horizon takes. One core does some 10⁹ a second."""
    width = float(goal.high - goal.low)
    sparse = min(horizon, 1 / width)
    points = width * sparse**2 / 2 + (horizon - sparse) * (1 + width) + 1
    if sides == BOTH:  # each time the target widens by a miss, a few factors are computed afresh at far greater cost
        points += 150 * width * horizon
    return points * (16 * sum(count for *_, count in _panels(goal, horizon, sides)) + probes + 300)


def reach(goal: Target, budget: float, cost: Callable[[Target, int], float] = work) -> int:
    """The farthest horizon that this much work reaches, to two digits."""
    near, far = 1, MOST_THROWS + 1
    while far - near > 1:
        middle = (near + far) // 2
        near, far = (middle, far) if cost(goal, middle) <= budget else (near, middle)
    return near - near % 10 ** max(len(str(near)) - 2, 0)


class Sweep:
    """First passage without restarts, up to a horizon.

    `probes` is a count of evenly spaced θ to carry as well, from which `alive` can tell where the runs are. They go
    up to `finest`, which tells apart counts of misses that differ by π / finest.
    """

    def __init__(self, goal: Target, horizon: int, sides: int = BOTH, probes: int = 0, finest: float = pi) -> None:
        self.goal, self.horizon, self._sides, self._probes = goal, horizon, sides, probes
        self._grain = pi / finest
        edges = np.r_[0.0, *(np.linspace(a, b, count + 1)[1:] for a, b, count in _panels(goal, horizon, sides))]
        half = np.diff(edges)[:, None] / 2
        theta, weight = (edges[:-1, None] + half * (1 + _GAUSS[0])).ravel(), (half * _GAUSS[1]).ravel() / pi
        theta, weight = np.r_[theta, np.linspace(0, finest, probes)], np.r_[weight, np.zeros(probes)]
        q, versine = float(goal.estimator.miss_chance), 2 * np.sin(theta / 2) ** 2
        decay = np.log1p(-2 * q * (1 - q) * versine) / 2
        turn = np.arctan2(q * np.sin(theta), 1 - q * versine) - q * theta
        self._nodes = np.array([theta, weight, decay, turn, np.ones_like(theta), np.zeros_like(theta)])
        self._point = np.zeros(4, np.int64)

    def slices(self, progress: Progress, until: int | None = None) -> Iterator[NDArray[np.float64]]:
        """Rows of throws, misses and the probability that a run first passes there, on to `until` or the horizon."""
        count, end = self._nodes.shape[1], until or self.horizon
        steps, factors = np.full((FACTORS, 3), -1), np.zeros((FACTORS, 2, count))
        state = window(self.goal), self._nodes, steps, factors, self._point, self._sides
        while self._point[2] < end:
            out = np.empty((int(_WORK_A_SLICE / (count + 300)) + 2, 3))
            filled = take_turn(absorb, *state, end, out)
            progress(work(self.goal, int(self._point[2]), self._sides) / work(self.goal, self.horizon, self._sides))
            if filled:
                yield out[:filled]

    @property
    def last_point(self) -> tuple[int, int]:
        """The throws and misses of the last target point so far."""
        return int(self._point[0]), int(self._point[1])

    def alive(self) -> tuple[NDArray[np.floating], NDArray[np.float64]]:
        """Each count of misses beyond the last point's, and the probability that a run still going has it."""
        real, imaginary = self._nodes[[REAL, IMAGINARY], -self._probes :]
        masses = np.fft.irfft(real - 1j * imaginary)
        return np.fft.fftfreq(len(masses), 1 / len(masses)).round() * self._grain, masses

    def take_over(self, earlier: "Sweep", offsets: NDArray[np.floating], masses: NDArray[np.float64]) -> None:
        """Go on from where another sweep stopped, with these of its runs."""
        transform = np.exp(1j * np.outer(self._nodes[THETA], offsets)) @ masses
        self._nodes[REAL], self._nodes[IMAGINARY], self._point = transform.real, transform.imag, earlier._point.copy()

    def survivors(self, alive: float) -> tuple[int, int, float, float]:
        """The last point's throws and misses, then P(Y > 0) − P(Y < 0) and E|Y|.

        Y is a run's misses beyond that point, and 0 if it has passed. `alive` is the probability that it has not.
        """
        theta, weight, real, imaginary = self._nodes[[THETA, WEIGHT, REAL, IMAGINARY]]
        balance = np.sum(weight * imaginary / np.tan(theta / 2))
        distance = np.sum(weight * (alive - real) / (2 * np.sin(theta / 2) ** 2))
        return *self.last_point, float(balance), float(distance)
