"""The phones' page and sockets, on a bare server on loopback."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

from tornado.httpclient import AsyncHTTPClient
from tornado.web import Application
from tornado.websocket import websocket_connect

from driver import free_port
from pifpt_dash.classroom.room import Room
from pifpt_dash.classroom.routes import class_routes


async def misbehave(folder):
    room, port = Room(folder), free_port()
    room.start()
    server = Application(class_routes(room)).listen(port, "127.0.0.1")
    page = await AsyncHTTPClient().fetch(f"http://127.0.0.1:{port}/join/")
    assert len(page.body) < 50_000 and page.effective_url.endswith("/join")

    async def phone():
        socket = await websocket_connect(f"ws://127.0.0.1:{port}/join/ws")
        await socket.read_message()
        return socket

    def row(digit, **values):
        return json.dumps({"plan": room.plan.id, "token": digit * 32, "version": 1} | values)

    async def answer(socket, message):
        await socket.write_message(message)
        return json.loads(await socket.read_message())

    async def closing_code(socket):
        while await socket.read_message():
            pass
        return socket.close_code

    honest, other, wordy, flooding = [await phone() for _ in range(4)]
    assert (await answer(honest, row("1", throws=5, hits=3, name="Alpha")))["saved"] == 1
    assert "Alpha" not in str(await answer(other, row("2")))
    assert "only its own row" in (await answer(other, row("1", version=9, throws=99)))["problem"]
    assert "Hits must be" in (await answer(other, row("2", version=2, throws=1, hits=2)))["problem"]
    for nonsense in ("[", "[" * 1000, "null"):
        assert "cannot be read" in (await answer(other, nonsense))["problem"]
    await wordy.write_message(row("3", name="x" * 2000))
    assert await closing_code(wordy) == 1009
    await asyncio.gather(*(flooding.write_message(row("2")) for _ in range(200)))
    assert await closing_code(flooding) == 1008
    assert (await answer(honest, row("1", version=2, throws=6, hits=4)))["result"] == "From 4 of 6: π ≈ 3.000"
    server.stop()
    return [(each.throws, each.hits) for each in room.snapshot.record.students]


def test_bad_messages_are_refused_and_the_rest_go_on(tmp_path):
    with ThreadPoolExecutor(1) as thread:  # Playwright may have a loop running on this one
        totals = thread.submit(asyncio.run, asyncio.wait_for(misbehave(tmp_path), 60)).result()
    assert totals == [(6, 4), (0, 0)]
