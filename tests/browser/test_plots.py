"""What every plot and table lets a visitor do."""

import io
import re

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from pifpt.text import number


def card(me, key):
    return me.page.locator(f".card.{key}")


def shown_range(me, key, letter="x"):
    script = "([key, name]) => { const {start, end} = pifpt.plots.get(key).model[name]; return [start, end] }"
    return me.page.evaluate(script, [key, f"{letter}_range"])


def drag(me, start, end):
    me.page.mouse.move(*start)
    me.page.mouse.down()
    me.page.mouse.move(*end, steps=3)
    me.page.mouse.up()


def test_hover_zoom_scale_legend_and_focus_ask_nothing_and_go_into_links_and_files(visit):
    me = visit("criterion=fptR&at=2712")
    me.see("Passed at throw 2,712")
    me.see("exact mean")
    assert me.page.evaluate("pifpt.missing(pifpt.plots.get('trace'))") == []
    me.sent.clear()
    me.page.mouse.move(*me.place("trace", 2712, 2.92e-6))
    expect(card(me, "trace").get_by_role("tooltip")).to_contain_text("throw 2,712: 355/113, error 2.9×10⁻⁶")
    card(me, "trace").get_by_role("button", name="log x").click()
    restarts = [me.place("trace", 452 * n, 1)[0] for n in range(6)]
    assert np.ptp(np.diff(restarts)) < 1 and restarts[5] - restarts[0] > 300
    card(me, "trace").get_by_role("button", name="target").click()
    drag(me, me.place("ecdf", 2000, 0.9), me.place("ecdf", 9000, 0.1))
    assert np.allclose(shown_range(me, "ecdf"), (2000, 9000), rtol=0.05)
    card(me, "trace").get_by_role("button", name="Maximise").click()
    me.page.wait_for_url(re.compile("focus=trace.*view="))
    assert card(me, "trace").bounding_box()["width"] > 950 and not me.sent
    expect(me.button("Play")).to_be_in_viewport()

    pixels = np.asarray(Image.open(io.BytesIO(me.download("PNG of Error"))).convert("RGB"), int)
    assert np.sum((pixels[..., 0] > 235) & (pixels[..., 2] < 175)) == 0  # the target's yellow band is hidden
    other = visit(me.page.url.split("?")[1])
    other.see("exact mean")
    expect(card(other, "trace").get_by_role("button", name="target")).to_have_attribute("aria-pressed", "false")
    assert card(other, "trace").bounding_box()["width"] > 950
    other.page.keyboard.press("Escape")
    assert card(other, "trace").bounding_box()["width"] < 700
    assert shown_range(other, "ecdf") == shown_range(me, "ecdf")
    other.press("Reset zoom")
    assert shown_range(other, "ecdf")[1] > 20_000


def test_zooming_a_long_trace_fetches_single_throws(visit):
    me = visit('seed=117691204&at=1e15&view={"trace":{"x":[1000000,1000040]}}')
    me.see("Passed at throw")
    script = """() => pifpt.plots.get("trace")?.model.renderers.some(({data_source: {data: {x}}}) =>
        x?.filter((throws) => throws >= 1e6 && throws <= 1000040).length === 41)"""
    me.page.wait_for_function(script)
    me.type("Seed", "5")
    me.see("seed 5 ")
    expect(me.button("Reset zoom")).to_be_hidden()


def test_a_map_tells_its_bed_and_a_table_sorts(visit):
    me = visit("tab=dartboard&sigma=5")
    me.see("Best aim: treble 20")
    me.page.mouse.move(*me.place("aim-map", 130, 0))
    expect(card(me, "aim-map").get_by_role("tooltip")).to_contain_text("outer single 6")
    me.open("Class")
    me.press("Typed rows")
    rows = "".join(f"n{n},{100 + n * 37 % 450},{60 + n * 37 % 450 * 2 // 3}\n" for n in range(450))
    me.field("The class's rows").fill(f"name,throws,hits\n{rows}")
    me.press("Read the text")
    table = card(me, "tally-table-0")
    table.get_by_role("button", name="throws", exact=True).click()
    expect(table.locator("tbody tr").first).to_contain_text("n0")
    for _ in range(5):
        table.locator("tbody tr").last.scroll_into_view_if_needed()
        me.page.wait_for_timeout(100)
    expect(table.locator("tbody tr")).to_have_count(451)
    expect(table.locator("tbody tr").last).to_contain_text("everyone")

    values = [0, 7, 1234567, 0.5, 2.9236e-6, 1e-5, 1234.56, 123456.7, 99999.7, -0.00012346, 3.5e17]
    texts = me.page.evaluate("values => values.map((value) => pifpt.numberText(value))", values)
    assert texts == list(map(number, values))


def test_on_a_phone_a_swipe_scrolls_and_a_pinch_zooms(visit):
    me = visit("at=1e15", width=390, height=800, has_touch=True, is_mobile=True)
    me.see("Passed at throw")
    touches = me.context.new_cdp_session(me.page)

    def touch(*paths):
        for kind, step in [("touchStart", 0), *(("touchMove", n / 6) for n in range(1, 7))]:
            points = [{"x": a[0] + step * (b[0] - a[0]), "y": a[1] + step * (b[1] - a[1])} for a, b in paths]
            touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        touches.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    x, y = me.place("floor", 0, 0)
    me.page.touchscreen.tap(x, y)
    expect(card(me, "floor").get_by_role("tooltip")).to_contain_text("throw")
    touch(((x - 20, y), (x - 90, y)), ((x + 20, y), (x + 90, y)))
    assert np.ptp(shown_range(me, "floor")) < 1
    touch(((x, y + 100), (x, y - 100)))
    assert me.place("floor", 0, 0)[1] < y - 50
