"""Run lengths from anyone's solver."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar

from pifpt.fields import Ambiguous, InputError
from pifpt.progress import Progress, part
from pifpt.reading.sheets import Upload
from pifpt.reading.tables import TextTable
from pifpt.runlengths.columns import Choices
from pifpt.runlengths.gathering import analyse, sources_text
from pifpt.runlengths.loading import Reading, read_runs, read_tables
from pifpt.runlengths.settings import CHOICE_FIELDS, POOLING
from pifpt.text import sentence
from pifpt.workers import take_turn
from pifpt_dash.components.column_picker import ColumnPicker
from pifpt_dash.components.controls import control
from pifpt_dash.components.gallery import Gallery, all_prepared
from pifpt_dash.components.intake import Intake
from pifpt_dash.components.status import Status
from pifpt_dash.components.tab import Tab
from pifpt_dash.figures.comparison import comparison_outputs
from pifpt_dash.resources import asset
from pifpt_dash.state import Store

_HOW = (
    "Upload or paste the runs of any solver in the sidebar: CSV, TSV, xlsx, one number a line, or runs downloaded "
    "from pifpt. Only this page sees them, and they are never saved."
)
Layout = tuple[str, ...]


@dataclass(frozen=True)
class _Outcome:
    tables: dict[Upload, list[TextTable]]
    lines: list[str]
    problem: InputError | None = None
    asked_of: Layout = ()
    verdict: str = ""
    outputs: Any = ()


def _work(
    sources: list[Upload],
    known: dict[Upload, list[TextTable]],
    choices: dict[Layout, Choices],
    pool: bool | None,
    progress: Progress,
) -> _Outcome:
    tables: dict[Upload, list[TextTable]] = {}
    readings: list[Reading] = []
    layout: Layout = ()
    try:
        for source in sources:
            progress(len(tables) / len(sources) / 2)
            tables[source] = known.get(source) or take_turn(read_tables, [source])
        for table in (table for each in tables.values() for table in each):
            layout = tuple(table.columns)
            readings.append(read_runs(table, choices.get(layout, Choices())))
        result = analyse(readings, pool, part(progress, 1, 2))
    except InputError as problem:
        return _Outcome(tables, list(map(str, readings)), problem, layout)
    outputs = all_prepared(comparison_outputs(result, sources_text(result, readings)))
    lines = [*map(str, readings[:6]), *[f"And {len(readings) - 6} more tables."] * (len(readings) > 6), *result.notes]
    return _Outcome(tables, lines, verdict="Verdict: " * bool(result.duels) + result.verdict, outputs=outputs)


class RunsSection(Tab):
    place: ClassVar = {"tab": "data", "data": "runs"}
    depends = ("pool",)

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._tables: dict[Upload, list[TextTable]] = {}
        self._choices: dict[Layout, Choices] = {}
        self._layouts: list[Layout] = []
        self._preview, self._gallery = Status(), Gallery(store, "runs")
        self._columns = ColumnPicker(
            visible=False, on_choose=lambda layout, **choice: self._choose(self._layouts[layout], **choice)
        )
        samples = {"Try two simulated solvers": partial(asset, "samples/simulated-solvers.csv")}
        self._intake = Intake("Runs", "A row for each run.", samples, self.refresh, several=True)
        pool = control(store, "pool", {"automatic": "auto", "always": "yes", "never": "no"})
        self.lay_out(self._preview, self._columns, self.status, self._gallery.view)
        self.sidebar = [self._intake.view, pool]

    def refresh(self) -> None:
        self._gallery.show([])
        self.status.say()
        if not (sources := self._intake.sources):
            self.job.cancel()
            self._choices = {}
            return self._show(_Outcome({}, [_HOW]))
        work = partial(_work, sources, self._tables, dict(self._choices), POOLING[self.store.pool])
        self.job.start("Reading", work, self._show)

    def _choose(self, layout: Layout, role: str, value: str) -> None:
        try:
            chosen: Any = {field.name: field.parse(value) for field in CHOICE_FIELDS if field.name == role}
        except InputError as problem:
            return self.refuse(problem)
        self._choices[layout] = replace(self._choices.get(layout, Choices()), **chosen)
        self.refresh()

    def _show(self, outcome: _Outcome) -> None:
        """Tables with the same columns share their choices."""
        self._tables, problem = outcome.tables, outcome.problem
        names = {tuple(table.columns): table.name for each in reversed(outcome.tables.values()) for table in each}
        self._layouts = list(names)
        forms = [
            {"name": name, "columns": list(layout), "chosen": vars(self._choices.get(layout, Choices()))}
            for layout, name in names.items()
        ]
        self._columns.param.update(forms=forms, visible=bool(forms))
        self._preview.say("\n".join(outcome.lines))
        if isinstance(problem, Ambiguous):
            self.status.say(
                problem.question,
                {choice: partial(self._choose, outcome.asked_of, problem.role, choice) for choice in problem.choices},
            )
        else:
            self.status.say(outcome.verdict, problem=sentence(str(problem)) if problem else "")
        self._gallery.show(outcome.outputs)
