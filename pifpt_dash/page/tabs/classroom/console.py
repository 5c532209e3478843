"""The teacher's buttons, the QR code, the headline and the list of rows. Its script is `assets/js/class_console.js`."""

from collections.abc import Callable
from typing import Any

import param

from pifpt_dash.classroom.record import ACTIVITIES
from pifpt_dash.files.assets import asset
from pifpt_dash.page.components.downloads import Downloader


class ClassConsole(Downloader):
    """`act(action, **details)` is told of each press. The browser can set any parameter, so none is ever trusted."""

    activities = param.Dict(ACTIVITIES)
    state = param.Dict({})
    """`stage` is "unhosted", "visitor", "ready" or "on". In the last, the rest says how the switches stand."""
    invitation = param.Dict({})
    headline = param.Dict({})
    roster = param.List([])
    problem = param.String()

    def __init__(self, act: Callable[..., object]) -> None:
        super().__init__(stylesheets=[asset("css/class.css")])
        self._act = act

    def receive(self, action: str, **details: Any) -> None:
        if action == "received":  # a piece of the CSV
            return super().receive(action)
        self._act(action, **details)
