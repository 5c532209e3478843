"""How much a sample's mean changes when the experiment is repeated."""

from collections.abc import Sequence

import numpy as np

from pifpt.runlengths.sample import Sample
from pifpt.text import cell_text, counted
from pifpt_dash.drawing.axes import linear_axis, log_axis
from pifpt_dash.drawing.chart import Chart, Layer, dots, segments
from pifpt_dash.figures.distributions import Series
from pifpt_dash.figures.styles import CENSORED, LOWER_BOUND

MOST_REPLICATES = 200


def _row_layers(series: Series, sample: Sample, row: int, replicates: int, cost: str) -> list[Layer]:
    means, bounded = sample.replicate_means(replicates)
    means, bounded = means[:MOST_REPLICATES], bounded[:MOST_REPLICATES]
    every = {
        "values": {"replicate": np.arange(1, len(means) + 1), cost: means},
        "nudge": (0, np.linspace(-0.3, 0.3, len(means) + 2)[1:-1]),
        "series": series.name,
    }
    exact = [series.exact_mean] if series.exact_mean else []
    overall = sample.cost.mean(dtype=float)
    censored = sample.censored.any()
    return [
        dots(means, row, size=7, label="a replicate", **series.marks, **every).rows(~bounded),
        dots(means, row, color=series.color, label=LOWER_BOUND, bound=cost, **CENSORED, **every).rows(bounded),
        segments(
            exact,
            row - 0.42,
            exact,
            row + 0.42,
            width=4.5,
            alpha=0.35,
            label="exact mean",
            values={cost: exact},
            **series.belonging,
        ),
        segments(
            overall,
            row - 0.35,
            overall,
            row + 0.35,
            dash="dashed" if censored else "solid",
            label="lower bound on the mean of all runs" if censored else "mean of all runs",
            series=series.name,
            values={cost: overall},
            bound=cost if censored else "",
        ),
    ]


def _sentence(name: str, sample: Sample) -> str:
    facts = sample.summary
    censored = f", with {facts.censored:,} of {counted(facts.runs, 'run')} censored" if facts.censored else ""
    return f"{name}: mean {cell_text(facts.mean)}{censored}."


def replicate_chart(series: Sequence[Series], replicates: int, cost: str = "mean throws", caption: str = "") -> Chart:
    """Each replicate's mean, beside the mean of all and the exact one. Each series has a row."""
    sampled = [(each, each.sample) for each in series if each.sample]
    layers = []
    for row, (each, sample) in enumerate(sampled):
        layers += _row_layers(each, sample, row, replicates, cost)
    x = log_axis(cost, *(layer.columns["x" if layer.kind == "dots" else "x0"] for layer in layers))
    names: dict[float, str] = {row: each.name for row, (each, _) in enumerate(sampled)}
    y = linear_axis("", -0.5, len(sampled) - 0.5, ticks=names, names=True, room=0)
    title = "Means of replicates"
    if replicates > MOST_REPLICATES:
        title = f"Means of the first {MOST_REPLICATES} replicates"
    if any(sample.censored.any() for _, sample in sampled):
        title += " (lower bounds where runs were censored)"
    summary = " ".join(_sentence(each.name, sample) for each, sample in sampled)
    return Chart(title, x, y, layers, caption, summary)
