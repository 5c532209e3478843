"""What a server sends, what it frees, and how it starts. Each server here is in this process, on loopback."""

import asyncio
import gc
import gzip
import logging
import weakref
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import panel as pn
import pytest
from bokeh.server.server import Server
from panel.io.application import build_applications
from tornado.httpclient import AsyncHTTPClient

from driver import ROOT
from pifpt_dash.page.dashboard import Dashboard
from pifpt_dash.serving import compiling, memory, static_files
from pifpt_dash.serving.warming import manage_visitors


def with_a_server(page, visit):
    """Await `visit(address, server)`, on a thread of its own, since Playwright may have a loop running on this one."""

    async def serve():
        applications = build_applications({"app": page}, location=False)
        manage_visitors(applications["/app"])
        options = {"extra_patterns": static_files.compressed_routes(), "check_unused_sessions_milliseconds": 50}
        server = Server(applications, address="127.0.0.1", port=0, **options)
        server.start()
        try:
            await asyncio.wait_for(visit(f"http://localhost:{server.port}", server), 60)
        finally:
            server.unlisten()

    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, serve()).result()


def test_a_script_is_compressed_once_for_those_who_accept_it(monkeypatch):
    monkeypatch.setattr(static_files.gzip, "compress", compress := Mock(wraps=gzip.compress))

    async def visit(address, _):
        async def fetch(path, encoding="gzip"):
            options = {"headers": {"Accept-Encoding": encoding}, "decompress_response": False, "raise_error": False}
            return await AsyncHTTPClient().fetch(f"{address}/static/{path}", **options)

        for path in ("js/bokeh-widgets.min.js", "extensions/panel/css/loading.css"):
            plain, first, second = [await fetch(path, encoding) for encoding in ("identity", "gzip", "br, gzip")]
            assert gzip.decompress(first.body) == plain.body and second.body == first.body
            assert "Content-Encoding" not in plain.headers and first.headers["Content-Encoding"] == "gzip"
            assert first.headers["Content-Type"] == plain.headers["Content-Type"]
            assert plain.headers["Vary"] == "Accept-Encoding"
        assert (await fetch("js/missing.js")).code == 404

    with_a_server(pn.Column, visit)
    assert compress.call_count == 2


def test_a_crowds_pages_are_freed_once_it_has_left(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    from student import Student

    monkeypatch.setattr(memory, "CROWD", 1)
    monkeypatch.setattr(memory, "SETTLING", 0.5)
    monkeypatch.setattr(memory, "export_process", Mock())
    stores = weakref.WeakSet()

    def page():
        dashboard = Dashboard({"k": "2"})
        stores.add(dashboard.store)
        dashboard.servable()

    async def visit(address, server):
        students = [Student() for _ in range(3)]
        for student in students:
            await student.join(f"{address}/app", "", "exact mean")
        assert len(stores) == 3 and gc.get_freeze_count()
        for student, session in zip(students, server.get_sessions(), strict=True):
            student.leave()
            session.request_expiration()
        while stores:
            await asyncio.sleep(0.05)

    logging.disable(logging.WARNING)  # pytest keeps each record, and Panel's hold the page
    try:
        with_a_server(page, visit)
    finally:
        logging.disable(logging.NOTSET)
        gc.unfreeze()
    memory.export_process.return_value.shutdown.assert_called_once()


@pytest.mark.parametrize("is_on_disk", [True, False])
def test_a_second_process_compiles_only_what_is_not_on_disk(monkeypatch, is_on_disk):
    monkeypatch.setattr(compiling, "CORES", 2)
    monkeypatch.setattr(compiling, "walk_awaits_compiling", lambda: not is_on_disk)
    monkeypatch.setattr(compiling.subprocess, "Popen", start := Mock())
    compiling.start_compiling.__wrapped__()
    compiling.wait_for_compiling(lambda _: None)
    assert start.called != is_on_disk
