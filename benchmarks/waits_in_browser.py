"""The dashboard's waits. A fresh `panel serve` sees a first visitor, a second, and one with ten times the work.

Unattended is the longer, for the first two, of the times until either the result or a sign of work shows: the
corner with Cancel, or the moving highlight on the button of a tab that is being built or a file that is being drawn.
"""

from collections.abc import Iterator, Sequence
from time import sleep, time
from typing import Any

from journeys import JOURNEYS, Journey
from measure import Wait
from playwright.sync_api import sync_playwright

from driver import PATIENCE, Visitor, launch, serving

# Playwright's own waits poll too seldom, and its clicks begin with checks that no visitor waits for.
_WATCH = """async ([kind, words, patience]) => {
  const find = (root, test) => [...root.querySelectorAll("*")].some(
    (e) => (test(e) && e.checkVisibility()) || (e.shadowRoot && find(e.shadowRoot, test)))
  const own = (node) => node.data ?? (node.matches(".term") ? node.textContent : "\\n")
  const says = (e) => [...e.childNodes].map(own).join("").includes(words)
  const plot = () => pifpt.plots.get(words)
  const isDone = {
    str: () => find(document, says),
    Gone: () => !find(document, says),
    Redrawn: () => plot()?.model.renderers.some((layer) => !dataBefore.has(layer.data_source.data)),
    Maximised: () => plot().frame.bbox.width > innerWidth / 2,
  }[kind]
  let working = null
  const deadline = Date.now() + patience
  while (!isDone()) {
    if (Date.now() > deadline) throw new Error(`waited in vain for ${kind} “${words}”`)
    if (!working && find(document, (e) => e.matches("progress, .waiting, #loader"))) working = Date.now()
    await new Promise((resume) => setTimeout(resume, 25))
  }
  await new Promise(requestAnimationFrame)
  return [Date.now(), working ?? Date.now(), window.lastInput ?? 0]
}"""
_NOTE_INPUT = """["click", "keydown", "pointerup"].map(
  (type) => addEventListener(type, () => { lastInput = Date.now() }, true))"""
_NOTE_DATA = """void (dataBefore = new Set([...pifpt.plots.values()].flatMap(
  (plot) => plot.model.renderers.map((layer) => layer.data_source.data))))"""


def time_to_see(me: Visitor, awaited: str, began: float) -> tuple[float, float]:
    """Seconds from `began` or a later click or key: until the awaited shows, and until it or a sign of work does."""
    moments = me.page.evaluate(_WATCH, [type(awaited).__name__, str(awaited), PATIENCE])
    shown, working, acted = (moment / 1000 for moment in moments)
    return shown - max(began, acted), working - max(began, acted)


def _follow(browser: Any, address: str, journey: Journey) -> Iterator[tuple[str, tuple[float, float]]]:
    me = Visitor(browser, address, journey.query)
    me.see(journey.opened)
    me.page.evaluate(_NOTE_INPUT)
    for feature, act, awaited in journey.steps:
        me.page.locator("progress").locator("visible=true").first.wait_for(state="hidden")
        sleep(0.7)  # for the browser to finish drawing the last result
        me.page.evaluate(_NOTE_DATA)
        began = time()
        act(me)
        yield feature, time_to_see(me, awaited, began)
    me.context.close()


def browser_waits(names: Sequence[str] = ()) -> Iterator[Wait]:
    """Those of the journeys with these names, or of all."""
    with sync_playwright() as playwright, serving() as (address, _):
        browser = launch(playwright)
        for journey in (each for each in JOURNEYS if each.__name__ in names or not names):
            cold, warm, tenfold = (dict(_follow(browser, address, journey(*each))) for each in enumerate((1, 1, 10)))
            for feature in cold:
                seconds, unattended = zip(cold[feature], warm[feature], tenfold[feature], strict=True)
                yield Wait("browser", feature, *seconds, max(unattended[:2]))
