"""Doing before a class arrives what its first visitors would otherwise wait for."""

from importlib import import_module

import pifpt
from pifpt.progress import quiet
from pifpt_dash.darkroom import open_darkroom
from pifpt_dash.state import TABS, Store
from pifpt_dash.tabs.live import build_scene


def warm_up() -> None:
    """Load every tab, start the darkroom, compile or load the kernels, and lay out Live's plots."""
    for tab in TABS:
        import_module(f"pifpt_dash.tabs.{tab}")
    open_darkroom(build_scene(Store().param.values(), quiet).charts["trace"])
    pifpt.exact()
    pifpt.dartboard.best_aim()
