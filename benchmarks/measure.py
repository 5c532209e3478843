"""What the benchmarks share."""

import resource
import sys
from collections.abc import Callable
from pathlib import Path
from time import perf_counter
from typing import Any

HERE = Path(__file__).parent
sys.path.append(str(HERE.parent / "tests"))  # for `driver`, which starts servers and browsers


def timed(work: Callable[[], Any], repeats: int = 1) -> tuple[float, Any]:
    """The best time in seconds, and the result."""
    best = float("inf")
    for _ in range(repeats):
        start = perf_counter()
        result = work()
        best = min(best, perf_counter() - start)
    return best, result


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
