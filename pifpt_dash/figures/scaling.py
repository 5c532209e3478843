"""Cost against the size of the problem, with fitted models."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pifpt.runlengths.comparison import Comparison
from pifpt.runlengths.growth import POWER, Growth
from pifpt.text import shortened
from pifpt_dash.drawing.axes import linear_axis, log_axis
from pifpt_dash.drawing.chart import Chart, Layer, dots, dots_at, line
from pifpt_dash.drawing.palette import look
from pifpt_dash.figures.distributions import CENSORED, Series, censored_key


def model_layers(
    label: str, key: str | int, sizes: Any, costs: Any, model: Growth | None, hollow: bool = False
) -> list[Layer]:
    """Points, and a model's curve through them."""
    style = look(key)
    along = np.geomspace(min(sizes), max(sizes), 60) if model and model.model == POWER else sizes
    curve = (along, model(along)) if model else ([], [])
    return [
        line(*curve, color=style["color"], width=1.3, dash="dashed" if hollow else "solid", label=label),
        dots(sizes, costs, size=8, hollow=hollow, width=1.5, label=label, **style),
    ]


def scaling_chart(result: Comparison, series: Sequence[Series], caption: str) -> Chart:
    """Each solver's better model. If all are power laws, the size axis is logarithmic, which makes them straight."""
    scalings = {each.name: each for each in result.scalings}
    plotted = [(each, scalings[each.sample.name]) for each in series if each.sample and each.sample.name in scalings]
    fits, bounds = [], []
    for each, scaling in plotted:
        label = f"{each.name}: {scaling.best.formula('n')}" if scaling.best else each.name
        known, unsolved = scaling.known, scaling.solved == 0
        fits += model_layers(label, each.key, scaling.sizes[known], scaling.costs[known], scaling.best, each.hollow)
        bounds.append(dots(scaling.sizes[unsolved], scaling.costs[unsolved], color=each.color, **CENSORED))
    names = {scaling.name for _, scaling in plotted}
    crossings = [
        (each.size, each.cost)
        for each in result.crossings
        if each.measured and {each.cheaper_below, each.cheaper_above} <= names
    ]
    layers = [
        *fits,
        *bounds,
        censored_key(bounds, "lower bound (no success)"),
        dots_at(crossings, hollow=True, size=17, label="lines cross"),
    ]
    powers = all(scaling.best and scaling.best.model == POWER and scaling.sizes.all() for _, scaling in plotted)
    size = "size n" if result.size in ("n", "size") else f"size n ({shortened(result.size)})"
    x = (log_axis if powers else linear_axis)(size, *(layer.columns["x"] for layer in layers))
    y = log_axis(f"{shortened(result.cost)} per success", *(layer.columns["y"] for layer in layers))
    summary = " ".join(str(scaling) for _, scaling in plotted)
    return Chart("Cost per success against size, with the fitted model", x, y, layers, caption, summary)
