"""The commands' waits, on a terminal. Unattended is the longest time in which nothing is printed."""

import os
import pty
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from time import perf_counter
from typing import Any

from inputs import benchmark_table, board_text, class_tally, dart_scores, table_of_runs
from measure import Wait, longest_gap

COMMANDS = {  # {} is the size, 1 or 10
    "run": "run --solver needles3 --k 14 --criterion plain --limit {}0000000 --real-throws 1e8",
    "run --plot": "run --k 9 --plot run.png",
    "batch --csv": "batch --solver needles2 --k 11 --runs {}00 --csv runs.csv",
    "exact": "exact --solver needles1 --k 3 --length 6/7 --cap {}23456",
    "batch, Luby": "batch --solver needles1 --k 5 --length 7/9 --schedule luby --cap 3 --runs {}00",
    "batch, intervals": "batch --solver needles3 --length 4/9 --criterion plain --level 85 --runs {}00",
    "exact, doubling": "exact --solver needles2 --k 4 --length 8/9 --schedule doubling --cap {}7",
    "exact, coverage": "exact --solver needles2 --length 5/9 --criterion plain --level 98 --limit {}23456",
    "sheet": "sheet --solver needles3 --length 47.5 --paper letter --out floor.pdf",
    "paper, one item": "paper --out slides --only figure-12 --seed 77 --scale {}",
    "board best": f"board best --board {board_text()} --sigma 37",
    "board difficulty": f"board difficulty --board {board_text()}",
    "board search": "board search --sigma 41 --steps {}000000",
    "board passage": "board passage --above 1.5 --cap 777 --runs {}0",
    "board fit": "board fit scores{}",
    "compare": "compare runs{}",
    "compare, 20 solvers × 500 instances × 5 runs": "compare solvers{} --baseline s7",
    "tally": "tally class{}",
}


def on_a_terminal(line: str, **options: Any) -> tuple[float, float]:
    """The seconds that a command takes, and its longest silence."""
    screen, terminal = pty.openpty()
    command, moments = [Path(sys.executable).with_name("pifpt"), *line.split()], [perf_counter()]
    with subprocess.Popen(command, stdout=terminal, stderr=terminal, **options) as process:
        os.close(terminal)
        with suppress(OSError), open(screen, "rb", buffering=0) as output:  # Linux ends a terminal with an error
            while output.read(2**16):
                moments.append(perf_counter())
    assert not process.returncode, line
    moments.append(perf_counter())
    return moments[-1] - moments[0], longest_gap(moments)


def command_waits() -> Iterator[Wait]:
    with tempfile.TemporaryDirectory() as folder:
        for size in (1, 10):
            Path(folder, f"runs{size}").write_bytes(table_of_runs(10**4 * size))
            Path(folder, f"solvers{size}").write_bytes(benchmark_table(20, 500 * size, 5))
            Path(folder, f"class{size}").write_text(class_tally(60 * size))
            Path(folder, f"scores{size}").write_text(dart_scores(100 * size))
        for feature, line in COMMANDS.items():
            seconds, silence = on_a_terminal(line.format(1), cwd=folder)
            tenfold = on_a_terminal(line.format(10), cwd=folder)[0] if "{}" in line else None
            yield Wait("command", feature, seconds, None, tenfold, silence)
