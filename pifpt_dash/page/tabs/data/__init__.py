"""Your data: the paper's method on anyone's solver, and on real throws."""

from typing import ClassVar

from pifpt_dash.page.components.sections import Sections
from pifpt_dash.page.tabs.data.runs import RunsSection
from pifpt_dash.page.tabs.data.throws import ThrowsSection


class DataTab(Sections):
    place: ClassVar = {"tab": "data"}
    setting = "data"
    sections: ClassVar = {"runs": ("Run lengths", RunsSection), "throws": ("Real throws", ThrowsSection)}
