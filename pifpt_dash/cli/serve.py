"""`pifpt serve`."""

from typing import Any

from pifpt.fields import whole

PORT = whole("port", "Port", "The port to listen on.", 5006, 1, 65535)


def add_commands(commands: Any) -> None:
    parser = commands.add_parser("serve", help=serve.__doc__, description=serve.__doc__)
    parser.set_defaults(command=serve)
    parser.add_argument("--port", help=f"{PORT.help} Default: {PORT.default}.")
    parser.add_argument("--show", action="store_true", help="Open the dashboard in a browser.")


def serve(options: Any) -> None:
    """Serve the dashboard on this computer."""
    port = PORT.parse(options.port)
    from pifpt_dash.server import run_server

    run_server(port, options.show)
