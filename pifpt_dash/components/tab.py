"""What every tab is: a sidebar, a view, and a refresh that runs when its settings change while it is open."""

from typing import Any, ClassVar

import panel as pn

from pifpt_dash.components.status import Status
from pifpt_dash.resources import asset
from pifpt_dash.state import Store


def stack(*objects: Any, look: str = "", **params: Any) -> pn.Column:
    """A box that `assets/css/layout.css` lays out by the class names in `look`."""
    options = {"margin": 0, "sizing_mode": "stretch_width", "stylesheets": [asset("css/layout.css")]} | params
    return pn.Column(*objects, css_classes=look.split(), **options)


def reveal(box: pn.Column, shown: bool) -> None:
    """Show or hide a grid, whose own `display` outranks `visible`."""
    box.css_classes = [name for name in box.css_classes if name != "off"] + ["off"] * (not shown)


class Tab:
    place: ClassVar[dict[str, str]]
    """The settings under which it is open."""
    depends: ClassVar[tuple[str, ...]]
    """The settings whose change calls for a refresh."""

    sidebar: list[Any]
    view: pn.Column

    def __init__(self, store: Store) -> None:
        self.store = store
        self.status = Status()
        self._stale, self._drawn = True, False
        store.param.watch(self._changed, [*self.depends, *self.place])

    def _changed(self, *events: Any) -> None:
        self._stale |= any(event.name in self.depends for event in events)
        self._catch_up()

    def arrive(self) -> None:
        """Called once the browser has drawn the tab."""
        self._drawn = True
        self._catch_up()

    def _catch_up(self) -> None:
        if (
            self._drawn
            and self._stale
            and all(getattr(self.store, name) == value for name, value in self.place.items())
        ):
            self._stale = False
            self.refresh()

    def snapshot(self) -> dict[str, Any]:
        """Its settings as they are now, for a job to use."""
        return {name: getattr(self.store, name) for name in self.depends}

    def refresh(self) -> None:
        raise NotImplementedError
