"""Where 95% of estimates lie after some throws, by the normal approximation."""

from math import pi

import numpy as np
from scipy.special import chndtrix

from pifpt.pi.settings import Settings
from pifpt.pi.solvers import PI
from pifpt.pi.target import rounded_pi
from pifpt.runlengths.sample import Z95
from pifpt_dash.drawing.chart import Floats

_NO_FOLD = 5  # standard deviations from 0, beyond which folding a normal changes nothing


def _longest_attempt(settings: Settings, throws: Floats) -> Floats:
    """The most throws that any one attempt has had, by each of these throws of a run."""
    if not settings.cap:
        return throws
    longest = np.zeros(len(throws))
    for stage in settings.caps.stages():
        start = settings.cap * (stage.throws - stage.longest)
        longest = np.maximum(longest, np.minimum(throws - start, settings.cap * stage.longest))
        if start >= throws.max() or not settings.caps.grows:
            break
    return longest


def _standard_deviation(settings: Settings, throws: Floats) -> Floats:
    return np.sqrt(settings.target.estimator.variance / _longest_attempt(settings, throws))


def estimate_envelope(settings: Settings, throws: Floats) -> list[Floats]:
    """Its upper and lower edges."""
    reach = Z95 * _standard_deviation(settings, throws)
    return [pi + reach, pi - reach]


def error_envelope(settings: Settings, throws: Floats) -> Floats:
    """A run that stops when right is measured from π_k, so its error is a folded normal: a noncentral χ²'s root.

    This is `scipy.stats.foldnorm.ppf`, without the import of `scipy.stats`, which would hold up Live's first plot.
    """
    sd = _standard_deviation(settings, throws)
    if settings.criterion == "plain":
        return Z95 * sd
    offset = abs(float(PI - rounded_pi(settings.k))) / sd
    near = np.minimum(offset, _NO_FOLD)
    return sd * (np.sqrt(chndtrix(0.95, 1, near**2)) + offset - near)
