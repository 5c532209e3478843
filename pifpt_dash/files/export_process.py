"""A second process that draws exports. matplotlib holds the GIL, which would slow everyone's page."""

import multiprocessing
import os
import signal
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import cache, partial
from threading import Thread
from typing import Any, TypeVar

from pifpt_dash.drawing.axes import Axis
from pifpt_dash.drawing.chart import Chart, line
from pifpt_dash.files import chart_bytes

T = TypeVar("T")


def _live_with_the_server() -> None:
    def follow(server: Any) -> None:
        server.join()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=follow, args=[multiprocessing.parent_process()], daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(5)


def _load_libraries() -> None:
    chart_bytes(Chart("", Axis("", 0, 1), Axis("", 0, 1), [line([0, 1], [0, 1])]), "png")


@cache
def export_process() -> ProcessPoolExecutor:
    """The process, started if need be. It gets ready while the visitor looks at the page."""
    room = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _live_with_the_server)
    room.submit(_load_libraries)
    return room


def exported(chart: Chart, kind: str, **choices: Any) -> bytes:
    """The chart as a file."""
    return in_export_process(partial(chart_bytes, **choices), chart, kind)


def in_export_process(make: Callable[..., T], *args: Any) -> T:
    try:
        return export_process().submit(make, *args).result()
    except BrokenExecutor:  # it was killed, perhaps for want of memory
        export_process.cache_clear()
        return export_process().submit(make, *args).result()
