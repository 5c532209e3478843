"""Scripts and styles, each compressed once. Tornado would send them as they are, or compress them for each request."""

import gzip
import shutil
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any

from bokeh.server.urls import toplevel_patterns
from tornado.web import StaticFileHandler

_COPIES = TemporaryDirectory(prefix="pifpt-")


@cache
def _compressed_copy(original: Path) -> str:
    """It has the original's name and date, from which Tornado tells its type and whether a browser's is current."""
    copy = Path(mkdtemp(dir=_COPIES.name), original.name)
    copy.write_bytes(gzip.compress(original.read_bytes(), 6, mtime=0))
    shutil.copystat(original, copy)
    return str(copy)


class Compressing(StaticFileHandler):
    """Mixed into a handler of static files, it answers with a compressed copy where the browser accepts one."""

    def validate_absolute_path(self, root: Any, absolute_path: str) -> str | None:
        path = super().validate_absolute_path(root, absolute_path)
        if path is None or not path.endswith((".js", ".css")):
            return path
        self.set_header("Vary", "Accept-Encoding")
        if "gzip" not in self.request.headers.get("Accept-Encoding", ""):
            return path
        self.set_header("Content-Encoding", "gzip")
        return StaticFileHandler.validate_absolute_path(self, _COPIES.name, _compressed_copy(Path(path)))


def compressed_routes() -> list[Any]:
    """Bokeh's own routes to static files, with compression."""
    return [
        (pattern, type(handler.__name__, (Compressing, handler), {}), *options)
        for pattern, handler, *options in toplevel_patterns
        if issubclass(handler, StaticFileHandler)
    ]
