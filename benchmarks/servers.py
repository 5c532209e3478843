"""The servers that are measured: those of this checkout, or of the one in PIFPT_CHECKOUT, and the baseline page.

Another checkout needs its own `.venv`, from `uv sync`.
"""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import psutil
from measure import HERE

from driver import PANEL, PIFPT, serving

CHECKOUT = Path(os.environ.get("PIFPT_CHECKOUT", HERE.parent))
_PYTHON = str(CHECKOUT / ".venv/bin/python") if "PIFPT_CHECKOUT" in os.environ else sys.executable
COMMANDS = {
    "pifpt serve": [_PYTHON, *PIFPT[1:]],
    "panel serve": [_PYTHON, *PANEL[1:]],
    "baseline": [_PYTHON, *(str(HERE / "page_app.py") if part == "app.py" else part for part in PANEL[1:])],
}


class Server(NamedTuple):
    address: str
    process: psutil.Process

    def cpu_seconds(self) -> float:
        return sum(self.process.cpu_times()[:2])

    def megabytes(self) -> float:
        """The resident memory of the server and its children."""
        total = 0
        for each in (self.process, *self.process.children()):
            with suppress(psutil.NoSuchProcess):
                total += each.memory_info().rss
        return total / 2**20


@contextmanager
def started(name: str, compiled: bool = True, **variables: str) -> Iterator[Server]:
    """One of COMMANDS, with these environment variables. Unless `compiled`, it finds no kernels on disk."""
    with tempfile.TemporaryDirectory() as kernels, tempfile.TemporaryFile("w+") as log:
        options: dict[str, Any] = {"cwd": CHECKOUT, "env": os.environ | variables}
        if not compiled:
            options["env"]["NUMBA_CACHE_DIR"] = kernels
        with serving(COMMANDS[name], log, **options) as (address, process):
            page = "/page_app" if name == "baseline" else "/app"
            yield Server(address.removesuffix("/app") + page, psutil.Process(process.pid))
        log.seek(0)
        if "Traceback" in (logged := log.read()):
            print(f"The log of {name} has a traceback:\n{logged[logged.index('Traceback') :][:3000]}", file=sys.stderr)
