"""What a fixed number of throws gives: the paper's Figures 7, 9 and 10."""

from collections.abc import Callable, Mapping, Sequence
from math import pi
from typing import Any

import numpy as np

from pifpt.pi.batches import Batch
from pifpt.pi.paper.experiments import PAPER_SOLVERS
from pifpt.pi.paper.plain_tables import correct_digits
from pifpt.pi.target import decimals, rounded_pi, target
from pifpt_dash.drawing.axes import Axis, linear_axis, log_axis
from pifpt_dash.drawing.chart import Chart, Layer, dots, fills, line, lines
from pifpt_dash.drawing.palette import look
from pifpt_dash.figures.growth import digits_axis, fitted

Grid = Mapping[str, list[Batch]]


def t95_chart() -> Chart:
    """Before rounding to whole throws, which would bend the line of needles3."""
    ks = range(1, 6)
    layers = [
        layer
        for name in PAPER_SOLVERS
        for layer in fitted(name, name, ks, [target(name, 9).t95 / 100 ** (9 - k) for k in ks])
    ]
    y = log_axis("throws, t95", *(layer.columns["y"] for layer in layers))
    return Chart(
        "Figure 7: throws for 95% confidence",
        digits_axis(ks),
        y,
        layers,
        "exact",
        "Each digit costs 100 times the throws of the one before.",
    )


def _throws(batches: Sequence[Batch]) -> Any:
    return np.array([each.settings.limit for each in batches], float)


def _by_throws(grid: Grid, title: str, y_label: str, layers: list[Layer], caption: str, log: bool = True) -> Chart:
    throws, heights = _throws(next(iter(grid.values()))), [layer.columns["y"] for layer in layers]
    y = log_axis(y_label, *heights) if log else linear_axis(y_label, *heights)
    return Chart(
        title,
        log_axis("throws", throws / 1.5, throws * 1.5),
        y,
        layers,
        f"plain, {caption}",
        f"{y_label} against throws, for four solvers.",
    )


def _curves(grid: Grid, value: Callable[[Batch], Any], joined: bool = True) -> list[Layer]:
    layers = []
    for name, batches in grid.items():
        points = _throws(batches), [value(each) for each in batches]
        layers += [line(*points, color=name, width=1.3, label=name)] * joined + [
            dots(*points, size=8, label=name, **look(name))
        ]
    return layers


def _clouds(grid: Grid, values: Callable[[Batch], Any]) -> list[Layer]:
    """Every run as a point, with the solvers side by side at each count of throws."""
    return [
        dots(
            np.repeat(_throws(batches), len(batches[0])) * 1.4 ** (place - 1.5),
            np.concatenate([values(each) for each in batches]),
            size=4,
            alpha=0.55,
            label=name,
            **look(name),
        )
        for place, (name, batches) in enumerate(grid.items())
    ]


def _level(height: float, label: str) -> Layer:
    return line([5, 2e7], height, color="muted", dash="dashed", label=label)


def mean_charts(grid: Grid, caption: str) -> list[Chart]:
    means = [_level(pi, "π"), *_curves(grid, lambda each: each.estimates.mean())]
    charts = [_by_throws(grid, "Figure 9: the mean estimate", "mean estimate", means, caption, log=False)]
    for k in (3, 5, 15):
        aim = rounded_pi(k)
        errors = _curves(grid, lambda each: abs(each.estimates.mean() - float(aim)) or np.nan)  # noqa: B023
        charts.append(
            _by_throws(
                grid, f"Figure 9: the mean's error from {decimals(aim, k)}", "|mean − reference|", errors, caption
            )
        )
    return charts


def _histogram(grid: Grid, caption: str) -> Chart:
    layers, most = [], 0
    for place, (name, batches) in enumerate(grid.items()):
        counts, lefts = correct_digits(batches), np.arange(6) + 0.2 * (place - 2)
        bars = [
            (left + np.array([0, 0.18, 0.18, 0]), [0, 0, count, count])
            for left, count in zip(lefts, counts, strict=True)
        ]
        layers += [
            fills(bars, color=name, alpha=0.55, label=name),
            dots(lefts + 0.09, counts, label=name, **look(name)),
        ]
        most = max(most, counts.max())
    x = Axis(
        "digits: the error from 3.14159 is under half a unit there", -0.6, 5.6, ticks={k: str(k) for k in range(6)}
    )
    summary = " ".join(f"{name}: {correct_digits(batches)[5]} with five digits." for name, batches in grid.items())
    return Chart(
        "Figure 10: correct digits", x, linear_axis("estimates", 0, most), layers, f"plain, {caption}", summary
    )


def spread_charts(grid: Grid, caption: str) -> list[Chart]:
    theory = [
        (_throws(batches), (target(name, 5).estimator.variance / _throws(batches)) ** 0.5)
        for name, batches in grid.items()
    ]
    spreads = [
        lines(theory, color="muted", width=1.2, label="theory"),
        *_curves(grid, lambda each: each.estimates.std(ddof=1) or np.nan, joined=False),
    ]
    errors = [_level(5e-6, "5×10⁻⁶"), *_clouds(grid, lambda each: np.maximum(np.abs(each.errors), 1e-7))]
    return [
        _by_throws(
            grid,
            "Figure 10: every estimate",
            "estimate",
            [_level(pi, "π"), *_clouds(grid, lambda each: each.estimates)],
            caption,
            log=False,
        ),
        _by_throws(grid, "Figure 10: every error", "|estimate − 3.14159|", errors, caption),
        _by_throws(grid, "Figure 10: standard deviation against theory", "sd of the estimates", spreads, caption),
        _histogram(grid, caption),
    ]
