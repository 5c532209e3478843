"""What a server adds for a class: the phones' page and socket, and the page that takes in the teacher's key."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from typing import Any

from tornado.web import RequestHandler

from pifpt_dash.classroom.phones import PhoneSocket, Switchboard
from pifpt_dash.classroom.room import Room
from pifpt_dash.files.assets import asset


@cache
def whole_page(name: str) -> tuple[str, str]:
    """A page of `assets/join` with its style and script inside it, and the policy that lets no other script run."""
    script = asset(f"join/{name}.js")
    page = asset(f"join/{name}.html").replace("/* style */", asset("join/join.css")).replace("/* script */", script)
    digest = b64encode(sha256(script.encode()).digest()).decode()
    return page, f"script-src 'sha256-{digest}'; object-src 'none'; base-uri 'none'"


class PlainPage(RequestHandler):
    def initialize(self, name: str) -> None:
        self._name = name

    def get(self) -> None:
        if self.request.path.endswith("/"):  # its links are relative
            return self.redirect(f"../{self._name}")
        page, policy = whole_page(self._name)
        self.set_header("Content-Security-Policy", policy)
        self.set_header("Cache-Control", "no-cache")
        self.write(page)


def class_routes(room: Room) -> list[tuple[str, Any, dict[str, Any]]]:
    return [
        ("/join/?", PlainPage, {"name": "join"}),
        ("/join/ws", PhoneSocket, {"switchboard": Switchboard(room)}),
        ("/teacher", PlainPage, {"name": "teacher"}),
    ]
