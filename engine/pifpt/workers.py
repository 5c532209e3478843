"""The one pool that all long work shares.

Work comes in short slices, and the next slice to run is that of the caller who has had the least time so far. So a
small job overtakes any number of large ones, and large ones share the rest.
"""

import os
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import count
from queue import PriorityQueue
from threading import get_native_id, local
from time import perf_counter
from typing import Any, TypeVar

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

    _WAITING.put((seconds[0], next(_ARRIVALS), work))
    _POOL.submit(lambda: _WAITING.get()[2]())
    return future


def take_turn(function: Callable[..., T], *args: Any) -> T:
    """The result of one slice of work, done on the pool."""
    return submit(function, *args).result()
