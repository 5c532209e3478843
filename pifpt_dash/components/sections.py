"""A tab that holds several smaller ones."""

from collections.abc import Mapping
from typing import ClassVar

import param

from pifpt_dash.components.base import Piece, script
from pifpt_dash.components.deck import Deck
from pifpt_dash.components.layout import stack
from pifpt_dash.components.tab import Pane, Tab
from pifpt_dash.settings import FIELDS
from pifpt_dash.state import Store


class Switcher(Piece):
    labels = param.Dict()
    chosen = param.String()
    _esm = script("switcher")


class Sections(Pane):
    """`depends` names the one setting that picks the section. `sections` gives each one's label and class."""

    sections: ClassVar[Mapping[str, tuple[str, type[Tab]]]]

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        (self._setting,) = self.depends
        self._switcher = Switcher(
            labels={key: label for key, (label, _) in self.sections.items()},
            on_pick=lambda key: store.choose(self._setting, FIELDS[self._setting].parse(key)),
        )
        self.sidebar, self.view = [stack()], stack(self._switcher, look="main", sizing_mode="stretch_both")
        self._deck = Deck(self.sidebar[0], self.view, self._switcher)

    def refresh(self) -> None:
        chosen = getattr(self.store, self._setting)
        self._deck.show(chosen, lambda: self.sections[chosen][1](self.store))
