import re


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
