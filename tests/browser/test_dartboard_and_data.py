import re

from playwright.sync_api import expect


def click_in(me, card, right=0, up=0):
    """Click a chart this many pixels from its middle."""
    box = me.page.locator(f".card.{card} canvas").first.bounding_box()
    me.page.mouse.click(box["x"] + box["width"] / 2 + right, box["y"] + box["height"] / 2 - up)


def test_aiming_swapping_and_searching(visit):
    me = visit("tab=dartboard&sigma=5")
    me.see("Best aim: treble 20, 43.02")
    me.see("jump at σ = 16.9")
    me.type("Spread σ (mm)", "26,9")
    me.see("Best aim: treble 19, 15.30")
    click_in(me, "aim-map", right=60)
    me.see("inner single 6")
    assert me.download("PNG of Best aim").startswith(b"\x89PNG")
    me.press("Boards")
    me.see("610.547")
    click_in(me, "boards-board", up=50)
    me.see("now click another")
    click_in(me, "boards-board", right=50)
    me.page.wait_for_url(re.compile("board=6,1,18,4,13,20,10.*sigma=26.9"))
    me.type("Board", "1 2 2")
    me.see("repeated: 2")
    me.press("Search")
    me.see("Best after")
    me.press("Cancel")
    me.see("Cancelled")
    me.press("Your own skill")
    me.page.get_by_label("Your scores").fill("T20, 5, 23")
    me.press("Read the text")
    me.see("is 23, which one dart cannot score")
    me.press("Try a simulated player")
    me.press("Use this spread in Aim")
    me.page.wait_for_url(re.compile("sigma_y="))


def test_uploaded_runs_are_asked_about_and_stay_text(visit):
    me, hostile = visit("tab=data"), "<img src=x onerror=alert(1)>"
    me.page.on("dialog", lambda _: me.problems.append("a script ran"))
    me.see("Upload or paste")
    rows = [f"{name};{n},5;{10 * n};{int(n == 9)}" for name in (hostile, "=1+1 $x$") for n in range(1, 10)]
    content = "\n".join(["solver;time;steps;isCensored", *rows]).encode()
    me.page.locator("input[type=file]").set_input_files({"name": "runs.csv", "mimeType": "text/csv", "buffer": content})
    me.see("which column is the cost?")
    me.press("steps")
    me.see("18 runs, 16 solved, 2 timed out")
    me.see("Cannot tell")
    assert b"'=1+1 $x$,56.25" in me.download("CSV of Cost per success")
    assert me.download("PNG of Share of runs").startswith(b"\x89PNG")
    me.page.get_by_label("Cost").first.select_option("time")
    me.see("Statistics of time")
    expect(me.page.get_by_role("cell", name=hostile).first).to_be_visible()
    other = visit(me.page.url.split("?")[1])
    other.see("Upload or paste")


def test_a_class_tally_keeps_what_was_typed(visit):
    me = visit("tab=data&data=throws&needle=7.4&spacing=20.1")
    me.see("toothpicks")
    me.page.get_by_label("The class's rows").fill("A, 98, 125\nB, 1, 0")
    me.press("Read the text")
    me.press("Hits")
    me.see("line 1")
    expect(me.page.get_by_label("The class's rows")).to_have_value("A, 98, 125\nB, 1, 0")
    me.page.get_by_label("The class's rows").fill("A, 97, 25\nB, 1, 0")
    me.press("Read the text")
    me.see("π ≈ 2.886")
