"""What our own small browser components share. Their scripts are in `assets/js`."""

from collections.abc import Callable, Iterable
from typing import Any

from pifpt_dash.serving.panel_internals import BundledComponent
from pifpt_dash.serving.updates import handler
from pifpt_dash.state.store import SettingsStore


class BrowserComponent(BundledComponent):
    """A component whose messages {action, …} call its `on_<action>` handler with the rest as keywords."""

    def __init__(self, **params: Any) -> None:
        """A keyword `on_<action>` sets that handler."""
        handlers = {name: params.pop(name) for name in list(params) if name.startswith("on_")}
        super().__init__(**{"margin": 0, "sizing_mode": "stretch_width"} | params)
        vars(self).update(handlers)
        self.on_msg(handler(lambda event: self.receive(**event.data)))

    def receive(self, action: str, **details: Any) -> None:
        if not hasattr(BundledComponent, name := f"on_{action}"):
            getattr(self, name)(**details)


class Output(BrowserComponent):
    """A component that shows part of a result."""

    def expire(self) -> None:
        """The settings have changed: be blank, or visibly out of date, until the next result is shown."""
        raise NotImplementedError


def watch(store: SettingsStore, names: str | Iterable[str], follow: Callable[[], object]) -> None:
    """Call `follow` as a change to the page whenever one of these settings changes."""
    store.param.watch(handler(lambda *_: follow()), [names] if isinstance(names, str) else list(names))
