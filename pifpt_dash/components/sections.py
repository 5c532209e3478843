"""A tab that holds several smaller ones, each built on its first visit."""

from collections.abc import Mapping
from typing import Any, ClassVar

import param

from pifpt_dash.components.base import Piece, script
from pifpt_dash.components.tab import Tab, stack
from pifpt_dash.state import FIELDS, Store


class Switcher(Piece):
    labels = param.Dict()
    chosen = param.String()
    _esm = script("switcher")


class Sections(Tab):
    """`depends` names the one setting that picks the section. `sections` gives each one's label and class."""

    sections: ClassVar[Mapping[str, tuple[str, type[Tab]]]]

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        (self._setting,) = self.depends
        self._built: dict[str, tuple[Tab, Any]] = {}
        self._switcher = Switcher(labels={key: label for key, (label, _) in self.sections.items()})
        self._switcher.on_pick = lambda key: store.choose(self._setting, FIELDS[self._setting].parse(key))
        self.sidebar, self.view = [stack()], stack(self._switcher, look="main", sizing_mode="stretch_both")

    def refresh(self) -> None:
        chosen = self._switcher.chosen = getattr(self.store, self._setting)
        if chosen not in self._built:
            section = self.sections[chosen][1](self.store)
            self._built[chosen] = section, stack(*section.sidebar)
            self.sidebar[0].append(self._built[chosen][1])
            self.view.append(section.view)
            section.open()
        for key, (section, sidebar) in self._built.items():
            section.view.visible = sidebar.visible = key == chosen
