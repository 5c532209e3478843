"""The one way in which a page is changed: under its document's lock, with the changes sent in order at the end.

Panel's own `hold` sends by another route, which under load can leave a message waiting until the next one.
"""

import asyncio
from collections.abc import Callable
from functools import partial
from threading import Event, RLock, local
from time import monotonic
from typing import Any
from weakref import WeakKeyDictionary, ref

import panel as pn
from bokeh.document import Document

from pifpt_dash.serving.panel_internals import connections, event_loop, set_curdoc

Change = Callable[[], Any]
_CHANGING = local()
_BUILDING = asyncio.Lock()


class Updates:
    """Changes to components that no server shows, as in a test. They are made at once, one at a time."""

    def __init__(self) -> None:
        self.loaded, self.closed, self._lock = Event(), Event(), RLock()
        self.loaded.set()

    @property
    def connected(self) -> bool:
        return True

    def make(self, change: Change) -> None:
        """Make a change when the page is next free or, from inside another change, at once. Any thread may call it."""
        with self._lock:
            change()

    def make_in_turn(self, change: Change) -> None:
        """Make a change that holds up every page, such as building a tab."""
        self.make(change)


class ServedUpdates(Updates):
    """Changes to one visitor's page. Panel drops any that are made before it has `loaded`."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, self._loop = ref(document), event_loop(document)
        self.loaded.clear()
        self._loaded_or_closed = asyncio.Event()
        pn.state.onload(lambda: self._reach(self.loaded))
        document.on_session_destroyed(lambda _: self._reach(self.closed))

    def _reach(self, stage: Event) -> None:
        stage.set()
        self._loop.add_callback(self._loaded_or_closed.set)

    @property
    def connected(self) -> bool:
        document = self._document()
        return document is not None and connections(document) > 0

    async def _apply(self, change: Change) -> None:
        def locked(document: Document) -> None:
            _CHANGING.page = self
            document.hold("combine")
            try:
                with set_curdoc(document):
                    change()
            finally:
                _CHANGING.page = None
                document.unhold()

        context: Any = getattr(self._document(), "session_context", None)
        if context and not context.destroyed:
            await context.with_locked_document(locked)

    async def _apply_once_loaded(self, change: Change) -> None:
        """A quick visitor can click while the page is still being drawn."""
        if self.connected:
            await self._loaded_or_closed.wait()
        await self._apply(change)

    def make(self, change: Change) -> None:
        if getattr(_CHANGING, "page", None) is self:
            change()
        else:  # not `add_next_tick_callback`, which is lost if another thread calls it while the page holds its events
            self._loop.add_callback(self._apply_once_loaded, change)

    def make_in_turn(self, change: Change) -> None:
        """Each leaves the server as long again to itself before the next, so nobody waits behind several in a row."""

        async def in_turn() -> None:
            async with _BUILDING:
                began = monotonic()
                await self._apply(change)
                await asyncio.sleep(min(monotonic() - began, 0.3))

        self._loop.add_callback(in_turn)


_UNSERVED = Updates()
_SERVED: WeakKeyDictionary[Document, Updates] = WeakKeyDictionary()


def page_updates() -> Updates:
    """Those of the page that is being built or changed."""
    document: Any = pn.state.curdoc
    if document is None or document.session_context is None:
        return _UNSERVED
    if document not in _SERVED:
        _SERVED[document] = ServedUpdates(document)
    return _SERVED[document]


def handler(change: Callable[..., Any]) -> Callable[..., None]:
    """A callback for a widget or a parameter that makes this change to the current page."""
    updates = page_updates()
    return lambda *args: updates.make(partial(change, *args))
