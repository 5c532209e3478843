"""Solvers on the instances that they all ran. An instance is one piece of evidence, however many runs it has."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from pifpt.reading.arrays import Flags, Floats, Ints, Labels, Numbers
from pifpt.runlengths.entrants import Entrant
from pifpt.runlengths.intervals import instance_blocks, ratio_ends, ratio_of, resamples_for, stretched
from pifpt.runlengths.sample import Sample

FEWEST_INSTANCES = 6
"""Five instances that all favour one solver do so by chance one time in sixteen."""


@dataclass(frozen=True, eq=False)
class Pairing:
    """`names` are the shared instances, and `unshared` the others.

    `places` holds, for each entrant, each run's place in `names`, or −1.
    """

    entrants: Sequence[Entrant]
    names: Labels
    unshared: Labels
    places: Sequence[Ints]

    def sample(self, index: int, instance: int | None = None) -> Sample:
        """An entrant's runs on the shared instances, or on one of them."""
        places = self.places[index]
        return self.entrants[index].sample.rows(places >= 0 if instance is None else places == instance)

    def mean(self, index: int, values: Numbers | Flags) -> Floats:
        """For each shared instance, the mean of a value that each of an entrant's runs has."""
        places = self.places[index]
        return np.bincount(places[places >= 0], values[places >= 0]) / np.bincount(places[places >= 0])

    @cached_property
    def means(self) -> Floats:
        """By instance and entrant, the mean cost and the share solved. So each instance weighs the same."""
        both = [
            (self.mean(index, each.sample.cost), self.mean(index, ~each.sample.censored))
            for index, each in enumerate(self.entrants)
        ]
        return np.transpose(both, (2, 0, 1))

    @property
    def balanced(self) -> bool:
        """Whether each entrant has as many runs on every instance."""
        return all(np.ptp(np.bincount(places[places >= 0])) == 0 for places in self.places)

    def intervals(self, against: int, level: float) -> list[tuple[float, float]]:
        """For each entrant, an interval for its cost per success over that of the one `against`.

        Swapping two solvers on some instances changes nothing if the true ratio is the ratio on just those. So the
        ratios on random halves of the instances give the interval that the test by such swaps would accept.
        """
        blocks, wanted = instance_blocks(self.means), (1 - level) / 2
        count, tail = resamples_for(wanted)
        if 2 ** len(blocks) <= 4 * count:
            halves = (np.arange(1, 2 ** len(blocks))[:, None] >> np.arange(len(blocks))) & 1
            tail = max(tail, 1 / len(halves))
        else:
            halves = np.random.default_rng(2).integers(2, size=(count, len(blocks)), dtype=np.int8)
        sums, totals = np.tensordot(halves.astype(float), blocks, 1), blocks.sum(0)
        intervals = []
        for index in range(len(self.entrants)):
            ends = ratio_ends(sums[:, index], sums[:, against], tail)
            lopsided = 0.5 ** np.count_nonzero(blocks[:, [index, against], 1])
            ratio = ratio_of(totals[index], totals[against])
            intervals.append(stretched(ends, ratio, (tail, wanted), len(blocks), lopsided))
        return intervals


def pair_up(entrants: Sequence[Entrant]) -> Pairing | None:
    """None if no entrant's runs are known to be on more than one problem, or on another than the others'."""
    problems = [each.problems or (np.zeros(len(each.sample), int), None) for each in entrants]
    named = [names for _, names in problems if names is not None]
    codes, every = pd.factorize(np.concatenate([np.empty(0, object), *named]))
    if len(every) < 2:
        return None
    shared = np.flatnonzero(np.bincount(codes) == len(entrants))
    shared = shared[np.argsort(every[shared], kind="stable")] if len(shared) >= FEWEST_INSTANCES else shared
    index = pd.Index(every[shared], object)
    places = [own - 1 if names is None else index.get_indexer(names)[own] for own, names in problems]
    return Pairing(entrants, every[shared], np.delete(every, shared), places)
