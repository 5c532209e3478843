"""One run, from its seed to its end: real throws, then leaps, with restarts."""

from math import log, sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pifpt.jit import awaits_compiling, inner, kernel
from pifpt.pi.kernels.attempts import first_attempt, next_attempt, skip_hopeless
from pifpt.pi.kernels.binomial import binomial
from pifpt.pi.kernels.geometry import early_words_taken, words_per_try, write_outcomes
from pifpt.pi.kernels.lattice import NEVER, Window, next_point, passes, window
from pifpt.pi.kernels.records import MOST_LISTED, NO_SEED, RULES, WALK, Rules, Walk
from pifpt.pi.kernels.snapshots import NO_SNAPSHOTS, Snapshots, note_leap, note_tries
from pifpt.pi.settings import Settings
from pifpt.pi.solvers import SOLVERS
from pifpt.pi.target import rounded_pi
from pifpt.stream import BLOCK, EARLY_WORDS, Stream, as_uniform, early_word, new_stream, refill, set_seed, uniform

_LOG_ODDS = 64 * log(2)  # a leap skips a pass with probability under 2⁻⁶⁴


def rules_of(settings: Settings, until: int = 0) -> Rules:
    """Settings as kernels read them. After a pass the walk goes on to `until`; setting `stop` ends it early."""
    estimator = settings.target.estimator
    solver = list(SOLVERS).index(settings.solver), words_per_try(estimator.solver.floor)
    caps = settings.cap or NEVER, settings.caps.repeats, settings.caps.growth
    counts = *solver, settings.criterion == "plain", *caps, settings.limit
    floats = float(settings.length), *estimator.floats, float(rounded_pi(settings.k))
    return np.array([(*counts, settings.real_throws, until, 0, *floats)], RULES)[0]


def new_walk() -> Walk:
    return np.zeros(1, WALK)[0]


def walk_seeds(
    settings: Settings, rules: Rules, endings: NDArray[np.void], walk: Walk, snapshots: Snapshots = NO_SNAPSHOTS
) -> None:
    """Complete each row of `endings` from its seed. The snapshots' last mark must not be before the walk's end."""
    _walk_seeds(walk, new_stream(), rules, window(settings.target), endings, *snapshots)


def walk_awaits_compiling() -> bool:
    return awaits_compiling(_walk_seeds)


@inner
def _distances(window: Window, throws: int, misses: int) -> tuple[float, float]:
    """How many misses the walk is above the target and below it, each a little understated to cover rounding."""
    slack = throws * 2.0**-50
    return misses - window.high * throws - slack, window.low * throws - misses - slack


@inner
def _sure_throws(window: Window, above: float, below: float) -> float:
    """Throws that cannot pass even if all of them go the right way."""
    return above / window.high if above > 0 else max(below, 0.0) / (1 - window.low)


@inner
def _unlikely_throws(window: Window, above: float, below: float) -> float:
    """Throws that pass with probability under 2⁻⁶⁴, by Bernstein's maximal inequality."""
    q = window.q
    distance, step, drift = (above, q, window.high - q) if above > 0 else (below, 1 - q, q - window.low)
    jumps = 2 * _LOG_ODDS * step / 3
    if distance <= jumps:
        return 0.0
    # The smaller root n of (distance − drift·n)² = 2·log odds·q(1 − q)·n + jumps·(distance − drift·n).
    constant = distance * (distance - jumps)
    linear = 2 * _LOG_ODDS * q * (1 - q) + drift * (2 * distance - jumps)
    return 2 * constant / (linear + sqrt(linear * linear - 4 * drift * drift * constant))


@inner
def _next_listed_point(walk: Walk, window: Window, start: int) -> int:
    """The same as `next_point`. Every attempt meets the same first points, so they are listed as they are found."""
    while walk.point < MOST_LISTED and start < window.dense_from:
        if walk.point == walk.listed:
            after = walk.points[walk.point - 1] if walk.point else 0
            walk.points[walk.point] = next_point(window, after + 1)
            walk.listed += 1
        if walk.points[walk.point] >= start:
            return walk.points[walk.point]
        walk.point += 1
    return next_point(window, start)


@inner
def _throw(
    walk: Walk,
    stream: Stream,
    rules: Rules,
    window: Window,
    slots: NDArray[np.void],
    moments: NDArray[np.void],
    end: int,
    watch: bool,
) -> bool:
    """Throw until the attempt has `end` throws or, if `watch`, passes. A block that cannot pass is counted whole."""
    each, tries = (4, BLOCK // 4) if rules.words == 4 else (2, BLOCK // 2)  # no division at each restart
    due = window.min_throws if watch else NEVER  # no pass can come sooner
    passed = False
    while walk.throws < end and not passed and not rules.stop:
        if stream.cursor == BLOCK:
            refill(stream)
            walk.block_sum = write_outcomes(stream.words, walk.outcomes, rules.solver, rules.length)
        start = stream.cursor >> (each >> 1)
        throws, misses = walk.throws, walk.misses
        more_throws, more_misses = walk.block_sum & 0xFFFF, walk.block_sum >> 16
        above, below = _distances(window, throws, misses)
        clear = above > window.high * (more_throws - more_misses) or below > (1 - window.low) * more_misses
        if start == 0 and throws + more_throws < end and (clear or throws + more_throws < due):
            throws, misses, index = throws + more_throws, misses + more_misses, tries
        else:
            index = start
            while index < tries and throws < end and not passed:
                # No more tries than this can be taken without looking, since a try is at most one throw.
                count = min(tries - index, max(min(due, end) - throws, 1))
                total = np.int32(0)
                for i in range(count):
                    total = np.int32(total + walk.outcomes[np.uint64(index + i)])
                throws, misses, index = throws + (total & 0xFFFF), misses + (total >> 16), index + count
                if throws >= due:
                    above, below = _distances(window, throws, misses)
                    passed = above <= 0 and below <= 0 and passes(window, throws, misses)
                    due = throws + 1 + int(min(_sure_throws(window, above, below), NEVER))
        if len(slots):
            note_tries(walk, rules, slots, moments, stream.words, start, index, each)
        walk.throws, walk.misses, stream.cursor = throws, misses, index * each
    return passed


@inner
def _leap(
    walk: Walk,
    stream: Stream,
    rules: Rules,
    window: Window,
    slots: NDArray[np.void],
    moments: NDArray[np.void],
    end: int,
    growth: int,
) -> bool:
    """Leap until the attempt has `end` throws or passes.

    With `growth` 0, each leap lands on the first target point within reach. Otherwise nothing is watched for, and
    each leap adds 1 / growth of the throws so far.
    """
    while walk.throws < end and not rules.stop:
        if growth:
            landing = walk.throws + max(walk.throws // growth, 1)
        else:
            above, below = _distances(window, walk.throws, walk.misses)
            idle = max(_sure_throws(window, above, below), _unlikely_throws(window, above, below))
            landing = _next_listed_point(walk, window, walk.throws + 1 + int(min(idle, NEVER)))
        whole = landing <= end
        landing = min(landing, end)
        walk.misses += binomial(stream, landing - walk.throws, window.q)
        walk.throws = landing
        walk.leaps += 1
        if len(slots):
            note_leap(walk, rules, slots, moments)
        if whole and not growth:
            above, below = _distances(window, walk.throws, walk.misses)
            if above <= 0 and below <= 0 and passes(window, walk.throws, walk.misses):
                return True
    return False


@inner
def _advance(
    walk: Walk,
    stream: Stream,
    rules: Rules,
    window: Window,
    slots: NDArray[np.void],
    moments: NDArray[np.void],
    end: int,
    growth: int,
) -> bool:
    """Take the attempt to `end` throws: really while the run has real throws left, then by leaps."""
    real_end = min(end, rules.real_throws - walk.spent)
    if walk.throws < real_end and _throw(walk, stream, rules, window, slots, moments, real_end, growth == 0):
        return True
    return _leap(walk, stream, rules, window, slots, moments, end, growth)


@inner
def _next_seed(draw: float) -> int:
    """As in the paper's Figure 8."""
    return int(np.rint(0.5 + 1e9 * draw))


@inner
def _skip_short(walk: Walk, rules: Rules, min_throws: int, seed: int) -> int:
    """Go past real attempts that are too short to pass, and return the seed of the next. Each only hands on a seed."""
    while walk.cap < min_throws and walk.spent + walk.cap < min(rules.real_throws, rules.limit):
        taken = early_words_taken(seed, walk.cap, rules.words)
        if taken >= EARLY_WORDS:
            break
        seed = _next_seed(as_uniform(early_word(seed, taken)))
        next_attempt(walk, rules)
    return seed


@kernel
def _walk_seeds(
    walk: Walk,
    stream: Stream,
    rules: Rules,
    window: Window,
    endings: NDArray[np.void],
    slots: NDArray[np.void],
    moments: NDArray[np.void],
) -> None:
    growth = 1 if rules.plain else 0  # plain watches for nothing, and each of its leaps doubles the throws
    for row in range(len(endings)):
        ending = endings[row]
        seed: Any = np.int64(ending.seed)
        set_seed(stream, seed)
        walk.slot = 0
        first_attempt(walk, rules)
        while True:
            if walk.cap < window.min_throws and walk.spent >= rules.real_throws:
                skip_hopeless(walk, rules, window.min_throws)
                seed = NO_SEED if walk.restarts else seed
            walk.throws = walk.misses = walk.point = 0
            end = min(walk.cap, rules.limit - walk.spent)
            passed = _advance(walk, stream, rules, window, slots, moments, end, growth)
            if passed or walk.spent + walk.throws == rules.limit or rules.stop:
                break
            next_attempt(walk, rules)
            seed = NO_SEED
            if walk.spent < rules.real_throws:
                seed = _next_seed(uniform(stream))
                if not len(slots):
                    seed = _skip_short(walk, rules, window.min_throws, seed)
                set_seed(stream, seed)
        ending.throws, ending.misses, ending.restarts = walk.spent + walk.throws, walk.misses, walk.restarts
        ending.last_seed, ending.censored = seed, not (passed or rules.plain)
        if passed:
            _advance(walk, stream, rules, window, slots, moments, rules.until - walk.spent, np.int64(128))
