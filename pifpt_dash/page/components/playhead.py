"""The transport bar. Python computes a reel once; the browser only reveals it."""

import param

from pifpt_dash.page.components.base import BrowserComponent, script


class Playhead(BrowserComponent):
    reel = param.Dict({})
    frame = param.Integer(0)
    """Where the server last knew the playhead to stand."""
    active = param.Boolean(True)
    _esm = script("playhead")
