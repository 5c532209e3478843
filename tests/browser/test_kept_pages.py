"""Kept pages, opened as files in a browser that is offline."""

import re

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import pifpt
from driver import Visitor
from kept import Kept
from pifpt.stream import batch_seeds
from pifpt_dash.cli import main
from pifpt_dash.drawing.axes import Axis, View
from pifpt_dash.drawing.chart import Chart, dots
from pifpt_dash.files.kept_page import chart_page, lesson_page
from pifpt_dash.state.lessons import LESSONS, Lesson, Step

HOSTILE = "</script><img src=x onerror=alert(1)>$title"
FIXED = {"criterion": "plain", "limit": 50_000}
STEPS = (
    Step(f"Hits? {HOSTILE}", "{hits} hits.", FIXED | {"focus": "floor"}, {"focus": "floor,trace"}, ["Few", HOSTILE]),
    Step("Where?", "At {bed}.", {"tab": "dartboard", "sigma": 5, "focus": "aim-map"}, {"sigma": 27}),
)


@pytest.fixture(scope="module")
def lesson():
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(LESSONS, "bell", Lesson(HOSTILE, STEPS))
        return lesson_page("bell")


@pytest.fixture
def open_file(browser, tmp_path):
    """The test fails on a console error, a script of a user's, or a request for anything but the file."""
    readers = []

    def open_file(html, **options):
        path = tmp_path / str(len(readers)) / "page.html"
        path.parent.mkdir()
        path.write_bytes(html)
        readers.append(reader := Visitor(browser, path.as_uri(), offline=True, opening=False, **options))
        reader.page.on("dialog", lambda _: reader.problems.append("a script ran"))
        reader.page.on("requestfailed", lambda request: reader.problems.append(request.url))
        reader.arrive()
        return reader

    yield open_file
    for reader in readers:
        reader.context.close()
    assert not [problem for reader in readers for problem in reader.problems]


def hits(seed):
    run = pifpt.run(seed=seed, **FIXED)
    return f"{run.throws - run.misses:,} hits"


def x_range(me, key):
    return me.page.evaluate("key => (({start, end}) => [start, end])(pifpt.plots.get(key).model.x_range)", key)


def test_a_lesson_plays_scrubs_hovers_zooms_and_steps(open_file, lesson):
    me = open_file(lesson)
    me.see(f"Hits? {HOSTILE}")
    assert me.page.title() == f"{HOSTILE} · pifpt"
    expect(me.button("Back")).to_be_disabled()
    for label in ("Close", "+100 runs", "Pin", "Clear runs", "Keep throwing"):
        expect(me.button(label)).to_have_count(0)
    expect(me.page.locator(".file")).to_have_count(0)
    me.press("Play")
    me.see(re.compile("throw [1-9]"))
    me.press("Reset")
    me.press("+100")
    me.press("Reveal")
    me.see(f"{hits(2624)}.")
    me.see("throw 100")
    me.page.get_by_role("slider").fill("900")
    expect(me.button("+1")).to_be_disabled()  # single throws this late would have to be fetched
    me.page.keyboard.press("End")
    me.page.mouse.move(*me.place("trace", 50_000, pifpt.run(**FIXED).estimate))
    expect(me.page.locator(".tip:visible")).to_contain_text("throw ")

    me.page.mouse.move(*me.place("trace", 100, 3.1))
    me.page.mouse.down()
    me.page.mouse.move(*me.place("trace", 1000, 3.1), steps=2)
    me.page.mouse.up()
    assert np.allclose(x_range(me, "trace"), (100, 1000), rtol=0.05)
    for seed in [*batch_seeds(2624, 4).tolist(), 2624, int(batch_seeds(2624, 1)[0])]:
        me.press("Next seed")
        me.see(f"{hits(seed)}.")
    expect(me.button("Reset zoom")).to_be_hidden()
    me.press("Back")
    expect(me.page.locator(".card.trace")).to_have_count(0)
    me.see(f"Run 2, seed {seed}")

    for _ in range(3):
        me.page.keyboard.press("PageDown")
    me.see("At treble 19.")
    me.page.reload()
    me.see("At treble 19.")
    me.press("Dark")
    assert not [each["id"] for each in Axe().run(me.page).response["violations"] if each["impact"] != "moderate"]
    me.press("Start again")
    me.see("Step 1 of 2")


def test_a_lesson_fits_a_phone_and_takes_touches(open_file, lesson):
    me = open_file(lesson, width=360, height=740, is_mobile=True, has_touch=True)
    me.button("Reveal").tap()
    me.button("To the end").tap()
    me.see("throw 50,000")
    for label in ("Next", "Play", "Next seed", "More"):
        expect(me.button(label)).to_be_in_viewport(ratio=1)
    assert me.page.evaluate("document.documentElement.scrollWidth") == 360
    me.page.locator(".card.trace .room").scroll_into_view_if_needed()
    x, y = me.place("trace", 100, pifpt.run(criterion="plain", limit=100).estimate)
    me.page.touchscreen.tap(x, y)
    expect(me.page.locator(".tip:visible")).to_contain_text("throw ")
    whole, touch = x_range(me, "trace"), me.context.new_cdp_session(me.page)
    for kind, apart in (("touchStart", 15), ("touchMove", 30), ("touchMove", 60)):
        fingers = [{"x": x - apart, "y": y}, {"x": x + apart, "y": y}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(me.button("Reset zoom")).to_be_visible()
    assert x_range(me, "trace")[1] < whole[1] / 2


def test_a_chart_keeps_every_bit_of_its_numbers_and_its_view(open_file):
    x, y = np.geomspace(1, 1e9, 900), np.random.default_rng(1).normal(size=900)
    layers = [dots(x, y, label=HOSTILE), dots(np.arange(1, 901) * 70, np.arange(900)[::-1], label="counts")]
    view = View(x=(10, 1e4), hidden=frozenset(["counts"]))
    me = open_file(
        chart_page(Chart(HOSTILE, Axis(HOSTILE, 1, 1e9, True), Axis("y", -4, 4), layers, HOSTILE, view=view))
    )
    assert me.drawn("chart", 0) == 900 and x_range(me, "chart") == [10, 1e4]
    script = "pifpt.plots.get('chart').model.renderers.map(({data_source: {data: {x, y}}}) => [[...x], [...y]])"
    assert me.page.evaluate(script) == [[list(each.columns[name]) for name in "xy"] for each in layers]
    expect(me.button("counts")).to_have_attribute("aria-pressed", "false")
    expect(me.page.locator("footer")).to_have_text(HOSTILE)
    expect(me.button("Play")).to_have_count(0)


def test_a_chart_that_plays_does_so_in_a_course_site_s_sandbox(open_file, tmp_path):
    me = open_file(b'<iframe sandbox="allow-scripts" width="900" height="600"></iframe>')
    assert main(["run", "--title", "My run", "--plot", str(tmp_path / "run.html")]) == 0
    html = (tmp_path / "run.html").read_bytes()
    me.page.locator("iframe").evaluate("(frame, html) => { frame.srcdoc = html }", html.decode())
    inside = me.page.frame_locator("iframe")
    inside.get_by_text("throw 10,573").wait_for()
    inside.get_by_role("heading", name="My run").last.wait_for()
    frame = me.page.frames[1]
    rows = "pifpt.plots.get('chart')?.model.renderers.reduce((sum, each) => sum + each.data_source.get_length(), 0)"
    whole = frame.wait_for_function(rows).json_value()
    inside.get_by_role("button", name="Play", exact=True).click()
    inside.get_by_text(re.compile(r"throw [1-9]\d{0,2}$")).wait_for()
    assert frame.evaluate(rows) < whole


def test_the_dashboard_saves_its_view_cancels_and_leaves_uploads_behind(visit, open_file):
    me = visit("criterion=plain&limit=300&seed=5")
    me.place("trace", 1, 3)
    me.press("+100")
    me.press("Save page")
    saved = open_file(me.download("Save this view"))
    saved.see("Run 1, seed 5 · throw 100")
    runs_so_far = saved.page.locator(".card.ecdf").get_by_role("img")
    expect(runs_so_far).not_to_have_attribute("aria-label", re.compile("being computed"))
    before = runs_so_far.get_attribute("aria-label")
    saved.press("To the end")
    expect(runs_so_far).not_to_have_attribute("aria-label", before)
    saved.context.close()

    me.page.get_by_label("Lesson to save").select_option("heavy-tails")
    me.press("Save the lesson")
    me.press("Cancel")
    me.see("Nothing was saved")
    me.press("Close")

    me.open("Your data")
    me.see("Upload or paste")
    me.press("Save page")
    me.press("Save this view")
    me.see("This view has no plots to keep.")
    me.press("Close")
    rows = [f"solver-{n:02},{n * run + 1},host-1" for n in range(1, 14) for run in range(1, 6)]
    upload = {
        "name": "embargoed.csv",
        "mimeType": "text/csv",
        "buffer": "\n".join(["solver,time,note", *rows]).encode(),
    }
    me.page.locator("input[type=file]").set_input_files(upload)
    me.see("Share of runs solved")
    plotted = [box.input_value() for box in me.page.get_by_role("checkbox", name="solver-", checked=True).all()]
    me.press("Save page")
    held = Kept(me.download("Save this view")).everything.decode(errors="replace")
    assert 0 < len(plotted) < 13 and "embargoed" not in held and "host-1" not in held
    assert [name for n in range(1, 14) if (name := f"solver-{n:02}") in held] == sorted(plotted)
