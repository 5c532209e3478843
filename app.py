"""The dashboard: `panel serve app.py`."""

from pifpt_dash.page.dashboard import build_page
from pifpt_dash.serving.warming import prepare_process

prepare_process()
build_page().servable()
