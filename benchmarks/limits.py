"""Each stated limit, at it and just past it, under a cap on memory and time; then the page's largest requests.

Usage: limits.py [WORD]. Only the lines that hold WORD are run, so `limits.py page` runs the requests alone.
"""

import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from threading import Event
from time import perf_counter
from typing import Any
from urllib.parse import urljoin
from urllib.request import urlopen

import measure  # noqa: F401
import numpy as np
import psutil
from inputs import class_tally, dart_scores, table_of_runs
from playwright.sync_api import sync_playwright

from driver import PIFPT, Visitor, launch, serving
from pifpt.reading.sources import MOST_BYTES
from pifpt.text import Table, cell_text

MOST_MEMORY, MOST_SECONDS = 2**30, 240
# A small process starts each command and measures it, since a child's peak memory starts at its parent's.
WATCHER = """
import resource, subprocess, sys
print(subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL), resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def _wide(columns: int) -> str:
    numbers = np.random.default_rng(1).integers(10**6, size=(MOST_BYTES // 3600, columns))
    return "\n".join(",".join(map(str, row)) for row in [[f"c{n}" for n in range(columns)], *numbers.tolist()])


def _workbook(path: Path) -> None:
    from openpyxl import Workbook

    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    for line in table_of_runs(10**6).decode().splitlines():
        sheet.append([float(cell) if cell[0].isdigit() else cell for cell in line.split(",")])
    book.save(path)


def _solvers(count: int) -> str:
    return "solver,steps\n" + "".join(f"s{n % count},{n * 7919 % 100_003 + 1}\n" for n in range(10**6))


FILES: dict[str, Callable[[], Any]] = {
    "50MB": lambda: table_of_runs(2_800_000).decode()[:MOST_BYTES].rpartition("\n")[0],
    "51MB": lambda: "1\n" * (MOST_BYTES // 2 + 1),
    "3e6-lines": lambda: "".join(f"{n * 0.37:.2f}\n" for n in range(3 * 10**6)),
    "4e6-lines": lambda: "1\n" * 4 * 10**6,
    "500-columns": lambda: _wide(500),
    "501-columns": lambda: _wide(501),
    "200-solvers": lambda: _solvers(200),
    "201-solvers": lambda: _solvers(201),
    "5000-students": lambda: class_tally(5000),
    "1e6-students": lambda: class_tally(10**6),
    "3e6-scores": lambda: dart_scores(3 * 10**6).replace(" ", "\n"),
    "50MB-of-scores": lambda: dart_scores(18 * 10**6),
}
AT_AND_PAST = [
    ("run --k 15 --seed 2147483647 --plot a.png", "run --k 16"),
    ("run --solver needles3 --k 15 --length 1/100 --criterion fptR --plot a.png", "run --length 1/101"),
    ("run --criterion plain --limit 1e15 --plot a.png", "run --limit 1000000000000001"),
    ("run --solver needles1 --k 15 --cap best", "run --seed 2147483648"),
    ("batch --runs 1e6 --replicates 1 --real-throws 0 --csv a.csv --plot a.png", "batch --runs 1e5"),
    ("batch --solver needles3 --k 15 --criterion plain --runs 1 --replicates 1e6", "batch --replicates 1000001"),
    ("exact --k 1 --cap 5e6 --plot a.png", "exact --cap 1e16"),
    ("exact --k 5 --cap 5e6", "exact --k 0"),
    ("exact --k 15 --cap 1e15", "exact --cap 451"),
    ("paper --out slides --scale 10 --only figure-13,table-6,table-10", "paper --out slides --scale 11"),
    ("board best --sigma 1 --sigma-y 100 --plot a.png", "board best --sigma 0.99"),
    ("board best --sigma 100 --rho 0.99 --plot a.png", "board best --sigma 7 --rho 0.99"),
    ("compare 50MB --plot a.png", "compare 51MB"),
    ("compare 3e6-lines", "compare 4e6-lines"),
    ("compare 500-columns --cost c7", "compare 501-columns"),
    ("compare 200-solvers --plot a.png", "compare 201-solvers"),
    ("compare 1e6-rows.xlsx", "compare 500-columns --cost each"),
    ("tally 5000-students --plot a.png", "tally 1e6-students"),
    ("board fit 3e6-scores", "board fit 4e6-lines"),
    ("board fit 50MB-of-scores", "board fit 51MB"),
]
MILLION_RUNS = "tab=batch&runs=100000&replicates=10&real_throws=0"
MILLION_REPLICATES = "tab=batch&runs=1&replicates=1000000&real_throws=0"
ALL_TWELVE = "solvers=darts,needles1,needles2,needles3&criteria=plain,fptC,fptR"
# Each has its query, and the rows that are then downloaded.
REQUESTS = {
    "page: the largest batch": (f"{MILLION_RUNS}&{ALL_TWELVE}", 0),
    "page: the most replicates": (f"{MILLION_REPLICATES}&{ALL_TWELVE}", 0),
    "page: the largest download": (f"{MILLION_RUNS}&solvers=darts&criteria=fptC,fptR", 2 * 10**6),
}


def _cap() -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))


def _outcome(line: str, folder: str) -> list[Any]:
    for name in set(line.split()) - set(os.listdir(folder)):
        if name in FILES:
            Path(folder, name).write_text(FILES[name]())
        elif name.endswith(".xlsx"):
            _workbook(Path(folder, name))
    command, began = [sys.executable, "-c", WATCHER, sys.executable, "-m", "pifpt_dash", *line.split()], perf_counter()
    code, kilobytes = map(int, subprocess.run(command, cwd=folder, preexec_fn=_cap, capture_output=True).stdout.split())
    return [line, {0: "done", 2: "refused"}.get(code, "FAILED"), perf_counter() - began, kilobytes // 2**10]


def _watch_server(address: str, pid: int, done: Event) -> tuple[float, int]:
    """The longest wait for a small file, which the event loop serves, and the most MB in the server's processes."""
    server, stall, memory = psutil.Process(pid), 0.0, 0
    while not done.wait(0.02):
        began = perf_counter()
        with urlopen(urljoin(address, "/favicon.ico")) as reply:
            reply.read()
        stall = max(stall, perf_counter() - began)
        with suppress(psutil.NoSuchProcess):
            memory = max(memory, sum(each.memory_info().rss for each in (server, *server.children())))
    return stall, memory // 2**20


def _request_outcome(name: str) -> list[Any]:
    """A fresh server answers the request, once it has shown a batch of the usual size."""
    query, rows = REQUESTS[name]
    with sync_playwright() as playwright, serving(PIFPT) as (address, process), ThreadPoolExecutor(1) as pool:
        browser, done = launch(playwright), Event()
        first = Visitor(browser, address, "tab=batch")
        first.see("with the fitted model")
        first.context.close()
        watching, began = pool.submit(_watch_server, address, process.pid, done), perf_counter()
        try:
            me = Visitor(browser, address, query)
            me.page.set_default_timeout(1000 * 5 * MOST_SECONDS)
            me.see("with the fitted model")
            assert not rows or me.download("Download runs").count(b"\n") > rows
        finally:
            done.set()
        return [name, perf_counter() - began, *watching.result()]


def main(word: str = "") -> None:
    with tempfile.TemporaryDirectory() as folder:
        for title, lines in zip(("At a limit", "Past a limit"), zip(*AT_AND_PAST, strict=True), strict=True):
            rows = []
            for line in (line for line in lines if word in line):
                rows.append(_outcome(line, folder))
                print(*map(cell_text, rows[-1]), file=sys.stderr, flush=True)
            print(Table(title, ("pifpt", "outcome", "seconds", "peak MB"), rows), end="\n\n")
    rows = []
    for name in (name for name in REQUESTS if word in name):
        rows.append(_request_outcome(name))
        print(*map(cell_text, rows[-1]), file=sys.stderr, flush=True)
    print(Table("On the server", ("request", "seconds", "longest stall (s)", "peak MB"), rows))


if __name__ == "__main__":
    main(*sys.argv[1:])
