"""Turns at what holds up every page: building a new visitor's page, or a tab."""

import asyncio
from time import perf_counter
from typing import Any

from bokeh.application.handlers import Handler

PAUSE = 0.003  # seconds between looks at whether the server has caught up
MOST_OVERSLEEP = 0.02  # an idle server wakes within this: Windows' timer ticks only every 15.6 ms
MOST_PAUSES = 20


async def caught_up() -> None:
    """Wait until the event loop has nothing else to do, or has had its fair share."""
    for _ in range(MOST_PAUSES):
        due = perf_counter() + PAUSE
        await asyncio.sleep(PAUSE)
        if perf_counter() - due < MOST_OVERSLEEP:
            return


class AdmissionQueue(Handler):
    """Lets visitors in one at a time, each once the server has caught up. Otherwise a class all waits for its last."""

    def __init__(self) -> None:
        super().__init__()
        self._turn = asyncio.Lock()

    def modify_document(self, doc: Any) -> None:
        pass

    async def on_session_created(self, session_context: Any) -> None:
        async with self._turn:
            await caught_up()
