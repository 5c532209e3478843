"""Solvers on the instances of a benchmark."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pifpt.runlengths.ranking import Ranking
from pifpt.text import number, shortened
from pifpt_dash.drawing.axes import linear_axis, log_axis
from pifpt_dash.drawing.chart import Chart, Coded, dots, line
from pifpt_dash.figures.distributions import Series
from pifpt_dash.figures.styles import CENSORED

MOST_STEPS, MOST_DOTS = 400, 3000
_UNSOLVED = "with an unsolved run (lower bound)"


def cactus_chart(ranking: Ranking, series: Sequence[Series], cost: str, caption: str) -> Chart:
    """The cost within which each solver solves so many instances. Of an instance's runs, each counts for its share."""
    assert ranking.pairing
    standings, curves = {each.sample.name: each for each in ranking.standings}, []
    for each in (each for each in series if each.sample and each.sample.name in standings):
        standing = standings[each.sample.name if each.sample else ""]
        places, sample = ranking.pairing.places[standing.index], standing.sample
        places = places[places >= 0]
        order = np.flatnonzero(~sample.censored)[np.argsort(sample.cost[~sample.censored], kind="stable")]
        solved = np.cumsum(1 / np.bincount(places)[places[order]])
        steps = np.unique(np.linspace(0, len(order) - 1, min(len(order), MOST_STEPS)).astype(int))
        curves.append((each, solved[steps], sample.cost[order][steps]))
    y, count = log_axis(f"{cost} allowed for each", [], *(costs for _, _, costs in curves)), len(ranking.pairing.names)
    layers = [line(count, [y.low, y.high], color="muted", dash="dotted", label=f"all {count:,}", guide=True)]
    for each, solved, costs in curves:
        marks = slice(None, None, -(len(solved) // 12 + 1))
        layers += [
            line(solved, costs, color=each.color, dash=each.dash, label=each.name, pinned=True),
            dots(solved[marks], costs[marks], size=7, label=each.name, pinned=True, guide=True, **each.marks),
        ]
    ticks: dict[float, str] | None = {n: str(n) for n in range(count + 1)} if count < 10 else None
    x = linear_axis("instances solved", 0, count, ticks=ticks, room=0.03)
    summary = " ".join(
        f"{each.name} solves {number(max(solved, default=0))} of {count:,}." for each, solved, _ in curves
    )
    return Chart("Cactus plot (lower and farther right is better)", x, y, layers, caption, summary)


def scatter_chart(ranking: Ranking, rival: str | None, cost: str, caption: str) -> Chart:
    """The mean cost of two solvers on each instance: the baseline across, and `rival` or else the best other up."""
    assert ranking.pairing
    others = [each for each in ranking.standings if each is not ranking.reference]
    pair = ranking.reference, next((each for each in others if each.sample.name == rival), others[0])
    first, second = (shortened(each.sample.name, 24) for each in pair)
    if first == second:
        first, second = f"1. {first}", f"2. {second}"
    means = ranking.pairing.means[:, [each.index for each in pair]]
    costs, solved = means[..., 0], means[..., 1]
    ahead = (solved[:, 0] > solved[:, 1]) | (
        (solved[:, 0] == solved[:, 1]) & (solved[:, 0] > 0) & (costs[:, 0] < costs[:, 1])
    )
    summary = f"{first} does better than {second} on {ahead.sum():,} of {len(means):,} instances."
    shown = np.random.default_rng(0).permutation(len(means))[:MOST_DOTS]
    x = log_axis(f"{cost}, {first}", costs)
    y = replace(x, label=f"{cost}, {second}")
    across, up = costs[shown].T
    names = [str(name) for name in ranking.pairing.names[shown]]
    unsolved = (solved[shown] < 1) @ np.array(
        [1, 2]
    )  # 1 if the first solver left a run unsolved, plus 2 for the second
    finished = dots(across, up, pinned=True, values={"instance": names, x.label: across, y.label: up})
    bounds = {"instance": names, f"{x.label}, at least": across, f"{y.label}, at least": up}
    bounded = replace(finished, values=bounds | {"unsolved by": Coded(unsolved, ["neither", first, second, "both"])})
    size = 7 if len(shown) < 500 else 4
    layers = [
        line([x.low, x.high], [x.low, x.high], color="muted", dash="dotted", label="equal cost", guide=True),
        replace(finished.rows(unsolved == 0), color="series0", size=size, alpha=0.75, label="an instance"),
        replace(bounded.rows(unsolved > 0), color="alert", label=_UNSOLVED, **CENSORED),
    ]
    sample = f", {MOST_DOTS:,} at random" if len(means) > MOST_DOTS else ""
    title = f"By instance{sample}: above the line, {first} is cheaper"
    return Chart(title, x, y, layers, caption, summary)
