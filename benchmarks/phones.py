"""500 phones feed a projector in a real browser, on loopback, and the server is then killed under them.

Usage: phones.py [PHONES] [SECONDS]
"""

import asyncio
import json
import random
import secrets
import sys
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path
from time import time
from typing import Any

import measure  # noqa: F401
import numpy as np
import psutil
from playwright.async_api import async_playwright
from student import Student
from tornado.httpclient import AsyncHTTPClient, HTTPClientError
from tornado.websocket import WebSocketClosedError, websocket_connect

from driver import PATIENCE, free_port, hosting, launch
from pifpt.text import Table

SPREAD = 5  # seconds over which the phones arrive
MOST_CONNECTIONS = 200  # that one phone tries
WHILE = 15  # seconds that each of the shorter parts takes
# Notes the projector's count of throws whenever that has been painted.
WATCH = """(lines) => {
    window.seen = []
    const throws = () => Number(lines.textContent.match(/in ([\\d,]+) throw/)?.[1].replaceAll(",", "") ?? 0)
    const note = (count) => requestAnimationFrame(() => setTimeout(() => seen.push([Date.now() / 1000, count])))
    new MutationObserver(() => note(throws())).observe(lines, {childList: true})
}"""


class Phone:
    """It does as `assets/join/join.js` does."""

    def __init__(self, root: str) -> None:
        self._root, self._socket = root, None
        self.row: dict[str, Any] = {"token": secrets.token_hex(16), "version": 0, "throws": 0, "hits": 0}
        self.joined = asyncio.Event()

    def _send(self) -> None:
        if self._socket:
            with suppress(WebSocketClosedError):
                self._socket.write_message(json.dumps(self.row)).add_done_callback(lambda sent: sent.exception())

    async def attend(self, delay: float) -> None:
        await asyncio.sleep(delay)
        await AsyncHTTPClient().fetch(f"{self._root}/join")
        for _ in range(MOST_CONNECTIONS):
            with suppress(OSError, HTTPClientError):
                socket = await websocket_connect(f"{self._root.replace('http', 'ws')}/join/ws")
                while message := await socket.read_message():
                    view = json.loads(message)
                    if "label" in view:
                        self.joined.set()
                    else:
                        self._socket, self.row["plan"] = socket, view["plan"]
                        self._send()
            self._socket = None
            await asyncio.sleep(random.uniform(0.5, 2))

    async def tap(self, times: int, moments: list[float]) -> None:
        start = time() + random.random()
        for second in range(times):
            await asyncio.sleep(start + second - time())
            moments.append(time())
            self.row["version"] += 1
            self.row["throws"] += 1
            self.row["hits"] += random.random() < 2 / np.pi
            self._send()


async def live_waits(live: Student, seconds: float) -> Any:
    """The median and the 95th percentile of the wait for a new seed's run, in ms."""
    waits, end = [], time() + seconds
    while time() < end:
        seed = random.randrange(10**9)
        waits.append(await live.tell("Header", f"Run 1, seed {seed}", action="set", name="seed", value=seed))
        await asyncio.sleep(0.5)
    return 1000 * np.quantile(waits, [0.5, 0.95])


async def main(size: int, seconds: int, folder: Path) -> None:
    port, servers = free_port(), ExitStack()
    root = f"http://127.0.0.1:{port}"
    async with async_playwright() as playwright:
        with servers:
            address, key, process = servers.enter_context(hosting(folder, port=port))
            projector = await (await launch(playwright)).new_page(viewport={"width": 1280, "height": 720})
            projector.set_default_timeout(PATIENCE)
            await projector.goto(f"{root}/teacher?tab=class&projector=1#key={key}")
            await projector.get_by_role("button", name="Start a class").click()
            await projector.get_by_text("0 phones in").wait_for()
            await projector.locator(".class-lines").evaluate(WATCH)
            live = Student()
            await live.join(address, "", "seed 2624")
            await live_waits(live, 3)  # so that the next are warm
            alone = await live_waits(live, WHILE)
            server = psutil.Process(process.pid)
            memory = server.memory_info().rss

            began, phones = time(), [Phone(root) for _ in range(size)]
            attending = [asyncio.create_task(each.attend(SPREAD * n / size)) for n, each in enumerate(phones)]
            await asyncio.wait_for(asyncio.gather(*(each.joined.wait() for each in phones)), PATIENCE / 1000)
            joining, taps = time() - began, []
            server.cpu_percent()
            beside, *_ = await asyncio.gather(live_waits(live, seconds), *(each.tap(seconds, taps) for each in phones))
            busy, growth = server.cpu_percent(), (server.memory_info().rss - memory) / 1e6
            await projector.wait_for_function("taps => seen.at(-1)?.[1] === taps", arg=len(taps))
            painted, counts = np.array(await projector.evaluate("seen")).T
            lags = painted[np.searchsorted(counts, np.arange(1, len(taps) + 1))] - taps

            await projector.get_by_role("button", name="Print a floor").click()  # as when the teacher turns to Live
            turned, *_ = await asyncio.gather(live_waits(live, WHILE), *(each.tap(WHILE, taps) for each in phones))
            await projector.get_by_role("button", name="Phones").click()

            tapping = asyncio.gather(*(each.tap(WHILE, taps) for each in phones))
            await asyncio.sleep(3)
            await asyncio.to_thread(servers.close)
            await asyncio.to_thread(servers.enter_context, hosting(folder, port=port))
            await tapping
            hits = sum(each.row["hits"] for each in phones)
            await projector.get_by_text(f"{hits:,} hits in {len(taps):,} throws").wait_for()
            for each in attending:
                each.cancel()
    rows = [
        [f"All have joined, arriving over {SPREAD} s (s)", joining, "10"],
        ["From a tap to the projector: median (s)", np.median(lags), ""],
        ["From a tap to the projector: worst (s)", lags.max(), "1"],
        ["A new seed in Live: median (ms)", turned[0], f"{alone[0]:.0f}, as alone"],
        ["A new seed in Live: 95% (ms)", turned[1], f"{alone[1]:.0f}, as alone"],
        ["The same while another page draws the class: median (ms)", beside[0], ""],
        ["The same while another page draws the class: 95% (ms)", beside[1], ""],
        ["The server's growth (MB)", growth, "100"],
        ["The server's CPU (%)", busy, ""],
        ["Throws on the projector after a kill and a restart", len(taps), f"{len(taps):,}, the taps made"],
    ]
    print(Table(f"{size} phones, each tapping once a second for {seconds} s", ("", "measured", "target"), rows))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        size, seconds = [*map(int, sys.argv[1:]), *[500, 60][len(sys.argv) - 1 :]]
        asyncio.run(main(size, seconds, Path(scratch)))
