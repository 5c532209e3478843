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


def update(document: Any, change: Callable[[], Any], delay: float = 0) -> None:
    """Make a change when the page is next free or, from inside another change, at once. Any thread may call it.

    With a `delay` in seconds, the change waits at least that long.
    """

    def apply(_: Any) -> None:
        _CHANGING.document = document
        document.hold("combine")
        try:
            with set_curdoc(document):
                change()
        finally:
            _CHANGING.document = None
            document.unhold()

    if getattr(_CHANGING, "document", None) is document and not delay:
        change()
    elif (context := document.session_context) and not context.destroyed:
        # Not `add_next_tick_callback`, which is lost if another thread calls it while the page holds its events.
        loop = context.server_context.application_context.io_loop
        if delay:
            loop.add_callback(loop.call_later, delay, update, document, change)
        else:
            loop.add_callback(context.with_locked_document, apply)


def handler(change: Callable[..., Any]) -> Callable[..., None]:
    """A callback for a widget that makes this change to the current page."""
    document = pn.state.curdoc
    return lambda *args: update(document, partial(change, *args))
