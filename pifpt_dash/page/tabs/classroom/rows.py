"""A class's real throws, pasted or uploaded."""

import json
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

from pifpt.fields import Ambiguous, InputError
from pifpt.pi.solvers import SOLVERS
from pifpt.pi.tallies.pooling import Tally
from pifpt.pi.tallies.reading import TallyChoices, try_tally
from pifpt.pi.tallies.roles import ROLES
from pifpt.pi.tallies.settings import ROWS
from pifpt.reading.accounts import Unread
from pifpt.reading.settings import NONE, SKIP
from pifpt.reading.sources import Upload, one_table
from pifpt.text import sentence
from pifpt_dash.drawing.screen import for_screen
from pifpt_dash.figures.tally import tally_chart
from pifpt_dash.files.assets import asset
from pifpt_dash.page.components.controls import control, controls
from pifpt_dash.page.components.gallery import Gallery, Shown
from pifpt_dash.page.components.layout import stack
from pifpt_dash.page.components.question import Question
from pifpt_dash.page.components.reading_view import ReadingView, reading_form
from pifpt_dash.page.components.settings_form import SettingsForm
from pifpt_dash.page.components.tab import OwnDataTab
from pifpt_dash.page.components.upload_box import UploadBox
from pifpt_dash.state.settings import FIELDS
from pifpt_dash.state.store import SettingsStore

_HOW = (
    "Have everyone drop toothpicks on ruled paper. In the sidebar (☰), paste or upload a row for each: name, throws, "
    "and hits or misses."
)
_SAMPLE_LABEL = "Try a simulated class"


def _read(source: Upload, choices: TallyChoices, nameless: bool, _: Any) -> tuple[Tally | Unread, Shown]:
    result = try_tally(one_table(source), choices)
    if isinstance(result, Unread):
        return result, []
    numbered = [*map(str, range(1, len(result.names))), result.names[-1]]
    shown = replace(result, names=numbered) if nameless else result
    return result, for_screen([tally_chart(shown), shown.table()])


class RowsSection(OwnDataTab):
    place: ClassVar = {"tab": "class", "class_section": "rows"}
    reads = ("grid", "needle", "spacing", "counts", "throws", "projector", "teaching")

    def __init__(self, store: SettingsStore) -> None:
        super().__init__(store)
        self._corrections: dict[Upload, dict[str, Any]] = {}
        self._roles: dict[str, str] = {}
        self._question, self._gallery = Question(), Gallery(store, "tally", private=True)
        self._reading = ReadingView(
            visible=False,
            on_assign=self._assign,
            on_choose=lambda form, name, value: self._choose(name, value),
            on_reset=self._reset,
        )
        sample = partial(asset, "samples/simulated-class.csv")
        self._upload_box = UploadBox(
            "The class's rows", "name, throws, hits", _SAMPLE_LABEL, sample, self.run_again, self._restore
        )
        self.lay_out(self._question, self.status, self._reading, self._gallery.view)
        floor = control("grid", {name: solver.title for name, solver in SOLVERS.items()}, label="Floor")
        self.sidebar = stack(self._upload_box, SettingsForm(store, [floor, *controls("needle", "spacing", "throws")]))

    @property
    def _corrected(self) -> dict[str, Any]:
        """The corrections to the rows that are being read."""
        return self._corrections[self._upload_box.held.sources[0]]

    def refresh(self) -> None:
        store, held = self.store, self._upload_box.held
        self._gallery.show([])
        self._question.withdraw()
        if not held.sources:
            self._reading.draw([])
            return self.status.say(_HOW, {_SAMPLE_LABEL: self._upload_box.on_sample})
        self.status.say()
        (source,) = held.sources
        kept = {each: changes for each, changes in self._corrections.items() if held.sampling or each == source}
        self._corrections = {source: {}} | kept
        self._upload_box.corrections = json.dumps(self._corrected)
        own = TallyChoices(store.grid, store.needle, store.spacing, store.counts, store.throws)
        choices = replace(TallyChoices() if held.sampling else own, **self._corrected)  # the sample has its own sizes
        self.job.start("Reading", partial(_read, source, choices, store.projector), lambda read: self._show(*read))

    def _show(self, result: Tally | Unread, outputs: Shown) -> None:
        self._roles, corrected = dict(result.account.roles), self._corrected
        extras = {field: corrected.get(field.name) for field in (ROWS, SKIP)}
        nameless = self.store.projector and isinstance(result, Tally)
        self._reading.draw([] if nameless else [reading_form([result.account], ROLES, extras, bool(corrected))])
        self._gallery.show(outputs)
        if isinstance(result, Tally):
            simulated = "A simulated class, with sizes of its own. " if self._upload_box.held.sampling else ""
            can_pool = self.store.teaching and not simulated
            actions = {"Add these rows to the class": partial(self._pool, result)} if can_pool else {}
            self.status.say(simulated + result.sentence(), actions)
        elif isinstance(result.problem, Ambiguous):
            self._question.ask(result.problem, partial(self._choose, result.problem.role))
        else:
            self.status.say(problem=sentence(str(result.problem)))

    def _pool(self, result: Tally) -> None:
        try:
            if room := self.store.own_room:
                room.take_rows(result)
                self.store.choose("class_section", "phones")
        except InputError as problem:
            self.status.say(problem=sentence(str(problem)), actions={"Back to the rows": self.run_again})

    def _choose(self, name: str, value: str) -> None:
        try:
            if name == "column":
                role, _, column = value.partition("=")
                self._assign(0, column, role)
            elif name == "solver":
                self._choose("grid", value)
            elif name in self.reads and name in FIELDS:
                self.store.choose(name, FIELDS[name].parse(value))
            else:
                self._corrected[name] = (ROWS if name == ROWS.name else SKIP).parse(value)
                self.run_again()
        except InputError as problem:
            self.status.say(problem=f"{sentence(str(problem))} It was not changed.")

    def _assign(self, form: int, column: str, role: str) -> None:
        columns = self._corrected.setdefault("columns", {})
        if column in self._roles:
            columns[self._roles[column]] = NONE
        if role:
            columns[role] = column
        self.run_again()

    def _restore(self, corrections: str) -> None:
        if self._upload_box.held.sources:
            self._corrected.update(json.loads(corrections))
            self.run_again()

    def _reset(self, form: int) -> None:
        self._corrected.clear()
        self.run_again()
