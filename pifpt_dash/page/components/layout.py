"""The boxes that components stand in."""

from typing import Any

import panel as pn

from pifpt_dash.files.assets import asset


def stack(*objects: Any, look: str = "", **params: Any) -> pn.Column:
    """A box that `assets/css/layout.css` lays out by the class names in `look`."""
    options = {"margin": 0, "sizing_mode": "stretch_width", "stylesheets": [asset("css/layout.css")]} | params
    return pn.Column(*objects, css_classes=look.split(), **options)


def reveal(box: pn.Column, shown: bool) -> None:
    """Show or hide a grid, whose own `display` outranks `visible`."""
    box.css_classes = [name for name in box.css_classes if name != "off"] + ([] if shown else ["off"])
