"""The server behind `pifpt serve`."""

import asyncio
import ipaddress
import socket
from collections.abc import Sequence
from time import monotonic
from typing import Any

import panel as pn
import psutil
import segno
from bokeh.application.handlers import Handler
from panel.io.application import build_applications

from pifpt.fields import InputError
from pifpt_dash.page.dashboard import build_page
from pifpt_dash.serving.warming import warm_up

SESSION_PATIENCE = 30  # seconds that a page's state waits for a dropped connection


class AdmissionQueue(Handler):
    """Lets visitors in one at a time, each once the server has caught up. Otherwise a class all waits for its last."""

    def __init__(self) -> None:
        super().__init__()
        self._door = asyncio.Lock()

    def modify_document(self, doc: Any) -> None:
        pass

    async def on_session_created(self, session_context: Any) -> None:
        async with self._door:
            for _ in range(20):
                asked = monotonic()
                await asyncio.sleep(0.02)
                if monotonic() - asked < 0.025:
                    return


def network_addresses() -> list[str]:
    """This computer's IPv4 addresses on its networks, with those of containers and tunnels last."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (
            name.lower().startswith(("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tailscale")),
            each.address,
        )
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET
    ]
    return [
        text
        for _, text in sorted(found)
        if not ((address := ipaddress.ip_address(text)).is_loopback or address.is_link_local)
    ]


def allowed_origins(port: int, network: Sequence[str]) -> list[str]:
    """The hosts whose pages may connect: this computer, by each name that a class could use for it."""
    name = socket.gethostname().lower()
    hosts = ["localhost", "127.0.0.1", *network, *([name, f"{name.removesuffix('.local')}.local"] if network else [])]
    return [f"{host}:{port}" for host in dict.fromkeys(hosts)]


def run_server(port: int, show: bool, classroom: bool, origins: Sequence[str], prefix: str) -> None:
    network = network_addresses() if classroom else []
    if classroom and not network:
        raise InputError("this computer is on no network, so a class could not reach it")
    prefix = f"/{prefix.strip('/')}".rstrip("/")
    invitations = [f"http://{address}:{port}{prefix}/app?seed=random" for address in network]
    applications: Any = build_applications({"app": lambda: build_page(*invitations[:1])}, location=False)
    applications["/app"].add(AdmissionQueue())
    try:
        server = pn.serve(
            applications,
            port=port,
            address="0.0.0.0" if classroom else "127.0.0.1",
            websocket_origin=[*allowed_origins(port, network), *origins],
            prefix=prefix,
            unused_session_lifetime_milliseconds=1000 * SESSION_PATIENCE,
            check_unused_sessions_milliseconds=5000,
            show=False,
            start=False,
            verbose=False,
        )
    except OSError as error:
        raise InputError(f"cannot listen on port {port}: {error.strerror}; choose another with --port") from None
    print("Preparing the engine…", flush=True)
    warm_up()
    if invitations:
        segno.make(invitations[0]).terminal(compact=True)
        print("Students open", "\n           or ".join(invitations))
    print(f"pifpt is at http://localhost:{port}{prefix}/app (Ctrl-C stops it)", flush=True)
    if show:
        server.io_loop.add_callback(server.show, "/app")
    server.run_until_shutdown()
