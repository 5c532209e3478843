"""The HTML around a page's contents: BokehJS, the dashboard's scripts and styles, and the player that drives them."""

import json
import re
from functools import cache
from html import escape
from importlib.metadata import version
from string import Template

from bokeh.resources import Resources

from pifpt_dash.files.assets import ASSETS, asset, icon_in_base64, script_bundle
from pifpt_dash.files.kept_page.archive import archived
from pifpt_dash.files.kept_page.contents import Contents

MOST_BYTES = 4 * 10**6


def _inline(script: str) -> str:
    """A script that cannot end its own element."""
    return re.sub(r"<(?=/script|!--)", r"\\x3c", script, flags=re.IGNORECASE)


@cache
def _bokeh() -> str:
    """BokehJS as it is distributed, with its licence at the top."""
    return _inline("\n".join(Resources(mode="inline", minified=True, log_level="warn", components=["bokeh"]).js_raw))


@cache
def _scripts() -> str:
    """One module, in which the player's scripts share the scope of the dashboard's."""
    styles = {
        "part": asset("css/components.css") + asset("kept/parts.css"),
        "box": asset("css/layout.css") + asset("kept/boxes.css"),
    }
    player = [path.read_text("utf-8") for path in sorted((ASSETS / "kept/js").glob("*.js"))]
    dashboard = script_bundle().read_text("utf-8")
    return _inline("\n".join([dashboard, f";const STYLES = {json.dumps(styles)}", *player, "playKeptPage()"]))


def _filled(template: str, **fields: str) -> bytes:
    shared = {
        "icon": icon_in_base64(),
        "styles": asset("css/page.css") + asset("kept/page.css"),
        "version": version("pifpt"),
    }
    return Template(asset(template)).substitute(shared | fields).encode(errors="replace")


def page_html(contents: Contents) -> bytes:
    """The file. It gives up seeds, down to one, to stay under MOST_BYTES."""
    for seeds in range(max(len(stop.seeds) for stop in contents.stops), 0, -1):
        archive = archived(contents.with_seeds(seeds))
        html = _filled("kept/page.html", title=escape(contents.title), archive=archive, bokeh=_bokeh(), code=_scripts())
        if len(html) < MOST_BYTES:
            break
    return html


def index_html(courses: str) -> bytes:
    """A site's first page, around this markup."""
    return _filled("kept/index.html", courses=courses)
