"""What a fixed number of throws gives: the paper's Figures 7, 9 and 10."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from math import log10, pi

import numpy as np

from pifpt.pi.batches import Batch
from pifpt.pi.paper.experiments import PAPER_SOLVERS
from pifpt.pi.paper.plain_tables import correct_digits
from pifpt.pi.target import decimals, rounded_pi, target
from pifpt_dash.drawing.axes import Axis, linear_axis, log_axis
from pifpt_dash.drawing.chart import Chart, Floats, Layer, bars, dots, line
from pifpt_dash.drawing.palette import look
from pifpt_dash.figures.growth import digits_axis, fitted
from pifpt_dash.figures.rows import coded

Grid = Mapping[str, list[Batch]]
_ESTIMATE_DIGITS = 8
_CLOUD_GAP = log10(1.4)  # decades between the solvers' clouds at one count of throws


def t95_chart() -> Chart:
    """Before rounding to whole throws, which would bend the line of needles3."""
    ks = range(1, 6)
    layers = []
    for name in PAPER_SOLVERS:
        layers += fitted(name, name, ks, [target(name, 9).t95 / 100 ** (9 - k) for k in ks])
    y = log_axis("t95 (throws, before rounding)", *(layer.columns["y"] for layer in layers))
    summary = "Each digit costs 100 times the throws of the one before."
    return Chart("Figure 7: throws for 95% confidence", digits_axis(ks), y, layers, "exact", summary)


def _throws(batches: Sequence[Batch]) -> Floats:
    return np.array([each.settings.limit for each in batches], float)


def _by_throws(grid: Grid, title: str, y_label: str, layers: list[Layer], caption: str, log: bool = True) -> Chart:
    throws = _throws(next(iter(grid.values())))
    x = log_axis("throws", throws / 1.5, throws * 1.5)
    heights = [layer.columns["y"] for layer in layers]
    y = log_axis(y_label, *heights) if log else linear_axis(y_label, *heights)
    return Chart(title, x, y, layers, f"plain, {caption}", f"{y_label} against throws, for {', '.join(grid)}.")


def _curves(grid: Grid, value: Callable[[Batch], float], digits: int = 4) -> list[Layer]:
    layers = []
    for name, batches in grid.items():
        throws, heights = _throws(batches), [value(each) for each in batches]
        layers += [
            line(throws, heights, color=name, width=1.3, label=name, pinned=True, guide=True),
            dots(throws, heights, size=8, label=name, pinned=True, digits=digits, **look(name)),
        ]
    return layers


def _clouds(grid: Grid, heading: str, values: Callable[[Batch], Floats], digits: int = 4) -> list[Layer]:
    """Every run as a point, with the solvers side by side at each count of throws."""
    layers = []
    for place, (name, batches) in enumerate(grid.items()):
        throws = np.repeat(_throws(batches), [len(each) for each in batches])
        heights = np.concatenate([values(each) for each in batches])
        seeds = coded([str(seed) for each in batches for seed in each.endings["seed"]])
        layers.append(
            dots(
                throws,
                heights,
                size=4,
                alpha=0.55,
                label=name,
                values={"seed": seeds, "throws": throws, heading: heights},
                digits=digits,
                pinned=True,
                nudge=(_CLOUD_GAP * (place - (len(grid) - 1) / 2), 0),
                **look(name),
            )
        )
    return layers


def _level(height: float, label: str) -> Layer:
    return line([5, 2e7], height, color="muted", dash="dashed", label=label, guide=True)


def _error_of_mean(aim: float, batch: Batch) -> float:
    return abs(float(batch.estimates.mean()) - aim)


def mean_charts(grid: Grid, caption: str) -> list[Chart]:
    means = [_level(pi, "π"), *_curves(grid, lambda each: each.estimates.mean(), _ESTIMATE_DIGITS)]
    charts = [_by_throws(grid, "Figure 9: the mean estimate", "mean estimate", means, caption, log=False)]
    for k in (3, 5, 15):
        aim = rounded_pi(k)
        errors = _curves(grid, partial(_error_of_mean, float(aim)))
        title = f"Figure 9: the mean's error from {decimals(aim, k)}"
        charts.append(_by_throws(grid, title, "|mean − reference|", errors, caption))
    return charts


def _histogram(grid: Grid, caption: str) -> Chart:
    layers, sentences = [], []
    for place, (name, batches) in enumerate(grid.items()):
        counts = correct_digits(batches)
        digits = np.arange(len(counts))
        nudge = 0.2 * (place - (len(grid) - 1) / 2), 0
        values = {"correct decimals, of 5": digits, "estimates": counts}
        layers += [
            bars(digits, counts, 0.18, color=name, alpha=0.55, label=name, nudge=nudge, values=values),
            dots(digits, counts, label=name, nudge=nudge, guide=True, **look(name)),
        ]
        sentences.append(f"{name}: {counts[5]:,} of {counts.sum():,} with five digits.")
    ticks: dict[float, str] = {k: str(k) for k in range(6)}
    x = Axis("digits: the error from 3.14159 is under half a unit there", -0.6, 5.6, ticks=ticks, names=True)
    y = linear_axis("estimates", 0, *(layer.columns["y"] for layer in layers))
    return Chart("Figure 10: correct digits", x, y, layers, f"plain, {caption}", " ".join(sentences))


def _spreads(grid: Grid) -> list[Layer]:
    layers = []
    for name, batches in grid.items():
        throws = _throws(batches)
        theory = np.sqrt(target(name, 5).estimator.variance / throws)
        sampled = [each.estimates.std(ddof=1) for each in batches]
        layers += [
            line(throws, theory, color=name, width=1.2, label="theory", series=name),
            dots(throws, sampled, size=8, label=name, pinned=True, **look(name)),
        ]
    return layers


def spread_charts(grid: Grid, caption: str) -> list[Chart]:
    error = "|estimate − 3.14159|"
    estimates = [_level(pi, "π"), *_clouds(grid, "estimate", lambda each: each.estimates, _ESTIMATE_DIGITS)]
    errors = [_level(5e-6, "5×10⁻⁶"), *_clouds(grid, error, lambda each: np.abs(each.errors))]
    return [
        _by_throws(grid, "Figure 10: every estimate", "estimate", estimates, caption, log=False),
        _by_throws(grid, "Figure 10: every error", error, errors, caption),
        _by_throws(
            grid, "Figure 10: standard deviation against theory", "sd of the estimates", _spreads(grid), caption
        ),
        _histogram(grid, caption),
    ]
