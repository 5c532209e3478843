"""A tab that holds several smaller ones."""

from collections.abc import Mapping
from typing import ClassVar

import param

from pifpt_dash.page.components.browser_component import BrowserComponent, watch
from pifpt_dash.page.components.layout import stack
from pifpt_dash.page.components.lazy_tabs import LazyTabs
from pifpt_dash.page.components.tab import Tab
from pifpt_dash.state.settings import FIELDS
from pifpt_dash.state.store import SettingsStore


class Switcher(BrowserComponent):
    labels = param.Dict()
    chosen = param.String()


class Sections(Tab):
    """`setting` picks the section, and `sections` gives each one's label and class."""

    setting: ClassVar[str]
    sections: ClassVar[Mapping[str, tuple[str, type[Tab]]]]

    def __init__(self, store: SettingsStore) -> None:
        super().__init__(store)
        self._switcher = Switcher(
            labels={key: label for key, (label, _) in self.sections.items()},
            on_pick=lambda key: store.choose(self.setting, FIELDS[self.setting].parse(key)),
        )
        self.sidebar, self.view = stack(), stack(self._switcher, look="main", sizing_mode="stretch_both")
        self._tabs = LazyTabs(self.sidebar, self.view, self._switcher)
        watch(store, self.setting, self.catch_up)

    def catch_up(self) -> None:
        if self.is_open:
            chosen = getattr(self.store, self.setting)
            self._tabs.show(chosen, lambda: self.sections[chosen][1](self.store))
