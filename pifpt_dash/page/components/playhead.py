"""The transport bar. Python computes a run once; the browser only reveals it."""

import param

from pifpt_dash.page.components.browser_component import Output


class Playhead(Output):
    playback = param.Dict({})
    cue = param.Dict({"count": 0})
    """Where it was last told to stand, and whether to play. Without a new cue it keeps its place, and plays on."""
    pins = param.Integer(0)
    formula = param.Boolean(True)
    active = param.Boolean(True)
    stale = param.Boolean(False)

    def expire(self) -> None:
        self.stale = True

    def go_to(self, throws: int, play: bool) -> None:
        self.cue = {"count": self.cue["count"] + 1, "throws": throws, "play": play}
