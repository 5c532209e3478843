"""When a server looks for garbage, and when it hands memory back.

Panel runs a full collection whenever a visitor leaves, which walks every page that is open and stalls them all. In a
crowd, open pages are therefore frozen, so that collections pass them over, and thawed only when many have left.
"""

import asyncio
import ctypes
import gc
import sys
from typing import Any

from bokeh.application.handlers import Handler

from pifpt_dash.files.export_process import export_process

CROWD = 10  # open pages
LONGEST_KEPT = 300  # seconds for which a frozen page may outlast its visitor
SETTLING = 3  # seconds after the last departure, by when its jobs have let go of the page


def _release_free_memory() -> None:
    """glibc keeps what each thread has freed for itself, which after a class is a quarter of the server."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def _stop_export_process() -> None:
    if export_process.cache_info().currsize:
        stopping = export_process()
        export_process.cache_clear()
        stopping.shutdown(wait=False)


class MemoryKeeper(Handler):
    def __init__(self) -> None:
        super().__init__()
        self._has_frozen = self._has_stopped_exports = False
        self._departed = 0
        self._thaw: asyncio.TimerHandle | None = None

    def modify_document(self, doc: Any) -> None:
        pass

    async def on_session_created(self, session_context: Any) -> None:
        if self._has_stopped_exports:
            self._has_stopped_exports = False
            export_process()
        if len(session_context.server_context.sessions) >= CROWD:
            gc.collect()  # of what is new since the last freeze
            gc.freeze()
            self._has_frozen = True

    async def on_session_destroyed(self, session_context: Any) -> None:
        if not self._has_frozen:
            return
        server = session_context.server_context
        self._departed += 1
        half_have_left = self._departed >= len(server.sessions)
        if self._thaw and not half_have_left:
            return
        if self._thaw:
            self._thaw.cancel()
        delay = SETTLING if half_have_left else LONGEST_KEPT
        self._thaw = asyncio.get_running_loop().call_later(delay, self._collect_all, server)

    def _collect_all(self, server: Any) -> None:
        gc.unfreeze()
        gc.collect()
        gc.freeze()
        self._thaw, self._departed, self._has_frozen = None, 0, bool(server.sessions)
        if not server.sessions:
            _stop_export_process()
            self._has_stopped_exports = True
        _release_free_memory()
