"""Doing ahead of a class what its first visitor would otherwise wait for."""

import pifpt
from pifpt.workers import quiet
from pifpt_dash.files import chart_bytes
from pifpt_dash.state import Store
from pifpt_dash.tabs.live import build_scene


def warm_up() -> None:
    """Compile or load the kernels, lay out Live's plots, and load matplotlib."""
    scene = build_scene(Store().param.values(), quiet)
    pifpt.exact()
    chart_bytes(scene.charts["trace"], "svg")
    pifpt.dartboard.best_aim()
