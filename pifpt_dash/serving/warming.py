"""What a server does once, before its first page. Building a page changes nothing in the process."""

import warnings
from functools import cache
from importlib import import_module
from threading import Thread
from time import sleep

import panel as pn
from bokeh.application import Application
from bokeh.settings import settings as bokeh_settings

import pifpt
from pifpt.progress import quiet
from pifpt.stream import batch_seeds
from pifpt_dash.drawing.screen import for_screen
from pifpt_dash.files.export_process import export_process
from pifpt_dash.page.tabs.live.played import played_outputs, played_run
from pifpt_dash.page.tabs.live.so_far import runs_so_far, so_far_outputs
from pifpt_dash.serving.admission import AdmissionQueue
from pifpt_dash.serving.compiling import is_compiling, wait_for_compiling
from pifpt_dash.serving.memory import MemoryKeeper
from pifpt_dash.serving.panel_internals import application, serve_our_scripts
from pifpt_dash.serving.process import tune_for_pages
from pifpt_dash.state.store import SettingsStore

EXPORTS_DELAY = 5  # seconds for which the first page has the cores to itself


def _prepare_panel() -> None:
    serve_our_scripts()
    bokeh_settings.perform_document_validation.set_value(False)  # a walk of every model, for each page
    bokeh_settings.perform_error_diagnostics.set_value(False)  # a look at the signature of every callback
    # A component's first message carries the component itself, which Bokeh rightly takes for the one that it has.
    warnings.filterwarnings("ignore", "reference already known")


def manage_visitors(served: Application) -> None:
    served.add(AdmissionQueue())
    served.add(MemoryKeeper())


def _use_the_wait() -> None:
    """While the slowest kernel is compiled elsewhere, get ready what else Live needs."""
    if is_compiling():
        import_module("holoviews.plotting.bokeh")
        batch_seeds(1, 1)
        pifpt.exact(k=1)
    wait_for_compiling(quiet)


@cache
def prepare_process() -> None:
    """For `panel serve`, which runs nothing of ours until its first visitor is waiting."""

    def finish() -> None:
        _use_the_wait()
        sleep(EXPORTS_DELAY)
        export_process()

    _prepare_panel()
    tune_for_pages()
    if served := application(pn.state.curdoc):
        manage_visitors(served)
        Thread(target=finish, daemon=True).start()


def warm_up() -> None:
    """For `pifpt serve`: load the kernels and lay out Live's plots, which a first visitor would otherwise wait for."""
    _prepare_panel()
    pifpt.dartboard.best_aim()
    _use_the_wait()
    export_process()
    defaults = SettingsStore()
    for_screen(played_outputs(played_run(defaults, quiet), defaults, quiet), plain_words=True)
    for_screen(so_far_outputs(runs_so_far(defaults, quiet), defaults, quiet), plain_words=True)
    tune_for_pages()
