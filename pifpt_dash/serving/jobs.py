"""Background work for one visitor. The page never waits for it, and it stops with the page."""

import logging
from collections.abc import Callable
from functools import partial
from threading import Event, Lock, Thread, Timer
from time import monotonic
from typing import Any, TypeVar

from pifpt.fields import InputError
from pifpt.progress import Progress
from pifpt_dash.serving.updates import page_updates

T = TypeVar("T")
PATIENCE = 0.4  # seconds after which work counts as slow
_LEAST_PAUSE, _PAUSE_A_JOB = 0.25, 0.05  # seconds between notes of progress, which a crowd gets less often
_AT_WORK: set[Event] = set()
_log = logging.getLogger(__name__)


class Cancelled(Exception):
    """Raised in work that nobody wants any more."""


class Job:
    """One piece of work at a time. Starting another cancels the last, whose results are then never shown.

    `slow` is None, or the label and the fraction done of work that has outlasted PATIENCE; `changed()` is called when
    it changes. All callbacks run as changes to the page.
    """

    def __init__(self, fail: Callable[[InputError], object], changed: Callable[[], object] = lambda: None) -> None:
        self.slow: tuple[str, float] | None = None
        self._fail, self._changed, self._updates = fail, changed, page_updates()
        self._over = self._working = Event()
        self._over.set()
        self._turn = Lock()

    @property
    def running(self) -> bool:
        return not self._over.is_set()

    def cancel(self) -> None:
        self._over.set()
        self._note(None)

    def start(self, label: str, work: Callable[[Progress], T], done: Callable[[T], object]) -> None:
        self.cancel()
        self._over = Event()
        Thread(target=self._run, args=(label, work, done, self._over), daemon=True).start()

    def post(self, callback: Callable[..., object], *args: Any) -> None:
        """From inside the work, have the page call this, unless the work is cancelled first."""
        self._post(self._working, partial(callback, *args))

    def _stopped(self, over: Event) -> bool:
        return over.is_set() or self._updates.closed.is_set()

    def _post(self, over: Event, change: Callable[[], object]) -> None:
        while not (self._updates.loaded.wait(0.1) or self._stopped(over)):
            pass
        if not self._stopped(over):
            self._updates.make(lambda: over.is_set() or change())

    def _note(self, slow: tuple[str, float] | None) -> None:
        self.slow = slow
        self._changed()

    def _end(self, callback: Callable[[], object]) -> None:
        self.cancel()
        callback()

    def _run(self, label: str, work: Callable[[Progress], T], done: Callable[[T], object], over: Event) -> None:
        due = monotonic() + PATIENCE

        def progress(fraction: float) -> None:
            nonlocal due
            while not self._stopped(over) and self._updates.loaded.is_set() and not self._updates.connected:
                over.wait(0.1)  # the page may come back
            if self._stopped(over):
                raise Cancelled
            if monotonic() > due:
                due = monotonic() + max(_LEAST_PAUSE, _PAUSE_A_JOB * len(_AT_WORK))
                self._post(over, partial(self._note, (label, fraction)))

        # Some work cannot report its progress, such as compiling.
        notice = Timer(PATIENCE, self._post, (over, lambda: self._note(self.slow or (label, 0))))
        notice.daemon = True
        notice.start()
        _AT_WORK.add(over)
        try:
            with self._turn:  # so that a burst of changes costs the first and the last of them
                progress(0)
                self._working = over
                ending = partial(done, work(progress))
        except Cancelled:
            return
        except InputError as error:
            ending = partial(self._fail, error)
        except Exception:
            _log.exception("a job failed")
            ending = partial(self._fail, InputError("something went wrong on the server; its log has the details"))
        finally:
            notice.cancel()
            _AT_WORK.discard(over)
        self._post(over, partial(self._end, ending))
