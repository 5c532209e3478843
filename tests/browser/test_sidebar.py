"""The settings, and the frame around them."""

import re

from playwright.sync_api import expect


def test_with_no_tick_the_last_choice_stays_and_a_shortcut_replaces_bad_text(visit):
    me = visit("tab=batch&k=2&runs=5&replicates=1&criteria=fptR")
    me.see("Finished 5 runs")
    tick = me.page.get_by_role("checkbox", name="Darts")
    tick.uncheck()
    me.see("Tick at least one. Still using darts.")
    me.page.get_by_role("checkbox", name="Needles on lines").check()
    me.page.wait_for_url(re.compile("solvers=needles1(&|$)"))
    expect(me.text("Still using")).to_be_hidden()
    me.type("Restart cap", "banana")
    me.see("Still using the default.")
    me.press("Best")
    expect(me.field("Restart cap")).to_have_value("best")
    me.see("Best caps: needles on lines")
    expect(tick).not_to_be_checked()


def test_an_entry_that_crosses_a_change_from_the_server_is_what_shows(visit):
    me = visit("k=2")
    me.see("seed 2624")
    me.button("Dice").evaluate("""(dice) => {
        dice.click()
        const box = dice.previousElementSibling
        box.value = "77"
        box.dispatchEvent(new Event("change"))
    }""")
    me.see("seed 77 ")
    expect(me.field("Seed")).to_have_value("77")


def test_a_slider_and_its_box_agree_and_a_blank_shows_the_default(visit):
    me = visit("tab=dartboard&sigma=26.9")
    box, slider = me.field("Spread σ (mm)"), me.page.get_by_role("slider")
    expect(box).to_have_value("26.9")
    slider.press("ArrowRight")
    me.page.wait_for_url(re.compile("sigma=27(&|$)"))
    expect(box).to_have_value("27")
    me.type("Spread σ (mm)", "")
    expect(box).to_have_value("25")
    expect(slider).to_have_attribute("aria-valuetext", "25")
    me.type("Spread σ (mm)", "wide")
    me.see("Still using 25.")
    me.press("Boards")
    me.page.wait_for_url(re.compile("section=boards"))
    me.page.go_back()
    me.see("Best aim")
    expect(box).to_have_value("25")


def test_a_phones_sidebar_opens_over_the_page_and_shuts_three_ways(visit):
    me = visit("k=2", width=390)
    me.see("throw 0")
    for shut in (lambda: me.page.mouse.click(370, 400), lambda: me.page.keyboard.press("Escape"), None):
        expect(me.field("Seed")).to_be_hidden()
        me.press("Settings")
        expect(me.field("Seed")).to_be_in_viewport(ratio=1)
        expect(me.button("Settings")).to_have_attribute("aria-expanded", "true")
        shut() if shut else me.press("Settings")
    expect(me.field("Seed")).to_be_hidden()


def test_tabs_pressed_in_a_rush_each_appear_once(visit):
    me = visit("k=2&runs=5&replicates=1")
    me.see("throw 0")
    me.page.get_by_role("tab").evaluate_all("""async (tabs) => {
        for (const tab of [...tabs.slice(1), tabs[1]]) {
            tab.click()
            await new Promise((resume) => setTimeout(resume, 90))
        }
    }""")
    me.see("Finished 10 runs")
    expect(me.page.locator(".tab").locator("visible=true")).to_have_count(1)
    me.open("Theory")
    expect(me.field("Seed")).to_have_count(1)
    me.page.locator(".card th").locator("visible=true").first.wait_for()
