"""The dashboard's waits. A fresh `panel serve` sees a first visitor, a second, and one with ten times the work.

Unattended is the longer, for the first two, of the times until either the result or a sign of work shows: the
corner with Cancel, or the moving highlight on the button of a tab that is being built or a file that is being drawn.
"""

from collections.abc import Callable, Iterator
from time import sleep, time
from typing import Any

from inputs import board_text, table_of_runs
from measure import Wait
from playwright.sync_api import sync_playwright

from driver import Visitor, launch, serving

# Playwright's own waits poll too seldom, and its clicks begin with checks that no visitor waits for.
_WATCH = """async ([words, gone]) => {
  const find = (root, test) => [...root.querySelectorAll("*")].some(
    (e) => (test(e) && e.checkVisibility()) || (e.shadowRoot && find(e.shadowRoot, test)))
  const says = (e) => [...e.childNodes].some((node) => node.data?.includes(words))
  let working = null
  const deadline = Date.now() + 60000
  while (find(document, says) === gone) {
    if (Date.now() > deadline) throw new Error(`“${words}” never ${gone ? "went" : "showed"}`)
    if (!working && find(document, (e) => e.matches("progress, .waiting"))) working = Date.now()
    await new Promise((resume) => setTimeout(resume, 25))
  }
  await new Promise(requestAnimationFrame)
  return [Date.now(), working ?? Date.now(), window.lastInput ?? 0]
}"""
_NOTE_INPUT = "['click', 'keydown'].map((type) => addEventListener(type, () => { lastInput = Date.now() }, true))"


class Gone(str):
    """Words whose going is waited for."""


def time_to_see(me: Visitor, words: str, began: float) -> tuple[float, float]:
    """Seconds from `began` or a later click or key: until these words show, and until they or a sign of work do."""
    shown, working, acted = (
        moment / 1000 for moment in me.page.evaluate(_WATCH, [str(words), isinstance(words, Gone)])
    )
    return shown - max(began, acted), working - max(began, acted)


def _visit(browser: Any, address: str, n: int, size: int) -> Iterator[tuple[str, tuple[float, float]]]:
    def upload(content: bytes) -> None:
        file = {"name": "data.csv", "mimeType": "text/csv", "buffer": content}
        me.page.locator("input[type=file]").last.set_input_files(file)  # the first is for dart scores

    def rerun() -> None:
        me.see("with the fitted model")
        me.type("Seed", "77")
        me.see("Out of date")

    run = f"solver=needles2&solvers=needles1&length={n + 4}/7&k={7 + n}&seed={n}&runs={100 * size}"
    paper = f"item=figure-14&paper_seed={n}&scale={size}"
    board = f"board={board_text()}&search_seed={n}&steps={2 * size}e6&above=1.5&searches={10 * size}"
    runs, began = table_of_runs(10**4 * size), time()
    me = Visitor(browser, address, f"{run}&{paper}&{board}")
    yield "open the page", time_to_see(me, "throw 0", began)
    me.see("exact mean")
    me.page.evaluate(_NOTE_INPUT)
    steps: list[tuple[str, Callable[[], Any], str]] = [
        ("Live: a new seed", lambda: me.type("Seed", "424242"), "seed 424242"),
        ("Live: +100 runs", lambda: me.press("+100 runs"), "101 runs"),
        ("export a PNG", lambda: me.download("PNG of Error"), "seed"),
        ("Batch", lambda: me.open("Batch"), "max/mean"),
        ("Batch: a new seed, to the last plot", rerun, Gone("Out of date")),
        ("Batch: download runs", lambda: me.download("Download runs"), "Finished"),
        ("Theory", lambda: me.open("Theory"), "paper's cap"),
        ("Paper", lambda: me.open("Paper"), "Figure 14: ECDF"),
        ("Dartboard", lambda: me.open("Dartboard"), "Best aim"),
        ("Dartboard: a new σ", lambda: me.type("Spread σ (mm)", "11.5"), "σ = 11.5"),
        ("Dartboard: Boards", lambda: me.press("Boards"), "How hard each"),
        ("Dartboard: Search", lambda: me.press("Search"), f"Best after {2 * size},000,000 steps"),
        ("Dartboard: The two papers meet", lambda: me.press("The two papers meet"), "Cost per success"),
        (
            "Dartboard: Your own skill",
            lambda: (me.press("Your own skill"), me.press("Try a simulated player")),
            "Round spread",
        ),
        ("Your data", lambda: me.open("Your data"), "Upload or paste"),
        ("Your data: runs", lambda: upload(runs), "Verdict"),
        ("Class", lambda: me.open("Class"), "The class throws together"),
        ("Class: typed rows", lambda: (me.press("Typed rows"), me.press("Try a simulated class")), "Together:"),
    ]
    for feature, act, words in steps:
        sleep(0.7)  # for the browser to finish drawing the last result
        began = time()
        act()
        yield feature, time_to_see(me, words, began)
    me.context.close()


def browser_waits() -> Iterator[Wait]:
    with sync_playwright() as playwright, serving() as (address, _):
        browser = launch(playwright)
        cold, warm, tenfold = (dict(_visit(browser, address, n, size)) for n, size in enumerate((1, 1, 10)))
    for feature in cold:
        seconds, unattended = zip(cold[feature], warm[feature], tenfold[feature], strict=True)
        yield Wait("browser", feature, *seconds, max(unattended[:2]))
