"""Background work for one visitor. The page never waits for it, and it stops with the page."""

import logging
from collections.abc import Callable
from functools import partial
from threading import Event, Lock, Thread
from time import monotonic
from typing import Any, TypeVar, cast

import panel as pn

from pifpt.fields import InputError
from pifpt.progress import Progress
from pifpt_dash.serving.updates import update, update_after

T = TypeVar("T")
PATIENCE = 0.4  # seconds after which work counts as slow
_log = logging.getLogger(__name__)


class _Cancelled(Exception):
    pass


class Job:
    """One piece of work at a time. Starting another cancels the last, whose results are then never shown.

    `slow` is None, or the label and the fraction done of work that has outlasted PATIENCE; `changed()` is called when
    it changes. All callbacks run on the page's thread.
    """

    def __init__(self, fail: Callable[[InputError], object], changed: Callable[[], object] = lambda: None) -> None:
        self.slow: tuple[str, float] | None = None
        self._fail, self._changed = fail, changed
        self._document = cast(Any, pn.state.curdoc)
        self._over = self._working = Event()
        self._turn, self._loaded = Lock(), Event()
        pn.state.onload(self._loaded.set)
        self._document.on_session_destroyed(lambda _: self._over.set())

    def cancel(self) -> None:
        self._over.set()
        self._note(None)

    def start(self, label: str, work: Callable[[Progress], T], done: Callable[[T], object]) -> None:
        self.cancel()
        over = self._over = Event()

        def notice() -> None:
            if not (over.is_set() or self.slow):
                self._note((label, 0))

        pn.state.onload(partial(update_after, PATIENCE, self._document, notice))
        Thread(target=self._run, args=(label, work, done, over), daemon=True).start()

    def post(self, callback: Callable[..., object], *args: Any) -> None:
        """From inside the work, have the page call this, unless the work is cancelled first."""
        over = self._working
        while not (self._loaded.wait(0.1) or over.is_set()):  # Panel drops changes made before the page has loaded
            pass
        if not over.is_set():
            update(self._document, lambda: over.is_set() or callback(*args))

    def _note(self, slow: tuple[str, float] | None) -> None:
        self.slow = slow
        self._changed()

    def _end(self, callback: Callable[[], object]) -> None:
        self.cancel()
        callback()

    def _connected(self) -> bool:
        session = getattr(self._document.session_context, "session", None)
        return bool(session and session.connection_count)

    def _run(self, label: str, work: Callable[[Progress], T], done: Callable[[T], object], over: Event) -> None:
        due = monotonic() + PATIENCE

        def progress(fraction: float) -> None:
            nonlocal due
            while not over.is_set() and not self._connected():  # the page may come back, so wait
                over.wait(0.1)
            if over.is_set():
                raise _Cancelled
            if monotonic() > due:
                due = monotonic() + 0.25
                self.post(self._note, (label, fraction))

        with self._turn:  # so that a burst of changes costs the first and the last of them
            if over.is_set():
                return
            self._working = over
            try:
                ending = partial(done, work(progress))
            except _Cancelled:
                return
            except InputError as error:
                ending = partial(self._fail, error)
            except Exception:
                _log.exception("a job failed")
                ending = partial(self._fail, InputError("something went wrong on the server; its log has the details"))
            self.post(self._end, ending)
