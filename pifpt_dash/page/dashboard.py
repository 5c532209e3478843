"""The page: header, sidebar and tabs around one visitor's state."""

from functools import cache

import jinja2
import panel as pn

from pifpt_dash.classroom.room import Room
from pifpt_dash.files.assets import asset, icon_in_base64
from pifpt_dash.page.components.browser_component import watch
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
from pifpt_dash.serving.panel_internals import stop_listening_to_properties
from pifpt_dash.state.link import read_query
from pifpt_dash.state.store import SettingsStore

_TABS = {tab.place["tab"]: tab for tab in (LiveTab, BatchTab, ClassTab, TheoryTab, PaperTab, DartboardTab, DataTab)}


@cache
def _frame() -> jinja2.Template:
    fixed = {"styles": asset("css/page.css") + asset("css/frame.css"), "icon": icon_in_base64()}
    return jinja2.Environment(trim_blocks=True).from_string(asset("page.html"), globals=fixed)


class Dashboard:
    def __init__(self, query: dict[str, str], class_address: str = "", room: Room | None = None) -> None:
        values, notices = read_query(query)
        self.store = store = SettingsStore(dark=query.get("theme") == "dark", room=room, **values)
        self._header = Header(store, class_address)
        self._sidebar, self._lesson = stack(look="side"), stack()
        self.main = stack(self._lesson, look="main", sizing_mode="stretch_both")
        self.main.append(PageSaver(store, self.main))
        self._tabs = LazyTabs(self._sidebar, self.main, self._header)
        if notices:
            notice = Status()
            notice.say(problem=f"Left out of the link: {' '.join(notices[:5])}", actions={"Dismiss": notice.say})
            self.main.append(notice)
        watch(store, "lesson", self._show_lesson)
        watch(store, "tab", self._show_tab)
        self._show_lesson()
        self._show_tab()

    def _show_lesson(self) -> None:
        if self.store.lesson and not self._lesson.objects:
            self._lesson.objects = [LessonBar(self.store), VoteBars(self.store)]
        self._lesson.visible = bool(self.store.lesson)

    def _show_tab(self) -> None:
        tab = _TABS[self.store.tab]
        self._tabs.show(self.store.tab, lambda: tab(self.store))

    def servable(self) -> None:
        """Make it the page of the visitor who is being served, if there is one."""
        for root in (self._header, self._sidebar, self.main):
            root.servable(location=False)
        if document := pn.state.curdoc:
            classes = ["dark" if self.store.dark else "light", "projector" if self.store.projector else ""]
            document.template = _frame()
            document.template_variables.update(document=document, classes=" ".join(classes))


def build_page(class_address: str = "", room: Room | None = None) -> Dashboard:
    """The page for the visitor who is being served. What it sets in Panel's config holds for that session alone."""
    pn.config.respect_explicit_sizing = True
    pn.config.browser_info = False
    pn.config.design = pn.theme.Design  # the plain one, with no styles to fetch and apply
    stop_listening_to_properties()
    query = {name: values[-1].decode(errors="replace") for name, values in pn.state.session_args.items()}
    return Dashboard(query, class_address, room)
