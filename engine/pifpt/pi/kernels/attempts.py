"""A walk's place in its schedule of caps, whose stages `pi/schedules.py` describes.

Every attempt ends a stage. `walk.shortest` counts the attempts of stage 0 so far, and `walk.span` those of them that
are in the stage which this attempt ends. For Luby's schedule this is Knuth's "reluctant doubling".
"""

from pifpt.jit import inner
from pifpt.pi.kernels.records import Rules, Walk


@inner
def first_attempt(walk: Walk, rules: Rules) -> None:
    walk.spent = walk.restarts = 0
    walk.cap, walk.shortest, walk.span = rules.cap, 1, 1


@inner
def next_attempt(walk: Walk, rules: Rules) -> None:
    """Go on from an attempt that has taken its whole cap."""
    walk.spent += walk.cap
    walk.restarts += 1
    if rules.repeats == 1 or walk.shortest % (walk.span * rules.repeats) == 0:  # a stage's last repeat has ended
        walk.cap *= rules.growth
        walk.span *= rules.repeats
    else:
        walk.cap, walk.span = rules.cap, 1
        walk.shortest += 1


@inner
def skip_hopeless(walk: Walk, rules: Rules, min_throws: int) -> None:
    """Go on to the first attempt that is long enough to pass, or to the one that the limit ends. Nothing is drawn.

    Whole stages are skipped at once: from a cap of 1 at k = 15, millions of attempts lie between two that can pass.
    """
    while walk.cap < min_throws and walk.spent + walk.cap < rules.limit:
        if walk.cap == rules.cap:
            _go_to_end_of_stage(walk, rules, min_throws)
        next_attempt(walk, rules)


@inner
def _go_to_end_of_stage(walk: Walk, rules: Rules, min_throws: int) -> None:
    """From an attempt of stage 0, go to the last attempt of the longest hopeless stage that it begins."""
    cap, span, attempts, throws = rules.cap, 1, 1, rules.cap
    while True:
        longer = cap * rules.growth
        more_throws = rules.repeats * throws + longer
        begins_here = (walk.shortest - 1) % (span * rules.repeats) == 0
        if longer >= min_throws or not begins_here or walk.spent + more_throws >= rules.limit:
            break
        cap, span, attempts, throws = longer, span * rules.repeats, rules.repeats * attempts + 1, more_throws
    walk.spent += throws - cap
    walk.restarts += attempts - 1
    walk.shortest += span - 1
    walk.cap, walk.span = cap, span
