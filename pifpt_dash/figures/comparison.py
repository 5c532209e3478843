"""Any solvers' runs, compared."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pifpt.runlengths.comparison import Comparison
from pifpt.runlengths.restarts import Advice, cap_curve
from pifpt.runlengths.sample import Sample
from pifpt.text import Table, number, shortened
from pifpt_dash.drawing.axes import log_axis
from pifpt_dash.drawing.chart import Chart, Layer, dots, dots_at, line, segments
from pifpt_dash.figures.distributions import Series, ecdf_chart, survival_chart
from pifpt_dash.figures.instances import cactus_chart, scatter_chart
from pifpt_dash.figures.scaling import scaling_chart

READABLE, MOST_PLOTTED = 6, 12
"""How many solvers are plotted unless some are chosen, and how many can be."""
_COLORS = 8
_PER_SUCCESS = "cost per success"


def _quantile_layer(series: Series, sample: Sample) -> Layer:
    steps = sample.ecdf.thinned(200)
    before = np.r_[0, sample.ecdf.share][np.searchsorted(sample.ecdf.cost, steps.cost)]
    expected = -(sample.cost_per_success or 0) * np.log1p(-(before + steps.share) / 2)
    return dots(expected, steps.cost, size=5, label=series.name, pinned=True, **series.marks)


def _quantile_chart(series: list[Series], samples: list[Sample], cost: str, caption: str) -> Chart:
    """Each finished run against where an exponential with the same cost per success would put it."""
    layers = list(map(_quantile_layer, series, samples))
    x = log_axis(f"{cost}, if exponential", *(layer.columns["x"] for layer in layers))
    y = log_axis(f"{cost}, observed", *(layer.columns["y"] for layer in layers))
    diagonal = line([x.low, x.high], [x.low, x.high], color="muted", dash="dotted", label="exponential", guide=True)
    summary = "Runs that lie along the diagonal are exponential, and gain nothing from restarts."
    return Chart("Exponential Q–Q plot", x, y, [diagonal, *layers], caption, summary)


def _cap_layers(series: Series, sample: Sample, advice: Advice, cap_heading: str) -> list[Layer]:
    caps, costs = cap_curve(sample)
    as_run = [sample.cost_per_success or np.nan] if len(caps) else []
    advised = [(advice.cap, float(np.interp(advice.cap, caps, costs)))] if advice.cap else []
    level = {"label": "as run", "values": {_PER_SUCCESS: as_run}} | series.belonging
    star = {"label": "advised cap", "values": {cap_heading: advice.cap or np.nan}} | series.belonging
    return [
        line(caps, costs, color=series.color, dash=series.dash, label=series.name),
        dots(caps[-1:], costs[-1:], label=series.name, guide=True, **series.marks),
        segments(caps[:1], as_run, caps[-1:], as_run, dash="dotted", width=1.2, **level),
        dots_at(advised, marker="star", size=15, **star),
    ]


def _cap_chart(series: list[Series], samples: list[Sample], advices: list[Advice], cost: str, caption: str) -> Chart:
    layers, sentences, cap_heading = [], [], f"restart cap ({cost})"
    for each, sample, advice in zip(series, samples, advices, strict=True):
        layers += _cap_layers(each, sample, advice, cap_heading)
        sentences.append(f"{each.name}: {f'cap {number(advice.cap)}' if advice.cap else 'no cap'} advised.")
    x = log_axis(cap_heading, *(layer.columns["x"] for layer in layers if layer.kind == "line"))
    y = log_axis(_PER_SUCCESS, *(layer.columns["y0" if layer.kind == "segments" else "y"] for layer in layers))
    return Chart("Cost against restart cap (a dip may be luck)", x, y, layers, caption, " ".join(sentences))


def readable_few(result: Comparison) -> list[str]:
    """The solvers to plot by default: all of a few, or else the baseline and the cheapest."""
    ranked = [duel.against for duel in result.duels[:1]] + [each.sample.name for each in result.ranking.standings]
    return list(dict.fromkeys(ranked + [each.name for each in result.samples]))[:READABLE]


def named_comparison_charts(
    result: Comparison, caption: str, plotted: Sequence[str] = (), rival: str | None = None
) -> dict[str, Chart]:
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
    series = []
    # While there are colours for all, a solver keeps its own whichever others are plotted.
    looks = places if len(result.samples) <= _COLORS else range(len(places))
    for index, name, sample in zip(looks, names, samples, strict=True):
        color_reused = index >= _COLORS
        dash = "dashed" if color_reused else "solid"
        series.append(Series(name, sample, index, hollow=color_reused, unfinished=unfinished, dash=dash))
    charts = {}
    if any(each.sizes is not None for each in entrants):
        charts["scaling"] = scaling_chart(result, series, caption)
    caption += f"; {ranking.scope}" if ranking.scope and ranking.standings else ""
    charts["ecdf"] = ecdf_chart(series, cost, caption, "Share of runs solved (Kaplan–Meier ECDF)", laws=False)
    if ranking.standings and ranking.pairing and all(each.instances is not None for each in ranking.entrants):
        charts["cactus"] = cactus_chart(ranking, series, cost, caption)
        if result.duels:
            charts["scatter"] = scatter_chart(ranking, rival, cost, caption)
    charts["tail"] = survival_chart(series, cost, caption, laws=False)
    if not any(each.why_no_advice for each in entrants):  # both speak of restarts, which stay on one problem
        advices = [result.advice[place] for place in places]
        charts["qq"] = _quantile_chart(series, samples, cost, caption)
        charts["caps"] = _cap_chart(series, samples, advices, cost, caption)
    if len(places) < len(result.samples):
        for name in charts.keys() - {"scatter"}:
            title = f"{charts[name].title}: {len(places)} of {len(result.samples)} solvers"
            charts[name] = replace(charts[name], title=title)
    return charts


def comparison_charts(
    result: Comparison, caption: str, plotted: Sequence[str] = (), rival: str | None = None
) -> list[Chart]:
    return list(named_comparison_charts(result, caption, plotted, rival).values())


def comparison_outputs(
    result: Comparison, caption: str, plotted: Sequence[str] = (), rival: str | None = None
) -> list[Chart | Table]:
    return [*comparison_charts(result, caption, plotted, rival), *result.tables(caption)]
