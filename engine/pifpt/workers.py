"""The one pool that all long work shares.

Work comes in short slices, and the next slice to run is that of the caller who has had the least time so far. So a
small job overtakes any number of large ones, and large ones share the rest.
"""

import os
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache, wraps
from itertools import count
from queue import PriorityQueue
from threading import Lock, get_native_id, local
from time import perf_counter
from typing import Any, TypeVar

T = TypeVar("T")

Progress = Callable[[float], None]
"""Told the fraction done between slices. It stops the work by raising."""


def _give_way() -> None:
    """Let the thread that serves pages go first. Only Linux sets priorities by thread."""
    if sys.platform == "linux":
        os.setpriority(os.PRIO_PROCESS, get_native_id(), min(os.getpriority(os.PRIO_PROCESS, 0) + 10, 19))


CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
_POOL = ThreadPoolExecutor(CORES, "pifpt", _give_way)
_WAITING: PriorityQueue[tuple[float, int, Callable[[], None]]] = PriorityQueue()
_TICKETS, _CALLER = count(), local()


def submit(function: Callable[..., T], *args: Any) -> Future[T]:
    """Queue one slice of work."""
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

    _WAITING.put((seconds[0], next(_TICKETS), work))
    _POOL.submit(lambda: _WAITING.get()[2]())
    return future


def quiet(fraction: float) -> None:
    """The progress callback of a caller who does not watch."""


def part(progress: Progress, index: int, count: int) -> Progress:
    """The progress callback for one of `count` equal parts of a job."""
    return lambda fraction: progress((index + fraction) / count)


def take_turn(function: Callable[..., T], *args: Any) -> T:
    """The result of one slice of work, done on the pool."""
    return submit(function, *args).result()


def remembered(size: int) -> Callable[[Callable[..., T]], Callable[..., T]]:
    """Cache a long function of hashable positional arguments and a `progress` keyword.

    Callers who ask for the same thing at once share the work. If the first is cancelled, the next takes over.
    """

    def decorate(function: Callable[..., T]) -> Callable[..., T]:
        shelf: Any = lru_cache(size)(lambda *args: (Lock(), []))

        @wraps(function)
        def recall(*args: Any, progress: Progress = quiet) -> T:
            lock, results = shelf(*args)
            while not lock.acquire(timeout=0.2):
                progress(0)
            try:
                if not results:
                    results.append(function(*args, progress=progress))
                return results[0]
            finally:
                lock.release()

        return recall

    return decorate
