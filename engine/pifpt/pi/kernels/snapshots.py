"""Snapshots of a run at chosen marks. Taking them never changes the run.

Between one mark and the next, four moments are kept: the last, and those of the lowest, highest and smallest error.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pifpt.jit import inner
from pifpt.pi.kernels.geometry import HIT, NO_THROW
from pifpt.pi.kernels.records import Rules, Walk

LAST, LOWEST, HIGHEST, CLOSEST = range(4)
MOMENT = np.dtype([(name, "i8") for name in ("throws", "attempt_throws", "misses", "restarts")] + [("score", "f8")])
Moment: TypeAlias = Any
"""One record of MOMENT: the state of a run at one throw."""
SLOT = np.dtype([("mark", "i8"), ("outcome", "i8"), ("words", "i8", 4)])


class Snapshots(NamedTuple):
    """For each mark, a SLOT with the last throw up to it, and a row of four MOMENTs."""

    slots: NDArray[np.void]
    moments: NDArray[np.void]


def new_snapshots(marks: NDArray[np.int64]) -> Snapshots:
    """Empty ones, for these increasing counts of throws."""
    slots, moments = np.zeros(len(marks), SLOT), np.zeros((len(marks), 4), MOMENT)
    slots["mark"], moments["score"] = marks, np.inf
    return Snapshots(slots, moments)


NO_SNAPSHOTS = new_snapshots(np.zeros(0, np.int64))


@inner
def _error(rules: Rules, throws: int, misses: int) -> float:
    return (rules.alpha * throws + rules.beta * misses) / (rules.gamma * throws + rules.delta * misses) - rules.aim


@inner
def _keep(moment: Moment, score: float, walk: Walk, throws: int, misses: int) -> None:
    moment.throws, moment.attempt_throws, moment.misses = walk.spent + throws, throws, misses
    moment.restarts, moment.score = walk.restarts, score


@inner
def note_leap(walk: Walk, rules: Rules, slots: NDArray[np.void], moments: NDArray[np.void]) -> None:
    """Note where a leap landed."""
    while slots[walk.slot].mark < walk.spent + walk.throws:
        walk.slot += 1
    error = _error(rules, walk.throws, walk.misses)
    slots[walk.slot].outcome = NO_THROW
    for which, score in enumerate((-np.inf, error, -error, abs(error))):
        if score <= moments[walk.slot, which].score:
            _keep(moments[walk.slot, which], score, walk, walk.throws, walk.misses)


@inner
def note_tries(
    walk: Walk,
    rules: Rules,
    slots: NDArray[np.void],
    moments: NDArray[np.void],
    words: NDArray[np.uint32],
    start: int,
    end: int,
    each: int,
) -> None:
    """Note the tries from `start` to `end` of a block, which the walk is about to count."""
    throws, misses = walk.throws, walk.misses
    while start < end:
        while slots[walk.slot].mark <= walk.spent + throws:
            walk.slot += 1
            if walk.slot == len(slots):  # only tries that are no throw remain
                walk.slot -= 1
                return
        slot, kept, last = slots[walk.slot], moments[walk.slot], -1
        mark = slot.mark - walk.spent
        lowest, highest, closest = kept[LOWEST].score, -kept[HIGHEST].score, kept[CLOSEST].score
        while start < end and throws < mark:
            outcome = walk.outcomes[np.uint64(start)]
            throws, misses = throws + (outcome & HIT), misses + (outcome >> 16)
            last = start if outcome else last
            start += 1
            error = _error(rules, throws, misses)
            if error < lowest:
                lowest = error
                _keep(kept[LOWEST], error, walk, throws, misses)
            if error > highest:
                highest = error
                _keep(kept[HIGHEST], -error, walk, throws, misses)
            if abs(error) < closest:
                closest = abs(error)
                _keep(kept[CLOSEST], closest, walk, throws, misses)
        if last >= 0:
            _keep(kept[LAST], 0.0, walk, throws, misses)
            slot.outcome = walk.outcomes[last]
            for i in range(each):
                slot.words[i] = words[each * last + i]
