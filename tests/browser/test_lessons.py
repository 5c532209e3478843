import re

import pytest
from playwright.sync_api import expect

from pifpt_dash.state.lessons import LESSONS

PROJECTORS = [{"width": 1280, "height": 720}, {"width": 1024, "height": 768}]
# Whether an element is whole on the screen, with none of its content cut off or scrolled away.
IN_VIEW = """element => {
    const box = element.getBoundingClientRect()
    const within = box.left >= 0 && box.top >= 0 && box.right <= innerWidth && box.bottom <= innerHeight
    return within && element.scrollHeight <= element.clientHeight + 1
}"""
# The frame of each plot in focus, once all of these plots are drawn and up to date.
FRAMES = """async keys => {
    const plots = keys.map(key => window.pifpt?.plots.get(key))
    const cards = plots.map(plot => plot?.el.isConnected && plot.el.getRootNode().host)
    if (!cards.every(card => card && card.hasAttribute("focused") && !card.hasAttribute("stale"))) return null
    for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame)
    return plots.map(({el, frame}) => ({bottom: el.getBoundingClientRect().bottom, height: frame.bbox.height}))
}"""


def words_of(text):
    """A step's text, with any number or words in place of each {fact}, but not the dots that wait for them."""
    return re.compile("[^…]+".join(map(re.escape, re.split(r"\{\w+\}", text))))


def check_in_view(me, keys):
    for size in sorted(PROJECTORS, key=lambda each: each != me.page.viewport_size):  # the present size first
        me.page.set_viewport_size(size)
        expect(me.page.locator(".card[focused]")).to_have_count(len(keys))
        while not (frames := me.page.evaluate(FRAMES, keys)):
            expect(me.page.locator(".card[focused]:not([stale]) canvas").first).to_be_attached()
            expect(me.page.locator(".refused").locator("visible=true")).to_have_count(0)
        assert all(frame["bottom"] <= size["height"] and frame["height"] > 120 for frame in frames), (keys, size)
        for element in me.page.locator(".card[focused], .lesson .words").all():
            assert element.evaluate(IN_VIEW), (keys, size)


def halves(course):
    """Each question of a course and then its answer: the lesson, the step's number, and whether it is revealed."""
    lessons = [lesson for lesson in LESSONS.values() if lesson.course == course]
    return [(each, i + 1, shown) for each in lessons for i in range(len(each.steps)) for shown in (False, True)]


@pytest.mark.parametrize("course", ["school", "monte-carlo", "algorithms"])
def test_a_clicker_goes_through_a_course_with_each_steps_evidence_in_view(visit, course):
    first = next(name for name, lesson in LESSONS.items() if lesson.course == course)
    me = visit(f"projector=1&lesson={first}", reduced_motion="reduce")
    for lesson, number, revealed in halves(course):
        me.see(f"{lesson.title} · step {number} of")
        expect(me.page.locator(".lesson .ask")).to_contain_text(lesson.step(number).ask)
        answer = me.page.locator(".lesson .answer")
        expect(answer).to_have_text(words_of(lesson.step(number).reveal) if revealed else "")
        check_in_view(me, lesson.view(number, revealed)["focus"].split(","))
        me.page.keyboard.press("PageDown")


def test_a_reveal_plays_the_students_own_seed_and_quotes_it(visit):
    me = visit("lesson=where-pi-comes-from")
    me.see("throw 0")
    expect(me.page.locator(".formula")).to_be_hidden()
    me.type("Seed", "7")
    me.see("seed 7 · throw 0")
    me.type("Throws", "50")
    me.press("Reveal")
    me.see("seed 7 · throw 50")
    hits = int(re.search(r"(\d+) hits", me.page.locator(".formula").inner_text())[1])
    me.see(f"This run ends with {2 * hits}.0%.")


@pytest.mark.parametrize("step", [1, 3])
def test_a_reveal_plays_though_it_also_changes_what_is_drawn(visit, step):
    me = visit(f"lesson=lazzarini&step={step}")
    me.see(re.compile("throw 0|Passed at throw"))
    me.press("Reveal")
    expect(me.button("Pause")).to_be_visible()


def test_the_clicker_goes_back_into_the_lesson_before(visit):
    me = visit("lesson=lazzarini")
    me.see("Lazzarini's hoax · step 1 of 3")
    me.page.keyboard.press("PageUp")
    me.see("Where π comes from · step 3 of 3")
    me.see("They fill the arch")
