"""A run and its charts, packed for `assets/js/playhead.js` to play."""

from collections.abc import Mapping
from itertools import count
from typing import Any

import numpy as np

from pifpt.pi.recording import Recording
from pifpt.pi.target import rounded_pi
from pifpt_dash.drawing.blob import Blob
from pifpt_dash.drawing.chart import Chart

_REELS = count(1)


def _clock(recording: Recording) -> Any:
    """Seconds at normal speed: a few throws a second at first, then ever faster, so any run takes 5 to 30 seconds."""
    throws, total = recording.frames.throws, recording.run.throws
    return min(2 + 4.4 * np.log10(total), 18 + 0.8 * np.log10(total)) * np.log1p(throws / 10) / np.log1p(total / 10)


def _rounded(recording: Recording) -> tuple[list[str], Any]:
    """Each frame's estimate to k decimals, and how many of its characters are the target's. A tie is no pass."""
    goal, frames = recording.run.settings.target, recording.frames
    scale = 10**goal.k
    aim = int(rounded_pi(goal.k) * scale)
    top, bottom = goal.estimator.ratio(frames.attempt_throws.astype(object), frames.misses.astype(object))
    above, below, defined = 2 * scale * top + bottom, np.where(bottom == 0, 1, 2 * bottom), bottom != 0
    units = above // below
    units[(units == aim) & (above == aim * below)] -= 1
    texts = [f"{digits[: -goal.k]}.{digits[-goal.k :]}" for digits in (str(n).zfill(goal.k + 1) for n in units)]
    shown, width = np.where(defined, texts, ""), len(goal.text)
    agree = shown.astype(f"S{width}").view("S1").reshape(-1, width) == np.array(list(goal.text), "S1")
    return shown.tolist(), agree.cumprod(axis=1).sum(axis=1)


def make_reel(recording: Recording, charts: Mapping[str, Chart], shown: Any, label: str) -> dict[str, Any]:
    """All that the browser needs to play a run."""
    blob = Blob()
    run, frames = recording.run, recording.frames
    settings, (rounded, matched) = run.settings, _rounded(recording)
    counts = {
        name: blob.add(getattr(frames, name), "f8" if frames.throws[-1] >> 32 else "u4")
        for name in ("throws", "attempt_throws", "misses", "restarts")
    }
    others = {
        "clock": blob.add(_clock(recording), "f8"),
        "matched": blob.add(matched, "u1"),
        "shown": blob.add(shown, "u2"),
    }
    layers = [
        {
            "plot": name,
            "source": index,
            "born": blob.add(layer.born, "u2"),
            "gone": blob.add(layer.gone, "u2"),
            "columns": {column: blob.add(values, "f4") for column, values in layer.columns.items()},
        }
        for name, chart in charts.items()
        for index, layer in enumerate(chart.layers)
        if layer.born is not None
    ]
    return {
        "id": next(_REELS),
        "frames": counts | others,
        "plots": list(charts),
        "layers": layers,
        "blob": bytes(blob),
        "rounded": " ".join(rounded),
        "formula": settings.target.estimator.solver.formula(settings.length),
        "end": recording.end,
        "passed": run.passed,
        "real_throws": settings.real_throws,
        "label": label,
        "ending": str(run),
        "target": settings.target.text,
    }
