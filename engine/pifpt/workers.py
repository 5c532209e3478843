"""The one pool that all long work shares.

Work comes in short slices, and the next slice to run is that of the caller who has had the least time so far. So a
small job overtakes any number of large ones, and large ones share the rest.
"""

import os
import sys
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from itertools import count, islice
from queue import PriorityQueue
from threading import get_native_id, local
from time import perf_counter
from typing import Any, TypeVar

from pifpt.progress import Progress

T = TypeVar("T")


def _lower_priority() -> None:
    """Let the thread that serves pages go first. Only Linux sets priorities by thread."""
    if sys.platform == "linux":
        os.setpriority(os.PRIO_PROCESS, get_native_id(), min(os.getpriority(os.PRIO_PROCESS, 0) + 10, 19))


CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
_POOL = ThreadPoolExecutor(CORES, "pifpt", _lower_priority)
_WAITING: PriorityQueue[tuple[float, int, Callable[[], None]]] = PriorityQueue()
_ARRIVALS = count()  # breaks ties in the queue
_CALLER = local()


def submit(function: Callable[..., T], *args: Any) -> Future[T]:
    """Queue one slice of work. If Python is exiting, the thread that asks ends quietly."""
    future: Future[T] = Future()
    seconds = vars(_CALLER).setdefault("seconds", [0.0])

    def work() -> None:
        began = perf_counter()
        try:
            result = function(*args)
        except Exception as error:
            future.set_exception(error)
        else:
            seconds[0] += perf_counter() - began
            future.set_result(result)

    _WAITING.put((seconds[0], next(_ARRIVALS), work))
    try:
        _POOL.submit(lambda: _WAITING.get()[2]())
    except RuntimeError as error:
        if "shutdown" in str(error):
            raise SystemExit from error
        raise
    return future


def take_turn(function: Callable[..., T], *args: Any) -> T:
    """The result of one slice of work, done on the pool."""
    return submit(function, *args).result()


def side_by_side(tasks: Iterable[Generator[float, None, T]], total: int, progress: Progress) -> list[T]:
    """What each of `total` tasks returns, in order. They run on all cores, and yield their fraction done."""
    results: dict[int, T] = {}
    fractions: dict[int, float] = {}
    running: dict[Future[float], tuple[int, Generator[float, None, T]]] = {}
    unstarted = enumerate(tasks)
    while len(results) < total:
        for index, task in islice(unstarted, CORES - len(running)):
            running[submit(next, task)] = index, task
        for future in wait(running, return_when=FIRST_COMPLETED).done:
            index, task = running.pop(future)
            try:
                fractions[index] = future.result()
            except StopIteration as end:
                results[index] = end.value
                fractions.pop(index, None)
            else:
                running[submit(next, task)] = index, task
        progress((len(results) + sum(fractions.values())) / total)
    return [results[index] for index in range(total)]
