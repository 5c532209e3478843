"""The attempts of a run whose caps grow, as a numbered ruler along the top of its trace."""

from dataclasses import replace

import numpy as np

from pifpt.pi.runs import Run
from pifpt_dash.drawing.axes import Axis
from pifpt_dash.drawing.chart import Layer, segments, texts

MOST_ATTEMPTS, ALWAYS_NUMBERED = 127, 7
_LABEL = "attempt (× the first cap)"
_HEADROOM, _NUMBERS_AT = 1.1, 0.955  # as shares of the upright axis, before it is raised and after
_DIGIT_WIDTH = 0.018  # as a share of the other axis


def with_room_for_numbers(y: Axis) -> Axis:
    return replace(y, high=y.inside(_HEADROOM))


def attempt_layers(run: Run, x: Axis, y: Axis, height: float) -> list[Layer]:
    """A bar at this height over the throws that each early attempt may take, and above it how many first caps that is.

    Each is born at its attempt's first throw. A fixed cap has no such marks.
    """
    settings = run.settings
    count = min(run.restarts + 1, MOST_ATTEMPTS) if settings.caps.grows else 0
    attempts = np.arange(1, count + 1)
    spent = np.array([settings.spent(restarts) for restarts in range(count + 1)])
    first, last, caps = spent[:-1] + 1, spent[1:], np.diff(spent)
    multiples = caps // (settings.cap or 1)
    values = {"attempt": attempts, "first throw": first, "throws allowed": caps, "times the first cap": multiples}
    wording = "attempt {attempt} may take {throws allowed} throws: {times the first cap} × the first cap"
    bars = segments(first, height, last, height, color="muted", width=1.2, values=values, wording=wording)

    words = [f"{multiple:,}" for multiple in multiples]
    numbers = texts((first + last) / 2, y.inside(_NUMBERS_AT), words, size=11)
    room = np.log(last / np.maximum(first - 1, 1)) / np.log(x.high / x.low)
    fits = room >= _DIGIT_WIDTH * np.array([len(word) for word in words])
    fits |= (attempts <= ALWAYS_NUMBERED) & (multiples < 10)
    numbered = np.logical_and.accumulate(fits)  # numbers with gaps between them would spell another sequence
    return [replace(bars, label=_LABEL, born=first), replace(numbers, series=_LABEL, born=first).rows(numbered)]
