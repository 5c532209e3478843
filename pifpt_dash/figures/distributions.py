"""Distributions of run lengths, for any solver: ECDFs, tails and replicate means."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from pifpt.runlengths.sample import Ecdf, Sample
from pifpt.text import cell_text, number
from pifpt_dash.drawing.axes import Axis, linear_axis, log_axis
from pifpt_dash.drawing.chart import Chart, Layer, between, dots, dots_at, fills, line, lines, segments, stairs
from pifpt_dash.drawing.palette import look

if TYPE_CHECKING:
    from pifpt.pi.exact import Curve

PERCENT = {share: f"{share:.0%}" for share in (0, 0.25, 0.5, 0.75, 1)}
CENSORED: dict[str, Any] = {"marker": "x", "size": 10, "width": 2.2}
LOWER_BOUND = "lower bound (censored runs)"
_NOTHING: tuple[Any, Any] = np.empty(0), np.empty(0)


@dataclass(frozen=True, eq=False)
class Series:
    """A sample, if there is one yet, and how to draw it. `key` picks the colour and marker."""

    name: str
    sample: Sample | None
    key: str | int
    hollow: bool = False
    exact: "Curve | None" = None
    exact_mean: float | None = None
    unfinished: str = "censored"
    """What its flagged runs are called."""

    @property
    def marks(self) -> dict[str, Any]:
        return look(self.key) | {"hollow": self.hollow, "width": 1.5}

    @property
    def color(self) -> str:
        return look(self.key)["color"]


def censored_key(marks: Iterable[Layer], label: str) -> Layer:
    """One legend entry for crosses that each have their series' colour. It draws nothing."""
    return dots([np.nan] * any(map(len, marks)), np.nan, label=label, **CENSORED)


def _summary(series: Sequence[Series]) -> str:
    known = [(each.name, each.sample.summary) for each in series if each.sample]
    return (
        " ".join(
            f"{name}: {s.runs:,} runs, {s.censored:,} censored, median {cell_text(s.median)}." for name, s in known
        )
        or "No runs yet."
    )


def _cost_axis(label: str, series: Sequence[Series], empty: tuple[float, float] = (1, 1e4)) -> Axis:
    """Wide enough for every run, and for the bulk of each exact law. With neither, it spans `empty`."""
    costs: list[Any] = [each.sample.cost for each in series if each.sample]
    for law in (each.exact for each in series if each.exact):
        bulk = law.cost[(law.share > 0.01) & (law.share < 0.96)]
        costs.append(0.8 * bulk if len(bulk) else law.cost[:1])
    return log_axis(label, *costs or [empty])


@dataclass(frozen=True)
class _View:
    """Where an ECDF lies: upright, or, given the `foot` of a log axis, as one minus it."""

    x: Axis
    foot: float | None

    def height(self, share: Any) -> Any:
        return share if self.foot is None else np.maximum(1 - np.asarray(share), self.foot / 2)

    def curve(self, sample: Sample, cost: Any, share: Any) -> tuple[Any, Any]:
        """Steps that go on to the sample's largest cost. With no finished run, they lie flat."""
        cost, share = (np.maximum(cost, self.x.low), share) if len(cost) else ([self.x.low], [0])
        corners, shares = stairs(cost, share, 0, max(float(sample.cost.max()), self.x.low))
        return corners, self.height(shares)

    def band(self, sample: Sample, ecdf: Ecdf) -> tuple[Any, Any]:
        if self.foot or len(sample) < 2 or not len(ecdf.cost):
            return _NOTHING
        (corners, low), (_, high) = (self.curve(sample, ecdf.cost, edge) for edge in (ecdf.low, ecdf.high))
        return between(corners, low, high)

    def marks(self, sample: Sample, ecdf: Ecdf) -> tuple[Any, Any]:
        """Every run of a small sample, or else a few, by which to tell the curves apart."""
        levels = np.linspace(0.1, 0.9, 5) if self.foot is None else 1 - np.geomspace(0.5, 2 * self.foot, 5)
        rows = np.arange(12) if len(sample) <= 12 else np.unique(np.searchsorted(ecdf.share, levels))
        rows = rows[rows < len(ecdf.cost)]
        return np.maximum(ecdf.cost[rows], self.x.low), self.height(ecdf.share[rows])

    def stops(self, sample: Sample, ecdf: Ecdf) -> tuple[Any, Any]:
        """Where runs were censored; at most 60 such places."""
        stops = np.unique(sample.cost[sample.censored])
        stops = stops[:: len(stops) // 60 + 1]
        shares = np.r_[0, ecdf.share][np.searchsorted(ecdf.cost, stops, "right")]
        return np.maximum(stops, self.x.low), self.height(shares)

    def exponential(self, mean: float) -> tuple[Any, Any]:
        costs = np.geomspace(self.x.low, min(self.x.high, 20 * mean), 120)
        return costs, self.height(-np.expm1(-costs / mean))


def _sample_layers(series: Series, view: _View, dash: str) -> list[Layer]:
    """The band, the curve, its marks and its censored runs. Without a sample they are there, but empty."""
    band = curve = marks = stops = _NOTHING
    if sample := series.sample:
        ecdf = sample.ecdf.thinned()
        curve = view.curve(sample, ecdf.cost, ecdf.share)
        band, marks, stops = (find(sample, ecdf) for find in (view.band, view.marks, view.stops))
    return [
        fills([band], color=series.color, alpha=0.16),
        line(*curve, color=series.color, dash=dash, label=series.name),
        dots(*marks, size=7, label=series.name, **series.marks),
        dots(*stops, color=series.color, **CENSORED),
    ]


def _distribution(series: Sequence[Series], x: Axis, foot: float | None, exponential: bool) -> list[Layer]:
    view, laws = _View(x, foot), [each.exact for each in series if each.exact]
    filled = {each.color for each in series if not each.hollow}
    dashes = ["dashed" if each.hollow and each.color in filled else "solid" for each in series]
    bands, curves, marks, stops = zip(*map(_sample_layers, series, [view] * len(series), dashes), strict=True)
    means = [each.sample.cost_per_success for each in series if each.sample and exponential]
    ends = [(law.cost[-1], view.height(law.share[-1])) for law in laws if law.ends and law.cost[-1] < x.high]
    return [
        *bands,
        fills([([x.low / 3] * 3, [0.5] * 3)] * any(map(len, bands)), color="muted", alpha=0.25, label="95% band"),
        lines(map(view.exponential, filter(None, means)), color="muted", dash="dotted", width=1.4, label="exponential"),
        lines(((law.cost, view.height(law.share)) for law in laws), width=4.5, alpha=0.28, label="exact law"),
        dots_at(ends, marker="square", size=7, alpha=0.6, label="exact law ends"),
        *curves,
        *marks,
        *stops,
        censored_key(stops, series[0].unfinished),
    ]


def ecdf_chart(
    series: Sequence[Series],
    cost: str,
    caption: str,
    title: str,
    exponential: bool = False,
    empty: tuple[float, float] = (1, 1e4),
) -> Chart:
    """ECDFs with pointwise bands and exact laws.

    The exponential guide has each sample's cost per success as its mean.
    """
    x, y = _cost_axis(cost, series, empty), Axis("share of runs", -0.04, 1.04, ticks=PERCENT)
    return Chart(title, x, y, _distribution(series, x, None, exponential), caption, _summary(series))


def survival_chart(series: Sequence[Series], cost: str = "throws", caption: str = "") -> Chart:
    """The share still running, on log axes: a heavy tail is a straight line, and an exponential one falls away."""
    most = max((len(each.sample) for each in series if each.sample), default=100)
    x, y = _cost_axis(cost, series), Axis("share still running", min(0.6 / most, 0.006), 1.3, log=True)
    return Chart(
        "The tail (a straight line is heavy)",
        x,
        y,
        _distribution(series, x, y.low, True),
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
        bounds.append(dots(means[hidden], spread[hidden], color=each.color, **CENSORED))
        overall.append(sample.cost.mean(dtype=float))
        exact.append(each.exact_mean or np.nan)
    places, known = np.arange(len(samples)), np.isfinite(exact)
    exact_means = np.array(exact)[known]
    layers += [
        *bounds,
        censored_key(bounds, LOWER_BOUND),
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
