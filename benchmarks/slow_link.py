"""A slow link between a browser and a server on loopback, which counts the bytes that reach the browser."""

import asyncio
from collections import Counter
from contextlib import suppress
from threading import Thread
from time import monotonic

BYTES_A_SECOND, DELAY = 5e6 / 8, 0.01  # and seconds, each way
_PIECE = 8192


def _deliver(writer: asyncio.StreamWriter, piece: bytes) -> None:
    if not writer.is_closing():
        writer.write(piece)


class SlowLink:
    """All connections share its rate. `received` counts the bytes of "files" and of the "socket"."""

    def __init__(self, port: int, server_port: int) -> None:
        self.received: Counter[str] = Counter()
        self._server_port, self._free_at = server_port, 0.0
        loop = asyncio.new_event_loop()
        Thread(target=loop.run_forever, daemon=True).start()
        listening = asyncio.start_server(self._connect, "127.0.0.1", port)
        self._listener = asyncio.run_coroutine_threadsafe(listening, loop).result()

    async def _connect(self, from_browser: asyncio.StreamReader, to_browser: asyncio.StreamWriter) -> None:
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._server_port)
        with suppress(ConnectionError):
            await asyncio.gather(self._upload(from_browser, to_server), self._download(from_server, to_browser))

    async def _upload(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        while piece := await reader.read(2**16):
            await asyncio.sleep(DELAY)
            writer.write(piece)
        writer.close()

    async def _download(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        kind = "files"
        while piece := await reader.read(_PIECE):
            kind = "socket" if piece.startswith(b"HTTP/1.1 101") else kind
            self.received[kind] += len(piece)
            self._free_at = max(self._free_at, monotonic() + DELAY) + len(piece) / BYTES_A_SECOND
            asyncio.get_running_loop().call_at(self._free_at, _deliver, writer, piece)
            await asyncio.sleep(self._free_at - monotonic() - 2 * DELAY)  # early, so that the link is never left idle
        asyncio.get_running_loop().call_at(self._free_at + DELAY, writer.close)
