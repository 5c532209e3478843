"""Cost against the size of the problem, with fitted models."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from pifpt.runlengths.comparison import Comparison
from pifpt.runlengths.growth import POWER, Growth
from pifpt.text import shortened
from pifpt_dash.drawing.axes import linear_axis, log_axis
from pifpt_dash.drawing.chart import Chart, Layer, dots, dots_at, lines
from pifpt_dash.drawing.palette import look
from pifpt_dash.figures.distributions import Series
from pifpt_dash.figures.styles import CENSORED


def model_layers(
    label: str, key: str | int, sizes: ArrayLike, costs: ArrayLike, model: Growth | None, hollow: bool = False
) -> list[Layer]:
    """A model's curve, which the label should state, and the points that it is fitted to."""
    style, along = look(key), np.asarray(sizes, float)
    if model and model.model == POWER:
        along = np.geomspace(along.min(), along.max(), 60)
    curves = [(along, model(along))] if model else []
    return [
        lines(curves, color=style["color"], width=1.3, dash="dashed" if hollow else "solid", label=label, guide=True),
        dots(sizes, costs, size=8, hollow=hollow, width=1.5, label=label, **style),
    ]


def bound_layer(points: Layer, sizes: ArrayLike, costs: ArrayLike, label: str) -> Layer:
    """Lower bounds in the series of these points. If it has no points, the bounds name it in the legend."""
    names = {"series": points.label, "label": label} if len(points) else {"label": f"{points.label}: {label}"}
    return dots(sizes, costs, color=points.color, bound="y", **names, **CENSORED)


def scaling_chart(result: Comparison, series: Sequence[Series], caption: str) -> Chart:
    """Each solver's better model. If all are power laws, the size axis is logarithmic, which makes them straight."""
    scalings = {each.name: each for each in result.scalings}
    plotted = [(each, scalings[each.sample.name]) for each in series if each.sample and each.sample.name in scalings]
    layers = []
    for each, scaling in plotted:
        label = f"{each.name}: {scaling.best.formula('n')}" if scaling.best else each.name
        known, unsolved = scaling.known, scaling.solved == 0
        sizes, costs = scaling.sizes, scaling.costs
        curve, points = model_layers(label, each.key, sizes[known], costs[known], scaling.best, each.hollow)
        layers += [curve, points, bound_layer(points, sizes[unsolved], costs[unsolved], "lower bound (no success)")]
    names = {scaling.name for _, scaling in plotted}
    crossings = [
        (each.size, each.cost)
        for each in result.crossings
        if each.measured and {each.cheaper_below, each.cheaper_above} <= names
    ]
    layers.append(dots_at(crossings, hollow=True, size=17, label="lines cross"))
    powers = all(scaling.best and scaling.best.model == POWER and scaling.sizes.all() for _, scaling in plotted)
    size = "size n" if result.size in ("n", "size") else f"size n ({shortened(result.size)})"
    x = (log_axis if powers else linear_axis)(size, *(layer.columns["x"] for layer in layers))
    y = log_axis(f"{shortened(result.cost)} per success", *(layer.columns["y"] for layer in layers))
    summary = " ".join(str(scaling) for _, scaling in plotted)
    return Chart("Cost per success against size, with the fitted model", x, y, layers, caption, summary)
