"""Many runs of a solver, on all cores. The result does not depend on how the work is split."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import cached_property
from time import perf_counter
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from pifpt.pi.kernels.walk import ENDING, NO_SEED, new_walk, rules_of, walk_seeds
from pifpt.pi.runs import Run
from pifpt.pi.settings import THREADS, Settings, as_settings, batch_size
from pifpt.pi.tables import batch_tables
from pifpt.progress import Progress, quiet
from pifpt.runlengths.sample import Sample
from pifpt.stream import batch_seeds
from pifpt.text import AtLeast
from pifpt.workers import CORES, submit

if TYPE_CHECKING:
    import pandas as pd

SLICE_SECONDS = 0.02


def _undefined_last(values: NDArray[np.float64], name: str) -> Sample:
    """An undefined value exceeds all others, just as a run censored at the largest cost does."""
    undefined = np.isnan(values)
    return Sample(np.where(undefined, np.nanmax(values, initial=0), values), undefined, name)


@dataclass(frozen=True, repr=False, eq=False)
class Batch:
    """The endings of runs that differ only in their seeds. Replicates are consecutive slices; `batch[i]` is a `Run`."""

    settings: Settings
    endings: Any
    replicates: int = 1

    def __len__(self) -> int:
        return len(self.endings)

    def __getitem__(self, index: int) -> Run:
        return Run.of(replace(self.settings, seed=int(self.endings["seed"][index])), self.endings[index])

    @property
    def name(self) -> str:
        return f"{self.settings.solver} {self.settings.criterion}"

    @property
    def plain(self) -> bool:
        return self.settings.criterion == "plain"

    @property
    def leapt(self) -> NDArray[np.bool_]:
        return self.endings["throws"] > self.settings.real_throws

    @cached_property
    def throws(self) -> Sample:
        return Sample(self.endings["throws"], self.endings["censored"], self.name)

    @cached_property
    def restarts(self) -> Sample:
        return Sample(self.endings["restarts"], self.endings["censored"], f"{self.name} restarts")

    @cached_property
    def _estimates_and_errors(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        attempt = self.endings["throws"] - self.endings["restarts"] * (self.settings.cap or 0)
        # In pieces, because one operation on a long array of Python integers would hold up every other thread.
        pieces = (np.array_split(counts, len(self) // 5000 + 1) for counts in (attempt, self.endings["misses"]))
        estimates, errors = np.hstack(list(map(self.settings.target.measure, *pieces)))
        return estimates, errors

    @property
    def estimates(self) -> NDArray[np.float64]:
        """Each run's last estimate; NaN where it is undefined."""
        return self._estimates_and_errors[0]

    @property
    def errors(self) -> NDArray[np.float64]:
        """Each run's last estimate − π_k; NaN where it is undefined."""
        return self._estimates_and_errors[1]

    @cached_property
    def outcome(self) -> Sample:
        """What runs are ranked by: throws, or under plain the size of the error."""
        if not self.plain:
            return self.throws
        return _undefined_last(np.abs(self.errors), self.name)

    def ranked(self, share: float) -> int:
        """The index of the run at this place in the ranking: 0 for the fastest, 0.5 the median, 1 the slowest."""
        return int(np.lexsort((self.outcome.censored, self.outcome.cost))[round(share * (len(self) - 1))])

    def as_dict(self) -> dict[str, Any]:
        """Settings and headline statistics: of throws, or under plain of the estimate. None where none is honest."""
        counts = {"runs": len(self), "replicates": self.replicates, "censored": int(self.endings["censored"].sum())}
        values = _undefined_last(self.estimates, self.name) if self.plain else self.throws
        known = {key: getattr(values.summary, key) for key in ("mean", "se", "median", "sd", "min", "max")}
        bounds = {f"{key}_at_least": value.bound for key, value in known.items() if isinstance(value, AtLeast)}
        known = {key: None if isinstance(value, AtLeast) else value for key, value in known.items()}
        extra = {"undefined": values.summary.censored} if self.plain else bounds
        return self.settings.as_dict() | counts | known | extra | {"leapt": int(self.leapt.sum())}

    def to_frame(self) -> "pd.DataFrame":
        """One row a run, with the settings that replay it."""
        import pandas as pd

        frame = pd.DataFrame(self.endings).astype({"censored": int, "last_seed": "Int64"})
        frame["last_seed"] = frame["last_seed"].mask(frame["last_seed"] == NO_SEED)
        frame.insert(0, "replicate", np.arange(len(self)) // (len(self) // self.replicates) + 1)
        shared = self.settings.as_dict()
        shared["batch_seed"] = shared.pop("seed")
        frame = frame.assign(estimate=self.estimates, leapt=self.leapt.astype(int), **shared)
        return frame[list(dict.fromkeys(["solver", "k", "criterion", *frame]))].astype({"cap": "Int64"})

    def __repr__(self) -> str:
        return "\n\n".join([f"Batch({self.settings})", *map(repr, filter(None, batch_tables([self])))])


def run_seeds(
    settings: Settings,
    seeds: NDArray[np.int64],
    threads: int | None = None,
    progress: Progress = quiet,
    watch: Callable[[Batch], None] | None = None,
) -> Batch:
    """Run these seeds in order. `watch` is shown the runs so far, which are never chosen by how fast they were."""
    endings, rules = np.zeros(len(seeds), ENDING), rules_of(settings)
    endings["seed"] = seeds

    def work(start: int, end: int) -> tuple[int, float]:
        began = perf_counter()
        walk_seeds(settings, rules, endings[start:end], new_walk())
        return end - start, perf_counter() - began

    threads = min(threads or CORES, CORES)
    # With every core in use a second slice waits for each, so that one slow run leaves none idle.
    most_queued = 2 * threads if threads == CORES > 1 else threads
    queued: deque[Future[tuple[int, float]]] = deque()
    started = done = 0
    seconds = 0.0
    try:
        while done < len(seeds):
            while started < len(seeds) and len(queued) < most_queued:
                size = min(
                    int(SLICE_SECONDS * done / seconds) if done else 1, 4 * done, (len(seeds) - started) // most_queued
                )
                end = started + max(size, 1)
                queued.append(submit(work, started, end))
                started = end
            count, took = queued.popleft().result()
            done, seconds = done + count, seconds + took
            progress(done / len(seeds))
            if watch:
                watch(Batch(settings, endings[:done]))
    finally:
        rules["stop"] = 1
    endings.flags.writeable = False
    return Batch(settings, endings)


def batch(
    *args: Any,
    runs: int | None = None,
    replicates: int | None = None,
    threads: int | None = None,
    progress: Progress = quiet,
    watch: Callable[[Batch], None] | None = None,
    **options: Any,
) -> Batch:
    """Run runs × replicates seeds (100 × 11), drawn from the seed.

    Takes a `Settings`, or the arguments of `settings()`.
    """
    runs, replicates = batch_size(runs, replicates)
    threads, settings = THREADS.parse(threads), as_settings(*args, progress=progress, **options)
    result = run_seeds(settings, batch_seeds(settings.seed, runs * replicates), threads, progress, watch)
    return replace(result, replicates=replicates)
