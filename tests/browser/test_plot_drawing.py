"""What a plot leaves on the screen, and on the page once it has gone."""

import io

import numpy as np
from PIL import Image

FOCUSED = """() => {
    let focused = document.activeElement
    while (focused.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement
    return focused.className
}"""


def coloured_beside_the_frame(me, key):
    """How many pixels left of the frame are not grey, as its axis and labels are."""
    script = """async (key) => {
        for (const _ of [1, 2, 3, 4]) await new Promise(requestAnimationFrame)
        const {el, frame} = pifpt.plots.get(key), {x, y, height} = el.getBoundingClientRect()
        return {x: x + 2, y: y + 2, width: frame.bbox.left - 4, height: frame.bbox.bottom + 12}
    }"""
    picture = Image.open(io.BytesIO(me.page.screenshot(clip=me.page.evaluate(script, key))))
    return int(np.sum(np.ptp(np.asarray(picture.convert("RGB"), int), axis=2) > 60))


def test_a_zoomed_trace_stays_inside_its_axes_and_takes_no_focus(visit):
    me = visit("criterion=fptR&at=2712")
    me.see("Passed at throw 2,712")
    me.see("exact mean")
    start, end = me.place("trace", 30, 0.3), me.place("trace", 900, 1e-3)
    me.page.mouse.move(*start)
    me.page.mouse.down()
    me.page.mouse.move(*end, steps=3)
    me.page.mouse.up()
    me.see("Reset zoom")
    assert "bk-events" not in me.page.evaluate(FOCUSED)
    assert coloured_beside_the_frame(me, "trace") == 0
    me.press("Reset zoom")
    assert me.page.evaluate("pifpt.plots.get('trace').model.renderers.some(({level}) => level === 'overlay')")


def test_a_figure_that_is_replaced_leaves_no_nodes_behind(visit):
    me = visit()
    me.see("exact mean")
    devtools = me.context.new_cdp_session(me.page)

    def nodes_after(flips):
        for title in ("Estimate against throws", "Error against throws") * flips:
            me.page.get_by_label("Plot the estimate").click()
            me.see(title)
        me.page.wait_for_timeout(1000)  # for the switch's ripple to end
        for _ in range(2):
            devtools.send("HeapProfiler.collectGarbage")
        return devtools.send("Memory.getDOMCounters")["nodes"]

    before = nodes_after(1)
    assert nodes_after(4) - before < 100
