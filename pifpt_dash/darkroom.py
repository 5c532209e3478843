"""A second process that draws a class's exports. matplotlib holds the GIL, which would slow everyone's page."""

import multiprocessing
import os
import signal
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from threading import Thread
from typing import Any

from pifpt_dash.drawing.chart import Chart
from pifpt_dash.files import chart_bytes

_ROOMS: list[ProcessPoolExecutor] = []


def _live_with_the_server() -> None:
    def follow(server: Any) -> None:
        server.join()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=follow, args=[multiprocessing.parent_process()], daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(5)


def open_darkroom(trial: Chart) -> None:
    """Start the process, and have it load its libraries on a trial chart."""
    _ROOMS.append(ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _live_with_the_server))
    _ROOMS[0].submit(chart_bytes, trial, "png")


def develop(chart: Chart, kind: str) -> bytes:
    """The chart as a file, drawn in the darkroom if there is one."""
    for room in _ROOMS:
        with suppress(BrokenExecutor):
            return room.submit(chart_bytes, chart, kind).result()
    return chart_bytes(chart, kind)
