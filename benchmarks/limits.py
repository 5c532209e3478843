"""Each stated limit, at it and just past it, under a cap on memory and time. Usage: limits.py [WORD]"""

import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from time import perf_counter
from typing import Any

import measure  # noqa: F401
import numpy as np
from inputs import class_tally, dart_scores, table_of_runs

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


def main(word: str = "") -> None:
    with tempfile.TemporaryDirectory() as folder:
        for title, lines in zip(("At a limit", "Past a limit"), zip(*AT_AND_PAST, strict=True), strict=True):
            rows = []
            for line in (line for line in lines if word in line):
                rows.append(_outcome(line, folder))
                print(*map(cell_text, rows[-1]), file=sys.stderr, flush=True)
            print(Table(title, ("pifpt", "outcome", "seconds", "peak MB"), rows), end="\n\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
