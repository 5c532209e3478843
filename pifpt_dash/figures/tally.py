"""A class's real throws."""

from collections.abc import Sequence
from dataclasses import replace
from math import pi
from typing import Any

import numpy as np

from pifpt.pi.tallies.pooling import Counts, Tally
from pifpt.text import shortened
from pifpt_dash.drawing.axes import Axis, linear_axis
from pifpt_dash.drawing.chart import Chart, between, dots, fills, line, segments

MOST_NAMES, CROWD = 14, 100
HIGHEST_ESTIMATE = 6.5
_WORDING = "{student}: {hits} hits in {throws} throws give {estimate} (95% interval {lowest} to {highest})"


def _student_axis(places: Sequence[int], names: Sequence[str] | None) -> Axis:
    low, high = min(places) - 0.6, max(places) + 0.6
    if len(places) > MOST_NAMES:
        return Axis("student's number", low, high)
    words = [shortened(name, 110 // len(names)) for name in names] if names else list(map(str, places))
    if names and len(set(words)) < len(set(names)):  # shortening has made some alike
        words = [f"{place}. {word}" for place, word in zip(places, words, strict=True)]
    return Axis("student", low, high, ticks=dict(zip(places, words, strict=True)), names=True)


def _chart(counts: Counts, numbers: Sequence[int], named: bool, flags: Sequence[str] | None) -> Chart:
    """Each student's interval, over the pooled one. An estimate beyond the axis rests on its edge."""
    low, high = counts.intervals
    x = _student_axis(numbers, counts.names[:-1] if named else None)
    y = linear_axis("estimate of π", pi, np.clip([low, high], 0, HIGHEST_ESTIMATE))

    # The last row is the pool's.
    places = np.r_[numbers, 0]
    student = places > 0
    defined, missing = np.isfinite(counts.estimates), counts.misses_pi
    values = {"student": counts.names, "throws": counts.throws, "hits": counts.hits}
    values |= {"estimate": np.where(defined, counts.estimates, np.nan), "lowest": low, "highest": high}
    told = {"values": values | ({"flag": flags} if flags else {}), "wording": _WORDING, "pinned": True}
    width, size = (0.6, 3) if len(numbers) >= CROWD else (2, 8)

    pooled_band = between([x.low, x.high], min(low[-1], y.high), min(high[-1], y.high))
    pooled = segments(x.low, counts.estimates, x.high, counts.estimates, color="target", label="everyone", **told)
    intervals = segments(places, low, places, high, guide=True, pinned=True)
    estimates = dots(places, counts.estimates, size=size, **told)
    holds: dict[str, Any] = {"color": "series0", "label": "holds π"}
    misses: dict[str, Any] = {"color": "alert", "label": "misses π"}
    layers = [
        fills([pooled_band], color="target", alpha=0.4, label="everyone"),
        pooled.rows(~student),
        line([x.low, x.high], pi, dash="dashed", label="π", guide=True),
        replace(intervals, width=width, **holds).rows(student & ~missing),
        replace(intervals, width=width + 1, **misses).rows(student & missing),
        replace(estimates, **holds).rows(student & defined & ~missing),
        replace(estimates, marker="square", **misses).rows(student & defined & missing),
        replace(estimates, marker="triangle", size=9, label="no hits").rows(student & ~defined),
    ]
    if flags:
        flagged = student & (np.array(flags) != "")
        layers.append(replace(estimates, hollow=True, size=17, label="flagged", guide=True).rows(flagged))
    missed = int(missing[:-1].sum())
    title = f"Each student's 95% interval: {missed:,} of {len(numbers):,} {'misses' if missed == 1 else 'miss'} π"
    return Chart(title, x, y, layers, counts.settings, f"{title}. Up to 1 in 20 miss by chance.")


def intervals_chart(counts: Counts, numbers: Sequence[int], named: bool) -> Chart:
    """For the projector: students stand at their numbers, and nobody is flagged."""
    return _chart(counts, numbers, named, None)


def tally_chart(result: Tally) -> Chart:
    """A table's students in the order given, with their names and flags."""
    chart = _chart(result, range(1, len(result.names)), True, result.flags)
    return replace(chart, summary=result.sentence())
