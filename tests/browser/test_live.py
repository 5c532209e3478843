import io
import re

import numpy as np
from PIL import Image
from playwright.sync_api import expect


def blue_pixels(png):
    pixels = np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), int)
    return int(np.sum(pixels[..., 2] - pixels[..., 0] > 100))


def test_figure_11_plays_to_its_pass_and_fits_the_screen(visit):
    me = visit()
    me.page.get_by_label("Speed").select_option("4")
    me.see("throw 0")
    me.press("Play")
    me.see("Passed at throw 10,573")
    expect(me.page.locator(".formula")).to_have_text("π ≈ 4 × 8,304 hits / 10,573 throws ≈ 3.14159")
    expect(me.page.locator(".formula mark")).to_have_text("3.14159")
    me.see("1 run")
    box = me.page.locator(".card.ecdf").bounding_box()
    assert box["y"] + box["height"] <= 720 and box["x"] + box["width"] <= 1280
    me.press("Keep throwing")
    me.see("throw 105,730")
    expect(me.page.locator(".formula mark")).not_to_have_text("3.14159")


def test_stepping_scrubbing_and_exporting_the_moment(visit):
    me = visit()
    me.see("throw 0")
    for step in ("+1", "+10"):
        me.press(step)
    me.see("throw 11")
    assert me.drawn("floor", 0) + me.drawn("floor", 1) == 11
    few = me.download("PNG of Darts")
    assert "at throw 11\n" in Image.open(io.BytesIO(few)).info["Description"]
    me.page.get_by_label("Position in the run").fill("900")
    reached = int(re.search(r"throw ([\d,]+)", me.page.locator(".counts").inner_text())[1].replace(",", ""))
    assert 3000 < reached < 10_000
    for _ in range(2):  # beyond the throws that were sent whole
        me.press("+100")
    me.press("+1")
    me.see(f"throw {reached + 201:,} ")
    assert blue_pixels(me.download("PNG of Darts")) > 20 * blue_pixels(few) > 0
    assert me.download("SVG of Error").startswith(b"<?xml")
    me.press("Reset")
    assert me.drawn("floor", 0) == 0


def test_changing_settings_in_mid_play_leaves_nothing_stale(visit):
    me = visit()
    me.see("throw 0")
    me.press("Play")
    me.choose("Stopping rule", "Stop when right, with restarts (fptR)")
    me.see("cap 452 · throw 0")
    me.see("same seed, stop when right (fptC)")
    expect(me.button("Play")).to_be_visible()
    me.press("To the end")
    me.see("Passed at throw 2,712, after 5 restarts")
    me.type("Restart cap", "400")
    me.see("needs at least 452 throws")
    me.press("Use the default cap")
    me.choose("Solver", "Needles on triangles (needles3)")
    me.page.get_by_role("heading", name="Needles on triangles").wait_for()
    me.press("+100")
    assert (me.drawn("floor", 0), me.drawn("floor", 2) + me.drawn("floor", 3)) == (0, 100)
    me.type("Seed", "abc")
    me.see("Still using 2624")
    me.press("+100 runs")
    me.see("100 runs")


def test_a_slow_run_is_cancelled_and_a_burst_of_extremes_ends_on_the_last(visit):
    me = visit("solver=needles3&criterion=plain&limit=1e8&real_throws=1e8&earlier=1,2,3,4,5")
    me.press("Cancel")
    me.see("Cancelled")
    extremes = {
        "Throws made one by one": "1e15 0",
        "Throws": "1e15 1",
        "Needle length": "1 1/100",
        "Seed": "0 2147483647",
    }
    for label, texts in extremes.items():
        for text in texts.split():
            me.type(label, text)
    me.see("seed 2147483647 · throw 0")
    me.press("To the end")
    me.see("Stopped after 1 throw")
    assert [me.field(label).input_value() for label in extremes] == ["0", "1", "1/100", "2147483647"]
    me.page.wait_for_url(re.compile("length=1/100&real_throws=0"))
    me.page.get_by_role("button", name="Dice").click()
    expect(me.field("Seed")).not_to_have_value("2147483647")
    expect(me.text("Cancelled")).to_be_hidden()


def test_a_copied_link_reproduces_the_view_in_either_theme(visit):
    me = visit("solver=needles1&length=5/6&k=6&criterion=fptR&seed=9&k2=<img src=x onerror=alert(1)>&limit=-3")
    me.see("limit must be a whole number")
    me.see("cap 213")
    me.press("Next seed")
    me.see("Run 2")
    me.press("Light or dark")
    me.page.wait_for_url(re.compile("theme=dark"))
    me.press("Copy link")
    me.see("Copied")
    other = visit(me.page.evaluate("navigator.clipboard.readText()").split("?")[1])
    for part in (".formula", ".counts"):
        expect(other.page.locator(part)).to_have_text(me.page.locator(part).inner_text())


def test_a_run_of_fifteen_digits_plays_through_its_leaps(visit):
    me = visit("k=15")
    me.see("leaps begin")
    me.press("To the end")
    expect(me.page.locator(".formula mark")).to_have_text("3.141592653589793")
    me.see("exact law, as far as computed")
