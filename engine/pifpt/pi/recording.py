"""A bounded recording of a run, for playing it back.

Frames hold the first and last throws whole, and between them keyframes: a few consecutive throws each, spaced evenly
in the logarithm of the throws. The trace is thinned apart from the frames, and keeps each stretch's extremes.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from pifpt.keywords import checks_keywords
from pifpt.pi.kernels.geometry import HIT, NO_THROW, landings
from pifpt.pi.kernels.snapshots import LAST, new_snapshots
from pifpt.pi.runs import Run, walk_once
from pifpt.pi.settings import NOT_GIVEN, Settings, settings
from pifpt.pi.target import MOST_THROWS, Target
from pifpt.progress import Progress, quiet, remembered
from pifpt.results import Result
from pifpt.text import Table, counted

if TYPE_CHECKING:
    import pandas as pd

FIRST_THROWS, LAST_THROWS, WINDOW_THROWS = 2_800, 100, 1_000
KEYFRAMES, THROWS_A_KEYFRAME = 500, 3
TRACE_STRETCHES, DETAIL_THROWS, SKETCH_THROWS = 400, 1_500, 60


@dataclass(frozen=True, eq=False)
class Moments:
    """The state of a run at some of its throws, in order. `misses` and `attempt_throws` count from the last restart."""

    throws: NDArray[np.int64]
    attempt_throws: NDArray[np.int64]
    misses: NDArray[np.int64]
    restarts: NDArray[np.int64]
    estimate: NDArray[np.float64]
    error: NDArray[np.float64]

    @classmethod
    def of(cls, goal: Target, rows: NDArray[np.void]) -> "Moments":
        counts = (rows[name].copy() for name in ("throws", "attempt_throws", "misses", "restarts"))
        throws, attempt, misses, restarts = counts
        return cls(throws, attempt, misses, restarts, *goal.measure(attempt, misses))

    def __len__(self) -> int:
        return len(self.throws)


@dataclass(frozen=True, eq=False, repr=False)
class Recording(Result):
    """A run's frames and trace. `record()` makes one.

    Attributes
    ----------
    run : Run
        How it ended.
    frames : Moments
        Its state at each frame of playback. Frame 0 is before the first throw, and frame `end` is where it ended.
    trace : Moments
        Its state at the throws that a plot of its error needs.
    thrown, hit : numpy.ndarray
        For each frame, whether it is a throw made one by one, and whether that hit.
    landing : numpy.ndarray
        For each such frame, the x, y and angle at which the throw fell.

    Examples
    --------
    >>> recording = pifpt.record()
    >>> int(recording.frames.throws[recording.end])
    10573
    """

    run: Run
    frames: Moments
    trace: Moments
    thrown: NDArray[np.bool_]
    hit: NDArray[np.bool_]
    landing: NDArray[np.float64]

    @property
    def end(self) -> int:
        return self.frame_at(self.run.throws)

    def to_frame(self) -> "pd.DataFrame":
        """One row a frame. `hit` and where the throw landed are missing for a frame that shows no real throw."""
        import pandas as pd

        throws = pd.DataFrame(self.landing, columns=["x", "y", "angle"]).assign(hit=pd.array(self.hit, "boolean"))
        return pd.DataFrame(vars(self.frames)).join(throws[self.thrown])

    def _shown(self) -> list[Table | str]:
        return [self.run.table(), str(self.run), f"Recorded in {counted(len(self.frames), 'frame')}."]

    def __repr__(self) -> str:
        return f"Recording({self.run.settings}; {counted(len(self.frames), 'frame')})\n{self.run}"

    def frame_at(self, throws: int) -> int:
        """The last frame with no more throws than this."""
        return int(np.searchsorted(self.frames.throws, throws, "right")) - 1


def _marks(run: Run, last: int, around: int) -> NDArray[np.int64]:
    keyframes = np.geomspace(min(FIRST_THROWS, last), last, KEYFRAMES).astype(np.int64)
    marks = np.r_[
        np.arange(FIRST_THROWS + 1),
        (keyframes[:, None] - np.arange(THROWS_A_KEYFRAME)).ravel(),
        run.throws + np.arange(-LAST_THROWS, LAST_THROWS + 1),
        around + np.arange(-WINDOW_THROWS // 2, WINDOW_THROWS),
        run.settings.real_throws,
        last,
    ]
    return np.unique(marks[(marks >= 1) & (marks <= last)])


def _thin(rows: NDArray[np.void], run: Run, last: int) -> NDArray[np.void]:
    """The lowest, highest and smallest error of each stretch, with the run's first, final and last moments."""
    rows = rows.take(np.unique(rows["throws"], return_index=True)[1])
    goal = run.settings.target
    with np.errstate(divide="ignore"):
        error = goal.estimator.roughly(rows["attempt_throws"], rows["misses"]) - float(goal.text)
    stretch = (np.log(rows["throws"]) * TRACE_STRETCHES / np.log(last + 1)).astype(int)
    starts = np.unique(stretch, return_index=True)[1]
    keep = np.isin(rows["throws"], (1, run.throws, last))
    for score in (error, -error, np.abs(error)):
        keep[np.lexsort((score, stretch))[starts]] = True
    return rows[keep]


@remembered(48)
def _record(settings: Settings, keep_throwing: bool, around: int, progress: Progress) -> Recording:
    run = walk_once(settings, lambda done: progress(done / 5))  # the second walk, with its snapshots, is the slower
    last = run.throws
    if keep_throwing and run.passed:
        last = min(run.throws + max(9 * run.attempt_throws, 100), MOST_THROWS)
    slots, moments = snapshots = new_snapshots(_marks(run, last, around))
    walk_once(settings, lambda done: progress(0.2 + 0.8 * done), last, snapshots)
    seen = moments["throws"][:, LAST] > 0
    # Frame 0, before the first throw, is all zeros.
    rows = np.concatenate([np.zeros(1, moments.dtype), moments[:, LAST].compress(seen)])
    slots = np.concatenate([np.zeros(1, slots.dtype), slots.compress(seen)])
    goal = settings.target
    return Recording(
        run,
        Moments.of(goal, rows),
        Moments.of(goal, _thin(np.extract(moments["throws"] > 0, moments), run, last)),
        slots["outcome"] != NO_THROW,
        slots["outcome"] == HIT,
        landings(slots["words"], goal.estimator.solver.floor),
    )


def _trace_alone(run: Run, trace: Moments) -> Recording:
    unthrown = np.zeros(len(trace), bool)
    return Recording(run, trace, trace, unthrown, unthrown, np.broadcast_to(0.0, (len(trace), 3)))


@remembered(1000)
def outline(settings: Settings, progress: Progress) -> Recording:
    """A recording's trace without its playback. It is small, so a whole class's earlier runs can be remembered."""
    whole = _record(settings, False, 0, progress=progress)
    return _trace_alone(whole.run, whole.trace)


@lru_cache(maxsize=2000)
def sketch(settings: Settings) -> Recording:
    """A run under plain at a few throws, evenly spaced on a log axis: enough for one faint trace among a hundred."""
    snapshots = new_snapshots(np.unique(np.geomspace(1, settings.limit, SKETCH_THROWS).round().astype(np.int64)))
    run = walk_once(settings, quiet, settings.limit, snapshots)
    seen = snapshots.moments[:, LAST]
    return _trace_alone(run, Moments.of(settings.target, seen[seen["throws"] > 0]))


def trace_between(recording: Recording, low: float, high: float, progress: Progress = quiet) -> Moments:
    """A recording's trace, with more detail between two counts of throws: every throw, if they are close enough."""
    last = int(recording.frames.throws[-1])
    first, final = (int(np.clip(throws, 1, last)) for throws in (low - 1, high + 1))
    if final - first <= DETAIL_THROWS:
        marks = np.arange(first, final + 1)
    else:  # evenly spaced on a linear axis and on a logarithmic one
        spaced = np.r_[np.linspace(first, final, TRACE_STRETCHES), np.geomspace(first, final, TRACE_STRETCHES)]
        marks = np.clip(spaced.round().astype(np.int64), first, final)
    snapshots = new_snapshots(np.unique(np.r_[marks, last]))
    walk_once(recording.run.settings, progress, last, snapshots)
    moments = snapshots.moments
    rows = moments[(moments["throws"] >= first) & (moments["throws"] <= final)]
    detail, trace = Moments.of(recording.run.settings.target, rows), recording.trace
    order = np.unique(np.r_[detail.throws, trace.throws], return_index=True)[1]
    return Moments(
        *(np.r_[new, old][order] for new, old in zip(vars(detail).values(), vars(trace).values(), strict=True))
    )


@checks_keywords
def record(
    solver: str | Settings | None = "darts",
    k: int | None = NOT_GIVEN,
    criterion: str | None = NOT_GIVEN,
    seed: int | None = NOT_GIVEN,
    *,
    cap: int | str | None = NOT_GIVEN,
    schedule: str | None = NOT_GIVEN,
    limit: float | str | None = NOT_GIVEN,
    length: Fraction | float | str | None = NOT_GIVEN,
    real_throws: float | str | None = NOT_GIVEN,
    keep_throwing: bool = False,
    around: int = 0,
    progress: Progress = quiet,
) -> Recording:
    """Record a run, for playing it back or plotting it.

    Parameters
    ----------
    solver : str or Settings, default "darts"
        "darts", "needles1", "needles2" or "needles3"; or a `Settings`, which the other arguments change.
    k : int, default 5
        Decimals of π to match, from 1 to 15.
    criterion : str, default "fptC"
        "plain" throws a fixed number, "fptC" stops when right, and "fptR" does so with restarts.
    seed, cap, schedule, limit, length, real_throws : optional
        As in `settings`.
    keep_throwing : bool, default False
        Carry a passing attempt on to ten times its length.
    around : int, optional
        A throw near which every throw gets a frame.
    progress : callable, optional
        Told the fraction done. It stops the work by raising.

    Returns
    -------
    Recording
        Of bounded size, however long the run.

    Examples
    --------
    >>> recording = pifpt.record(seed=892288677)
    >>> recording.run.throws, int(recording.hit.sum())
    (452, 355)
    """
    chosen = settings(
        solver,
        k,
        criterion,
        seed,
        cap=cap,
        schedule=schedule,
        limit=limit,
        length=length,
        real_throws=real_throws,
        progress=progress,
    )
    return _record(chosen, keep_throwing, around, progress=progress)
