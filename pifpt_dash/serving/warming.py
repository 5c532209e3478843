"""Doing before a class arrives what its first visitors would otherwise wait for."""

import pifpt
from pifpt.progress import quiet
from pifpt_dash.files.export_process import export_process
from pifpt_dash.page.tabs.live_run import build_scene
from pifpt_dash.state.store import SettingsStore


def warm_up() -> None:
    """Start the export process, compile or load the kernels, and lay out Live's plots."""
    export_process()
    build_scene(SettingsStore().param.values(), {}, quiet)
    pifpt.exact()
    pifpt.dartboard.best_aim()
