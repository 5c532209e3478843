"""The server behind `pifpt serve`."""

import ipaddress
import signal
import socket
import sys
import webbrowser
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import panel as pn
import psutil
import segno
from panel.io.application import build_applications

from pifpt.fields import InputError
from pifpt_dash.classroom.phones import MOST_SOCKETS
from pifpt_dash.classroom.room import Room
from pifpt_dash.classroom.routes import class_routes
from pifpt_dash.classroom.storage import data_folder
from pifpt_dash.page.dashboard import build_page
from pifpt_dash.serving.static_files import compressed_routes
from pifpt_dash.serving.warming import manage_visitors, warm_up

SESSION_PATIENCE = 30  # seconds that a page's state waits for a dropped connection
SOCKET_COMPRESSION = 2  # zlib's level: higher ones save little, and the pages' thread does the work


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


def proxy_origin(origin: str) -> str:
    """An origin as a browser sends it: in lower case, and without the default port of HTTPS."""
    return origin.lower().removesuffix(":443")


def proxy_address(origin: str) -> str:
    """Where a proxy is likeliest to be: on HTTPS, unless its port says otherwise."""
    port = origin.partition(":")[2]
    scheme = "https" if not port or port.endswith("443") else "http"
    return f"{scheme}://{proxy_origin(origin).removesuffix(':80')}"


def allow_many_sockets() -> None:
    """Each phone is an open file, and a process starts with room for as few as 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * MOST_SOCKETS if hard == resource.RLIM_INFINITY else min(2 * MOST_SOCKETS, hard)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def run_server(port: int, show: bool, classroom: bool, origins: Sequence[str], prefix: str) -> None:
    network = network_addresses() if classroom else []
    if classroom and not network:
        raise InputError("this computer is on no network, so a class could not reach it")
    prefix = f"/{prefix.strip('/')}".rstrip("/")
    invitations = [f"http://{address}:{port}{prefix}/app?seed=random" for address in network]
    class_address = invitations[0] if classroom else ""
    proxies = list(map(proxy_address, origins))
    reachable = [*proxies, *(f"http://{address}:{port}" for address in network)]
    room = Room(data_folder(), [f"{root}{prefix}/join" for root in reachable])
    allow_many_sockets()
    pages: Any = {"app": lambda: build_page(class_address, room).servable()}
    applications: Any = build_applications(pages)
    manage_visitors(applications["/app"])
    usual_ctrl_c = signal.getsignal(signal.SIGINT)
    try:
        server = pn.serve(
            applications,
            port=port,
            address="0.0.0.0" if classroom else "127.0.0.1",
            websocket_origin=[*allowed_origins(port, network), *map(proxy_origin, origins)],
            prefix=prefix,
            extra_patterns=[*class_routes(room), *compressed_routes()],
            websocket_compression_level=SOCKET_COMPRESSION,
            # These would be copied into the websocket's token, which can then outgrow a proxy's limit for a header.
            include_cookies=[],
            include_headers=[],
            unused_session_lifetime_milliseconds=1000 * SESSION_PATIENCE,
            check_unused_sessions_milliseconds=5000,
            show=False,
            start=False,
            verbose=False,
        )
    except OSError as error:
        raise InputError(f"cannot listen on port {port}: {error.strerror}; choose another with --port") from None
    panels_ctrl_c = signal.signal(signal.SIGINT, usual_ctrl_c)  # Panel's handler acts only once the server runs
    print("Preparing the engine…", flush=True)
    warm_up()
    signal.signal(signal.SIGINT, panels_ctrl_c)
    if classroom:
        segno.make(class_address).terminal(compact=True)
        print("Students open", "\n           or ".join(invitations))
        print("In a class, phones open", room.addresses[0])
    local = f"http://localhost:{port}"
    print(f"pifpt is at {local}{prefix}/app (Ctrl-C stops it)")
    print("The teacher's address, which is not for students' eyes:")
    for root in (local, *proxies):
        print(f"  {root}{prefix}/teacher?tab=class#key={room.key.text}", flush=True)
    if show:
        server.io_loop.add_callback(webbrowser.open, f"{local}{prefix}/teacher#key={room.key.text}")
    server.run_until_shutdown()
