"""A class's real throws."""

from math import pi

import numpy as np

from pifpt.pi.tallies.pooling import Tally
from pifpt.text import shortened
from pifpt_dash.drawing.axes import Axis, linear_axis
from pifpt_dash.drawing.chart import Chart, between, dots, fills, line, segments

MOST_NAMES = 14


def tally_chart(result: Tally) -> Chart:
    """Each student's interval, over the pooled one. An estimate beyond the axis rests on its edge."""
    count, (low, high) = len(result.names) - 1, result.intervals
    y = linear_axis("estimate of π", pi, np.clip([low, high], 0, 6.5))
    estimates, low, high = (
        np.clip(values, y.low, y.high - 0.02 * (y.high - y.low)) for values in (result.estimates, low, high)
    )
    places, flagged = np.arange(1, count + 1), np.array(result.flags[:-1]) != ""
    ticks: dict[float, str] | None = (
        {place: shortened(name, 110 // count) for place, name in enumerate(result.names[:-1], 1)}
        if count <= MOST_NAMES
        else None
    )
    x = Axis("student" if ticks else "student, in the order given", 0.4, count + 0.6, ticks=ticks)
    defined = np.isfinite(result.estimates[:-1])
    layers = [
        fills([between([x.low, x.high], low[-1], high[-1])], color="target", alpha=0.4, label="pooled 95% interval"),
        line([x.low, x.high], pi, dash="dashed", label="π"),
        segments(
            places,
            low[:-1],
            places,
            high[:-1],
            color=result.solver,
            width=2 if count < 100 else 0.6,
            label="95% interval",
        ),
        dots(
            places[defined],
            estimates[:-1][defined],
            color=result.solver,
            size=8 if count < 100 else 3,
            label="estimate",
        ),
        dots(places[~defined], estimates[:-1][~defined], marker="triangle", size=9, label="no hits"),
        dots(places[flagged], estimates[:-1][flagged], color="alert", hollow=True, size=17, width=2, label="flagged"),
    ]
    return Chart("Estimates of π from real throws", x, y, layers, result.settings, result.sentence())
