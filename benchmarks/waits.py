"""Every feature through each interface, cold and warm, at the usual size and ten times that, slowest first.

Cold is the first time in a process (on the command line, every time); warm is the next, with other settings. The
settings are ones that nothing was tuned to. A last table times the first start with no compiled kernels.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from dartboard import fresh_board
from measure import timed
from playwright.sync_api import sync_playwright
from tables import table_of_runs

import pifpt
from driver import Visitor, launch, serving
from pifpt.text import Table
from pifpt_dash.files import chart_bytes
from pifpt_dash.paper.items import compute

PIFPT = str(Path(sys.executable).with_name("pifpt"))


def _tally(students: int) -> str:
    return "name,throws,hits\n" + "".join(f"{n},{100 + n % 7},{60 + n % 9}\n" for n in range(students))


def python_rows() -> list[list[Any]]:
    """Each job takes a size, 1 or 10, and a number that makes its settings new."""
    board, files = pifpt.dartboard, {size: table_of_runs(10**4 * size) for size in (1, 10)}
    jobs: dict[str, Callable[[int, int], Any]] = {
        "run": lambda size, n: pifpt.run("needles2", 6, "plain", n, limit=10**6 * size, length="3/7"),
        "record": lambda size, n: pifpt.record("needles3", 6, "plain", n, limit=10**6 * size, length="7/9"),
        "batch fptC, k = 4": lambda size, n: pifpt.batch("needles1", 4, seed=n, runs=100 * size, length="4/5"),
        "batch fptR, k = 13": lambda size, n: pifpt.batch("needles2", 13, "fptR", n, runs=100 * size, length="2/3"),
        "exact, odd cap": lambda size, n: pifpt.exact("needles1", 7, cap=777_777 * size + n, length="5/7"),
        "best cap, k = 12": lambda size, n: pifpt.exact("needles2", 12 + (size > 1), cap="best", length=f"{n + 3}/11"),
        "paper item": lambda size, n: compute("table-7", n, size),
        "export": lambda size, n: chart_bytes(compute("figure-14", 1, size)[0], "png"),  # type: ignore[arg-type]
        "board best": lambda size, n: board.best_aim(fresh_board(), 31 / size, 47 / size, 0.3),
        "board search": lambda size, n: board.search(33, seed=n, steps=10**6 * size),
        "board fit": lambda size, n: board.fit_skill([20, 1, 5, 25, 3, 19, 7, 12, 50, 2 + n] * 10 * size),
        "compare": lambda size, n: pifpt.compare(pifpt.Upload("runs", files[size])),
        "tally": lambda size, n: pifpt.tally(pifpt.Upload("class", _tally(60 * size))),
    }
    return [
        ["Python", name, *(timed(partial(job, size, n))[0] for n, size in enumerate((1, 1, 10))), None]
        for name, job in jobs.items()
    ]


def _command(line: str, **options: Any) -> float:
    return timed(lambda: subprocess.run([PIFPT, *line.split()], check=True, capture_output=True, **options))[0]


def command_rows(folder: Path) -> list[list[Any]]:
    for size in (1, 10):
        (folder / f"runs{size}").write_bytes(table_of_runs(10**4 * size))
        (folder / f"class{size}").write_text(_tally(60 * size))
        (folder / f"scores{size}").write_text("20 1 5 25 3 19 7 12 50 2 " * 10 * size)
    lines = [
        "--help",
        "run --solver needles3 --k 6 --criterion plain --limit {}000000",
        "run --k 9 --plot run.png",
        "batch --solver needles2 --k 11 --runs {}00",
        "exact --solver needles1 --k 6 --cap {}2345",
        "board best --board linear --sigma 37",
        "board search --sigma 41 --steps {}000000",
        "board fit scores{}",
        "compare runs{}",
        "tally class{}",
    ]
    return [
        [
            "command",
            line.format(1),
            _command(line.format(1), cwd=folder),
            None,
            _command(line.format(10), cwd=folder) if "{" in line else None,
            None,
        ]
        for line in lines
    ]


def browser_rows(browser: Any) -> list[list[Any]]:
    """A fresh server sees a first visitor, then a second. The last entry says whether the wait shows progress."""
    times: dict[str, list[Any]] = {}

    def visit(address: str, n: int, size: int) -> None:
        def wait(name: str, act: Callable[[], Any], words: str = "") -> None:
            times.setdefault(name, []).append(timed(lambda: (act(), words and me.see(words)))[0])

        query = f"solver=needles2&solvers=needles1&length=4/5&k={7 + n}&seed={n}"
        query += f"&runs={100 * size}&scale={size}&paper_seed={n}&item=figure-14"
        seconds, me = timed(lambda: Visitor(browser, address, f"{query}&board={','.join(map(str, fresh_board()))}"))
        wait("open the page", lambda: None, "throw 0")
        times["open the page"][-1] += seconds
        me.see("exact mean")
        wait("change the seed", lambda: me.type("Seed", "424242"), "seed 424242")
        wait("+100 runs*", lambda: me.press("+100 runs"), "101 runs")
        wait("export a PNG", lambda: me.download("PNG of Error"))
        wait("Batch*", lambda: me.open("Batch"), "max/mean")
        me.see("Finished")
        wait("Theory*", lambda: me.open("Theory"), "is special")
        me.see("Click the cap plot")
        wait("Paper*", lambda: me.open("Paper"), "Figure 14: ECDF")
        wait("Dartboard", lambda: me.open("Dartboard"), "Best aim")
        wait("change σ", lambda: me.type("Spread σ (mm)", "11.5"), "σ = 11.5")
        wait("Boards", lambda: me.press("Boards"), "How hard each")
        wait("Your data", lambda: me.open("Your data"), "Upload or paste")
        file = {"name": "runs.csv", "mimeType": "text/csv", "buffer": table_of_runs(10**4 * size)}
        wait("upload*", lambda: me.page.locator("input[type=file]").set_input_files(file), "Verdict")
        me.context.close()

    with serving() as (address, _):
        for n, size in enumerate((1, 1, 10)):
            visit(address, n, size)
    return [["browser", name.rstrip("*"), *values, "yes" if "*" in name else None] for name, values in times.items()]


def first_start_rows(browser: Any, folder: Path) -> list[list[Any]]:
    def uncompiled(name: str) -> dict[str, str]:
        return os.environ | {"NUMBA_CACHE_DIR": str(folder / name)}

    with serving(env=uncompiled("server")) as (address, _):
        seconds, me = timed(lambda: Visitor(browser, address))
        page = seconds + timed(lambda: me.see("Preparing the run"))[0]
        run = page + timed(lambda: me.see("throw 0"))[0]
        me.context.close()
    numba = timed(lambda: subprocess.run([sys.executable, "-c", "import numba"], check=True), 5)[0]
    warm = min(_command("run") for _ in range(5))
    return [
        ["first start: the page says that it is compiling", page],
        ["first start: the run is ready", run],
        ["first start: pifpt run", _command("run", env=uncompiled("command"))],
        ["pifpt --help", min(_command("--help") for _ in range(5))],
        [f"pifpt run, {warm / numba:.1f} times import numba", warm],
    ]


def main() -> None:
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        browser = launch(playwright)
        rows = python_rows() + command_rows(Path(name)) + browser_rows(browser)
        starts = first_start_rows(browser, Path(name))
    rows.sort(key=lambda row: -(row[3] or row[2]))
    print(Table("Seconds", ("through", "feature", "cold", "warm", "10× size", "progress and cancel"), rows))
    print(f"\n{Table('Starting', ('what', 'seconds'), starts)}")


if __name__ == "__main__":
    main()
