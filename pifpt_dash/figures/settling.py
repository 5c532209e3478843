"""A class's pooled estimate, as its throws arrive."""

from math import pi

import numpy as np

from pifpt.pi.tallies.pooling import Counts
from pifpt.text import counted
from pifpt_dash.drawing.axes import Axis, log_axis
from pifpt_dash.drawing.chart import Chart, between, dots, fills, line

_ESTIMATES = Axis("estimate of π", 2, 4.3)  # fixed, so that the curve is seen to settle
_WORDING = "{throws} throws give {estimate} (95% interval {lowest} to {highest})"


def settling_chart(so_far: Counts) -> Chart:
    """`so_far` has an entry for each moment, with ascending throws."""
    throws, (low, high) = so_far.throws, so_far.intervals
    estimates = np.where(np.isfinite(so_far.estimates), so_far.estimates, np.nan)
    x = log_axis("throws by the whole class", throws)
    values = {"throws": throws, "estimate": estimates, "lowest": low, "highest": high}
    band = between(throws, *np.clip([low, high], _ESTIMATES.low, _ESTIMATES.high))
    layers = [
        fills([band], color="target", alpha=0.4, label="95% interval"),
        line([x.low, x.high], pi, dash="dashed", label="π", guide=True),
        line(throws, estimates, color=so_far.solver, width=2.4, label="estimate", values=values, wording=_WORDING),
        dots(throws[-1], estimates[-1], color=so_far.solver, size=9, guide=True, pinned=True),
    ]
    summary = f"The class's estimate of π over its first {counted(int(throws[-1]), 'throw')}."
    return Chart("The estimate as throws arrive", x, _ESTIMATES, layers, so_far.settings, summary)
