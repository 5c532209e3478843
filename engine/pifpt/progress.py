"""How long work tells of its progress, is stopped, and is shared among those who ask for it."""

from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from threading import Lock
from typing import Any, TypeVar

T = TypeVar("T")

Progress = Callable[[float], None]
"""Told the fraction done between slices. It stops the work by raising."""


def quiet(fraction: float) -> None:
    """The progress callback of a caller who does not watch."""


def part(progress: Progress, index: int, count: int) -> Progress:
    """The progress callback for one of `count` equal parts of a job."""
    return lambda fraction: progress((index + fraction) / count)


def remembered(size: int) -> Callable[[Callable[..., T]], Callable[..., T]]:
    """Cache a long function of hashable positional arguments and a `progress` keyword.

    Callers who ask for the same thing at once share the work. If the first is cancelled, the next takes over.
    """

    def decorate(function: Callable[..., T]) -> Callable[..., T]:
        @lru_cache(size)
        def cache_entry(*args: Hashable) -> tuple[Lock, list[T]]:
            """A lock, and a list that holds the result once there is one."""
            return Lock(), []

        @wraps(function)
        def cached(*args: Any, progress: Progress = quiet) -> T:
            lock, results = cache_entry(*args)
            while not lock.acquire(timeout=0.2):
                progress(0)
            try:
                if not results:
                    results.append(function(*args, progress=progress))
                return results[0]
            finally:
                lock.release()

        return cached

    return decorate
