"""The library's waits, each in a process of its own. Unattended is the longest gap between warm calls of `progress`."""

from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from time import perf_counter
from typing import Any

from inputs import benchmark_table, class_tally, dart_scores, fresh_board, table_of_runs
from measure import Wait, longest_gap

import pifpt
from pifpt import Upload, dartboard
from pifpt.pi.racing import RACERS, unrestarted_race
from pifpt.pi.recording import trace_between
from pifpt_dash import figures
from pifpt_dash.files import chart_bytes
from pifpt_dash.files.floor_sheet import sheet_pdf


def _paper_item(size: int, n: int, progress: Any) -> Any:
    from pifpt_dash.figures.paper import compute

    return compute("figure-13", n, size, progress)


_TABLES = {size: Upload("runs", table_of_runs(10**4 * size)) for size in (1, 10)}
_BENCHMARKS = {size: Upload("solvers", benchmark_table(20, 500 * size, 5)) for size in (1, 10)}
# Each takes a size, 1 or 10, a number that makes its settings new, and the progress callback.
FEATURES: dict[str, Callable[[int, int, Any], Any]] = {
    "run": lambda size, n, p: pifpt.run(
        "needles2", 14, "plain", n, limit=10**7 * size, real_throws=10**8, length="3/7", progress=p
    ),
    "record": lambda size, n, p: pifpt.record("needles3", 6, "plain", n, limit=10**6 * size, length="7/9", progress=p),
    "batch, fptC": lambda size, n, p: pifpt.batch("needles1", 7, seed=n, runs=100 * size, length="4/5", progress=p),
    "batch, fptR": lambda size, n, p: pifpt.batch("needles2", 13, "fptR", n, runs=100 * size, length="2/3", progress=p),
    "exact, odd cap": lambda size, n, p: pifpt.exact("needles1", 2, cap=333_333 * size + n, length="5/7", progress=p),
    "exact, fptC": lambda size, n, p: pifpt.exact("needles2", 5 + (size > 1), length=f"{n + 7}/11", progress=p),
    "best cap": lambda size, n, p: pifpt.exact(
        "needles3", 12 + (size > 1), cap="best", length=f"{n + 3}/11", progress=p
    ),
    "batch, Luby": lambda size, n, p: pifpt.batch(
        "needles1", 5, seed=n, schedule="luby", cap=3, runs=100 * size, length="7/9", progress=p
    ),
    "batch, intervals": lambda size, n, p: (
        pifpt.batch("needles3", criterion="plain", seed=n, runs=100 * size, length="4/9", level=85, progress=p).coverage
    ),
    "exact, Luby": lambda size, n, p: pifpt.exact(
        "needles2", 4 + (size > 1), schedule="luby", cap=7, length=f"{n + 8}/13", progress=p
    ),
    "exact, doubling": lambda size, n, p: pifpt.exact(
        "needles2", 4 + (size > 1), schedule="doubling", cap=7, length=f"{n + 8}/13", progress=p
    ),
    "racing": lambda size, n, p: unrestarted_race(
        pifpt.settings("needles1", 5 + (size > 1), length=f"{n + 9}/13").target, RACERS, progress=p
    ),
    "zoom's detail": lambda size, n, p: trace_between(
        pifpt.record("needles1", 6, "plain", n, limit=10**7 * size, real_throws=10**8, progress=p), 5e6, 6e6, p
    ),
    "floor to print": lambda size, n, _: sheet_pdf("needles3", (55 + n) / size**0.5, "letter"),
    "paper item": _paper_item,
    "export": lambda size, n, _: chart_bytes(figures.trace_chart(pifpt.record(k=8 + (size > 1), seed=n)), "png"),
    "best aim": lambda size, n, _: dartboard.best_aim(fresh_board(), 31 / size, 47 / size, 0.3),
    "difficulty": lambda size, n, _: [dartboard.difficulty(fresh_board()) for _ in range(size)],
    "search": lambda size, n, p: dartboard.search(33, seed=n, steps=2 * 10**6 * size, progress=p),
    "steps to a target": lambda size, n, p: dartboard.steps_to_target(
        1.5, cap=777, runs=10 * size, seed=77 * n, progress=p
    ),
    "fit skill": lambda size, n, _: dartboard.fit_skill(dartboard.read_scores(Upload("me", dart_scores(100 * size)))),
    "compare": lambda size, n, p: pifpt.compare(_TABLES[size], progress=p),
    "compare, 20 solvers": lambda size, n, p: pifpt.compare(_BENCHMARKS[size], progress=p),
    "tally": lambda size, n, _: pifpt.tally(Upload("class", class_tally(60 * size))),
}


def _moments(feature: str, size: int, n: int) -> list[float]:
    moments = [perf_counter()]
    FEATURES[feature](size, n, lambda _: moments.append(perf_counter()))
    return [*moments, perf_counter()]


def _wait(feature: str) -> Wait:
    cold, warm, tenfold = (_moments(feature, size, n) for n, size in enumerate((1, 1, 10)))
    return Wait("Python", feature, *(each[-1] - each[0] for each in (cold, warm, tenfold)), longest_gap(warm))


def python_waits() -> Iterator[Wait]:
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh_processes:
        yield from fresh_processes.map(_wait, FEATURES)
