"""`pifpt serve`, with a stand-in for Panel's server or with a real one on loopback."""

import asyncio
import re
import signal
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import pytest
from bokeh.server.util import check_allowlist, create_hosts_allowlist
from bokeh.util.token import get_token_payload

from driver import PIFPT, ROOT, serving
from pifpt_dash.cli import main
from pifpt_dash.serving import admission, server


@pytest.fixture
def serve(monkeypatch):
    """Stands in for `pn.serve`. It takes over Ctrl-C as Panel does, and listens nowhere."""

    def take_over_ctrl_c(*_, **options):
        signal.signal(signal.SIGINT, serve.on_ctrl_c)
        return serve.return_value

    serve = Mock(side_effect=take_over_ctrl_c)
    serve.return_value.io_loop.add_callback = lambda callback, *arguments: callback(*arguments)
    monkeypatch.setattr(server.pn, "serve", serve)
    monkeypatch.setattr(server, "network_addresses", lambda: ["192.0.2.7"])
    monkeypatch.setattr(server, "warm_up", lambda: None)
    monkeypatch.setattr("webbrowser.open", serve.open_browser)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield serve
    signal.signal(signal.SIGINT, before)


def test_the_readmes_command_listens_on_this_computer_alone(serve):
    command = re.search(r"uv run (.*?) +# the dashboard", (ROOT / "README.md").read_text(encoding="utf-8"))[1]
    program, *arguments = command.split()
    assert program == "pifpt" and main(arguments) == 0
    assert serve.call_args.kwargs["address"] == "127.0.0.1"


def test_a_classroom_is_shown_at_localhost_with_the_key(serve, capsys):
    assert main(["serve", "--classroom", "--show", "--port", "5010", "--prefix", "pi"]) == 0
    printed = capsys.readouterr().out
    key = re.search(r"http://localhost:5010/pi/teacher\?tab=class#key=(\w{32})", printed)[1]
    serve.open_browser.assert_called_once_with(f"http://localhost:5010/pi/teacher#key={key}")
    assert "http://192.0.2.7:5010/pi/join" in printed


@pytest.mark.parametrize(
    ("flag", "browsers_origin", "allowed"),
    [
        ("maths.example.edu:443", "maths.example.edu", True),
        ("Maths.Example.edu", "maths.example.edu", True),
        ("maths.example.edu:8443", "maths.example.edu:8443", True),
        ("maths.example.edu:8443", "maths.example.edu", False),
        ("maths.example.edu:443", "physics.example.edu", False),
    ],
)
def test_an_origin_admits_the_browsers_at_that_address(serve, flag, browsers_origin, allowed):
    assert main(["serve", "--origin", flag]) == 0
    allowlist = create_hosts_allowlist(serve.call_args.kwargs["websocket_origin"], 5006)
    assert check_allowlist(browsers_origin, allowlist) == allowed


def test_ctrl_c_stops_the_warm_up(serve, monkeypatch):
    monkeypatch.setattr(server, "warm_up", lambda: signal.raise_signal(signal.SIGINT))
    assert main(["serve"]) == 130
    serve.return_value.run_until_shutdown.assert_not_called()


def test_ctrl_c_is_panels_once_it_serves(serve):
    serve.return_value.run_until_shutdown = lambda: signal.raise_signal(signal.SIGINT)
    assert main(["serve"]) == 0
    serve.on_ctrl_c.assert_called_once()


@pytest.mark.parametrize(
    ("sleeps", "expected"),
    [([0.0031] * 30, 1), ([0.0156] * 30, 1), ([0.2, 0.06, *[0.0156] * 28], 3), ([0.2] * 30, 20)],
    ids=["idle", "idle on Windows", "catching up", "always busy"],
)
def test_a_visitor_waits_only_while_the_server_is_busy(monkeypatch, sleeps, expected):
    slept = []

    async def sleep(_):
        slept.append(sleeps[len(slept)])

    monkeypatch.setattr(admission.asyncio, "sleep", sleep)
    monkeypatch.setattr(admission, "perf_counter", lambda: sum(slept))
    with ThreadPoolExecutor(1) as thread:  # Playwright may have a loop running on this one
        thread.submit(asyncio.run, admission.AdmissionQueue().on_session_created(None)).result()
    assert len(slept) == expected


def test_the_websockets_token_holds_nothing_from_a_proxys_sign_in():
    headers = {"Cookie": "sign_in=crumbs", "Authorization": "Bearer crumbs"}
    with serving(PIFPT) as (address, _):
        page = urllib.request.urlopen(urllib.request.Request(f"{address}?k=3", headers=headers)).read().decode()
    payload = get_token_payload(re.search(r'"token": ?"(.*?)"', page)[1])
    assert "k" in payload["arguments"]
    assert "crumbs" not in str(payload)
