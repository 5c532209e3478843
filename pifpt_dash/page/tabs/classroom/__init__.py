"""Class: phones feed the projector. Rows can also be typed, and floors printed."""

from typing import ClassVar

from pifpt_dash.page.components.sections import Sections
from pifpt_dash.page.tabs.classroom.floors import FloorsSection
from pifpt_dash.page.tabs.classroom.phones import PhonesSection
from pifpt_dash.page.tabs.classroom.rows import RowsSection


class ClassTab(Sections):
    place: ClassVar = {"tab": "class"}
    setting = "class_section"
    sections: ClassVar = {
        "phones": ("Phones", PhonesSection),
        "rows": ("Typed rows", RowsSection),
        "floors": ("Print a floor", FloorsSection),
    }
