"""Slow, obvious versions of the π experiments. They share no code with the engine."""

import math
import random
from fractions import Fraction

import mpmath
import numpy as np

mpmath.mp.dps = 60
SOLVERS = ["darts", "needles1", "needles2", "needles3"]


class R:
    """R's generator: its seeding, on the Mersenne Twister of Python's standard library."""

    def __init__(self, seed):
        state = []
        for _ in range(50 + 625):
            seed = (69069 * seed + 1) % 2**32
            state.append(seed)
        self.twister = random.Random()
        self.twister.setstate((3, (*state[51:], 624), None))

    def runif(self, low=0.0, high=1.0):
        return low + (high - low) * self.twister.getrandbits(32) / 2**32


def crosses_a_line(solver, ends):
    """Whether a needle's two ends lie in different strips of some family of lines."""
    normals = {"needles1": [90], "needles2": [90, 0], "needles3": [90, 30, -30]}[solver]
    return any(
        len({math.floor(x * math.cos(a) + y * math.sin(a)) for x, y in ends}) > 1 for a in map(math.radians, normals)
    )


def throw(r, solver, length):
    """Whether it hit, and where it fell."""
    if solver == "darts":
        x, y = r.runif(-1, 1), r.runif(-1, 1)
        return x * x + y * y <= 1, x, y
    while True:
        x, y, u, v = (
            r.runif(0, 8 / math.sqrt(3) if solver == "needles3" else 4),
            r.runif(0, 4),
            r.runif(-1, 1),
            r.runif(-1, 1),
        )
        if u * u + v * v <= 1:
            angle, half = math.atan2(v, u), float(length) / 2
            ends = [(x + side * half * math.cos(angle), y + side * half * math.sin(angle)) for side in (-1, 1)]
            return crosses_a_line(solver, ends), x, y


def estimate(solver, throws, misses, length=1):
    """A Fraction, for needles3 a number of 60 digits, or None."""
    x, r = Fraction(int(misses), int(throws)), Fraction(length)
    if solver == "darts":
        return 4 * (1 - x)
    if solver == "needles3":
        top, bottom = 3 * r, 2 + r * r - 2 * x
        ratio = top / bottom
        value = mpmath.mpf(ratio.numerator) / ratio.denominator * (4 - mpmath.sqrt(3) * r.numerator / r.denominator / 2)
        return Fraction(int(value * 10**50), 10**50)
    return None if x == 1 else (2 * r if solver == "needles1" else r * (4 - r)) / (1 - x)


def pi_k(k):
    return Fraction(int(mpmath.nint(mpmath.pi * 10**k)), 10**k)


def passes(solver, k, throws, misses, length=1):
    value = estimate(solver, throws, misses, length)
    return value is not None and abs(value - pi_k(k)) < Fraction(1, 2 * 10**k)


def miss_chance(solver, length=1):
    r = float(length)
    return {
        "darts": 1 - math.pi / 4,
        "needles1": 1 - 2 * r / math.pi,
        "needles2": 1 - r * (4 - r) / math.pi,
        "needles3": 1 + r * r / 2 - 3 * r * (4 - r * math.sqrt(3) / 2) / (2 * math.pi),
    }[solver]


def luby(i):
    """Term i of 1, 1, 2, 1, 1, 2, 4, …, as Luby, Sinclair and Zuckerman define it."""
    k = i.bit_length()
    return 2 ** (k - 1) if i == 2**k - 1 else luby(i - 2 ** (k - 1) + 1)


MULTIPLES = {"fixed": lambda i: 1, "luby": luby, "doubling": lambda i: 2 ** (i - 1)}


def run(solver, k, criterion, seed, limit, cap=None, length=1, schedule="fixed"):
    """The paper's Figure 8.

    Returns how the run ended, and (attempt throws, misses, restarts, hit, x, y) for each throw.
    """
    r, history = R(seed), []
    attempt = misses = restarts = 0
    while True:
        hit, x, y = throw(r, solver, length)
        attempt, misses = attempt + 1, misses + (not hit)
        history.append((attempt, misses, restarts, hit, x, y))
        passed = criterion != "plain" and passes(solver, k, attempt, misses, length)
        if passed or len(history) == limit:
            return (len(history), misses, restarts, seed, criterion != "plain" and not passed), history
        if cap and attempt == cap * MULTIPLES[schedule](restarts + 1):
            seed = round(0.5 + 1e9 * r.runif())
            r, attempt, misses, restarts = R(seed), 0, 0, restarts + 1


def passage_cdf(solver, k, horizon, length=1):
    """P(T ≤ t) for t = 0 … horizon, by pushing the distribution of misses forward one throw at a time."""
    q, alive, cdf = miss_chance(solver, length), np.ones(1), [0.0]
    reach = 2 * 10.0**-k
    for throws in range(1, horizon + 1):
        alive = np.convolve(alive, [1 - q, q])
        near = range(max(int((q - reach) * throws) - 1, 0), min(int((q + reach) * throws) + 2, throws + 1))
        edges = [m for m in near if alive[m] > 0 and passes(solver, k, throws, m, length)]
        cdf.append(cdf[-1] + alive[edges].sum())
        alive[edges] = 0
    return np.array(cdf)
