"""A binomial sampler on our own stream, so that a seed keeps its run whatever numpy does.

Small means use inversion. The rest use transformed rejection (W. Hörmann, "The generation of binomial random
variates", 1993), with the density ratio rearranged so that nothing cancels at n = 10¹⁵.
"""

from math import exp, floor, lgamma, log, log1p, pi, sqrt

import numpy as np

from pifpt.jit import inner
from pifpt.stream import Stream, fine_uniform, uniform

_STIRLING = np.array([lgamma(n + 1) - (n + 0.5) * log(n + 1) + n + 1 - log(2 * pi) / 2 for n in range(30)])


@inner
def _stirling_error(n: float) -> float:
    if n < 30:
        return _STIRLING[int(n)]
    inverse = 1 / (n + 1)
    return (1 / 12 - (1 / 360 - inverse * inverse / 1260) * inverse * inverse) * inverse


@inner
def _by_inversion(stream: Stream, n: int, p: float) -> int:
    odds = p / (1 - p)
    none = (1 - p) ** n if n < 64 else exp(n * log1p(-p))
    left, mass, count = fine_uniform(stream), none, 0
    while left > mass:
        left -= mass
        count += 1
        mass *= odds * (n - count + 1) / count
        if mass <= 0:  # rounding left a sliver beyond the last count
            left, mass, count = fine_uniform(stream), none, 0
    return count


@inner
def _by_rejection(stream: Stream, n: float, p: float) -> int:
    sd = sqrt(n * p * (1 - p))
    b = 1.15 + 2.53 * sd
    a = -0.0873 + 0.0248 * b + 0.01 * p
    mode = float(floor((n + 1) * p))
    shift = (n * p - mode) + 0.5
    while True:
        u, v = fine_uniform(stream) - 0.5, uniform(stream)
        edge = 0.5 - abs(u)
        step = np.floor((2 * a / edge + b) * u + shift)
        count = mode + step
        if count < 0 or count > n:
            continue
        if edge >= 0.07 and v * b <= 0.92 * b - 4.2:
            return int(count)
        height = log(v * (2.83 + 5.1 / b) * sd / (a / (edge * edge) + b))
        if abs(step) < sd * sd / 2 - 1:  # bounds on the density ratio, around the normal one, settle most cases
            size, normal = abs(step), -step * step / (2 * sd * sd)
            margin = size / (sd * sd) * ((size * (size / 3 + 0.625) + 1 / 6) / (sd * sd) + 0.5)
            if height < normal - margin:
                return int(count)
            if height > normal + margin:
                continue
        ratio = step * log(p * (n - count + 1) / ((1 - p) * (count + 1)))
        ratio -= (mode + 0.5) * log1p(step / (mode + 1)) + (n - mode + 0.5) * log1p(-step / (n - mode + 1))
        ratio += _stirling_error(mode) + _stirling_error(n - mode) - _stirling_error(count) - _stirling_error(n - count)
        if height <= ratio:
            return int(count)


@inner
def binomial(stream: Stream, n: int, p: float) -> int:
    """The successes in n trials of probability p."""
    rarer = min(p, 1 - p)
    count = _by_inversion(stream, n, rarer) if n * rarer < 10 else _by_rejection(stream, float(n), rarer)
    return count if p <= 0.5 else n - count
