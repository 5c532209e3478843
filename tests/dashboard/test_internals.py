import re

import pytest

from driver import ROOT
from pifpt_dash.serving.panel_internals import TARGETS


@pytest.mark.parametrize(("owner", "name"), TARGETS, ids=lambda each: getattr(each, "__name__", each))
def test_what_we_use_of_panel_and_bokeh_is_still_there(owner, name):
    assert hasattr(owner, name)


def test_one_script_alone_reaches_into_bokeh():
    scripts = (ROOT / "assets/js").glob("*.js")
    assert [path.name for path in scripts if re.search(r"\bBokeh\.\w|view\.model", path.read_text("utf-8"))] == [
        "bokeh_internals.js"
    ]
