"""A tab that holds several smaller ones."""

from collections.abc import Mapping
from typing import ClassVar

import param

from pifpt_dash.page.components.base import BrowserComponent, script
from pifpt_dash.page.components.layout import stack
from pifpt_dash.page.components.lazy_tabs import LazyTabs
from pifpt_dash.page.components.tab import Pane, Tab
from pifpt_dash.state.settings import FIELDS
from pifpt_dash.state.store import SettingsStore


class Switcher(BrowserComponent):
    labels = param.Dict()
    chosen = param.String()
    _esm = script("switcher")


class Sections(Pane):
    """`depends` names the one setting that picks the section. `sections` gives each one's label and class."""

    sections: ClassVar[Mapping[str, tuple[str, type[Tab]]]]

    def __init__(self, store: SettingsStore) -> None:
        super().__init__(store)
        (self._setting,) = self.depends
        self._switcher = Switcher(
            labels={key: label for key, (label, _) in self.sections.items()},
            on_pick=lambda key: store.choose(self._setting, FIELDS[self._setting].parse(key)),
        )
        self.sidebar, self.view = [stack()], stack(self._switcher, look="main", sizing_mode="stretch_both")
        self._tabs = LazyTabs(self.sidebar[0], self.view, self._switcher)

    def refresh(self) -> None:
        chosen = getattr(self.store, self._setting)
        self._tabs.show(chosen, lambda: self.sections[chosen][1](self.store))
