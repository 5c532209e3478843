"""Run lengths from anyone's solver."""

import json
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

from pifpt.fields import Ambiguous, InputError
from pifpt.reading.settings import SKIP
from pifpt.reading.tables import InputTable
from pifpt.runlengths.comparison import Comparison
from pifpt.runlengths.roles import EACH_COST, ROLES, reassigned
from pifpt.runlengths.settings import CHOICE_FIELDS, POOLING, Choices, checked_choices
from pifpt.text import sentence
from pifpt_dash.drawing.screen import for_screen
from pifpt_dash.figures.comparison import MOST_PLOTTED, comparison_outputs, readable_few
from pifpt_dash.files.assets import asset
from pifpt_dash.page.components.controls import control
from pifpt_dash.page.components.gallery import Gallery
from pifpt_dash.page.components.layout import stack
from pifpt_dash.page.components.question import Question
from pifpt_dash.page.components.reading_view import ReadingView, reading_form
from pifpt_dash.page.components.settings_form import SettingsForm
from pifpt_dash.page.components.solver_picker import SolverPicker
from pifpt_dash.page.components.status import Status
from pifpt_dash.page.components.tab import OwnDataTab
from pifpt_dash.page.components.upload_box import UploadBox
from pifpt_dash.page.tabs.data.analysis import Analysis, Layout, Request, layout_of, work_through
from pifpt_dash.state.store import SettingsStore

_HOW = (
    "Upload or paste the runs of any solver in the sidebar (☰): CSV, TSV, xlsx, ARFF, hyperfine's JSON, one number a "
    "line, or runs downloaded from pifpt. Only this page sees them, and the server never saves them."
)
_SAMPLE_LABEL = "Try two simulated solvers"
_EXTRAS = [field for field in CHOICE_FIELDS if field.name in ("limit", "solved", "blank")]


class RunsSection(OwnDataTab):
    place: ClassVar = {"tab": "data"}
    reads = ("pool",)

    def __init__(self, store: SettingsStore) -> None:
        super().__init__(store)
        self._analysis = Analysis()
        self._choices: dict[Layout, Choices] = {}
        self._skips: dict[str, tuple[int, ...] | None] = {}
        self._picks: dict[str, Any] = {}
        self._forms: list[list[InputTable]] = []
        self.question, self._notes, self._gallery = Question(), Status(), Gallery(store, "runs", private=True)
        self._reading = ReadingView(visible=False, on_assign=self._assign, on_choose=self._typed, on_reset=self._reset)
        self._picker = SolverPicker(visible=False, on_pick=self._pick)
        sample = partial(asset, "samples/simulated-solvers.csv")
        self._upload_box = UploadBox(
            "Runs", "A row for each run", _SAMPLE_LABEL, sample, self._new_data, self._restore, several=True
        )
        pool = control("pool", {"auto": "automatic", "yes": "always", "no": "never"})
        self.lay_out(self.question, self.status, self._notes, self._reading, self._picker, self._gallery.view)
        self.sidebar = stack(self._upload_box, SettingsForm(store, [pool]))

    def _new_data(self) -> None:
        """Answers about values, such as the limit, go with the data that they were about. Columns keep their roles."""
        held = self._upload_box.held
        own = [*held.own_sources, *held.sources]
        gone = [table for source, tables in self._analysis.tables.items() if source not in own for table in tables]
        staying = {layout_of(table) for table in self._analysis.accounts if table not in gone}
        for table in gone:
            self._skips.pop(table.name, None)
            if (layout := layout_of(table)) in self._choices.keys() - staying:
                self._choices[layout] = replace(self._choices[layout], limit=None, solved=None, blank=None)
        self._picks = {}
        self.run_again()

    def _restore(self, corrections: str) -> None:
        choices, skips, self._picks = json.loads(corrections)
        self._choices = {tuple(layout): Choices(**checked_choices(chosen)) for layout, chosen in choices}
        self._skips = {name: SKIP.parse(lines) for name, lines in skips.items()}
        self.run_again()

    def _keep_corrections(self) -> None:
        choices = [[layout, vars(chosen)] for layout, chosen in self._choices.items()]
        self._upload_box.corrections = json.dumps([choices, self._skips, self._picks])

    def refresh(self) -> None:
        self.question.withdraw()
        self._gallery.show([])
        if not (sources := self._upload_box.held.sources):
            self._choices, self._skips = {}, {}
            self._show(Analysis())
            return self.status.say(_HOW, {_SAMPLE_LABEL: self._upload_box.on_sample})
        self._keep_corrections()
        only = tuple(self._picks.get("plotted", ())) if self._picks.get("only") else ()
        pool = POOLING[self.store.pool]
        request = Request(sources, dict(self._choices), dict(self._skips), pool, only, self._picks.get("baseline"))
        self.job.start("Reading", partial(work_through, request, self._analysis.tables), self._show)

    def _correct(self, table: InputTable, changes: dict[str, Any]) -> None:
        if "skip" in changes:
            self._skips[table.name] = changes.pop("skip")
        self._choices[layout_of(table)] = replace(self._choices.get(layout_of(table), Choices()), **changes)
        self.run_again()

    def _choose(self, table: InputTable, name: str, value: Any) -> None:
        try:
            self._correct(table, checked_choices({name: value}))
        except InputError as problem:
            self._notes.say(problem=f"{sentence(str(problem))} It was not changed.")

    def _typed(self, form: int, name: str, value: str) -> None:
        self._choose(self._forms[form][0], name, value)

    def _assign(self, form: int, column: str, role: str) -> None:
        table = self._forms[form][0]
        self._correct(table, reassigned(dict(self._analysis.accounts[table].roles), column, role))

    def _reset(self, form: int) -> None:
        self._choices.pop(layout_of(self._forms[form][0]), None)
        for table in self._forms[form]:
            self._skips.pop(table.name, None)
        self.run_again()

    def _pick(self, key: str, value: Any) -> None:
        self._picks = self._picks | {"plotted": self._picker.content["plotted"], key: value}
        only_redraws = key == "rival" or (key == "plotted" and not self._picks.get("only"))
        if only_redraws and self._analysis.result:
            self._keep_corrections()
            self._gallery.expire()
            self._draw(self._analysis.result)
        else:
            self.run_again()

    def _show(self, analysis: Analysis) -> None:
        self._analysis, problem, table = analysis, analysis.problem, analysis.stuck_table
        self._show_reading(analysis)
        self._upload_box.mark_faulty(None if isinstance(problem, Ambiguous) else analysis.stuck_at)
        self._picker.visible = len(analysis.solvers) > 1 or bool(analysis.result and analysis.result.duels)
        if isinstance(problem, Ambiguous) and table:
            self.question.ask(problem, partial(self._choose, table, problem.role))
        elif problem:
            faulty = [each.upload.name for each in self._upload_box.held.files if each.faulty]
            actions = {f"Remove {name}": partial(self._upload_box.on_remove, name) for name in faulty}
            self.status.say(problem=sentence(str(problem)), actions=actions)
        elif result := analysis.result:
            verdict = f"Verdict: {result.verdict}" if result.duels else result.verdict
            self.status.say("\n".join([verdict, *result.growth_findings]))
            flagged = [
                f"Rows of {each.table.name} do not replay from their seeds." for each in result.accounts if each.flagged
            ]
            self._notes.say("\n".join([*flagged[:10], *result.notes]))
            self._draw(result)

    def _show_reading(self, analysis: Analysis) -> None:
        by_layout: dict[Layout, list[InputTable]] = {}
        for table in sorted(analysis.accounts, key=lambda table: table is not analysis.stuck_table):
            by_layout.setdefault(layout_of(table), []).append(table)
        self._forms, forms = list(by_layout.values()), []
        for layout, tables in by_layout.items():
            choices = replace(self._choices.get(layout, Choices()), skip=self._skips.get(tables[0].name))
            extras = {field: getattr(choices, field.name) for field in [*_EXTRAS, SKIP]}
            accounts = [analysis.accounts[table] for table in tables]
            forms.append(reading_form(accounts, (*ROLES, EACH_COST), extras, choices != Choices()))
        self._reading.draw(forms)

    def _draw(self, result: Comparison) -> None:
        picks, ranked = self._picks, [each.sample.name for each in result.ranking.standings]
        compared = list(dict.fromkeys([*ranked, *(each.name for each in result.samples)]))
        plotted = [name for name in picks.get("plotted", ()) if name in compared] or readable_few(result)
        menus = [["baseline", "Measure against", "the best", ranked, picks.get("baseline")]] if result.duels else []
        if result.ranking.pairing and len(ranked) > 2:
            rivals = [duel.name for duel in result.duels]
            menus.append(["rival", "By instance, beside", "the best other", rivals, picks.get("rival")])
        names = self._analysis.solvers if picks.get("only") else compared
        only = bool(picks.get("only"))
        self._picker.content = {"names": names, "plotted": plotted, "most": MOST_PLOTTED, "menus": menus, "only": only}
        outputs = partial(comparison_outputs, result, result.source, plotted, picks.get("rival"))
        self.job.start("Drawing", lambda _: for_screen(outputs()), self._gallery.show)
