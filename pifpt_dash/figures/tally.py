"""A class's real throws."""

from dataclasses import replace
from math import pi

import numpy as np

from pifpt.pi.tallies.pooling import Tally
from pifpt.text import shortened
from pifpt_dash.drawing.axes import Axis, linear_axis
from pifpt_dash.drawing.chart import Chart, between, dots, fills, line, segments

MOST_NAMES, CROWD = 14, 100
HIGHEST_ESTIMATE = 6.5
_WORDING = "{student}: {hits} hits in {throws} throws give {estimate} (95% interval {lowest} to {highest})"


def _student_axis(names: list[str]) -> Axis:
    if len(names) > MOST_NAMES:
        return Axis("student, in the order given", 0.4, len(names) + 0.6)
    ticks: dict[float, str] = {place: shortened(name, 110 // len(names)) for place, name in enumerate(names, 1)}
    return Axis("student", 0.4, len(names) + 0.6, ticks=ticks, names=True)


def tally_chart(result: Tally) -> Chart:
    """Each student's interval, over the pooled one. An estimate beyond the axis rests on its edge."""
    low, high = result.intervals
    x = _student_axis(result.names[:-1])
    y = linear_axis("estimate of π", pi, np.clip([low, high], 0, HIGHEST_ESTIMATE))

    # The tally's last row is the pool's.
    places = np.arange(1, len(result.names) + 1)
    student = places < len(places)
    defined = np.isfinite(result.estimates)
    flagged = np.array(result.flags) != ""
    values = {"student": result.names, "throws": result.throws, "hits": result.hits}
    values |= {"estimate": np.where(defined, result.estimates, np.nan), "lowest": low, "highest": high}
    told = {"values": values | {"flag": result.flags}, "wording": _WORDING, "pinned": True}
    crowded = student.sum() >= CROWD

    pooled_band = between([x.low, x.high], min(low[-1], y.high), min(high[-1], y.high))
    pooled = segments(
        x.low, result.estimates, x.high, result.estimates, color="target", label="pooled estimate", **told
    )
    intervals = segments(places, low, places, high, color=result.solver, width=0.6 if crowded else 2, pinned=True)
    estimates = dots(places, result.estimates, **told)
    layers = [
        fills([pooled_band], color="target", alpha=0.4, label="pooled 95% interval"),
        pooled.rows(~student),
        line([x.low, x.high], pi, dash="dashed", label="π", guide=True),
        replace(intervals, label="95% interval", guide=True).rows(student),
        replace(estimates, color=result.solver, size=3 if crowded else 8, label="estimate").rows(student & defined),
        replace(estimates, marker="triangle", size=9, label="no hits").rows(student & ~defined),
        replace(estimates, color="alert", hollow=True, size=17, label="flagged", guide=True).rows(student & flagged),
    ]
    return Chart("Estimates of π from real throws", x, y, layers, result.settings, result.sentence())
