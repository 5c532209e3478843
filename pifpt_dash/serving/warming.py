"""What a server does once, before its first page. Building a page changes nothing in the process."""

import warnings
from functools import cache

from bokeh.settings import settings as bokeh_settings

import pifpt
from pifpt.progress import quiet
from pifpt_dash.drawing.screen import for_screen
from pifpt_dash.files.export_process import export_process
from pifpt_dash.page.tabs.live.played import played_outputs, played_run
from pifpt_dash.page.tabs.live.so_far import runs_so_far, so_far_outputs
from pifpt_dash.serving.panel_internals import serve_our_scripts, skip_icon_styles
from pifpt_dash.serving.process import tune_for_pages
from pifpt_dash.state.store import SettingsStore


@cache
def prepare_process() -> None:
    serve_our_scripts()
    skip_icon_styles()
    bokeh_settings.perform_document_validation.set_value(False)  # a walk of every model, for each page
    # A component's first message carries the component itself, which Bokeh rightly takes for the one that it has.
    warnings.filterwarnings("ignore", "reference already known")
    tune_for_pages()
    export_process()


def warm_up() -> None:
    """Also compile or load the kernels, and lay out Live's plots, which a first visitor would otherwise wait for."""
    prepare_process()
    defaults = SettingsStore()
    for_screen(played_outputs(played_run(defaults, quiet), defaults, quiet), plain_words=True)
    for_screen(so_far_outputs(runs_so_far(defaults, quiet), defaults, quiet), plain_words=True)
    pifpt.dartboard.best_aim()
