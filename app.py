"""The dashboard: `panel serve app.py`."""

from pifpt_dash.serving.compiling import start_compiling
from pifpt_dash.serving.process import tune_for_libraries

# These come first, since the page's libraries take seconds to load.
tune_for_libraries()
start_compiling()

from pifpt_dash.page.dashboard import build_page  # noqa: E402
from pifpt_dash.serving.warming import prepare_process  # noqa: E402

prepare_process()
build_page().servable()
