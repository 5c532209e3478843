import io

from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from pictures import svg_words

TITLE = "$5 and $6 <b>{a}</b>"


def test_the_dialog_previews_saves_remembers_and_cancels(visit):
    me = visit('k=1&at=3&view={"trace":{"hidden":["target"]}}')
    page, preview = me.page, me.page.get_by_alt_text("Preview of the file")
    me.press("Export of Error against throws")
    expect(me.field("Title")).to_have_value("Error against throws")
    expect(preview).to_have_js_property("naturalHeight", 562)
    assert not Axe().run(page, options={"runOnly": ["wcag2a", "wcag2aa"]}).violations_count
    page.get_by_label("Size").select_option("square")
    expect(preview).to_have_js_property("naturalHeight", 1000)
    page.get_by_role("radio", name="SVG").check()
    me.field("Title").fill(TITLE)
    with me.page.expect_download() as download:
        me.button("Save SVG").dblclick()  # the second click lands on Cancel
    words = svg_words(download.value.path().read_bytes())
    assert {TITLE, "this run"} <= set(words) and "target" not in words and "at throw 3" in " ".join(words)
    me.press("Close")

    me.press("Export of Darts on a circle")
    expect(me.field("Title")).to_have_value("Darts on a circle")
    expect(me.field("Label of the x axis")).to_be_hidden()
    expect(page.get_by_label("Size")).to_have_value("square")
    page.get_by_role("radio", name="Animated GIF").check()
    expect(page.get_by_role("radio", name="Transparent")).to_be_disabled()
    me.see("It plays for")
    downloads = []
    page.on("download", lambda download: downloads.append(download))
    me.button("Save GIF").evaluate("save => { save.click(); save.previousSibling.click() }")  # and Cancel at once
    me.see("Cancelled")
    page.get_by_role("radio", name="4×").check()
    gif = Image.open(io.BytesIO(me.download("Save GIF")))
    assert gif.size == (900, 900) and gif.n_frames > 3 and len(downloads) == 1
