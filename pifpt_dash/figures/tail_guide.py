"""A guide for the tail plot: the slope at which a random walk's chance of not having come back falls."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pifpt_dash.drawing.chart import Chart, line, texts
from pifpt_dash.figures.distributions import Series

SLOPE = -0.5
_LABEL = "slope −½: 4× the throws, half as many left"


def with_slope_guide(tail: Chart, series: Sequence[Series]) -> Chart:
    """The chart with a straight line that starts a little above and to the right of the slowest series' median."""
    medians = [np.median(each.sample.cost) for each in series if each.sample]
    start = min(3 * max(medians, default=tail.x.low), tail.x.inside(0.7))
    top = 0.9
    end = min(tail.x.inside(0.97), start * (1.5 * tail.y.low / top) ** (1 / SLOPE))
    throws = np.geomspace(start, end, 41)  # enough to be true on linear axes too
    shares = top * (throws / start) ** SLOPE
    guide = line(throws, shares, dash="dashdot", width=1.3, label=_LABEL, guide=True)
    name = texts(throws[16], 1.5 * shares[16], ["slope −½"], size=14, align="left", series=_LABEL)
    return replace(tail, layers=[*tail.layers, guide, name])
