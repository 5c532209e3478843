"""Doing before a class arrives what its first visitors would otherwise wait for."""

from importlib import import_module

import pifpt
from pifpt.workers import quiet
from pifpt_dash.files import chart_bytes
from pifpt_dash.state import TABS, Store
from pifpt_dash.tabs.live import build_scene


def warm_up() -> None:
    """Load every tab and matplotlib, compile or load the kernels, and lay out Live's plots."""
    for tab in TABS:
        import_module(f"pifpt_dash.tabs.{tab}")
    chart_bytes(build_scene(Store().param.values(), quiet).charts["trace"], "png")
    pifpt.exact()
    pifpt.dartboard.best_aim()
