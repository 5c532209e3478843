"""A player's own spread and map, from their scores."""

from typing import Any, ClassVar

from pifpt.dartboard.aiming import throw_darts
from pifpt.dartboard.board import BOARDS, as_board
from pifpt.dartboard.scores import read_score_sheet
from pifpt.dartboard.settings import Spread
from pifpt.dartboard.skill import fit_skill
from pifpt.reading.accounts import MOST_REASONS
from pifpt.reading.sources import Upload
from pifpt_dash.drawing.screen import for_screen
from pifpt_dash.figures.boards import skill_charts
from pifpt_dash.page.components.board_controls import BOARD_CONTROL
from pifpt_dash.page.components.gallery import Gallery
from pifpt_dash.page.components.layout import stack
from pifpt_dash.page.components.settings_form import SettingsForm
from pifpt_dash.page.components.tab import OwnDataTab
from pifpt_dash.page.components.upload_box import UploadBox
from pifpt_dash.state.store import SettingsStore

_HOW = (
    "Throw 50 darts or so at the bull. In the sidebar, paste or upload what each one scored: 20, T20, D5, bull (50), "
    "outer bull or miss."
)


def _simulated() -> str:
    return ", ".join(map(str, throw_darts(BOARDS["standard"], 0, 0, Spread(22, 36), 100, 1)[2]))


class SkillSection(OwnDataTab):
    place: ClassVar = {"tab": "dartboard", "section": "skill"}
    reads = ("board",)

    def __init__(self, store: SettingsStore) -> None:
        super().__init__(store)
        self._upload_box = UploadBox(
            "Your scores", "One for each dart.", "Try a simulated player", _simulated, self.run_again
        )
        self._gallery = Gallery(store, "skill")
        self.lay_out(self.status, self._gallery.view)
        self.sidebar = stack(self._upload_box, SettingsForm(store, [BOARD_CONTROL]))

    def refresh(self) -> None:
        self._gallery.show([])
        self.status.say(_HOW)
        for source in self._upload_box.held.sources:
            self._fit(source, self.store.board)

    def _fit(self, source: Upload, board: str) -> None:
        def work(_: Any) -> Any:
            sheet = read_score_sheet(source)
            skill = fit_skill(sheet.scores(), board)
            return skill, sheet.sentences(), for_screen([*skill_charts(skill, as_board(board)), skill.table()])

        def show(result: Any) -> None:
            skill, left_out, outputs = result
            spread = skill.spreads()[-1 if skill.p_round is not None and skill.p_round < 0.05 else 0]
            view = {"sigma": spread.across, "sigma_y": None if spread.round else spread.up, "rho": spread.rho}
            self.status.say(
                " ".join([f"Read {skill.darts:,} scores from {source.name}.", *left_out[:MOST_REASONS]]),
                {"Use this spread in Aim": lambda: self.store.param.update(section="aim", **view)},
            )
            self._gallery.show(outputs)

        self.job.start("Fitting", work, show)
