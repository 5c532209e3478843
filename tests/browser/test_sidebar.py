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


def test_a_refusal_does_not_move_a_switch_from_under_the_press_and_a_fold_shows_its_changes(visit):
    me = visit("k=2&limit=50000")
    expect(me.field("Limit")).to_have_value("50,000")
    me.field("Seed").fill("abc")
    me.page.get_by_role("switch", name="Show theory").click(delay=250)
    me.see("Still using 2624.")
    me.page.wait_for_url(re.compile("exact=0"))


def test_a_phones_settings_open_beside_what_they_change(visit):
    me = visit("k=2", width=390)
    me.see("throw 0")
    expect(me.field("Seed")).to_be_hidden()
    me.press("Settings")
    expect(me.button("Settings")).to_have_attribute("aria-expanded", "true")
    me.type("Seed", "5")
    readout, settings = me.text("seed 5 "), me.page.get_by_role("complementary")
    expect(readout).to_be_in_viewport(ratio=1)
    assert readout.bounding_box()["y"] + 200 < settings.bounding_box()["y"]
    me.page.keyboard.press("Escape")
    expect(settings).to_be_hidden()


def test_a_phone_on_its_side_scrolls_a_lessons_words_away(visit):
    me = visit("lesson=where-pi-comes-from", width=760, height=390)
    me.see("throw 0")
    me.page.evaluate("scrollTo(0, 1000)")
    floor = me.page.locator(".card.floor .plot")
    expect(floor).to_be_in_viewport(ratio=1)
    assert floor.bounding_box()["height"] > 170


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


def test_a_section_shows_on_a_phone_on_its_side(visit):
    me = visit("tab=dartboard", width=760, height=390)
    expect(me.text("Best aim:")).to_be_in_viewport(ratio=1)
