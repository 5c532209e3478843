"""Frames a second in the browser, against HoloViews streams, and the wait after a changed setting."""

import statistics
from typing import Any

import measure  # noqa: F401
import psutil
from playwright.sync_api import sync_playwright

from driver import PANEL, Visitor, launch, serving
from pifpt.text import Table

# Counts the animation frames in which the first plot was painted with new data.
COUNT_FRAMES = """async (seconds) => {
  const plot = window.pifpt?.plots.get("floor")
    ?? [...Bokeh.index.all_views()].find((view) => view.model.type.endsWith("Figure"))
  const newest = () => plot.model.renderers.map(({data_source: {data}}) => Object.values(data)[0]?.slice(-1)[0]).join()
  let frames = 0, painted = false, seen = newest()
  const paint = plot._actual_paint.bind(plot)
  plot._actual_paint = () => { painted ||= seen !== newest(); seen = newest(); paint() }
  const end = performance.now() + 1000 * seconds
  while (performance.now() < end) {
    await new Promise(requestAnimationFrame)
    frames += painted
    painted = false
  }
  return frames / seconds
}"""
# From the Enter key to the second frame after the new run's text is there.
TIME_CHANGE = """([field, counts, text]) => { window.waited = new Promise((done) => {
  field.addEventListener("keydown", async () => {
    const start = performance.now()
    while (!counts.textContent.includes(text)) await new Promise(requestAnimationFrame)
    await new Promise(requestAnimationFrame)
    done(performance.now() - start)
  }, {once: true, capture: true})
}) }"""


def frame_rate(visitor: Visitor, process: Any) -> list[float]:
    visitor.page.locator("canvas").first.wait_for()
    visitor.page.wait_for_timeout(2500)
    visitor.press("Play")
    visitor.page.wait_for_timeout(1000)
    server = psutil.Process(process.pid)
    server.cpu_percent()
    result = [visitor.page.evaluate(COUNT_FRAMES, 5), server.cpu_percent()]
    visitor.context.close()
    return result


def change_times(visitor: Visitor) -> list[float]:
    visitor.see("exact mean")
    waits = []
    for seed in range(101, 121):
        field, counts = visitor.field("Seed"), visitor.page.locator(".counts")
        field.fill(str(seed))
        visitor.page.wait_for_timeout(400)
        visitor.page.evaluate(TIME_CHANGE, [field.element_handle(), counts.element_handle(), f"seed {seed}"])
        field.press("Enter")
        waits.append(visitor.page.evaluate("window.waited"))
    visitor.context.close()
    return waits


def main() -> None:
    with sync_playwright() as playwright:
        browser = launch(playwright)
        with serving() as (address, process):
            queries = {
                "darts": "seed=117691204&at=1000",
                "needles3": "solver=needles3&criterion=plain&limit=1e7&at=1000",
            }
            rows = [[name, *frame_rate(Visitor(browser, address, query), process)] for name, query in queries.items()]
            waits = change_times(Visitor(browser, address))
        baseline = [part.replace("app.py", "benchmarks/buffer_app.py") for part in PANEL]
        with serving(baseline) as (address, process):
            rows.append(
                [
                    "darts on Buffer streams",
                    *frame_rate(Visitor(browser, address.replace("/app", "/buffer_app")), process),
                ]
            )
    print(
        Table(
            "Playback",
            ("page", "frames a second", "server CPU %", "× streams"),
            [[*row, row[1] / rows[-1][1]] for row in rows],
        )
    )
    print(
        f"\nFrom a changed seed to the new run on screen: median {statistics.median(waits):.0f} ms, worst "
        f"{max(waits):.0f} ms"
    )


if __name__ == "__main__":
    main()
