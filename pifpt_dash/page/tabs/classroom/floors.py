"""Floors to print."""

from typing import ClassVar

from pifpt.pi.solvers import SOLVERS
from pifpt_dash.files.export_process import in_export_process
from pifpt_dash.files.floor_sheet import SHEET_FIELDS, sheet_pdf
from pifpt_dash.files.names import file_name
from pifpt_dash.page.components.layout import stack
from pifpt_dash.page.components.status import Status, sidebar_note
from pifpt_dash.page.components.tab import Tab
from pifpt_dash.page.tabs.classroom.form import ClassForm
from pifpt_dash.serving.jobs import Job
from pifpt_dash.state.store import SettingsStore

_HOW = (
    "Measure one toothpick, and get a floor whose lines are exactly that far apart. Print it at 100% (“Actual size”), "
    "one for each pair of students. Each sheet has a ruler to check the printer, and a box for tallies."
)
_LABELS = {name: solver.title for name, solver in SOLVERS.items()} | {"a4": "A4", "letter": "Letter"}


class FloorsSection(Tab):
    place: ClassVar = {"tab": "class", "class_section": "floors"}

    def __init__(self, store: SettingsStore) -> None:
        super().__init__(store)
        self.form = ClassForm(SHEET_FIELDS, _LABELS, "Download the PDF", self._download, max_width=360)
        self._job = Job(self.form.refuse)
        self.sidebar = sidebar_note("A floor's choices are on the page itself.")
        self.view = stack(Status(_HOW), self.form, look="tab", sizing_mode="stretch_both")

    def catch_up(self) -> None:
        """It shows nothing that depends on a setting."""

    def _download(self, solver: str, length: float, paper: str) -> None:
        name = f"{file_name('floor', solver, f'{length:g}', 'mm', paper)}.pdf"
        self.form.download(self._job, name, lambda _: [in_export_process(sheet_pdf, solver, length, paper)])
