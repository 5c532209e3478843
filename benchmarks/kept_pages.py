"""Each lesson as a kept page: its size, the time to write it, and the time to open it in a browser that is offline.

The baselines are Panel's and Bokeh's own inline files of Live's three plots, which hold one seed and do not play.
"""

import pickle
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter, process_time
from typing import Any

import psutil
from measure import HERE, timed
from playwright.sync_api import sync_playwright

from driver import launch
from kept import Kept
from pifpt.progress import quiet
from pifpt_dash.drawing.chart import Chart
from pifpt_dash.files.kept_page import lesson_page, view_page
from pifpt_dash.page.tabs.live.played import played_outputs, played_run
from pifpt_dash.page.tabs.live.so_far import runs_so_far, so_far_outputs
from pifpt_dash.state.lessons import LESSONS
from pifpt_dash.state.store import SettingsStore

OPENINGS = 3
ALL_DRAWN = """plots => {
    const figures = window.Bokeh?.documents.filter((each) => each.is_idle) ?? []
    return figures.length >= plots
}"""


def live_charts() -> list[Chart]:
    store = SettingsStore()
    outputs = played_outputs(played_run(store, quiet), store, quiet)
    outputs |= so_far_outputs(runs_so_far(store, quiet), store, quiet)
    return [replace(outputs[name].at(), detail=None) for name in ("floor", "trace", "ecdf")]


def browser_cpu() -> float:
    return sum(sum(each.cpu_times()[:4]) for each in psutil.Process().children(recursive=True))


def opening(browser: Any, path: Path, documents: int) -> tuple[float, float]:
    """Seconds until its first plots are all drawn, and the browser's CPU seconds, in a profile with no cache."""
    context = browser.new_context(offline=True, viewport={"width": 1280, "height": 720})
    page = context.new_page()
    began, cpu = perf_counter(), browser_cpu()
    page.goto(path.as_uri(), wait_until="commit")
    page.wait_for_function(ALL_DRAWN, arg=documents)
    result = perf_counter() - began, browser_cpu() - cpu
    context.close()
    return result


def print_row(browser: Any, path: Path, name: str, seeds: int, documents: int, seconds: float, cpu: float) -> None:
    opened, opened_cpu = map(median, zip(*(opening(browser, path, documents) for _ in range(OPENINGS)), strict=True))
    megabytes = path.stat().st_size / 10**6
    print(f"{name:22} {megabytes:5.2f} {seeds:5} {seconds:7.1f} {cpu:5.1f} {opened:7.2f} {opened_cpu:5.2f}", flush=True)


def measure_ours(browser: Any, path: Path, name: str, write: Callable[[], bytes]) -> None:
    """Writing includes computing every result."""
    cpu = process_time()
    seconds, html = timed(write)
    cpu = process_time() - cpu
    path.write_bytes(html)
    page = Kept(html)
    seeds = max(len(stop["seeds"]) for stop in page.contents["stops"])
    documents = sum("figure" in part for part in page.scene()["parts"].values())  # each plot is one
    print_row(browser, path, name, seeds, documents, seconds, cpu)


def measure_baseline(browser: Any, path: Path, saver: str, charts: list[Chart]) -> None:
    command = [sys.executable, HERE / "inline_save.py", saver, path]
    printed = subprocess.run(command, input=pickle.dumps(charts), capture_output=True, check=True).stdout
    print_row(browser, path, f"Live, by {saver.title()}", 1, 1, *map(float, printed.split()))


def main() -> None:
    charts = live_charts()  # which also loads the kernels
    print(f"{'':22} {'MB':>5} {'seeds':>5} {'write s':>7} {'CPU':>5} {'open s':>7} {'CPU':>5}")
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser, path = launch(playwright), Path(folder) / "page.html"
        measure_ours(browser, path, "Live", view_page)
        for saver in ("bokeh", "panel"):
            measure_baseline(browser, path, saver, charts)
        for name in LESSONS:
            measure_ours(browser, path, name, partial(lesson_page, name))


if __name__ == "__main__":
    main()
