import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from driver import PIFPT, Visitor, serving
from pifpt_dash.state.settings import TABS


def test_a_step_has_a_link_and_the_keys_work(visit):
    me = visit("lesson=three-rules&step=3", reduced_motion="reduce")
    me.see("cap 452 · throw 0")
    for key in ("ArrowRight", "ArrowUp"):
        me.page.keyboard.press(key)
    me.see("throw 11")
    me.page.keyboard.press("r")
    me.see("throw 0")
    me.page.keyboard.press("Space")
    expect(me.button("Pause")).to_be_visible()
    me.page.keyboard.press("n")
    me.see(re.compile("Run 2, "))
    me.see("Passed at throw")  # with reduced motion, nothing plays unasked
    me.page.keyboard.press("PageUp")
    me.see("step 2 of 3")
    me.page.keyboard.press("?")
    me.see("One throw, ten throws")


@pytest.mark.parametrize(("theme", "width"), [("default", 1280), ("dark", 390)])
def test_every_tab_is_accessible_and_fits(visit, theme, width):
    me = visit(f"theme={theme}&lesson=stuck&item=table-5", width=width)
    for key, label in TABS.items():
        me.open(label) if width > 1000 else me.page.get_by_label("Tab", exact=True).select_option(key)
        me.page.wait_for_function("key => (new URL(location).searchParams.get('tab') ?? 'live') === key", arg=key)
        me.page.wait_for_timeout(300)
        if key == "data" and width > 1000:
            me.press("Try two simulated solvers")
        if key == "class":
            me.see("To bring phones in")
        elif key != "data" or width > 1000:
            me.page.locator(".card th, .card.floor li").locator("visible=true").first.wait_for()
        me.page.wait_for_timeout(400)  # for the theme's own fades, which would skew contrast
        found = [
            (each["id"], each["nodes"][0]["html"])
            for each in Axe().run(me.page).response["violations"]
            if each["impact"] in ("serious", "critical")
        ]
        assert not found
        for card in me.page.locator(".card").locator("visible=true").all():
            box = card.bounding_box()
            assert box["x"] >= 0 and box["x"] + box["width"] <= width


def test_a_page_outlives_its_server_and_plays_a_teachers_own_lesson(browser, tmp_path):
    (tmp_path / "mine.toml").write_text(
        'title = "Mine"\n[[step]]\nask = "<b>Guess</b>"\nreveal = "So."\nshow = { k = 3, seed = 7 }'
    )
    command = [*PIFPT, "--lessons", str(tmp_path)]
    with serving(command, cwd=tmp_path) as (address, _):
        me = Visitor(browser, address, "lesson=mine")
        me.see("<b>Guess</b>")
        me.see("seed 7")
        me.press("+10")
    me.see("Connection lost")
    with serving(command, port=int(re.search(r":(\d+)/", address)[1])):
        expect(me.text("Connection lost")).to_be_hidden()
        me.see("seed 7 · throw 10")
    me.context.close()
