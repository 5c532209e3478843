"""The confidence interval of a run as it plays, on the chart of its estimate."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from pifpt.pi.confidence import decimals_that_matter
from pifpt.pi.recording import Recording
from pifpt_dash.drawing.chart import Layer, line
from pifpt_dash.figures.intervals import narrowing


def interval_edges(recording: Recording, level: float | None) -> Sequence[Layer]:
    """The two ends of the playing run's confidence interval. Without a level they are there, but empty."""
    if level is None:
        return [line([], []), line([], [])]
    throws, _, low, high = narrowing(recording, level)
    values, never = {"throw": throws, "from": low, "to": high}, np.full(len(throws), throws[-1] + 1)
    digits = decimals_that_matter(recording.run.settings.target.estimator, recording.run.throws) + 1
    style: dict[str, Any] = {
        "color": "target",
        "width": 2.5,
        "label": f"its {level:g}% confidence interval",
        "digits": digits,
    }
    edges = [
        line(throws, ends, values=values, wording="throw {throw}: {from} to {to}", **style) for ends in (low, high)
    ]
    return [replace(edge, born=throws, gone=never) for edge in edges]
