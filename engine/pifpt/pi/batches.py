"""Many runs of a solver, on all cores. The result does not depend on how the work is split."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, replace
from fractions import Fraction
from time import perf_counter
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from pifpt.keywords import checks_keywords
from pifpt.pi.batch_statistics import BatchStatistics
from pifpt.pi.kernels.records import ENDING, NO_SEED
from pifpt.pi.kernels.walk import new_walk, rules_of, walk_seeds
from pifpt.pi.runs import Run
from pifpt.pi.settings import LEVEL, NOT_GIVEN, REPLICATES, RUNS, THREADS, Settings, batch_size, settings
from pifpt.pi.tables import batch_tables, caution, describe
from pifpt.progress import Progress, quiet
from pifpt.results import Result
from pifpt.stream import batch_seeds
from pifpt.text import Table
from pifpt.workers import CORES, submit

if TYPE_CHECKING:
    import pandas as pd

SLICE_SECONDS = 0.02


@dataclass(frozen=True, repr=False, eq=False)
class Batch(BatchStatistics, Result):
    """Runs that differ only in their seeds. `batch()` makes one, and `batch[i]` is a `Run`.

    Attributes
    ----------
    settings : Settings
        What the runs share. Their seeds were drawn from its seed.
    endings : numpy.ndarray
        A record for each run: seed, throws, misses, restarts, last_seed and censored.
    replicates : int
        How many consecutive slices the runs fall into.
    throws, restarts : Sample
        Each run's count, with its censoring flag.

    Examples
    --------
    >>> done = pifpt.batch(k=2, runs=10, replicates=1)
    >>> slowest = done[done.ranked(1.0)]
    >>> pifpt.run(slowest.settings).throws == done.throws.summary.max
    True
    """

    def __getitem__(self, index: int) -> Run:
        return Run.of(replace(self.settings, seed=int(self.endings["seed"][index])), self.endings[index])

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

    def _shown(self) -> list[Table | str]:
        return [describe([self]), *filter(None, batch_tables([self])), caution(self)]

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
                size = int(SLICE_SECONDS * done / seconds) if done else 1
                size = min(size, 4 * done, (len(seeds) - started) // most_queued)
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


@checks_keywords
def batch(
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
    runs: int = RUNS.default,
    replicates: int = REPLICATES.default,
    threads: int | None = None,
    level: float | str | None = LEVEL.default,
    progress: Progress = quiet,
    watch: Callable[[Batch], None] | None = None,
) -> Batch:
    """Run runs × replicates seeds, which are drawn from `seed`.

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
    runs : int, default 100
        Runs in each replicate.
    replicates : int, default 11
        Times the experiment is repeated.
    threads : int, optional
        Most cores to use; by default all. It never changes the result.
    level : float, default 95
        Under plain, the confidence level of the intervals whose `coverage` is counted, in percent.
    progress : callable, optional
        Told the fraction done. It stops the work by raising.
    watch : callable, optional
        Shown a `Batch` of the runs so far, as they finish.

    Returns
    -------
    Batch
        Every run's ending, censored ones included.

    Examples
    --------
    >>> done = pifpt.batch("needles2", k=4, criterion="fptR", runs=20, replicates=3)
    >>> len(done), done.throws.summary.min
    (60, 244)
    """
    runs, replicates = batch_size(runs, replicates)
    threads, percent = THREADS.parse(threads), LEVEL.parse(level)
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
    result = run_seeds(chosen, batch_seeds(chosen.seed, runs * replicates), threads, progress, watch)
    return replace(result, replicates=replicates, level=percent)
