"""What the benchmarks share."""

import os
import resource
import sys
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

HERE = Path(__file__).parent
sys.path.append(str(HERE.parent / "tests"))  # for `driver`, which starts servers and browsers
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # time the commands as they run on an ordinary machine
sys.dont_write_bytecode = False


class Wait(NamedTuple):
    """A row of `waits.py`, in seconds."""

    through: str
    feature: str
    cold: float
    warm: float | None
    tenfold: float | None
    unattended: float


def longest_gap(moments: list[float]) -> float:
    return max(later - earlier for earlier, later in pairwise(moments))


def timed(work: Callable[[], Any], repeats: int = 1, clock: Callable[[], float] = perf_counter) -> tuple[float, Any]:
    """The best time in seconds, and the result."""
    best = float("inf")
    for _ in range(repeats):
        start = clock()
        result = work()
        best = min(best, clock() - start)
    return best, result


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
