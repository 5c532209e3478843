"""The dashboard: `panel serve app.py`."""

from pifpt_dash.page.dashboard import build_page

build_page().servable()
