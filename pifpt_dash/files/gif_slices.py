"""A GIF made in the export process a slice at a time, so that others' files wait little and Cancel is prompt."""

from collections.abc import Iterator
from threading import Semaphore
from time import monotonic
from uuid import uuid4

from pifpt.fields import InputError
from pifpt.progress import Progress
from pifpt_dash.drawing.animation import Animation
from pifpt_dash.files.choices import Choices
from pifpt_dash.files.export_process import in_export_process

SLICE_SECONDS, MOST_AT_ONCE = 0.2, 3
_PLACES = Semaphore(MOST_AT_ONCE)
_UNDER_WAY: dict[str, Iterator[tuple[float, bytes]]] = {}
"""In the export process, the rest of each GIF that has a place."""


def _begin(name: str, animation: Animation, choices: Choices) -> None:
    from pifpt_dash.files.pictures.gifs import gif_pieces

    _UNDER_WAY[name] = gif_pieces(animation, choices)


def _next_slice(name: str) -> tuple[float, bytes]:
    """The fraction done and the next bytes, of which there are none at the end."""
    if name not in _UNDER_WAY:
        raise InputError("the process that draws files was stopped; try again")
    due, done, pieces = monotonic() + SLICE_SECONDS, 1.0, []
    while monotonic() < due and (step := next(_UNDER_WAY[name], None)):
        done, piece = step
        pieces.append(piece)
    return done, b"".join(pieces)


def _forget(name: str) -> None:
    _UNDER_WAY.pop(name, None)


def exported_gif(animation: Animation, choices: Choices, progress: Progress) -> Iterator[bytes]:
    name = uuid4().hex
    while not _PLACES.acquire(timeout=0.1):
        progress(0)
    try:
        in_export_process(_begin, name, animation, choices)
        while True:
            done, piece = in_export_process(_next_slice, name)
            if not piece:
                return
            progress(done)
            yield piece
    finally:
        _PLACES.release()
        in_export_process(_forget, name)
