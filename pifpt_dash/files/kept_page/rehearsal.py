"""A dashboard that no browser shows, which is led through what a kept page will hold."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from time import sleep
from typing import Any, TypeVar

import panel as pn
from bokeh.document import Document

from pifpt.fields import InputError
from pifpt.pi.target import MOST_THROWS
from pifpt.progress import Progress, part
from pifpt_dash.files.kept_page.contents import Scene, Seed
from pifpt_dash.files.kept_page.scenes import open_tab, shown_in
from pifpt_dash.page.components.busy import Busy
from pifpt_dash.page.components.playhead import Playhead
from pifpt_dash.page.components.status import Status
from pifpt_dash.page.dashboard import Dashboard
from pifpt_dash.serving.panel_internals import set_curdoc
from pifpt_dash.serving.updates import page_updates

T = TypeVar("T")
SEEDS = 5
_POLL = 0.004


def _as_a_change(change: Callable[[], T]) -> T:
    """Call it between the changes that the tabs' jobs make."""
    results: list[T] = []
    page_updates().make(lambda: results.append(change()))
    return results[0]


class Rehearsal:
    """It shares its computations with a server's visitors, so what is on someone's screen is not computed again."""

    def __init__(self, query: Mapping[str, str]) -> None:
        dashboard = _as_a_change(partial(Dashboard, dict(query)))
        self.store = dashboard.store
        self.page: pn.Column = dashboard.main

    @property
    def tab(self) -> pn.Column:
        return open_tab(self.page)

    def _work_done(self) -> float | None:
        """The fraction, or None if no tab is at work."""
        working = [busy.progress or 0.0 for busy in self.page.select(Busy) if busy.working]
        return min(working, default=None)

    def settle(self, progress: Progress, change: Callable[[], object] = lambda: None) -> None:
        """Make a change, and wait until all that it starts is on show. What the tab refuses is raised."""
        _as_a_change(change)
        most = 0.0
        while (done := _as_a_change(self._work_done)) is not None:
            progress(most := max(most, done))
            sleep(_POLL)
        progress(1)
        for line in shown_in(self.tab):
            if isinstance(line, Status) and line.problem:
                raise InputError(line.problem)

    def seeds(self, scene: Callable[[], Scene], progress: Progress) -> list[Seed]:
        """The `scene` as it stands. If it has a run, that is played to its end, and so are those of the next seeds."""
        playhead: Any = next((each for each in shown_in(self.tab) if isinstance(each, Playhead)), None)
        if playhead is None:
            return [Seed(scene())]
        keeps_throwing = self.store.keep

        def next_seed() -> None:
            playhead.receive("next", runs=1)
            self.store.keep = keeps_throwing

        def play_to_the_end() -> None:
            playhead.receive("moved", run=playhead.playback["run"], throws=MOST_THROWS)

        seeds = []
        for number in range(SEEDS):
            share = part(progress, number, SEEDS)
            if number:
                self.settle(part(share, 0, 2), next_seed)
            before = scene()
            self.settle(part(share, 1, 2), play_to_the_end)
            seeds.append(Seed(before, scene()))
        return seeds

    def stop(self) -> None:
        for busy in self.page.select(Busy):
            busy.stop()


@contextmanager
def rehearsing(query: Mapping[str, str]) -> Iterator[Rehearsal]:
    """A rehearsal that opens on this link. Its work stops with the block, however that ends."""
    with set_curdoc(Document()):  # or, in a server, it could be taken for part of whichever page is being built
        rehearsal = Rehearsal(query)
        try:
            yield rehearsal
        finally:
            _as_a_change(rehearsal.stop)
