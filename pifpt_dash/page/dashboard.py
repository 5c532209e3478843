"""The page: header, sidebar and tabs around one visitor's state."""

from typing import Any

import panel as pn
import panel_material_ui as pmui

from pifpt_dash.classroom.room import Room
from pifpt_dash.drawing.palette import FACE
from pifpt_dash.files.assets import ASSETS, asset
from pifpt_dash.page.components.browser_component import watch
from pifpt_dash.page.components.controls import when
from pifpt_dash.page.components.header import Header
from pifpt_dash.page.components.layout import stack
from pifpt_dash.page.components.lazy_tabs import LazyTabs
from pifpt_dash.page.components.lesson_bar import LessonBar
from pifpt_dash.page.components.page_saver import PageSaver
from pifpt_dash.page.components.status import Status
from pifpt_dash.page.components.vote_bars import VoteBars
from pifpt_dash.page.tabs.batch import BatchTab
from pifpt_dash.page.tabs.classroom import ClassTab
from pifpt_dash.page.tabs.dartboard import DartboardTab
from pifpt_dash.page.tabs.data import DataTab
from pifpt_dash.page.tabs.live import LiveTab
from pifpt_dash.page.tabs.paper import PaperTab
from pifpt_dash.page.tabs.theory import TheoryTab
from pifpt_dash.serving.panel_internals import quiet_busy_flag
from pifpt_dash.serving.updates import handler
from pifpt_dash.state.link import read_query
from pifpt_dash.state.store import SettingsStore

_TABS = {tab.place["tab"]: tab for tab in (LiveTab, BatchTab, ClassTab, TheoryTab, PaperTab, DartboardTab, DataTab)}
_SHARED_THEME: dict[str, Any] = {"typography": {"fontFamily": FACE, "button": {"textTransform": "none"}}}
_SHARED_THEME["components"] = {
    "MuiFormHelperText": {"styleOverrides": {"root": {"margin": "2px 2px 4px", "lineHeight": 1.25}}}
}
_THEME = {
    "light": _SHARED_THEME | {"palette": {"primary": {"main": "#0b62b0"}, "error": {"main": "#c4161c"}}},
    "dark": _SHARED_THEME | {"palette": {"primary": {"main": "#6cb6ff"}, "error": {"main": "#ff8080"}}},
}


class Dashboard:
    def __init__(self, query: dict[str, str], class_address: str = "", room: Room | None = None) -> None:
        values, notices = read_query(query)
        self.store = store = SettingsStore(dark=query.get("theme") == "dark", room=room, **values)
        self._sidebar, notice = stack(look="side"), [Status()] if notices else []
        self._main = stack(
            *notice,
            when(store, "lesson", bool, lambda: stack(LessonBar(store), VoteBars(store))),
            look="main",
            sizing_mode="stretch_both",
        )
        self._main.append(PageSaver(store, self._main))
        self._header = Header(store, class_address)
        self._tabs = LazyTabs(self._sidebar, self._main, self._header)
        for line in notice:
            line.say(problem=f"Left out of the link: {' '.join(notices[:5])}", actions={"Dismiss": line.say})
        self.page = pmui.Page(
            title="pifpt",
            meta_title="pifpt: how long a random solver takes",
            template=ASSETS / "page.html",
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
        quiet_busy_flag(self.page)
        self.page.param.watch(handler(lambda event: store.param.update(dark=event.new)), "dark_theme")
        watch(store, "projector", lambda: self.page.param.update(sidebar_open=not store.projector))
        watch(store, "tab", self._show_tab)
        self._show_tab()

    def _show_tab(self) -> None:
        tab = _TABS[self.store.tab]
        self._tabs.show(self.store.tab, lambda: tab(self.store))


def build_page(class_address: str = "", room: Room | None = None) -> pmui.Page:
    """The page for the visitor who is being served. What it sets in Panel's config holds for that session alone."""
    pn.config.respect_explicit_sizing = True
    pn.config.browser_info = False
    if document := pn.state.curdoc:
        document.template_variables["document"] = document
    query = {name: values[-1].decode(errors="replace") for name, values in pn.state.session_args.items()}
    return Dashboard(query, class_address, room).page
