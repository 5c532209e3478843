"""Each lesson as a kept page: its size, the time to write it, and the time to open it in a browser that is offline.

The baselines are Panel's and Bokeh's own inline files of Live's three plots, which hold one seed and do not play.
"""

import io
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter, process_time
from typing import Any

import holoviews as hv
import panel as pn
import psutil
from bokeh.embed import file_html
from bokeh.resources import INLINE
from measure import timed
from playwright.sync_api import sync_playwright

from driver import launch
from kept import Kept
from pifpt.progress import quiet
from pifpt_dash.drawing.holo import overlay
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


def live_figures() -> list[Any]:
    store = SettingsStore()
    outputs = played_outputs(played_run(store, quiet), store, quiet)
    outputs |= so_far_outputs(runs_so_far(store, quiet), store, quiet)
    return [overlay(outputs[name].at()) for name in ("floor", "trace", "ecdf")]


def panel_file() -> bytes:
    file = io.StringIO()
    pn.Row(*live_figures()).save(file, resources=INLINE)
    return file.getvalue().encode()


def bokeh_file() -> bytes:
    return file_html([hv.render(figure, backend="bokeh") for figure in live_figures()], INLINE).encode()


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


def report(browser: Any, folder: Path, name: str, write: Callable[[], bytes], ours: bool = True) -> None:
    cpu = process_time()
    seconds, html = timed(write)
    cpu = process_time() - cpu
    seeds = documents = 1
    if ours:  # each plot is a Bokeh document of its own
        page = Kept(html)
        seeds = max(len(stop["seeds"]) for stop in page.contents["stops"])
        documents = sum("figure" in part for part in page.scene()["parts"].values())
    (path := folder / "page.html").write_bytes(html)
    opened, opened_cpu = map(median, zip(*(opening(browser, path, documents) for _ in range(OPENINGS)), strict=True))
    print(f"{name:24} {len(html) / 10**6:5.2f} {seeds:5} {seconds:7.1f} {cpu:5.1f} {opened:7.2f} {opened_cpu:5.2f}")


def main() -> None:
    live_figures()  # load the kernels
    print(f"{'':24} {'MB':>5} {'seeds':>5} {'write s':>7} {'CPU':>5} {'open s':>7} {'CPU':>5}")
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        row = partial(report, launch(playwright), Path(folder))
        row("Live", view_page)
        row("Live, by Bokeh", bokeh_file, ours=False)
        row("Live, by Panel", panel_file, ours=False)
        for name in LESSONS:
            row(name, partial(lesson_page, name))


if __name__ == "__main__":
    main()
