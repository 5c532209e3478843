"""Racing: m runs side by side, which all stop when the first of them passes.

The race is still on at throw t with probability S(t)ᵐ, where S is that of one run. The sum of that over t is the mean
throws of each racer, and the speed-up is one run's mean over it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import pi, sqrt

import numpy as np
from numpy.typing import NDArray
from scipy.special import log_ndtr, ndtr

from pifpt.pi.edges import Edge, edges_of, first_wide
from pifpt.pi.growing import GrowingLaw
from pifpt.pi.laws import Law, uncensored_mean, wide_horizon
from pifpt.pi.sweep import Sweep
from pifpt.pi.target import Target
from pifpt.progress import Progress, part, quiet, remembered

Floats = NDArray[np.float64]

RACERS = (1, 2, 3, 4, 6, 8, 12, 16, 32, 64, 128, 256)
_PROBES = 256


@dataclass(frozen=True, eq=False)
class Race:
    """For each count of `racers`, from 1 up, the mean throws that each makes before one passes. NaN is out of reach."""

    racers: Sequence[int]
    means: Floats

    @property
    def speedups(self) -> Floats:
        return self.means[0] / self.means


def restarted_race(law: Law | GrowingLaw, racers: Sequence[int] = RACERS, progress: Progress = quiet) -> Race:
    """Runs with the same caps restart together, so their race is one run whose every attempt is a race."""
    means = []
    for index, count in enumerate(racers):
        progress(index / len(racers))
        raced = replace(law, attempt=law.attempt.raced(count)) if isinstance(law, GrowingLaw) else law.raced(count)
        means.append(raced.mean or np.nan)
    return Race(racers, np.array(means))


def _still_running(distances: Floats, drift: float, variance: float, throws: Floats) -> Floats:
    """For each count of throws and each distance, the chance that a Brownian motion has not yet covered it."""
    time = throws[:, None]
    spread = np.sqrt(variance * time)
    returned = np.exp(2 * drift * distances / variance + log_ndtr(-(distances + drift * time) / spread))
    return np.maximum(ndtr((distances - drift * time) / spread) - returned, 0)


def _tail(goal: Target, sweep: Sweep, edges: Sequence[Edge], alive: float) -> tuple[Floats, Floats]:
    """Counts of throws after a sweep's last point, evenly spaced in their logarithm, and the chance of outlasting each.

    The target is by now too wide to step over, so each run is a walk toward one straight edge, hundreds of steps
    away. That is a Brownian motion, which must go farther by the mean overshoot.
    """
    q = goal.estimator.miss_chance
    now, misses_now = sweep.last_point
    offsets, masses = sweep.alive()
    throws = np.geomspace(1e-3, 1e30, 1200)
    running = np.zeros(len(throws))
    for edge in edges:
        distances = edge.side * (offsets + float(misses_now - edge.slope * now)) + edge.overshoot
        beyond = distances > 0
        running += _still_running(distances[beyond], edge.drift, float(q * (1 - q)), throws) @ masses[beyond]
    return throws, np.clip(running, 0, alive)


@remembered(64)
def unrestarted_race(goal: Target, racers: Sequence[int], progress: Progress) -> Race:
    """The race of runs of fptC. It raises NotComputed where their mean is out of reach."""
    alone, _ = uncensored_mean(goal, progress=part(progress, 0, 2))
    horizon, q = wide_horizon(goal), float(goal.estimator.miss_chance)
    farthest_misses = 7 * sqrt(q * (1 - q) * horizon) + float(goal.high - goal.low) * horizon
    sweep = Sweep(goal, horizon, probes=_PROBES, finest=min(pi * _PROBES / farthest_misses, pi))
    edges = edges_of(goal)
    means, alive, now = np.zeros(len(racers)), 1.0, 0.0
    for rows in sweep.slices(part(progress, 1, 2)):
        throws, _, mass = rows.T
        running = np.maximum(alive - np.r_[0, np.cumsum(mass)], 0)
        gaps = np.diff(throws, prepend=now)
        means += [np.sum(gaps * running[:-1] ** count) if alive**count > 1e-30 else 0 for count in racers]
        alive, now = running[-1], throws[-1]
        for edge in edges:
            edge.note_passes(rows, after=max(first_wide(goal), horizon / 2))
    later, running = _tail(goal, sweep, edges, alive)
    means += [np.sum(later * running**count) * np.log(later[1] / later[0]) for count in racers]
    return Race(racers, np.where(np.equal(racers, 1), alone, means))
