"""Back, quick hands, keys and dropped connections."""

import re

from playwright.sync_api import expect

from driver import PANEL, Visitor, serving


def throw(me):
    return int(re.search(r"throw ([\d,]+)", me.page.locator(".counts").inner_text())[1].replace(",", ""))


def test_back_returns_from_a_replay_a_tab_and_a_lesson(visit):
    me = visit("k=3&seed=77&runs=10")
    me.press("+10")
    me.open("Batch")
    me.page.get_by_role("button", name="slowest").first.click()
    me.see(re.compile(r"Run \d+, seed (?!77 )"))
    me.page.go_back()
    me.see("Finished 220 runs")
    me.page.go_back()
    me.see("Run 1, seed 77 · throw 10")
    for leave in (me.page.go_back, lambda: me.press("Close")):
        me.press("Lessons")
        me.press("Lazzarini's hoax (10 min)")
        me.see("seed 77 · throw 0")
        leave()
        me.see("Run 1, seed 77 · throw 10")
        expect(me.page.locator(".lesson")).to_be_hidden()


def test_quick_hands_and_keys(visit):
    me = visit(width=1024, height=768)
    me.see("throw 0")
    me.field("Seed").fill("31")
    me.press("Copy link")
    me.see("Copied")
    assert "seed=31&" in me.page.evaluate("navigator.clipboard.readText()")
    me.field("Seed").fill("117691204")
    me.press("Play")
    me.see(re.compile(r"seed 117691204 · throw [1-9]\d"))
    before = throw(me)
    me.page.get_by_label("Plot the estimate").click()
    me.see("Estimate against throws")
    expect(me.button("Pause")).to_be_visible()
    assert throw(me) >= before
    me.page.keyboard.press("Space")
    expect(me.button("Play")).to_be_visible()
    expect(me.page.get_by_label("Plot the estimate")).to_be_checked()
    me.choose("Decimals (k)", "6")
    me.see("3.141593")
    me.page.keyboard.press("Space")
    expect(me.button("Pause")).to_be_visible()
    me.press("Keys")
    me.page.keyboard.press("n")
    me.page.keyboard.press("Escape")
    me.press("Copy link")
    me.see("Copied")
    me.see("Run 1,")
    expect(me.button("Projector")).to_be_in_viewport()


def test_a_phone_can_leave_the_projector(visit):
    me = visit("projector=1", width=360)
    me.press("More")
    me.press("Projector on or off")
    me.page.wait_for_url(lambda url: "projector" not in url)


def test_a_page_older_than_its_token_comes_back_playing_with_its_data(browser):
    with serving([*PANEL, "--session-token-expiration", "8"]) as (address, _):
        me, sockets = Visitor(browser, address, "tab=data&seed=117691204", opening=False), []
        me.page.route_web_socket(re.compile("/ws"), lambda route: sockets.append((route, route.connect_to_server())))
        me.arrive()
        me.field("Runs").fill("solver,time\ntyped,10\ntyped,20\ntyped,300")
        file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": b"solver,time\nsent,1\nsent,2"}
        me.page.locator("input[type=file]").set_input_files(file)
        me.type("Limit", "25")
        me.see("3 runs, 2 solved")
        me.open("Live")
        me.page.get_by_label("Speed").select_option("0.25")
        me.press("Play")
        me.page.wait_for_timeout(8000)
        for end in sockets[-1]:
            end.close()
        me.see("Connection lost")
        before = throw(me)
        expect(me.page.locator(".counts")).not_to_contain_text(f"throw {before:,}")
        me.page.mouse.click(700, 400)
        expect(me.text("Connection lost")).to_be_hidden()
        expect(me.button("Pause")).to_be_visible()
        assert throw(me) > before
        me.open("Your data")
        me.see(re.compile("typed.* costs 18.3 times"))
        me.context.close()
