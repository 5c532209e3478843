"""Starting: on a fresh install, with no compiled kernels and no bytecode, and from then on."""

import os
import subprocess
import sys
import tempfile
from time import time

from measure import timed
from playwright.sync_api import sync_playwright
from waits_in_browser import time_to_see
from waits_in_commands import on_a_terminal

from driver import PANEL, PIFPT, Visitor, launch, serving
from pifpt.text import Table


def _fresh(folder: str) -> dict[str, str]:
    return os.environ | {"NUMBA_CACHE_DIR": f"{folder}/kernels", "PYTHONPYCACHEPREFIX": f"{folder}/bytecode"}


def _to_first_run(command: list[str], **options: dict[str, str]) -> tuple[float, float]:
    with sync_playwright() as playwright:
        browser, began = launch(playwright), time()
        with serving(command, **options) as (address, _):
            return time_to_see(Visitor(browser, address), "throw 0", began)


def start_table() -> Table:
    with tempfile.TemporaryDirectory() as folder:
        rows = [
            ["fresh install: panel serve, to Figure 11", *_to_first_run(PANEL, env=_fresh(f"{folder}/a"))],
            ["fresh install: pifpt run", *on_a_terminal("run", env=_fresh(f"{folder}/b"))],
        ]
    numba = timed(lambda: subprocess.run([sys.executable, "-c", "import numba"], check=True), 7)[0]
    help_, run = (min(on_a_terminal(line) for _ in range(7)) for line in ("--help", "run"))
    rows += [
        ["panel serve, to Figure 11", *_to_first_run(PANEL)],
        ["pifpt serve, to Figure 11", *_to_first_run(PIFPT)],
        ["pifpt --help", *help_],
        [f"pifpt run, {run[0] / numba:.1f} times import numba", *run],
    ]
    return Table("Starting", ("what", "seconds", "unattended"), rows)
