"""Distributions of run lengths, for any solver: ECDFs, tails and replicate means."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from pifpt.pi.exact import Curve
from pifpt.runlengths.sample import Sample
from pifpt.text import cell_text, number
from pifpt_dash.drawing.chart import (
    Axis,
    Chart,
    Layer,
    between,
    dots,
    fills,
    line,
    linear_axis,
    lines,
    log_axis,
    segments,
    stairs,
)
from pifpt_dash.drawing.palette import look

PERCENT = {share: f"{share:.0%}" for share in (0, 0.25, 0.5, 0.75, 1)}
CENSORED: dict[str, Any] = {"marker": "x", "size": 10, "width": 2.2, "color": "alert"}


@dataclass(frozen=True, eq=False)
class Series:
    """A sample, if there is one yet, and how to draw it. `key` picks the colour and marker."""

    name: str
    sample: Sample | None
    key: str | int
    hollow: bool = False
    exact: Curve | None = None
    exact_mean: float | None = None
    unfinished: str = "censored"
    """What its flagged runs are called."""

    @property
    def marks(self) -> dict[str, Any]:
        return look(self.key) | {"hollow": self.hollow, "width": 1.5}

    @property
    def color(self) -> str:
        return look(self.key)["color"]


def _summary(series: Sequence[Series]) -> str:
    known = [(each.name, each.sample.summary) for each in series if each.sample]
    return (
        " ".join(
            f"{name}: {s.runs:,} runs, {s.censored:,} censored, median {cell_text(s.median)}." for name, s in known
        )
        or "No runs yet."
    )


def _cost_axis(label: str, series: Sequence[Series]) -> Axis:
    """Wide enough for every run, and for the bulk of each exact law."""
    costs: list[Any] = [each.sample.cost for each in series if each.sample]
    for law in (each.exact for each in series if each.exact):
        bulk = law.cost[(law.share > 0.01) & (law.share < 0.96)]
        costs.append(0.8 * bulk if len(bulk) else law.cost[:1])
    return log_axis(label, *costs or [[1e-4, 1] if label.startswith("|") else [1, 1e4]])


def _distribution(series: Sequence[Series], x: Axis, foot: float | None, bands: bool, exponential: bool) -> list[Layer]:
    """The layers of an ECDF, or, given the `foot` of a log axis, of one minus it."""

    def height(share: Any) -> Any:
        return share if foot is None else np.maximum(1 - np.asarray(share), foot / 2)

    behind, front, guides, censored = [], [], [], []
    for each in series:
        curve = shade = marks = (np.empty(0), np.empty(0))
        if sample := each.sample:
            ecdf, end = sample.ecdf.thinned(), max(float(sample.cost.max()), x.low)
            cost = np.maximum(ecdf.cost, x.low)
            corners, shares = stairs(cost, ecdf.share, 0, end)
            curve = (corners, height(shares)) if len(cost) else (np.array([x.low, end]), height(np.zeros(2)))
            if bands and len(sample) > 1 and len(cost):
                shade = between(corners, *(height(stairs(cost, edge, 0, end)[1]) for edge in (ecdf.low, ecdf.high)))
            levels = np.linspace(0.1, 0.9, 5) if foot is None else 1 - np.geomspace(0.5, 2 * foot, 5)
            rows = np.arange(len(cost)) if len(sample) <= 12 else np.unique(np.searchsorted(ecdf.share, levels))
            marks = cost[rows[rows < len(cost)]], height(ecdf.share[rows[rows < len(cost)]])
            stops = np.unique(sample.cost[sample.censored])
            stops = stops[:: len(stops) // 60 + 1]
            censored.append(
                [np.maximum(stops, x.low), height(np.r_[0, ecdf.share][np.searchsorted(ecdf.cost, stops, "right")])]
            )
            if exponential and (mean := sample.cost_per_success):
                grid = np.geomspace(x.low, min(x.high, 20 * mean), 120)
                guides.append((grid, height(-np.expm1(-grid / mean))))
        behind.append(fills([shade], color=each.color, alpha=0.16))
        front += [line(*curve, color=each.color, label=each.name), dots(*marks, size=7, label=each.name, **each.marks)]
    laws = [each.exact for each in series if each.exact]
    ends = np.reshape(
        [(law.cost[-1], height(law.share[-1])) for law in laws if law.ends and law.cost[-1] < x.high], (-1, 2)
    )
    key = fills(
        [between([x.low / 3, x.low / 2], 0.5, 0.5)] * any(map(len, behind)), color="muted", alpha=0.25, label="95% band"
    )
    return [
        *behind,
        key,
        lines(guides, color="muted", dash="dotted", width=1.4, label="exponential"),
        lines(((law.cost, height(law.share)) for law in laws), width=4.5, alpha=0.28, label="exact law"),
        dots(*ends.T, marker="square", size=7, alpha=0.6, label="exact law ends"),
        *front,
        dots(*np.hstack([np.empty((2, 0)), *censored]), label=series[0].unfinished, **CENSORED),
    ]


def ecdf_chart(
    series: Sequence[Series],
    cost: str = "throws",
    caption: str = "",
    title: str = "Share of runs that have passed (ECDF)",
    bands: bool = True,
    exponential: bool = False,
) -> Chart:
    """ECDFs with pointwise bands and exact laws.

    The exponential guide has each sample's cost per success as its mean.
    """
    x, y = _cost_axis(cost, series), Axis("share of runs", -0.04, 1.04, ticks=PERCENT)
    return Chart(title, x, y, _distribution(series, x, None, bands, exponential), caption, _summary(series))


def survival_chart(series: Sequence[Series], cost: str = "throws", caption: str = "") -> Chart:
    """The share still running, on log axes: a heavy tail is a straight line, and an exponential one falls away."""
    most = max((len(each.sample) for each in series if each.sample), default=100)
    x, y = _cost_axis(cost, series), Axis("share still running", min(0.6 / most, 0.006), 1.3, log=True)
    return Chart(
        "The tail (a straight line is heavy)",
        x,
        y,
        _distribution(series, x, y.low, False, True),
        caption,
        _summary(series),
    )


def replicate_chart(series: Sequence[Series], replicates: int, cost: str = "mean throws", caption: str = "") -> Chart:
    """Each replicate's mean, beside the mean of all and the exact one."""
    layers, bounds, overall, exact = [], [], [], []
    samples = [(each, each.sample) for each in series if each.sample]
    for place, (each, sample) in enumerate(samples):
        means, hidden = sample.replicate_means(replicates)
        means, hidden = means[:200], hidden[:200]
        spread = place + np.linspace(-0.3, 0.3, len(means) + 2)[1:-1]
        layers.append(dots(means[~hidden], spread[~hidden], size=7, **each.marks))
        bounds.append([means[hidden], spread[hidden]])
        overall.append(sample.cost.mean(dtype=float))
        exact.append(each.exact_mean or np.nan)
    places, known = np.arange(len(samples)), np.isfinite(exact)
    exact_means = np.array(exact)[known]
    layers += [
        dots(*np.hstack([np.empty((2, 0)), *bounds]), label="lower bound (censored runs)", **CENSORED),
        segments(
            exact_means,
            places[known] - 0.42,
            exact_means,
            places[known] + 0.42,
            width=4.5,
            alpha=0.35,
            label="exact mean",
        ),
        segments(overall, places - 0.35, overall, places + 0.35, label="mean of all runs"),
    ]
    x = log_axis(cost, overall, exact, *(layer.columns["x"] for layer in layers[:-2]))
    y = linear_axis(
        "", -0.5, len(samples) - 0.5, ticks={place: each.name for place, (each, _) in enumerate(samples)}, room=0
    )
    summary = " ".join(f"{each.name}: mean {number(mean)}." for (each, _), mean in zip(samples, overall, strict=True))
    return Chart(f"Means of {'the first 200 ' * (replicates > 200)}replicates", x, y, layers, caption, summary)
