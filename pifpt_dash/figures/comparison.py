"""Any solvers' runs, compared."""

import numpy as np

from pifpt.runlengths.comparison import Comparison
from pifpt.runlengths.restarts import cap_curve
from pifpt.text import Table, number, shortened
from pifpt_dash.drawing.chart import Chart, dots, dots_at, line, lines, log_axis
from pifpt_dash.figures.distributions import Series, ecdf_chart, survival_chart


def _quantile_chart(series: list[Series], cost: str, caption: str) -> Chart:
    """Each finished run against where an exponential with the same cost per success would put it."""
    layers = []
    for each in series:
        if each.sample and each.sample.cost_per_success:
            ecdf = each.sample.ecdf
            shown = ecdf.thinned(200)
            middles = (shown.share + np.r_[0, ecdf.share][np.searchsorted(ecdf.cost, shown.cost)]) / 2
            expected, positive = -each.sample.cost_per_success * np.log1p(-middles), shown.cost > 0
            layers.append(dots(expected[positive], shown.cost[positive], size=5, label=each.name, **each.marks))
    x, y = (
        log_axis(label, [], *(layer.columns[name] for layer in layers))
        for name, label in (("x", f"{cost}, if exponential"), ("y", f"{cost}, observed"))
    )
    diagonal = line([x.low, x.high], [x.low, x.high], color="muted", dash="dotted", label="exponential")
    return Chart(
        "Exponential Q–Q plot",
        x,
        y,
        [diagonal, *layers],
        caption,
        "Runs that lie along the diagonal are exponential, and gain nothing from restarts.",
    )


def _cap_chart(result: Comparison, series: list[Series], caption: str) -> Chart:
    layers, advised, levels = [], [], []
    for each, sample, advice in zip(series, result.samples, result.advice, strict=True):
        caps, costs = cap_curve(sample)
        layers += [
            line(caps, costs, color=each.color, label=each.name),
            dots(caps[-1:], costs[-1:], label=each.name, **each.marks),
        ]
        advised += [(advice.cap, np.interp(advice.cap, caps, costs))] if advice.cap else []
        levels += [(caps[[0, -1]], sample.cost_per_success)] if len(caps) else []
    layers += [
        lines(levels, color="muted", dash="dashed", width=1.2, label="as run"),
        dots_at(advised, color="alert", marker="star", size=15, label="advised cap"),
    ]
    x, y = (
        log_axis(label, *(layer.columns[name] for layer in layers))
        for name, label in (("x", f"restart cap ({shortened(result.cost)})"), ("y", "cost per success"))
    )
    summary = " ".join(
        f"{each.name}: {f'cap {number(advice.cap)}' if advice.cap else 'no cap'} advised."
        for each, advice in zip(series, result.advice, strict=True)
    )
    return Chart("Cost against restart cap (a dip may be luck)", x, y, layers, caption, summary)


def comparison_outputs(result: Comparison, caption: str) -> list[Chart | Table]:
    """The ECDFs, the tails, the Q–Q plot and the cost by cap, then the tables."""
    names = [shortened(sample.name) for sample in result.samples]
    if len(set(names)) < len(names):
        names = [f"{place}. {name}" for place, name in enumerate(names, 1)]
    series = [
        Series(names[index], sample, index, hollow=index >= 8, unfinished="timed out (censored)")
        for index, sample in enumerate(result.samples)
    ]
    cost = shortened(result.cost)
    return [
        ecdf_chart(series, cost, caption, "Share of runs solved (Kaplan–Meier ECDF)"),
        survival_chart(series, cost, caption),
        _quantile_chart(series, cost, caption),
        _cap_chart(result, series, caption),
        *result.tables(caption),
    ]
