"""What a browser with an empty cache fetches, and what it shows meanwhile."""

import re
from urllib.parse import urlsplit

from driver import Visitor, hosting

# Panel's own script cannot load without Bokeh's widgets and tables.
SCRIPTS = ["bokeh", "bokeh-tables", "bokeh-widgets", "es-module-shims", "panel", "pifpt"]
STYLES = {"listpanel", "loading", "pifpt"}


def first_visit(me):
    """Checks that each file is needed and is fetched once, and returns the bytes of them all."""
    requests = []
    me.page.on("requestfinished", lambda request: request.url.startswith("http") and requests.append(request))
    me.arrive()
    me.see("exact mean")
    names = [urlsplit(request.url).path.rpartition("/")[2] for request in requests if "/static/" in request.url]
    stems = {name: re.sub(r"-[0-9a-f]{8}$", "", name.partition(".")[0]) for name in names}
    assert sorted(stems[name] for name in names if name.endswith(".js")) == SCRIPTS
    assert {stems[name] for name in names if not name.endswith(".js")} <= STYLES
    return sum(request.sizes()["responseBodySize"] for request in requests)


def test_panel_serve_sends_nothing_unused(visit):
    first_visit(visit(opening=False))


def test_pifpt_serve_sends_nothing_unused_and_compresses_the_rest(browser, tmp_path):
    with hosting(tmp_path) as (address, _, _):
        me = Visitor(browser, address, opening=False)
        assert first_visit(me) < 1.3e6 and not me.problems
        me.context.close()


def test_a_spinner_shows_before_any_script_has_arrived(visit, server):
    me, held = visit(opening=False), []
    me.page.route("**/static/**/*.js*", lambda route: held.append(route))
    me.page.goto(server[0], wait_until="commit")
    me.page.get_by_role("progressbar", name="Loading pifpt").wait_for()
    assert me.page.evaluate("window.Bokeh") is None
    me.page.unroute_all()
    me.see("throw 0")
    me.page.get_by_role("progressbar", name="Loading pifpt").wait_for(state="hidden")
