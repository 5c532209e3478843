"""Work that visitors share. The same computation runs once, for as long as anyone follows it, and is then kept."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import is_dataclass
from threading import Condition, Lock, Thread
from time import monotonic
from typing import Any, Generic, TypeVar
from weakref import WeakValueDictionary

import numpy as np
from cachetools import LRUCache

from pifpt.progress import Progress
from pifpt_dash.serving.compiling import wait_for_compiling
from pifpt_dash.serving.jobs import Cancelled

T = TypeVar("T")
Report = Callable[[T], None]
"""Shown a result that is not yet whole."""

KEPT_BYTES, MOST_KEPT = 100 * 10**6, 60
_POLL = 0.1
_PAUSE_A_FOLLOWER = 0.15  # seconds between stages, so that showing them to a class leaves time for the work
_GRACE = 0.3  # seconds that work waits for a new follower, as when a page only changes how it shows the result


def _bytes_in(value: Any, depth: int = 8) -> int:
    """The size of the arrays that a result holds."""
    if isinstance(value, np.ndarray):
        return value.nbytes
    if isinstance(value, Mapping):
        value = list(value.values())
    elif is_dataclass(value) or type(value).__module__.startswith("pifpt"):
        value = list(getattr(value, "__dict__", {}).values())
    return sum(_bytes_in(each, depth - 1) for each in value[:50]) if depth and isinstance(value, list | tuple) else 0


class Stage(Generic[T]):
    """A result, whole or not, and the last few things that were made from it."""

    def __init__(self, result: T) -> None:
        self.result, self._lock = result, Lock()
        self._made: LRUCache[Hashable, Any] = LRUCache(3)

    def made(self, key: Hashable, make: Callable[[T], Any]) -> Any:
        with self._lock:
            if key not in self._made:
                self._made[key] = make(self.result)
            return self._made[key]


class Computation(Generic[T]):
    """It starts with its first follower, pauses while all have lost their connections, and stops when all have left."""

    def __init__(self, key: Hashable, compute: Callable[[Progress, Report[T]], T]) -> None:
        self._key, self._compute, self._changed = key, compute, Condition()
        self.stage: Stage[T] | None = None
        self._error: Exception | None = None
        self._fraction = 0.0
        self._followers = self._waiting = 0
        self._running = self.finished = False

    def _progress(self, fraction: float) -> None:
        self._fraction = fraction
        with self._changed:
            while not self._changed.wait_for(lambda: self._followers > self._waiting, _GRACE):
                if not self._followers:
                    raise Cancelled

    def _report(self, result: T) -> None:
        with self._changed:
            self.stage = Stage(result)

    def _run(self) -> None:
        try:
            wait_for_compiling(self._progress)
            result = self._compute(self._progress, self._report)
        except Exception as error:
            with self._changed:
                self._running, self.stage = False, None
                self._error = None if isinstance(error, Cancelled) else error
                self._changed.notify_all()
            return
        size = max(3 * _bytes_in(result), KEPT_BYTES // MOST_KEPT)  # statistics and charts are yet to be made of it
        with _REGISTRY:
            if size <= KEPT_BYTES // 4:
                _KEPT[self._key] = self, size
        with self._changed:
            self.stage, self.finished = Stage(result), True
            self._changed.notify_all()

    def _wait(self, progress: Progress) -> None:
        with self._changed:
            self._waiting += 1
        try:
            progress(self._fraction)  # which blocks while the follower's page is out of reach
        finally:
            with self._changed:
                self._waiting -= 1
                self._changed.notify_all()
        with self._changed:
            if self._error:
                raise self._error
            if not (self._running or self.finished):
                self._running = True
                Thread(target=self._run, daemon=True).start()
            self._changed.wait_for(lambda: self.finished or not self._running, _POLL)

    def follow(self, progress: Progress) -> Iterator[Stage[T]]:
        """Each newest stage, and last the whole result. Work that ends within a moment shows only that."""
        due, seen = monotonic() + _GRACE, None
        with self._changed:
            self._followers += 1
            self._error = None
        try:
            while not self.finished:
                self._wait(progress)
                if (stage := self.stage) and stage is not seen and not self.finished and monotonic() > due:
                    due = monotonic() + _PAUSE_A_FOLLOWER * self._followers
                    yield (seen := stage)
            assert self.stage
            yield self.stage
        finally:
            with self._changed:
                self._followers -= 1


_REGISTRY = Lock()
_IN_USE: WeakValueDictionary[Hashable, Computation[Any]] = WeakValueDictionary()
_KEPT: LRUCache[Hashable, tuple[Computation[Any], int]] = LRUCache(KEPT_BYTES, getsizeof=lambda kept: kept[1])


def computation(key: Hashable, compute: Callable[[Progress, Report[T]], T]) -> Computation[T]:
    """The one that some page holds or that was kept, or else a new one. `key` must name all that it depends on."""
    with _REGISTRY:
        _KEPT.get(key)  # which marks it as recently used
        return _IN_USE.setdefault(key, Computation(key, compute))
