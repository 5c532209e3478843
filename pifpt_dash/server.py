"""The server behind `pifpt serve`."""

import panel as pn

from pifpt.fields import InputError
from pifpt_dash.page import build_page


def run_server(port: int, show: bool) -> None:
    origins = [f"{host}:{port}" for host in ("localhost", "127.0.0.1")]
    try:
        server = pn.serve(
            {"app": build_page},
            port=port,
            address="127.0.0.1",
            websocket_origin=origins,
            show=show,
            start=False,
            verbose=False,
        )
    except OSError as error:
        raise InputError(f"cannot listen on port {port}: {error.strerror}; choose another with --port") from None
    print(f"pifpt is at http://localhost:{port}/app (Ctrl-C stops it)", flush=True)
    server.run_until_shutdown()
