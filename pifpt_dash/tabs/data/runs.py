"""Run lengths from anyone's solver."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar

import panel_material_ui as pmui
import param

from pifpt.fields import Ambiguous, InputError
from pifpt.progress import Progress
from pifpt.reading.sheets import Upload
from pifpt.reading.tables import TextTable
from pifpt.runlengths.columns import LIMIT, Choices
from pifpt.runlengths.gathering import analyse
from pifpt.runlengths.loading import Reading, read_runs, read_tables
from pifpt.text import sentence, shortened
from pifpt.workers import take_turn
from pifpt_dash.components.base import Piece, script
from pifpt_dash.components.gallery import Gallery, all_prepared
from pifpt_dash.components.intake import Intake
from pifpt_dash.components.status import Status
from pifpt_dash.components.tab import Tab, stack
from pifpt_dash.figures.comparison import comparison_outputs
from pifpt_dash.jobs import Job
from pifpt_dash.resources import asset
from pifpt_dash.state import Store
from pifpt_dash.updates import handler

_HOW = (
    "Upload or paste the runs of any solver: CSV, TSV, xlsx, one number a line, or runs downloaded from pifpt. "
    "Only this page sees them, and they are never saved."
)
Layout = tuple[str, ...]


class ColumnPicker(Piece):
    """Native selects, whose options are people's own headings and so must stay text."""

    forms = param.List([])
    _esm = script("columns")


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
        result = analyse(readings, pool, lambda done: progress(0.5 + done / 2))
    except InputError as problem:
        return _Outcome(tables, list(map(str, readings)), problem, layout)
    outputs = all_prepared(
        comparison_outputs(result, f"{result.cost}; from {shortened(', '.join(each.name for each in sources), 200)}")
    )
    lines = [*map(str, readings[:6]), *[f"And {len(readings) - 6} more tables."] * (len(readings) > 6), *result.notes]
    return _Outcome(tables, lines, verdict="Verdict: " * bool(result.duels) + result.verdict, outputs=outputs)


class RunsSection(Tab):
    place: ClassVar = {"tab": "data", "data": "runs"}
    depends = ()

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._tables: dict[Upload, list[TextTable]] = {}
        self._choices: dict[Layout, Choices] = {}
        self._layouts: list[Layout] = []
        self._job = Job(lambda message: self.status.say(problem=message), self.status.report)
        self._preview, self._gallery = Status(), Gallery(store, "runs")
        self._columns = ColumnPicker(
            visible=False, on_choose=lambda layout, **choice: self._choose(self._layouts[layout], **choice)
        )
        samples = {"Try two simulated solvers": partial(asset, "samples/simulated-solvers.csv")}
        self._intake = Intake("Runs", "A row for each run.", samples, self.refresh, several=True)
        options = {"three or more of pifpt's": "auto", "always": "yes", "never": "no"}
        self._pool = pmui.Select(
            label="Pool files",
            helper_text="Files that name the same solver.",
            options=options,
            size="small",
            sizing_mode="stretch_width",
            margin=12,
        )
        self._pool.param.watch(handler(lambda _: self.refresh()), "value")
        self.view = stack(
            self._preview, self._columns, self.status, self._gallery.view, look="tab", sizing_mode="stretch_both"
        )
        self.sidebar = [self._intake.view, self._pool]

    def refresh(self) -> None:
        self._gallery.show([])
        self.status.say("Reading", {"Cancel": self._cancel}, 0)
        if not self._intake.sources:
            self._job.cancel()
            self._choices = {}
            return self._show(_Outcome({}, [_HOW]))
        pool = {"yes": True, "no": False}.get(self._pool.value)
        self._job.start(partial(_work, self._intake.sources, self._tables, dict(self._choices), pool), self._show)

    def _cancel(self) -> None:
        self._job.cancel()
        self.status.say("Cancelled.", {"Read again": self.refresh})

    def _choose(self, layout: Layout, role: str, value: str) -> None:
        try:
            chosen: Any = {role: LIMIT.parse(value) if role == "limit" else value or None}
        except InputError as problem:
            return self.status.say(problem=sentence(str(problem)))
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
