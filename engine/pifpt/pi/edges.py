"""The target's two edges, once it is too wide to step over, and how far past each a passing run lands."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from pifpt.pi.target import Target


@dataclass
class Edge:
    """Runs on this `side` (1 above, −1 below) near the edge by `drift` misses a throw, and cross it by a `step`."""

    side: int
    slope: Fraction
    step: float
    drift: float
    _weighted_depth: float = 0.0
    _weight: float = 0.0

    def note_passes(self, rows: NDArray[np.float64], after: float) -> None:
        """Take in those of a sweep's rows that cross this edge after so many throws."""
        throws, misses, mass = rows.T
        depth = self.side * (float(self.slope) * throws - misses)
        late = (throws > after) & (depth < self.step + 1e-7)
        self._weighted_depth += np.sum(mass[late] * depth[late])
        self._weight += np.sum(mass[late])

    @property
    def overshoot(self) -> float:
        """The mean depth of the passes noted, or half a step if there were none."""
        if self._weight <= 0:
            return self.step / 2
        return float(np.clip(self._weighted_depth / self._weight, 0, self.step))


def edges_of(goal: Target) -> list[Edge]:
    """Those that a run can be outside of."""
    q = goal.estimator.miss_chance
    upper = Edge(1, goal.high, float(goal.high), float(abs(goal.high - q)))
    lower = Edge(-1, goal.low, float(1 - goal.low), float(abs(goal.low - q)))
    return [edge for edge in (upper, lower) if edge.slope > 0]


def first_wide(goal: Target) -> int:
    """The first throw at which the target is more than one miss wide."""
    return int(1 / (goal.high - goal.low)) + 1
