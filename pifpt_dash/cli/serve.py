"""`pifpt serve`."""

import os
import re
from pathlib import Path
from typing import Any

from pifpt.fields import InputError, quoted, whole

PORT = whole("port", "Port", "The port to listen on.", 5006, 1, 65535)


def add_commands(commands: Any) -> None:
    parser = commands.add_parser("serve", help=serve.__doc__, description=serve.__doc__)
    parser.set_defaults(command=serve)
    parser.add_argument("--port", help=f"{PORT.help} Default: {PORT.default}.")
    parser.add_argument("--show", action="store_true", help="Open the dashboard in a browser.")
    parser.add_argument("--classroom", action="store_true", help="Listen on the local network, and show a QR code.")
    parser.add_argument("--lessons", type=Path, metavar="DIR", help="A folder of your own lessons.")
    parser.add_argument("--origin", action="append", default=[], metavar="HOST[:PORT]", help="A reverse proxy's name.")
    parser.add_argument("--prefix", default="", metavar="PATH", help="The path under which a reverse proxy serves it.")


def add_own_lessons(folder: Path | None) -> None:
    """Call it before the lessons are imported, which reads them."""
    if folder:
        if not any(folder.glob("*.toml")):
            raise InputError(f"there are no .toml lessons in {folder}")
        os.environ["PIFPT_LESSONS"] = str(folder)


def serve(options: Any) -> None:
    """Serve the dashboard, by default to this computer alone."""
    port = PORT.parse(options.port)
    for origin in options.origin:
        if not re.fullmatch(r"[\w.-]+(:\d{1,5})?", origin):
            raise InputError(f"an origin is a host name with an optional port, not {quoted(origin)}")
    add_own_lessons(options.lessons)
    from pifpt_dash.serving.compiling import start_compiling

    start_compiling()  # while the page's libraries load
    from pifpt_dash.serving.server import run_server

    run_server(port, options.show, options.classroom, options.origin, options.prefix)
