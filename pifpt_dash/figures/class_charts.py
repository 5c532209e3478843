"""Charts that fill as a class's results arrive."""

from dataclasses import replace
from math import isfinite, pi

import numpy as np

from pifpt.pi.batches import Batch
from pifpt.pi.exact import Exact
from pifpt.pi.tallies.pooling import Counts
from pifpt.text import counted
from pifpt_dash.drawing.axes import Axis, log_axis
from pifpt_dash.drawing.chart import Chart, between, dots, fills, line
from pifpt_dash.figures.batches import outcome_chart

_ESTIMATES = Axis("estimate of π", 2, 4.3)  # kept while the pool lies on it, so that the curve is seen to settle
_WORDING = "{throws} throws give {estimate} (95% interval {lowest} to {highest})"


def settling_chart(so_far: Counts) -> Chart:
    """`so_far` has an entry for each moment, with ascending throws."""
    throws, (low, high) = so_far.throws, so_far.intervals
    estimates = np.where(np.isfinite(so_far.estimates), so_far.estimates, np.nan)
    x = log_axis("throws by the whole class", throws)
    powers = {float(10**power): f"{10**power:,}" for power in range(9) if x.low <= 10**power <= x.high}
    x = replace(x, ticks=x.ticks or powers)
    y = _ESTIMATES
    if isfinite(latest := estimates[-1]):
        y = replace(y, low=min(y.low, latest - 0.2), high=max(y.high, latest + 0.2))
    values = {"throws": throws, "estimate": estimates, "lowest": low, "highest": high}
    band = between(throws, *np.clip([low, high], y.low, y.high))
    layers = [
        fills([band], color="target", alpha=0.4, label="95% interval"),
        line([x.low, x.high], pi, dash="dashed", label="π", guide=True),
        line(throws, estimates, color=so_far.solver, width=2.4, label="estimate", values=values, wording=_WORDING),
        dots(throws[-1], estimates[-1], color=so_far.solver, size=9, guide=True),
    ]
    summary = f"The class's estimate of π over its first {counted(int(throws[-1]), 'throw')}."
    return Chart("The estimate as throws arrive", x, y, layers, so_far.settings, summary)


def finishing_chart(runs: Batch, law: Exact | None) -> Chart:
    """The ECDF of a class's throws over their exact law, with nothing else to explain."""
    chart = outcome_chart(runs.settings, runs, law)
    plainer = {runs.name: "this class"}
    layers = [
        replace(each, label=plainer.get(each.label, each.label), series=plainer.get(each.series, each.series))
        for each in chart.layers
        if "exponential" not in each.label
    ]
    x = replace(chart.x, label="throws until right")
    return replace(chart, title="Share of the class that is right by each throw", x=x, layers=layers)
