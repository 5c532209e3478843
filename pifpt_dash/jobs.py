"""Background work for one visitor. The page never waits for it, and it stops with the page."""

import logging
from collections.abc import Callable
from threading import Event, Thread, local
from time import monotonic
from typing import Any, TypeVar, cast

import panel as pn

from pifpt.fields import InputError
from pifpt.progress import Progress
from pifpt.text import sentence
from pifpt_dash.updates import update

T = TypeVar("T")
_log = logging.getLogger(__name__)


class _Cancelled(Exception):
    pass


class Job:
    """One piece of work at a time. Starting another cancels the last, whose results are then never shown.

    `report(fraction)` and `fail(message)` run on the page's thread, as do the results' callbacks.
    """

    def __init__(self, fail: Callable[[str], None], report: Callable[[float], None] | None = None) -> None:
        self._fail, self._report = fail, report
        self._document = cast(Any, pn.state.curdoc)
        self._cancelled = Event()
        self._own = local()
        self._document.on_session_destroyed(lambda _: self.cancel())

    def cancel(self) -> None:
        self._cancelled.set()

    def start(self, work: Callable[[Progress], T], done: Callable[[T], object]) -> None:
        self.cancel()
        self._cancelled = Event()
        Thread(target=self._run, args=(work, done, self._cancelled), daemon=True).start()

    def post(self, callback: Callable[..., object], *args: Any) -> None:
        """From inside the work, have the page call this, unless the work is cancelled first."""
        cancelled = self._own.cancelled

        def call() -> None:
            if not cancelled.is_set():
                callback(*args)

        if not cancelled.is_set():
            update(self._document, call)

    def _connected(self) -> bool:
        session = getattr(self._document.session_context, "session", None)
        return bool(session and session.connection_count)

    def _run(self, work: Callable[[Progress], T], done: Callable[[T], object], cancelled: Event) -> None:
        self._own.cancelled = cancelled
        reported = monotonic()

        def progress(fraction: float) -> None:
            nonlocal reported
            while not cancelled.is_set() and not self._connected():  # the page may come back, so wait
                cancelled.wait(0.1)
            if cancelled.is_set():
                raise _Cancelled
            if self._report and monotonic() - reported > 0.25:
                reported = monotonic()
                self.post(self._report, fraction)

        try:
            self.post(done, work(progress))
        except _Cancelled:
            pass
        except InputError as error:
            self.post(self._fail, sentence(str(error)))
        except Exception:
            _log.exception("a job failed")
            self.post(self._fail, "Something went wrong on the server; its log has the details.")
