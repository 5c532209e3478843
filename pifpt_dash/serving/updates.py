"""The one way in which a page is changed: under its document's lock, with the changes sent in order at the end.

Panel's own `hold` sends by another route, which under load can leave a message waiting until the next one.
"""

import asyncio
from collections.abc import Callable
from functools import partial
from threading import local
from time import monotonic
from typing import Any

import panel as pn
from panel.io.state import set_curdoc

Change = Callable[[], Any]
_CHANGING = local()
_BUILDING = asyncio.Lock()


async def _apply(document: Any, change: Change) -> None:
    def locked(_: Any) -> None:
        _CHANGING.document = document
        document.hold("combine")
        try:
            with set_curdoc(document):
                change()
        finally:
            _CHANGING.document = None
            document.unhold()

    if (context := document.session_context) and not context.destroyed:
        await context.with_locked_document(locked)


def _schedule(document: Any, task: Change) -> None:
    # Not `add_next_tick_callback`, which is lost if another thread calls it while the page holds its events.
    if (context := document.session_context) and not context.destroyed:
        context.server_context.application_context.io_loop.add_callback(task)


def update(document: Any, change: Change) -> None:
    """Make a change when the page is next free or, from inside another change, at once. Any thread may call it."""
    if getattr(_CHANGING, "document", None) is document:
        change()
    else:
        _schedule(document, partial(_apply, document, change))


def update_after(seconds: float, document: Any, change: Change) -> None:
    async def later() -> None:
        await asyncio.sleep(seconds)
        await _apply(document, change)

    _schedule(document, later)


def update_in_turn(document: Any, change: Change) -> None:
    """Make a change that holds up every page, such as building a tab.

    Each leaves the server as long again to itself before the next, so that nobody waits behind several in a row.
    """

    async def in_turn() -> None:
        async with _BUILDING:
            began = monotonic()
            await _apply(document, change)
            await asyncio.sleep(min(monotonic() - began, 0.3))

    _schedule(document, in_turn)


def handler(change: Callable[..., Any]) -> Callable[..., None]:
    """A callback for a widget that makes this change to the current page."""
    document = pn.state.curdoc
    return lambda *args: update(document, partial(change, *args))
