"""A run's counts, packed for `assets/js/playhead.js` to play."""

from typing import Any

import numpy as np

from pifpt.pi.confidence import decimals_that_matter
from pifpt.pi.recording import Recording
from pifpt.pi.solvers import PI
from pifpt.pi.target import decimals, rounded_pi
from pifpt.text import counted
from pifpt_dash.drawing.blob import Blob
from pifpt_dash.drawing.numerals import decimal_texts, rounded_units


def pace(throws: Any, total: float) -> Any:
    """Seconds at normal speed: a few throws a second at first, then ever faster, so any run takes 5 to 30 seconds."""
    return min(2 + 4.4 * np.log10(total), 18 + 0.8 * np.log10(total)) * np.log1p(throws / 10) / np.log1p(total / 10)


def playback_clock(recording: Recording) -> Any:
    return pace(recording.frames.throws, recording.run.throws)


def rounded_estimates(recording: Recording) -> tuple[list[str], Any]:
    """Each frame's estimate to k decimals, and how many of its characters are the target's. A tie is no pass.

    A fixed number of throws has no target, so its estimates get the decimals that matter, and are held against π.
    """
    settings, frames = recording.run.settings, recording.frames
    goal, k, target_text = settings.target, settings.k, settings.target.text
    if settings.criterion == "plain":
        k = decimals_that_matter(goal.estimator, settings.limit)
        target_text = decimals(PI, k + 5)[:-5]
    aim = int(rounded_pi(k) * 10**k)
    top, bottom = goal.estimator.ratios(frames.attempt_throws, frames.misses, 2 * aim)
    units, is_tie = rounded_units(top, bottom, k)
    units[(units == aim) & is_tie] -= 1
    shown, width = np.where(bottom != 0, decimal_texts(units, k), ""), len(target_text)
    agree = shown.astype(f"U{width}").view("U1").reshape(-1, width) == np.array(list(target_text))
    return shown.tolist(), np.where(agree.all(axis=1), width, agree.argmin(axis=1))


def _opening(recording: Recording) -> str:
    """What Play will do."""
    settings = recording.run.settings
    thing = "needle" if settings.target.estimator.solver.families else "dart"
    if settings.criterion == "plain":
        things = counted(settings.limit, thing)
        return f"Play throws {things} at random and estimates π from the hits: a Monte Carlo method."
    restarts = ", starting afresh whenever an attempt takes too long" if settings.cap else ""
    return f"Play throws {thing}s at random until the estimate of π rounds to {settings.target.text}{restarts}."


def make_playback(recording: Recording, shown: Any, label: str) -> dict[str, Any]:
    """All that the playhead says at each frame. `shown` counts the throws on the floor."""
    blob, run = Blob(), recording.run
    settings, (rounded, matched) = run.settings, rounded_estimates(recording)
    counts = {name: getattr(recording.frames, name) for name in ("throws", "attempt_throws", "restarts")}
    counts["hits"] = recording.frames.attempt_throws - recording.frames.misses
    counts |= {"clock": playback_clock(recording), "matched": matched, "shown": shown}
    return {
        "frames": {name: blob.add(values, precise=name != "clock") for name, values in counts.items()},
        "blob": bytes(blob),
        "rounded": " ".join(rounded),
        "formula": settings.target.estimator.solver.formula(settings.length),
        "end": recording.end,
        "passed": run.passed,
        "real_throws": settings.real_throws,
        "label": label,
        "ending": str(run),
        "opening": _opening(recording),
    }
