"""The plain names that the page puts before the paper's own. Links, flags, files and Paper keep the paper's."""

import re
from dataclasses import replace
from functools import partial

from pifpt.pi.schedules import SCHEDULES
from pifpt.pi.solvers import SOLVERS
from pifpt.progress import Progress
from pifpt.text import Table
from pifpt_dash.drawing.axes import Axis
from pifpt_dash.drawing.chart import Chart, Layer

SOLVER_NAMES = {name: "Darts" if name == "darts" else solver.title for name, solver in SOLVERS.items()}
RULE_NAMES = {"plain": "Fixed number of throws", "fptC": "Stop when right", "fptR": "Stop when right, with restarts"}
_IN_A_LABEL = {"plain": "fixed throws", "fptC": "stop when right (fptC)", "fptR": "with restarts (fptR)"}
_NAMES = re.compile(rf"\b(?:({'|'.join(SOLVERS)})\b(?: (plain|fptC|fptR)\b)?|(?<!\()(under )?(plain|fptC|fptR)\b)")
_SCHEDULED = re.compile(rf"( ?)fptR ({'|'.join(SCHEDULES)})\b")


def in_plain_words(text: str) -> str:
    """“needles2 fptR” as “needles on squares, with restarts (fptR)”."""

    def plainly(match: re.Match[str]) -> str:
        solver, its_rule, under, rule = match.groups()
        if not solver:
            return f"same seed, {_IN_A_LABEL[rule]}" if under else _IN_A_LABEL[rule]
        return ", ".join(filter(None, [SOLVER_NAMES[solver].lower(), _IN_A_LABEL.get(its_rule)]))

    def scheduled(match: re.Match[str]) -> str:
        after_a_solver, schedule = match.groups()
        return f"{', ' if after_a_solver else ''}with {SCHEDULES[schedule].title} (fptR)"

    text = _SCHEDULED.sub(scheduled, text)
    return _NAMES.sub(plainly, text).replace("real throws", "throws made one by one")


def _plain_axis(axis: Axis) -> Axis:
    if not (axis.names and axis.ticks):
        return axis
    return replace(axis, ticks={place: in_plain_words(name).replace(", ", ",\n") for place, name in axis.ticks.items()})


def _plain_layer(layer: Layer) -> Layer:
    return replace(layer, label=in_plain_words(layer.label), series=in_plain_words(layer.series))


def _plain_detail(chart: Chart, low: float, high: float, progress: Progress) -> Chart:
    assert chart.detail
    return plain_chart(chart.detail(low, high, progress))


def _solver_named_once(chart: Chart) -> Chart:
    """Where several series are all of one solver, the title names it in place of each of their labels."""
    names = {name for layer in chart.layers for name in (layer.label, layer.series) if name.split(" ")[0] in SOLVERS}
    solvers = {name.split(" ")[0] for name in names}
    if len(solvers) != 1 or len(names) < 2 or names & solvers:
        return chart
    (solver,) = solvers
    shorter = {name: name.removeprefix(f"{solver} ") for name in names}
    layers = [
        replace(each, label=shorter.get(each.label, each.label), series=shorter.get(each.series, each.series))
        for each in chart.layers
    ]
    return replace(chart, title=f"{chart.title} · {solver}", layers=layers)


def plain_chart(chart: Chart) -> Chart:
    """Its caption stays as it is, since that holds the settings that replay it."""
    chart = _solver_named_once(chart)
    worded = replace(chart, title=in_plain_words(chart.title), summary=in_plain_words(chart.summary))
    layers, detail = list(map(_plain_layer, chart.layers)), chart.detail and partial(_plain_detail, chart)
    return replace(worded, x=_plain_axis(chart.x), y=_plain_axis(chart.y), layers=layers, detail=detail)


def plain_table(table: Table) -> Table:
    rows = [[in_plain_words(cell) if isinstance(cell, str) else cell for cell in row] for row in table.rows]
    return replace(table, rows=rows, note=in_plain_words(table.note))
