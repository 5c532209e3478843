"""Settings of the Python process itself, for a command or a server. The library changes none."""

import atexit
import gc
import os
import sys
from _thread import interrupt_main
from functools import cache
from threading import Timer
from typing import Any


@cache
def tune_for_libraries() -> None:
    """Loading them makes many objects that stay for good, which the collector would walk again and again."""
    gc.set_threshold(50_000, 10, 5)
    atexit.register(gc.freeze)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our matrices are small, and idle BLAS threads spin


def keep_ctrl_c() -> None:
    """Python drops an interrupt that lands in a callback from the compiler, so it is sent again."""

    def dropped(event: Any) -> None:
        if event.exc_type is KeyboardInterrupt:
            Timer(0.01, interrupt_main).start()
        else:
            sys.__unraisablehook__(event)

    sys.unraisablehook = dropped


def tune_for_pages() -> None:
    """For a server whose libraries are loaded."""
    tune_for_libraries()
    gc.freeze()
    sys.setswitchinterval(0.001)  # the pages' thread waits this long for a job at each write to a socket
