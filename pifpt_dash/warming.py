"""Doing before a class arrives what its first visitors would otherwise wait for."""

import pifpt
from pifpt.progress import quiet
from pifpt_dash.darkroom import open_darkroom
from pifpt_dash.scene import build_scene
from pifpt_dash.state import Store


def warm_up() -> None:
    """Start the darkroom, compile or load the kernels, and lay out Live's plots."""
    open_darkroom()
    build_scene(Store().param.values(), {}, quiet)
    pifpt.exact()
    pifpt.dartboard.best_aim()
