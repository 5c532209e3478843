"""The first start after installing: a second process compiles the slowest kernel, and leaves it in numba's cache.

In the server's own process the compiler would hold the GIL, and so wait for the imports and the pages, and they for it.
"""

import subprocess
import sys
from functools import cache
from threading import Event, Thread

from pifpt.pi.kernels.walk import walk_awaits_compiling
from pifpt.progress import Progress
from pifpt.workers import CORES

_NOT_COMPILING = Event()
_NOT_COMPILING.set()


@cache
def start_compiling() -> None:
    """If the second process fails, the server compiles the kernel when it first needs it."""
    if CORES == 1 or not walk_awaits_compiling():
        return
    command = [sys.executable, "-m", "pifpt_dash", "run", "--k", "1"]
    compiler = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _NOT_COMPILING.clear()

    def follow() -> None:
        compiler.wait()
        _NOT_COMPILING.set()

    Thread(target=follow, daemon=True).start()


def is_compiling() -> bool:
    return not _NOT_COMPILING.is_set()


def wait_for_compiling(progress: Progress) -> None:
    while not _NOT_COMPILING.wait(0.1):
        progress(0)
