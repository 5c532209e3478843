"""Dartboard: where to aim, and which board is hardest."""

from typing import ClassVar

from pifpt_dash.page.components.sections import Sections
from pifpt_dash.page.tabs.dartboard.aim import AimSection
from pifpt_dash.page.tabs.dartboard.boards import BoardsSection
from pifpt_dash.page.tabs.dartboard.meeting import MeetingSection
from pifpt_dash.page.tabs.dartboard.search import SearchSection
from pifpt_dash.page.tabs.dartboard.skill import SkillSection


class DartboardTab(Sections):
    place: ClassVar = {"tab": "dartboard"}
    setting = "section"
    sections: ClassVar = {
        "aim": ("Aim", AimSection),
        "skill": ("Your own skill", SkillSection),
        "boards": ("Boards", BoardsSection),
        "search": ("Search", SearchSection),
        "meeting": ("The two papers meet", MeetingSection),
    }
