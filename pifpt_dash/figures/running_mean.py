"""The mean of the runs so far against their number: it settles, unless a heavy tail keeps making it jump."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from pifpt.text import AtLeast, cell_text, counted
from pifpt_dash.drawing.axes import Axis, log_axis
from pifpt_dash.drawing.chart import Chart, Floats, Layer, line, segments
from pifpt_dash.figures.distributions import Series
from pifpt_dash.figures.styles import LOWER_BOUND

EVERY_RUN_UP_TO, JUMPS_KEPT = 400, 150
_RUNS, _MEAN = "runs so far", "mean throws so far"


def _running_mean(series: Series) -> tuple[Floats, int]:
    """The mean after each run, and how many of those means come before the first censored run."""
    if not series.sample:
        return np.empty(0), 0
    costs, censored = series.sample.cost, series.sample.censored
    means = np.cumsum(costs, dtype=float) / np.arange(1, len(costs) + 1)
    return means, int(censored.argmax()) if censored.any() else len(costs)


def _rows_drawn(means: Floats, certain: int) -> NDArray[np.int64]:
    """A spread of rows, with both ends of the largest jumps and of the step to the first censored run."""
    if len(means) <= EVERY_RUN_UP_TO:
        return np.arange(len(means))
    spread = np.r_[np.geomspace(1, len(means), 200), np.linspace(1, len(means), 200)].round().astype(int) - 1
    jumps = np.argpartition(means[:-1] / means[1:], JUMPS_KEPT)[:JUMPS_KEPT]
    return np.unique(np.r_[spread, jumps, jumps + 1, certain - 1, certain].clip(0, len(means) - 1))


def _layers(series: Series, means: Floats, certain: int, x: Axis) -> list[Layer]:
    rows = _rows_drawn(means, certain)
    curve = line(rows + 1, means[rows], color=series.color, dash=series.dash, label=series.name)
    bounded = replace(curve, dash="dashdot", bound="y", label=LOWER_BOUND, series=series.name)
    level = [series.exact_mean] if series.exact_mean else []
    exact = segments(x.low, level, x.high, level, label="exact mean", values={"exact mean": level})
    return [
        replace(exact, width=4.5, alpha=0.3, **series.belonging),
        curve.rows(rows < certain),
        bounded.rows(rows >= certain),
    ]


def _sentence(series: Series, means: Floats, certain: int) -> str:
    mean = means[-1] if certain == len(means) else AtLeast(means[-1])
    return f"{series.name}: {cell_text(mean)} after {counted(len(means), 'run')}."


def running_mean_chart(series: Sequence[Series], caption: str) -> Chart:
    """Each sample's mean after every run, in the order of their seeds. From a censored run on it is a lower bound."""
    running = [(each, *_running_mean(each)) for each in series]
    x = log_axis(_RUNS, 1, 10, [len(means) for _, means, _ in running])
    layers = [layer for each in running for layer in _layers(*each, x)]
    heights = [layer.columns["y"] for layer in layers if layer.kind == "line"]
    y = log_axis(_MEAN, *heights, [each.exact_mean or np.nan for each in series])
    summary = " ".join(_sentence(each, means, certain) for each, means, certain in running if len(means))
    return Chart("Does the mean settle down?", x, y, layers, caption, summary or "No runs yet.")
