"""A line that says what a tab is doing, with its progress, its buttons and its notices."""

from collections.abc import Callable, Mapping
from typing import Any

import param

from pifpt_dash.page.components.downloads import Downloader


class Status(Downloader):
    """`actions` maps each button's label to what it does. `progress` is a fraction, or None when nothing runs.

    Its words belong to a result, unless they are `lasting`.
    """

    text = param.String("")
    problem = param.String("")
    progress = param.Number(None, allow_None=True)
    buttons = param.List([])

    def __init__(self, lasting: str = "", **params: Any) -> None:
        super().__init__(text=lasting, visible=bool(lasting), **params)
        self.lasting = lasting
        self._actions: Mapping[str, Callable[[], object]] = {}

    def say(
        self,
        text: str = "",
        actions: Mapping[str, Callable[[], object]] | None = None,
        progress: float | None = None,
        problem: str = "",
    ) -> None:
        self._actions = actions or {}
        self.param.update(
            text=text,
            buttons=list(self._actions),
            progress=progress,
            problem=problem,
            visible=bool(text or problem or actions),
        )

    def expire(self) -> None:
        if not self.lasting:
            self.say()

    def on_press(self, label: str) -> None:
        if label in self._actions:
            self._actions[label]()


def sidebar_note(text: str) -> Status:
    """For a sidebar that would otherwise be blank."""
    return Status(text, margin=(4, 14))
