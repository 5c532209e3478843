"""A run's counts, packed for `assets/js/playhead.js` to play."""

from typing import Any

import numpy as np

from pifpt.pi.recording import Recording
from pifpt.pi.target import rounded_pi
from pifpt_dash.drawing.blob import Blob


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


def make_playback(recording: Recording, shown: Any, label: str) -> dict[str, Any]:
    """All that the playhead says at each frame. `shown` counts the throws on the floor."""
    blob, run = Blob(), recording.run
    settings, (rounded, matched) = run.settings, _rounded(recording)
    counts = {name: getattr(recording.frames, name) for name in ("throws", "attempt_throws", "misses", "restarts")}
    counts |= {"clock": _clock(recording), "matched": matched, "shown": shown}
    return {
        "frames": {name: blob.add(values) for name, values in counts.items()},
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
