"""A line on the terminal that shows that a command is at work."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

from pifpt.progress import Progress

DELAY = 0.5  # seconds before the line appears
_WORKING = "Working…  {elapsed} (Ctrl-C stops it)"
_BAR = "{percentage:3.0f}% |{bar:30}| {elapsed} (Ctrl-C stops it)"


@contextmanager
def progress_line() -> Iterator[Progress]:
    """It is redrawn by a thread of its own, because loading and compiling cannot report their progress."""
    from tqdm import tqdm

    line = tqdm(total=1, bar_format=_WORKING, delay=DELAY, miniters=0, leave=False, disable=None)
    finished = Event()

    def progress(fraction: float) -> None:
        line.n = fraction
        line.bar_format = _BAR if fraction else _WORKING

    def redraw() -> None:
        while not finished.wait(0.1):
            line.update(0)

    redrawing = Thread(target=redraw)
    redrawing.start()
    try:
        yield progress
    finally:
        finished.set()
        redrawing.join()
        line.close()
