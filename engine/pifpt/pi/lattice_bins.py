"""Bins for a histogram of estimates. Each holds as many possible counts of misses, or the histogram would be a comb."""

from dataclasses import dataclass
from math import pi, sqrt

import numpy as np
from numpy.typing import NDArray

from pifpt.pi.accuracy import at_least
from pifpt.pi.solvers import Estimator

BINS_A_DEVIATION, DEVIATIONS = 3, 8


@dataclass(frozen=True, eq=False)
class Bins:
    """Bin i holds the counts of misses from `starts[i]` up to but not including `starts[i + 1]`."""

    estimator: Estimator
    throws: int
    starts: NDArray[np.int64]

    def __len__(self) -> int:
        return len(self.starts) - 1

    def _estimates(self, misses: NDArray[np.floating] | NDArray[np.int64]) -> NDArray[np.float64]:
        return np.asarray(self.estimator.roughly(float(self.throws), misses), float)

    @property
    def edges(self) -> NDArray[np.float64]:
        """Each bin's lower and upper edge as an estimate, halfway to the counts beside it."""
        halfway = self._estimates(self.starts - 0.5)
        return np.sort([halfway[:-1], halfway[1:]], axis=0)

    @property
    def extremes(self) -> NDArray[np.float64]:
        """The lowest and the highest estimate that each bin can hold."""
        return np.sort([self._estimates(self.starts[:-1]), self._estimates(self.starts[1:] - 1)], axis=0)

    def index(self, misses: NDArray[np.int64]) -> NDArray[np.intp]:
        """Each run's bin, or −1 if it is in none."""
        found = np.searchsorted(self.starts, misses, "right") - 1
        return np.where(found < len(self), found, -1)

    @property
    def chances(self) -> NDArray[np.float64]:
        """The exact probability of each bin."""
        return -np.diff(at_least(self.starts, self.throws, float(self.estimator.miss_chance)))

    def normal_chances(self, estimates: NDArray[np.float64]) -> NDArray[np.float64]:
        """What the normal curve gives a bin at each of these estimates."""
        low, high = self.edges
        order = np.argsort(low)
        widths = np.interp(estimates, ((low + high) / 2)[order], (high - low)[order])
        deviation = self.estimator.deviation(self.throws)
        return widths * np.exp(-(((estimates - pi) / deviation) ** 2) / 2) / (deviation * sqrt(2 * pi))


def estimate_bins(estimator: Estimator, throws: int) -> Bins:
    """Bins about a third of a standard deviation wide, over all but the farthest counts. Each count has an estimate."""
    chance = float(estimator.miss_chance)
    deviation = sqrt(throws * chance * (1 - chance))
    step = max(round(deviation / BINS_A_DEVIATION), 1)
    each_side = int(DEVIATIONS * deviation / step) + 4
    starts = round(throws * chance) - step // 2 + step * np.arange(-each_side, each_side + 2)
    most = throws if estimator.estimate(1, 1) is not None else throws - 1
    return Bins(estimator, throws, starts[(starts >= 0) & (starts <= most + 1)])
