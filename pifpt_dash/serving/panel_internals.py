"""All that the dashboard needs of Panel and Bokeh beyond their public interfaces. Check it when either is upgraded.

`tests/dashboard/test_internals.py` fails by name when one of TARGETS is gone. The browser's counterpart is
`assets/js/bokeh_internals.js`.
"""

from pathlib import Path
from typing import Any, ClassVar

from bokeh.application.application import Application, SessionContext
from bokeh.document import Document
from bokeh.embed import bundle
from bokeh.server.contexts import ApplicationContext, BokehServerContext, BokehSessionContext
from bokeh.server.session import ServerSession
from panel import config
from panel.custom import JSComponent
from panel.io.state import set_curdoc as set_curdoc

from pifpt_dash.files.assets import script_bundle

TARGETS: list[tuple[Any, str]] = [
    (JSComponent, "_bundle"),
    (JSComponent, "_send_msg"),
    (config, "embed"),
    (bundle, "extension_dirs"),
    (SessionContext, "with_locked_document"),
    (BokehSessionContext, "session"),
    (BokehServerContext, "application_context"),
    (ApplicationContext, "application"),
    (ApplicationContext, "io_loop"),
    (ServerSession, "connection_count"),
]


class BundledComponent(JSComponent):
    """A component whose code and styles the browser fetches once, in place of a copy with each instance."""

    _bundle: ClassVar[Path] = script_bundle()

    def send(self, message: dict[str, Any]) -> None:
        self._send_msg(message)


def event_loop(document: Document) -> Any:
    context: Any = document.session_context
    return context.server_context.application_context.io_loop


def application(document: Document | None) -> Application | None:
    """The one whose page this is, if it is being served."""
    server: Any = getattr(getattr(document, "session_context", None), "server_context", None)
    return server.application_context.application if server else None


def connections(document: Document) -> int:
    """How many browsers hold this page open."""
    session = getattr(document.session_context, "session", None)
    return session.connection_count if session else 0


def serve_our_scripts() -> None:
    """Let the server hand out our components' bundle as it does a Bokeh extension's files."""
    bundle.extension_dirs["pifpt"] = script_bundle().parent


def stop_listening_to_properties() -> None:
    """For this page, whose components speak in messages alone. Panel would read back each change that we make.

    The option is public, but it is meant for pages without a server. A stock widget would never report its value.
    """
    config.embed = True  # type: ignore[misc]
