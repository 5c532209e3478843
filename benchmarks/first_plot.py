"""The time to a first plot in a real browser, beside the baseline page. Usage: first_plot.py [link] [later] [start]

link: a first visit at 5 Mbit/s, and its bytes. later: a new visitor to a server that has had some. start: from the
command that starts the server. Every browser has an empty cache. `servers.py` says how to measure another checkout.
"""

import sys
from statistics import median
from time import time
from typing import Any
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright
from servers import COMMANDS, started
from slow_link import SlowLink

from driver import Visitor, free_port, launch
from pifpt.text import Table

# A plot counts once a line is drawn on a canvas and, on the dashboard, the run's readout is beside it.
_WATCH = """(needsRun) => {
  const stroke = CanvasRenderingContext2D.prototype.stroke
  let drawn = false
  CanvasRenderingContext2D.prototype.stroke = function (...path) {
    drawn = true
    stroke.apply(this, path)
  }
  const says = (root) => root.textContent.includes("throw 0") ||
    [...root.querySelectorAll("*")].some((each) => each.shadowRoot && says(each.shadowRoot))
  window.firstPlot = new Promise((resolve) => {
    const look = () => drawn && (!needsRun || says(document.body)) ? resolve(Date.now()) : setTimeout(look, 20)
    look()
  })
}"""
_FIRST_PAINT = "performance.timeOrigin + performance.getEntriesByType('paint')[0].startTime"


def visit(browser: Any, address: str, query: str = "", began: float = 0) -> tuple[float, float]:
    """Seconds from `began`, or from asking for the page: to the first plot, and to the first thing on screen."""
    me = Visitor(browser, address, query, opening=False)
    me.page.add_init_script(f"({_WATCH})({str(address.endswith('/app')).lower()})")
    began = began or time()
    me.arrive()
    plot, paint = (me.page.evaluate(moment) / 1000 - began for moment in ("firstPlot", _FIRST_PAINT))
    me.page.wait_for_timeout(1500)  # for all that is still to come
    me.context.close()
    return plot, paint


def on_a_slow_link(browser: Any) -> Table:
    rows = []
    for name in COMMANDS:
        port = free_port()
        with started(name, BOKEH_ALLOW_WS_ORIGIN=f"localhost:{port}") as server:
            direct = urlsplit(server.address)
            link, address = SlowLink(port, direct.port or 80), f"http://localhost:{port}{direct.path}"
            visit(browser, address)
            link.received.clear()
            times = [visit(browser, address) for _ in range(3)]
        megabytes = [link.received[kind] / len(times) / 1e6 for kind in ("files", "socket")]
        rows.append([name, *megabytes, *map(median, zip(*times, strict=True))])
    return Table("A first visit at 5 Mbit/s", ("server", "files (MB)", "socket (MB)", "plot (s)", "sign (s)"), rows)


def later_visitors(browser: Any) -> Table:
    """Each has a seed of their own. The servers take turns, as the machine's speed drifts."""
    with started("pifpt serve") as ours, started("panel serve") as panels, started("baseline") as baseline:
        times = [[visit(browser, each.address, f"seed={n}")[0] for each in (ours, panels, baseline)] for n in range(7)]
    medians = [median(column[2:]) for column in zip(*times, strict=True)]
    rows = [[name, seconds, seconds / medians[-1]] for name, seconds in zip(COMMANDS, medians, strict=True)]
    return Table("A later visitor", ("server", "plot (s)", "× baseline"), rows)


def from_the_command(browser: Any) -> Table:
    def start(name: str, compiled: bool) -> tuple[float, float]:
        began = time()
        with started(name, compiled) as server:
            return visit(browser, server.address, began=began)

    starts = [("panel serve", True), ("panel serve", False), ("baseline", True)]
    start("panel serve", True)  # which leaves its kernels on disk
    times = [[start(*each) for each in starts] for _ in range(3)]
    medians = [list(map(median, zip(*column, strict=True))) for column in zip(*times, strict=True)]
    names = "panel serve", "panel serve, with no kernels compiled", "baseline"
    rows = [[name, plot, plot / medians[-1][0], sign] for name, (plot, sign) in zip(names, medians, strict=True)]
    return Table("From the command", ("server", "plot (s)", "× baseline", "sign (s)"), rows)


PARTS = {"link": on_a_slow_link, "later": later_visitors, "start": from_the_command}

if __name__ == "__main__":
    with sync_playwright() as playwright:
        chromium = launch(playwright)
        for part in sys.argv[1:] or PARTS:
            print(PARTS[part](chromium), end="\n\n", flush=True)
