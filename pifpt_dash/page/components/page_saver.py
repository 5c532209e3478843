"""The dialog that saves the view, or a lesson, as a page to keep. The header's button opens it."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import panel as pn
import param

from pifpt.fields import InputError
from pifpt.progress import Progress
from pifpt.text import sentence
from pifpt_dash.files import kept_page
from pifpt_dash.files.names import file_name
from pifpt_dash.page.components.browser_component import watch
from pifpt_dash.page.components.downloads import Downloader
from pifpt_dash.page.components.lesson_bar import has_own_seed
from pifpt_dash.serving.jobs import Job
from pifpt_dash.state.lessons import lesson_titles
from pifpt_dash.state.link import write_query
from pifpt_dash.state.settings import FIELDS
from pifpt_dash.state.store import SettingsStore
from pifpt_dash.state.titles import shows_own_data, view_title

_PIECE = 10**6  # bytes of the file in one message


class PageSaver(Downloader):
    """`page` is the box that holds the visitor's tabs."""

    courses = param.Dict(lesson_titles())
    lesson = param.String()
    own_data = param.Boolean()
    progress = param.Number(0)

    def __init__(self, store: SettingsStore, page: pn.Column) -> None:
        super().__init__()
        self._store, self._page = store, page
        self._job = Job(self._refuse, self._note_progress)
        watch(store, ["lesson", "tab", "section"], self._follow)
        self._follow()

    def _follow(self) -> None:
        self.param.update(lesson=self._store.lesson or "", own_data=shows_own_data(self._store))

    def _note_progress(self) -> None:
        self.progress = self._job.slow[1] if self._job.slow else 0

    def _refuse(self, error: InputError) -> None:
        self.send({"error": sentence(str(error))})

    def _save(self, name: str, make: Callable[[Progress], bytes]) -> None:
        def pieces(progress: Progress) -> Iterator[bytes]:
            page = make(progress)
            return (page[start : start + _PIECE] for start in range(0, len(page), _PIECE))

        self.download(self._job, f"{file_name('pifpt', name)}.html", pieces)

    def on_save_view(self, views: dict[str, Any], focus: list[str]) -> None:
        """The plots' views and the focus are the browser's."""
        store = self._store
        try:
            looks = {"view": FIELDS["view"].parse(json.dumps(views)), "focus": FIELDS["focus"].parse(",".join(focus))}
            if shows_own_data(store):
                write = kept_page.own_data_page(store, self._page, views, focus)
                return self._save(view_title(store), lambda _: write())
        except InputError as error:
            return self._refuse(error)
        make = partial(kept_page.view_page, write_query(store, None), ended=store.ended, **looks)
        self._save(view_title(store), lambda progress: make(progress=progress))

    def on_save_lesson(self, name: str) -> None:
        """With the visitor's seed, unless that is only the one that an open step named."""
        store = self._store
        seed = store.seed if has_own_seed(store) and store.seed != FIELDS["seed"].default else None
        self._save(name, lambda progress: kept_page.lesson_page(name, seed=seed, progress=progress))

    def on_cancel(self) -> None:
        self._job.cancel()
