"""The phones' sockets. A phone is answered only after its report is on disk."""

import asyncio
from contextlib import suppress
from time import monotonic
from typing import Any
from urllib.parse import urlsplit

from bokeh.server.util import check_allowlist
from tornado.ioloop import PeriodicCallback
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from pifpt.fields import InputError
from pifpt.text import sentence
from pifpt_dash.classroom.record import MOST_PHONES
from pifpt_dash.classroom.reports import read_report
from pifpt_dash.classroom.room import Room
from pifpt_dash.classroom.views import phone_view

MOST_BYTES = 1024
MOST_A_SECOND, MOST_IN_A_BURST = 20, 60
MOST_SOCKETS = MOST_PHONES + 500  # a phone that has lost its Wi-Fi leaves a socket behind for a while
TICK = 0.1  # seconds between saves
PLACES_EVERY = 1.0  # seconds between telling all phones their new places
SILENCE = 60  # seconds after which a phone counts as gone; one that is awake reports every ten
_ANSWERS_IN_A_ROW = 25  # after which the pages get a turn
_REFUSED = 1008  # the WebSocket code for a broken rule


class Switchboard:
    """Saves the room and answers its phones at each tick, from the first phone on."""

    def __init__(self, room: Room) -> None:
        self.room = room
        self.phones: set[PhoneSocket] = set()
        self._ticks = PeriodicCallback(self._tick, 1000 * TICK)
        self._plan, self._all_told = room.plan, 0.0

    def start(self) -> None:
        if not self._ticks.is_running():
            self._ticks.start()

    async def _tick(self) -> None:
        room, now = self.room, monotonic()
        room.save()
        ranking = room.plan and room.plan.activity == "seeds"
        everyone = room.plan is not self._plan or (ranking and now > self._all_told + PLACES_EVERY)
        if everyone:
            self._plan, self._all_told = room.plan, now
        for phone in [each for each in self.phones if now > each.heard + SILENCE]:
            phone.close()
            self.phones.discard(phone)
        if room.snapshot.problem and room.plan:
            return
        # The views are made before any pause, in which a report could come that is not yet saved.
        views = [(phone, phone.news()) for phone in self.phones if everyone or phone.waiting]
        for index, (phone, view) in enumerate(views, 1):
            if view is not None:
                phone.tell(view)
            if index % _ANSWERS_IN_A_ROW == 0:
                await asyncio.sleep(0)


class PhoneSocket(WebSocketHandler):
    """It speaks for the first token that it is given, and no other."""

    def initialize(self, switchboard: Switchboard) -> None:
        self._switchboard = switchboard
        self._token = self._problem = ""
        self._told: dict[str, Any] | None = None
        self._allowance, self._cut_off = float(MOST_IN_A_BURST), False
        self.heard, self.waiting = monotonic(), True

    @property
    def max_message_size(self) -> int:
        return MOST_BYTES

    def check_origin(self, origin: str) -> bool:
        """Its own page may connect, and so may those that the dashboard admits, in case a proxy rewrites the host."""
        admitted = getattr(self.application, "websocket_origins", ())
        return super().check_origin(origin) or check_allowlist(urlsplit(origin).netloc.lower(), admitted)

    def open(self, *args: str, **kwargs: str) -> None:
        if len(self._switchboard.phones) >= MOST_SOCKETS:
            return self._refuse(f"The class is full, at its limit of {MOST_PHONES:,} phones.")
        self.set_nodelay(True)
        self._switchboard.phones.add(self)
        self._switchboard.start()

    def on_close(self) -> None:
        self._switchboard.phones.discard(self)

    def _refuse(self, reason: str) -> None:
        self._cut_off = True
        self.on_close()
        self.close(_REFUSED, reason)

    def _spend_allowance(self) -> None:
        now = monotonic()
        self._allowance = min(self._allowance + MOST_A_SECOND * (now - self.heard), MOST_IN_A_BURST) - 1
        self.heard = now
        if self._allowance < 0:
            self._refuse(f"Too many messages: the limit is {MOST_A_SECOND} a second.")

    def on_message(self, message: str | bytes) -> Any:
        self._spend_allowance()
        if self._cut_off:
            return asyncio.sleep(1)  # Tornado reads no more of a flood meanwhile
        self.waiting, self._problem = True, ""
        try:
            report = read_report(message)
            self._token = self._token or report.token
            if report.token != self._token:
                raise InputError("a phone can change only its own row")
            self._switchboard.room.receive(report)
        except InputError as error:
            self._problem = sentence(str(error))

    def news(self) -> dict[str, Any] | None:
        """Its view, if that has changed or it is waiting for an answer."""
        view = phone_view(self._switchboard.room, self._token)
        if self._problem:
            view["problem"] = self._problem
        if view == self._told and not self.waiting:
            return None
        self._told, self.waiting = view, False
        return view

    def tell(self, view: dict[str, Any]) -> None:
        with suppress(WebSocketClosedError):  # it asks again when it is back
            self.write_message(view).add_done_callback(lambda sent: sent.cancelled() or sent.exception())
