"""Distributions of run lengths, for any solver: ECDFs and tails."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from pifpt.runlengths.sample import Ecdf, Sample
from pifpt.text import cell_text, counted
from pifpt_dash.drawing.axes import Axis, log_axis
from pifpt_dash.drawing.chart import Chart, Floats, Layer, between, dots, fills, line, stairs, steps
from pifpt_dash.drawing.palette import look
from pifpt_dash.figures.rows import as_heading
from pifpt_dash.figures.styles import CENSORED

if TYPE_CHECKING:
    from pifpt.pi.laws import Curve

PERCENT = {share: f"{share:.0%}" for share in (0, 0.25, 0.5, 0.75, 1)}
UNDEFINED = "undefined"
"""What runs are called that have no cost at all, and so no lower bound."""
MOST_CROSSES, FEW_RUNS = 60, 12
_LOWEST, _HIGHEST = "lowest share (95% band)", "highest share (95% band)"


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
    dash: str = "solid"

    @property
    def marks(self) -> dict[str, Any]:
        return look(self.key) | {"hollow": self.hollow, "width": 1.5}

    @property
    def color(self) -> str:
        return look(self.key)["color"]

    @property
    def belonging(self) -> dict[str, Any]:
        """The style of a layer that takes its colour and is hidden with it."""
        return {"color": self.color, "series": self.name}


def _summary(series: Sequence[Series]) -> str:
    sentences = []
    for each in series:
        if each.sample:
            facts = each.sample.summary
            counts = f"{counted(facts.runs, 'run')}, {facts.censored:,} {each.unfinished}"
            sentences.append(f"{each.name}: {counts}, median {cell_text(facts.median)}.")
    return " ".join(sentences) or "No runs yet."


def _cost_axis(label: str, series: Sequence[Series], empty: tuple[float, float] = (1, 1e4)) -> Axis:
    """Wide enough for every run, and for the bulk of each exact law. With neither, it spans `empty`."""
    costs: list[ArrayLike] = [each.sample.cost for each in series if each.sample]
    for law in (each.exact for each in series if each.exact):
        bulk = law.cost[(law.share > 0.01) & (law.share < 0.96)]
        costs.append(0.8 * bulk if len(bulk) else law.cost[:1])
    return log_axis(label, *costs or [empty])


def _steps_of(sample: Sample | None) -> Ecdf:
    """Few enough steps to draw. With no finished run, one step lies flat from a cost of 0."""
    if not sample:
        return Ecdf(*np.empty((4, 0)))
    return sample.ecdf.thinned() if len(sample.ecdf.cost) else Ecdf(*np.zeros((4, 1)))


@dataclass(frozen=True)
class _Plot:
    """Layers for the share of runs that have finished or, in a `tail`, that have not. Any of them may be empty."""

    x: Axis
    y: Axis
    tail: bool

    @property
    def cost(self) -> str:
        return as_heading(self.x.label)

    @property
    def wording(self) -> str:
        return f"{self.cost} {'>' if self.tail else '≤'} {{{self.cost}}}: {{{self.y.label}}} of runs"

    def height(self, share: ArrayLike) -> Floats:
        shares = np.asarray(share, float)
        return 1 - shares if self.tail else shares

    def band(self, series: Series, ecdf: Ecdf) -> Layer:
        sample, shapes = series.sample, []
        if sample and len(sample) > 1 and not sample.censored.all():
            corners, low = stairs(ecdf.cost, ecdf.low, 0, sample.cost.max())
            _, high = stairs(ecdf.cost, ecdf.high, 0, sample.cost.max())
            shapes.append(between(corners, low, high))
        return fills(shapes, alpha=0.16, label="95% band", **series.belonging)

    def curve(self, series: Series, ecdf: Ecdf) -> Layer:
        heights = self.height(ecdf.share)
        low, high = np.sort(self.height([ecdf.low, ecdf.high]), axis=0)
        return steps(
            ecdf.cost,
            heights,
            before=float(self.height(0)),
            until=series.sample.cost.max() if series.sample else 0,
            color=series.color,
            dash=series.dash,
            label=series.name,
            values={self.cost: ecdf.cost, self.y.label: heights, _LOWEST: low, _HIGHEST: high},
            wording=f"{self.wording} (95% band {{{_LOWEST}}} to {{{_HIGHEST}}})",
        )

    def marks(self, series: Series, ecdf: Ecdf) -> Layer:
        """Every run of a small sample, or else a few, by which to tell the curves apart."""
        rows = np.arange(FEW_RUNS)
        if series.sample and len(series.sample) > FEW_RUNS:
            levels = 1 - np.geomspace(0.5, 2 * self.y.low, 5) if self.tail else np.linspace(0.1, 0.9, 5)
            rows = np.unique(np.searchsorted(ecdf.share, levels))
        rows = rows[rows < len(ecdf.cost)]
        return dots(
            ecdf.cost[rows], self.height(ecdf.share[rows]), size=7, label=series.name, guide=True, **series.marks
        )

    def crosses(self, series: Series, ecdf: Ecdf) -> Layer:
        """Where runs were censored, or a spread of those places."""
        stopped = series.sample.cost[series.sample.censored] if series.sample else np.empty(0)
        costs, counts = np.unique(stopped, return_counts=True)
        stride = len(costs) // MOST_CROSSES + 1
        costs, counts = costs[::stride], counts[::stride]
        shares = np.r_[0, ecdf.share][np.searchsorted(ecdf.cost, costs, "right")]
        values = {"runs": counts} if series.unfinished == UNDEFINED else {self.cost: costs, "runs": counts}
        style = CENSORED | series.belonging | {"label": series.unfinished, "pinned": True}
        return dots(costs, self.height(shares), values=values, bound=self.cost, **style)

    def _law(self, costs: Floats, shares: Floats, **style: Any) -> Layer:
        heights = self.height(shares)
        return line(costs, heights, values={self.cost: costs, self.y.label: heights}, wording=self.wording, **style)

    def exact_law(self, series: Series) -> Layer:
        law = series.exact
        costs, shares = (law.cost, law.share) if law else np.empty((2, 0))
        cut_short = law and law.ends and law.cost[-1] < self.x.high
        label = "exact law, as far as computed" if cut_short else "exact law"
        return self._law(costs, shares, width=4.5, alpha=0.42, label=label, **series.belonging)

    def exponential(self, series: Series) -> Layer:
        """The exponential that fits best. Its mean is the cost per success: the sample's mean, if all runs finished."""
        sample = series.sample
        costs, shares, label = np.empty(0), np.empty(0), "exponential"
        if sample and (mean := sample.cost_per_success):
            costs = np.geomspace(self.x.low, min(self.x.high, 20 * mean), 120)
            if sample.cost.dtype.kind != "f":
                costs = np.unique(np.ceil(costs))
            shares = -np.expm1(-costs / mean)
            if sample.censored.any():
                label = "exponential, fitted with censored runs"
        return self._law(costs, shares, dash="dotted", width=1.4, label=label, **series.belonging)

    def layers(self, series: Sequence[Series], exponential: bool, laws: bool) -> list[Layer]:
        """The same layers for each series, with every band and law behind every sample."""
        behind, in_front = [], []
        for each in series:
            ecdf = _steps_of(each.sample)
            if not self.tail:
                behind.append(self.band(each, ecdf))
            if exponential:
                behind.append(self.exponential(each))
            if laws:
                behind.append(self.exact_law(each))
            in_front += [self.curve(each, ecdf), self.marks(each, ecdf), self.crosses(each, ecdf)]
        return behind + in_front


def ecdf_chart(
    series: Sequence[Series],
    cost: str,
    caption: str,
    title: str,
    exponential: bool = False,
    empty: tuple[float, float] = (1, 1e4),
    laws: bool = True,
) -> Chart:
    """ECDFs with pointwise bands. Solvers that never have exact `laws` are spared those layers."""
    x = _cost_axis(cost, series, empty)
    y = Axis("share of runs", -0.04, 1.04, ticks=PERCENT, percent=True)
    return Chart(title, x, y, _Plot(x, y, tail=False).layers(series, exponential, laws), caption, _summary(series))


def survival_chart(series: Sequence[Series], cost: str = "throws", caption: str = "", laws: bool = True) -> Chart:
    """The share still running, on log axes: a heavy tail is a straight line, and an exponential one falls away."""
    most_runs = max((len(each.sample) for each in series if each.sample), default=100)
    x = _cost_axis(cost, series)
    y = Axis("share still running", min(0.6 / most_runs, 0.006), 1.3, log=True, percent=True, most=1)
    layers = _Plot(x, y, tail=True).layers(series, exponential=True, laws=laws)
    return Chart("The tail (a straight line is heavy)", x, y, layers, caption, _summary(series))
