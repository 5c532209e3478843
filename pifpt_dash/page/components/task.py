"""What a tab computes from which settings. This one piece runs it, cancels it, shares it and marks it out of date."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, Generic, TypeVar

from pifpt.progress import Progress
from pifpt_dash.drawing.screen import for_screen
from pifpt_dash.page.components.browser_component import Output
from pifpt_dash.serving.computations import Computation, Report, computation
from pifpt_dash.serving.jobs import Job
from pifpt_dash.state.store import SettingsStore

T = TypeVar("T")
Compute = Callable[[SettingsStore, Progress, Report[T]], T]
Present = Callable[[T, SettingsStore, Progress], Any]


def as_it_is(result: Any, chosen: SettingsStore, progress: Progress) -> Any:
    return result


def no_report(result: Any) -> None:
    """The report of a caller who wants only the whole result."""


class Task(Generic[T]):
    """settings → `compute` → result → `present` → charts, tables and words → `show`.

    `compute` sees only the settings that it `reads`, and `present` only its `looks`. Both are plain functions that run
    off the page's thread, once for all visitors who want the same. A change of looks keeps the result; a change of
    what it reads marks the `outputs` out of date at once. `quote` is given the numbers on screen that a lesson may
    quote, which `present` returns under "quotable".
    """

    def __init__(
        self,
        label: str,
        *,
        reads: Sequence[str],
        compute: Compute[T],
        looks: Sequence[str] = (),
        present: Present[T] = as_it_is,
        show: Callable[[Any], object],
        outputs: Callable[[], Iterable[Output]],
        job: Job,
        quote: Callable[[dict[str, str]], object],
        plain_words: bool = False,
    ) -> None:
        self.label, self.reads, self.looks, self.job = label, reads, looks, job
        self._compute, self._present, self._show, self._outputs = compute, present, show, outputs
        self._quote, self._plain_words = quote, plain_words
        self._computation: Computation[T] | None = None
        self._read_values: tuple[Any, ...] | None = None
        self._look_values: tuple[Any, ...] | None = None
        self.result: T | None = None
        """The one on screen, if it belongs to the settings in force."""

    def forget(self) -> None:
        """Start afresh at the next chance."""
        self.job.cancel()
        self._computation = self._read_values = self._look_values = self.result = None
        self._quote({})
        for output in self._outputs():
            output.expire()

    def follow(self, store: SettingsStore, is_open: bool) -> bool:
        """Catch up with the settings, if its tab is open. Says whether work began."""
        reads, looks = (tuple(getattr(store, name) for name in names) for names in (self.reads, self.looks))
        if self._read_values not in (None, reads):
            self.forget()
        if not is_open or (reads, looks) == (self._read_values, self._look_values):
            return False
        self._read_values, self._look_values = reads, looks
        self._quote({})
        self._computation = computation((self._compute, reads), partial(self._compute, store.snapshot(self.reads)))
        self.job.start(
            self.label, partial(self._work, self._computation, store.snapshot(self.looks), looks), self._shown
        )
        return True

    def _work(self, source: Computation[T], chosen: SettingsStore, looks: tuple[Any, ...], progress: Progress) -> Any:
        def make(result: T) -> Any:
            return for_screen(self._present(result, chosen, progress), self._plain_words)

        for stage in source.follow(progress):
            whole = source.finished and stage is source.stage
            outputs = stage.made(looks, make)
            if whole:
                return stage.result, outputs
            self.job.post(self._shown, (stage.result, outputs))

    def _shown(self, drawn: tuple[T, Any]) -> None:
        self.result, outputs = drawn
        self._quote(outputs.get("quotable", {}) if isinstance(outputs, dict) else {})
        self._show(outputs)
