"""An observer that notes a run at chosen marks. It never changes the run.

Between one mark and the next it keeps four moments: the last, and those of the lowest, highest and smallest error.
"""

from typing import Any

import numpy as np

from pifpt.jit import inner
from pifpt.pi.kernels.geometry import HIT, NO_THROW

LAST, LOWEST, HIGHEST, CLOSEST = range(4)
MOMENT = np.dtype([(name, "i8") for name in ("throws", "attempt_throws", "misses", "restarts")] + [("score", "f8")])
SLOT = np.dtype([("mark", "i8"), ("outcome", "i8"), ("words", "i8", 4)])


def new_tape(marks: Any) -> tuple[Any, Any]:
    """Empty slots and moments for these increasing counts of throws."""
    slots, moments = np.zeros(len(marks), SLOT), np.zeros((len(marks), 4), MOMENT)
    slots["mark"], moments["score"] = marks, np.inf
    return slots, moments


@inner
def _error(rules: Any, throws: int, misses: int) -> float:
    return (rules.alpha * throws + rules.beta * misses) / (rules.gamma * throws + rules.delta * misses) - rules.aim


@inner
def _keep(moment: Any, score: float, walk: Any, throws: int, misses: int) -> None:
    moment.throws, moment.attempt_throws, moment.misses = walk.spent + throws, throws, misses
    moment.restarts, moment.score = walk.restarts, score


@inner
def note_leap(walk: Any, rules: Any, slots: Any, moments: Any) -> None:
    """Note where a leap landed."""
    while slots[walk.slot].mark < walk.spent + walk.throws:
        walk.slot += 1
    error = _error(rules, walk.throws, walk.misses)
    slots[walk.slot].outcome = NO_THROW
    for which, score in enumerate((-np.inf, error, -error, abs(error))):
        if score <= moments[walk.slot, which].score:
            _keep(moments[walk.slot, which], score, walk, walk.throws, walk.misses)


@inner
def note_tries(walk: Any, rules: Any, slots: Any, moments: Any, words: Any, start: int, end: int, each: int) -> None:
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
