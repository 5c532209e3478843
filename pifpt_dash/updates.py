"""The one way in which a page is changed: under its document's lock, with the changes sent in order at the end.

Panel's own `hold` sends by another route, which under load can leave a message waiting until the next one.
"""

from collections.abc import Callable
from functools import partial
from threading import local
from typing import Any

import panel as pn
from panel.io.state import set_curdoc

_CHANGING = local()


def update(document: Any, change: Callable[[], Any]) -> None:
    """Make a change at the next tick or, from inside another change, at once. Call it on the page's thread."""

    def apply() -> None:
        _CHANGING.document = document
        document.hold("combine")
        try:
            with set_curdoc(document):
                change()
        finally:
            _CHANGING.document = None
            document.unhold()

    if getattr(_CHANGING, "document", None) is document:
        change()
    else:
        document.add_next_tick_callback(apply)


def handler(change: Callable[..., Any]) -> Callable[..., None]:
    """A callback for a widget that makes this change to the current page."""
    document = pn.state.curdoc
    return lambda *args: update(document, partial(change, *args))
