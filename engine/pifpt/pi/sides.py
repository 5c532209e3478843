"""First passage far beyond the throw at which the target gets too wide to step over.

One sweep must resolve the whole width of the target, so its work grows as the square of its horizon. But from then on
the runs above the target and those below it never meet, and a sweep for each side alone has no width to resolve.
"""

from collections.abc import Iterator
from math import ceil, sqrt

import numpy as np
from numpy.typing import NDArray

from pifpt.pi.kernels.passage import ABOVE, BELOW
from pifpt.pi.sweep import Sweep, work
from pifpt.pi.target import Target
from pifpt.progress import Progress, part, quiet

_STRETCH = 100_000  # throws that each side is swept at a time


def _parting(goal: Target) -> tuple[int, int]:
    """The throw at which the sides part, and how many probes then tell apart all the misses that a run may have."""
    throws, q = ceil(3 / (goal.high - goal.low)), float(goal.estimator.miss_chance)
    return throws, ceil(9 * sqrt(q * (1 - q) * throws)) + 60


def _parted_work(goal: Target, horizon: int) -> float:
    throws, probes = _parting(goal)
    return work(goal, throws, probes=probes) + 1.5 * work(goal, horizon, ABOVE)


def least_work(goal: Target, horizon: int) -> float:
    """The work that `passages` takes."""
    return min(work(goal, horizon), _parted_work(goal, horizon))


def passages(goal: Target, horizon: int, progress: Progress) -> Iterator[NDArray[np.float64]]:
    """The slices of a `Sweep` to this horizon, by whichever way is cheaper."""
    if work(goal, horizon) <= _parted_work(goal, horizon):
        yield from Sweep(goal, horizon).slices(progress)
        return
    throws, probes = _parting(goal)
    together, below, above = (
        Sweep(goal, throws, probes=probes),
        Sweep(goal, horizon, BELOW),
        Sweep(goal, horizon, ABOVE),
    )
    yield from together.slices(part(progress, 0, ceil(horizon / throws)))
    offsets, masses = together.alive()
    below.take_over(together, offsets[offsets < 0], masses[offsets < 0])
    above.take_over(together, offsets[offsets > 0], masses[offsets > 0])
    for until in (*range(throws + _STRETCH, horizon, _STRETCH), horizon):
        rows = np.vstack([np.empty((0, 3)), *below.slices(quiet, until), *above.slices(quiet, until)])
        progress(until / horizon)
        yield rows[np.argsort(rows[:, 0], kind="stable")]
