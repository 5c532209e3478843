"""What our own small browser components share."""

from functools import partial
from typing import Any, ClassVar

import panel as pn
from panel.custom import JSComponent

from pifpt_dash.files.assets import asset
from pifpt_dash.serving.updates import update


def script(*names: str) -> str:
    return "".join(asset(f"js/{name}.js") for name in ("dom", *names))


class BrowserComponent(JSComponent):
    """A component whose messages {action, …} call its `on_<action>` handler with the rest as keywords."""

    _bundle_path = None  # or Panel searches the disk for one, for each piece of each page
    _stylesheets: ClassVar[list[str]] = [asset("css/pieces.css")]

    def __init__(self, **params: Any) -> None:
        """A keyword `on_<action>` sets that handler."""
        handlers = {name: params.pop(name) for name in list(params) if name.startswith("on_")}
        super().__init__(**{"margin": 0, "sizing_mode": "stretch_width"} | params)
        vars(self).update(handlers)

    def _handle_msg(self, data: dict[str, Any]) -> None:
        update(pn.state.curdoc, partial(getattr(self, f"on_{data.pop('action')}"), **data))

    def download(self, name: str, content: bytes) -> None:
        """Have the browser download a file."""
        self._send_msg({"name": name, "content": content})
