"""The page: header, sidebar and tabs around one visitor's state."""

import warnings
from functools import cache
from typing import Any

import panel as pn
import panel_material_ui as pmui
from bokeh.settings import settings as bokeh_settings
from panel.util import edit_readonly
from panel_material_ui.base import MaterialComponent

from pifpt.fields import InputError
from pifpt_dash.drawing.palette import FACE
from pifpt_dash.files.assets import ASSETS, asset
from pifpt_dash.files.export_process import export_process
from pifpt_dash.page.components.controls import when
from pifpt_dash.page.components.header import Header
from pifpt_dash.page.components.layout import stack
from pifpt_dash.page.components.lazy_tabs import LazyTabs
from pifpt_dash.page.components.lesson_bar import LessonBar
from pifpt_dash.page.components.status import Status
from pifpt_dash.page.tabs.batch import BatchTab
from pifpt_dash.page.tabs.dartboard import DartboardTab
from pifpt_dash.page.tabs.data import DataTab
from pifpt_dash.page.tabs.live import LiveTab
from pifpt_dash.page.tabs.paper import PaperTab
from pifpt_dash.page.tabs.theory import TheoryTab
from pifpt_dash.serving.jobs import Job
from pifpt_dash.serving.process import tune_for_pages
from pifpt_dash.serving.updates import handler
from pifpt_dash.state.link import read_query, write_query
from pifpt_dash.state.settings import FIELDS
from pifpt_dash.state.store import SettingsStore, resolve

_TABS = {tab.place["tab"]: tab for tab in (LiveTab, BatchTab, TheoryTab, PaperTab, DartboardTab, DataTab)}
_SHARED_THEME: dict[str, Any] = {"typography": {"fontFamily": FACE, "button": {"textTransform": "none"}}}
_SHARED_THEME["components"] = {
    "MuiFormHelperText": {"styleOverrides": {"root": {"margin": "2px 2px 4px", "lineHeight": 1.25}}}
}
_THEME = {
    "light": _SHARED_THEME | {"palette": {"primary": {"main": "#0b62b0"}, "error": {"main": "#c4161c"}}},
    "dark": _SHARED_THEME | {"palette": {"primary": {"main": "#6cb6ff"}, "error": {"main": "#ff8080"}}},
}


class Dashboard:
    def __init__(self, class_address: str) -> None:
        query = {name: values[-1].decode(errors="replace") for name, values in pn.state.session_args.items()}
        values, notices = read_query(query)
        self.store = store = SettingsStore(dark=query.get("theme") == "dark", **values)
        self._sidebar, notice = stack(look="side"), [Status()] if notices else []
        self._main = stack(
            *notice, when(store, "lesson", bool, lambda: LessonBar(store)), look="main", sizing_mode="stretch_both"
        )
        self._header = Header(store, class_address)
        self._tabs = LazyTabs(self._sidebar, self._main, self._header)
        self._linking = Job(lambda _: None)
        for line in notice:
            line.say(problem=f"Left out of the link: {' '.join(notices[:5])}", actions={"Dismiss": line.say})
        self.page = pmui.Page(
            title="pifpt",
            meta_title="pifpt: how long a random solver takes",
            favicon=ASSETS / "icon.png",
            header=[self._header],
            sidebar=[self._sidebar],
            main=[self._main],
            sidebar_width=256,
            sidebar_resizable=False,
            sidebar_open=not store.projector,
            busy_indicator=None,
            dark_theme=store.dark,
            theme_config=_THEME,
            raw_css=[asset("css/page.css")],
            stylesheets=[asset("css/page.css")],
        )
        with edit_readonly(self.page):  # or each event of any visitor makes every page walk all of its models
            self.page.busy = False
        self.page.param.watch(handler(lambda event: store.param.update(dark=event.new)), "dark_theme")
        store.param.watch(self._arrange, ["tab", "projector"])
        store.param.watch(self._write_link, [*FIELDS, "dark"])
        self._arrange()
        self._write_link()

    def _arrange(self, *events: Any) -> None:
        store = self.store
        if any(event.name == "projector" for event in events):
            self.page.sidebar_open = not store.projector
        self._tabs.show(store.tab, lambda: _TABS[store.tab](store))

    def _write_link(self, *_: Any) -> None:
        store, options = self.store, self.store.options()
        if store.cap == "best":  # finding it may take a moment
            self._header.query = write_query(store, None)
            self._linking.start(
                "Finding the best cap",
                lambda progress: resolve(options, progress),
                lambda found: self._header.param.update(query=write_query(store, found)),
            )
            return
        self._linking.cancel()
        try:
            self._header.query = write_query(store, resolve(options))
        except InputError:  # the open tab explains it
            self._header.query = write_query(store, None)


@cache
def _prepare_process() -> None:
    # Panel would look this stylesheet up on disk for each of a hundred widget classes, for each page. It styles only
    # date pickers and icon fonts, which are not used here.
    MaterialComponent._bundle_css = []  # type: ignore[method-assign, assignment]
    bokeh_settings.perform_document_validation.set_value(False)  # a walk of every model, for each page
    # A component's first message carries the component itself, which Bokeh rightly takes for the one that it has.
    warnings.filterwarnings("ignore", "reference already known")
    tune_for_pages()
    export_process()


def build_page(class_address: str = "") -> pmui.Page:
    _prepare_process()
    pn.config.respect_explicit_sizing = True
    return Dashboard(class_address).page
