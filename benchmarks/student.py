"""A visitor that speaks Bokeh's protocol without a browser, since sixty browsers would not fit beside the server."""

import asyncio
import json
import os
import re
from collections.abc import Iterator
from time import perf_counter
from typing import Any
from urllib.parse import urljoin

from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.websocket import websocket_connect

PATIENCE = int(os.environ.get("PIFPT_PATIENCE", 120))  # seconds


def _models(node: Any) -> Iterator[dict[str, Any]]:
    if isinstance(node, dict):
        if node.get("type") == "object" and "id" in node:
            yield node
        node = list(node.values())
    if isinstance(node, list):
        for child in node:
            yield from _models(child)


def _map(**entries: Any) -> dict[str, Any]:
    return {"type": "map", "entries": list(entries.items())}


async def _fetch(url: str, encoding: str = "identity") -> bytes:
    waits = {"request_timeout": PATIENCE, "connect_timeout": PATIENCE}
    request = HTTPRequest(url, headers={"Accept-Encoding": encoding}, decompress_response=False, **waits)
    return (await AsyncHTTPClient(max_clients=2000).fetch(request)).body


class Student:
    def __init__(self) -> None:
        self.models: list[dict[str, Any]] = []
        self.errors: list[str] = []
        self.seeds_seen: set[int] = set()
        self._awaited: tuple[str, asyncio.Future[None]] | None = None

    async def join(self, address: str, query: str, until: str) -> None:
        """Fetch the page and its files, as a browser with an empty cache would, and wait for this text."""
        page = (await _fetch(f"{address}?{query}")).decode()
        files = re.findall(r'(?:src=|href=|href: )"(?:\./)?(static/[^"]+\.(?:js|css)[^"]*)"', page)
        await asyncio.gather(*(_fetch(urljoin(address, file), "gzip") for file in files))
        token = re.findall(r'"token":\s*"([^"]+)"', page)[0]
        request = HTTPRequest(f"{address.replace('http', 'ws')}/ws", request_timeout=PATIENCE, connect_timeout=PATIENCE)
        self._awaited = "ACK", (greeted := asyncio.get_running_loop().create_future())
        self._socket = await websocket_connect(
            request,
            on_message_callback=self._received,
            subprotocols=["bokeh", token],
            max_message_size=10**8,
            compression_options={},
        )
        self._socket.protocol.set_nodelay(True)  # as a browser does
        await asyncio.wait_for(greeted, PATIENCE)
        await self._ask("PULL-DOC-REQ", {}, '"roots"')
        await self._event("document_ready", {}, until)

    def _received(self, message: str | bytes | None) -> None:
        if not isinstance(message, str):
            return
        if '"msgtype": "ERROR"' in message.replace('":"', '": "') or "Something went wrong" in message:
            self.errors.append(message[:200])
        self.seeds_seen.update(map(int, re.findall(r"Run 1, seed (\d+)", message)))
        if "ReactiveESM" in message or "ReactComponent" in message:
            self.models += _models(json.loads(message))
        if self._awaited and self._awaited[0] in message and not self._awaited[1].done():
            self._awaited[1].set_result(None)

    async def _ask(self, kind: str, content: dict[str, Any], until: str) -> float:
        """Seconds until a message holds this text."""
        start, self._awaited = perf_counter(), (until, asyncio.get_running_loop().create_future())
        for part in ({"msgid": str(start), "msgtype": kind}, {}, content):
            await self._socket.write_message(json.dumps(part))
        if until:
            await asyncio.wait_for(self._awaited[1], PATIENCE)
        return perf_counter() - start

    async def _event(self, name: str, values: dict[str, Any], until: str) -> float:
        event = {"type": "event", "name": name, "values": _map(**values)}
        return await self._ask(
            "PATCH-DOC", {"events": [{"kind": "MessageSent", "msg_type": "bokeh_event", "msg_data": event}]}, until
        )

    async def tell(self, component: str, until: str = "", place: int = 0, **data: Any) -> float:
        """Send what one of our components would: the one at this place among those of its class."""
        model = [each for each in self.models if each.get("attributes", {}).get("class_name") == component][place]
        return await self._event("data_event", {"model": {"id": model["id"]}, "data": _map(**data)}, until)

    async def set(self, name: str, value: Any, until: str = "") -> float:
        """Change a setting by the header's message, which every release takes."""
        return await self.tell("Header", until, action="set", name=name, value=value)

    def leave(self) -> None:
        self._socket.close()
