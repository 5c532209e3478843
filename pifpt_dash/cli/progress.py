"""A line on the terminal that shows that a command is at work."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread
from time import monotonic

from pifpt.progress import Progress

_BAR = 30


@contextmanager
def progress_line() -> Iterator[Progress]:
    """It has a thread of its own, because loading and compiling cannot report their progress."""
    began, fraction, finished = monotonic(), 0.0, Event()

    def progress(done: float) -> None:
        nonlocal fraction
        fraction = done

    def draw() -> None:
        text = ""
        while not finished.wait(0.1 if text else 0.5):
            bar = f"[{'#' * int(_BAR * fraction):{_BAR}}] {fraction:4.0%}" if fraction else "Working…"
            text = f"{bar}  {monotonic() - began:.0f} s (Ctrl-C stops it)".ljust(len(text))
            print(f"\r{text}", end="", file=sys.stderr, flush=True)
        print(f"\r{' ' * len(text)}\r" if text else "", end="", file=sys.stderr, flush=True)

    drawing = Thread(target=draw if sys.stderr.isatty() else None)
    drawing.start()
    try:
        yield progress
    finally:
        finished.set()
        drawing.join()
