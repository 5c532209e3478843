"""Any solvers' runs, compared."""

from collections.abc import Sequence

import numpy as np

from pifpt.runlengths.comparison import Comparison
from pifpt.runlengths.restarts import Advice, cap_curve
from pifpt.runlengths.sample import Sample
from pifpt.text import Table, number, shortened
from pifpt_dash.drawing.axes import log_axis
from pifpt_dash.drawing.chart import Chart, dots, dots_at, line, lines
from pifpt_dash.figures.distributions import Series, ecdf_chart, survival_chart
from pifpt_dash.figures.instances import cactus_chart, scatter_chart
from pifpt_dash.figures.scaling import scaling_chart

READABLE, MOST_PLOTTED = 6, 12
"""How many solvers are plotted unless some are chosen, and how many can be."""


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


def _cap_chart(series: list[Series], samples: list[Sample], advices: list[Advice], cost: str, caption: str) -> Chart:
    layers, advised, levels = [], [], []
    for each, sample, advice in zip(series, samples, advices, strict=True):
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
        for name, label in (("x", f"restart cap ({cost})"), ("y", "cost per success"))
    )
    summary = " ".join(
        f"{each.name}: {f'cap {number(advice.cap)}' if advice.cap else 'no cap'} advised."
        for each, advice in zip(series, advices, strict=True)
    )
    return Chart("Cost against restart cap (a dip may be luck)", x, y, layers, caption, summary)


def readable_few(result: Comparison) -> list[str]:
    """The solvers to plot by default: all of a few, or else the baseline and the cheapest."""
    ranked = [duel.against for duel in result.duels[:1]] + [each.sample.name for each in result.ranking.standings]
    return list(dict.fromkeys(ranked + [each.name for each in result.samples]))[:READABLE]


def comparison_charts(
    result: Comparison, caption: str, plotted: Sequence[str] = (), rival: str | None = None
) -> list[Chart]:
    """The charts that suit these runs, the most telling first. The scatter sets `rival` against the baseline."""
    wanted = set(plotted[:MOST_PLOTTED] or readable_few(result))
    places = [place for place, each in enumerate(result.samples) if each.name in wanted]
    entrants, ranking, cost = [result.entrants[place] for place in places], result.ranking, shortened(result.cost)
    shared = {each.sample.name: each.sample for each in ranking.standings}
    samples = [shared.get(each.name, each.sample) for each in entrants]
    names = [shortened(each.name) for each in entrants]
    if len(set(names)) < len(names):
        names = [f"{place + 1}. {name}" for place, name in zip(places, names, strict=True)]
    unfinished = "timed out or failed" if any(each.failed.any() for each in samples) else "timed out (censored)"
    series = [
        Series(name, sample, index, hollow=index >= 8, unfinished=unfinished)
        for index, (name, sample) in enumerate(zip(names, samples, strict=True))
    ]
    if len(places) < len(result.samples):
        caption += f"; {len(places)} of {len(result.samples)} solvers"
    charts = []
    if any(each.sizes is not None for each in entrants):
        charts.append(scaling_chart(result, series, caption))
    caption += f"; {ranking.scope}" if ranking.scope and ranking.standings else ""
    charts.append(ecdf_chart(series, cost, caption, "Share of runs solved (Kaplan–Meier ECDF)"))
    if ranking.standings and ranking.pairing and all(each.instances is not None for each in ranking.entrants):
        charts.append(cactus_chart(ranking, series, cost, caption))
        charts += [scatter_chart(ranking, rival, cost, caption)] if result.duels else []
    charts.append(survival_chart(series, cost, caption))
    if not any(each.why_no_advice for each in entrants):  # both speak of restarts, which stay on one problem
        advices = [result.advice[place] for place in places]
        charts += [_quantile_chart(series, cost, caption), _cap_chart(series, samples, advices, cost, caption)]
    return charts


def comparison_outputs(
    result: Comparison, caption: str, plotted: Sequence[str] = (), rival: str | None = None
) -> list[Chart | Table]:
    return [*comparison_charts(result, caption, plotted, rival), *result.tables(caption)]
