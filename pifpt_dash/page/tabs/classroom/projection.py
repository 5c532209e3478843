"""From a snapshot of the class to what the teacher's page shows. It runs inside a job, and touches no page."""

from dataclasses import dataclass, field, replace
from math import isfinite
from typing import Any

import pifpt
from pifpt.pi.settings import Settings
from pifpt.pi.solvers import SOLVERS
from pifpt.pi.tallies.pooling import Counts
from pifpt.text import counted, number
from pifpt_dash.classroom.record import ClassRecord, Plan
from pifpt_dash.classroom.results import findings, pool_so_far, pooled, throwers
from pifpt_dash.classroom.room import Snapshot
from pifpt_dash.classroom.seeds import Standings
from pifpt_dash.classroom.wording import result_text, task_text
from pifpt_dash.drawing.screen import for_screen
from pifpt_dash.figures.class_charts import finishing_chart, settling_chart
from pifpt_dash.figures.estimates import live_histogram
from pifpt_dash.figures.tally import intervals_chart
from pifpt_dash.state.store import axis_holds

_VOTE_HOW = "Open one of the Lessons. Each question goes to the phones, and the votes show when you reveal the answer."


@dataclass(frozen=True)
class Looks:
    """What the teacher has asked to see on this page."""

    names: bool = False
    roster: bool = False
    projector: bool = False
    exact: bool = True


@dataclass(frozen=True)
class Projection:
    """`headline` has some `lines`, and perhaps a `large` text, words `about` the floor and a `replay` label."""

    snapshot: Snapshot
    headline: dict[str, Any] = field(default_factory=dict)
    charts: dict[str, Any] = field(default_factory=dict)
    roster: list[dict[str, Any]] = field(default_factory=list)


def _floor_text(plan: Plan) -> str:
    solver = SOLVERS[plan.grid]
    if not solver.families:
        return f"{solver.title}."
    length = "as long as" if plan.ratio == 1 else f"{float(plan.ratio):.3g} times"
    return f"{solver.title}. Each is {length} the gap."


def _pool_headline(counts: Counts) -> dict[str, Any]:
    estimate, (low, high) = counts.estimates[-1], counts.intervals[:, -1]
    ends = f"{low:.3f} to {high:.3f}" if isfinite(high) else f"above {low:.3f}"
    throws = f"{counted(int(counts.hits[-1]), 'hit')} in {counted(int(counts.throws[-1]), 'throw')}"
    lines = [f"95% interval: {ends}", f"{throws}, from {counted(len(counts.names) - 1, 'student')}."]
    return {"large": f"π ≈ {estimate:.3f}" if isfinite(estimate) else "No hits yet", "lines": lines}


def _counting(record: ClassRecord, looks: Looks) -> tuple[dict[str, Any], dict[str, Any]]:
    plan, students = record.plan, throwers(record.included)
    if not students:
        return {"lines": ["Waiting for the first throws."], "about": _floor_text(plan)}, {}
    counts = pooled(plan, students, looks.names)
    headline = _pool_headline(counts) | {"about": _floor_text(plan)}
    intervals = intervals_chart(counts, [each.number for each in students], looks.names)
    return headline, {"settling": settling_chart(pool_so_far(plan, students)), "intervals": intervals}


def _axis_throws(plan: Plan, settings: Settings) -> int | None:
    """A round with more throws keeps the axis of an earlier one, so that its bell is seen to narrow."""
    earlier = [pifpt.settings(**each["run"]) for each in plan.earlier]
    alike = [each.limit for each in earlier if replace(each, limit=settings.limit, seed=settings.seed) == settings]
    return min((throws for throws in alike if axis_holds(throws, settings.limit)), default=None)


def _running(plan: Plan, standings: Standings, looks: Looks) -> tuple[dict[str, Any], dict[str, Any]]:
    runs, law = standings.runs, standings.law if looks.exact else None
    task = task_text(runs.settings)
    if not len(runs):
        return {"lines": ["Waiting for the first runs.", task]}, {}
    best, worst = ("Closest", "farthest") if runs.plain else ("Fastest", "slowest")
    headline = {
        "large": f"{counted(len(runs), 'run')} in",
        "lines": [f"{best}: {result_text(standings.best)}; {worst}: {result_text(standings.worst)}", task],
        "replay": f"Replay the {worst} run",
    }
    if runs.plain:
        histogram = live_histogram((runs.settings, runs, law), _axis_throws(plan, runs.settings), fewest_expected=1)
        return headline, {"runs": replace(histogram, caption=str(runs.settings))}
    return headline, {"runs": finishing_chart(runs, law)}


def _roster(record: ClassRecord, looks: Looks) -> list[dict[str, Any]]:
    """On the projector it has names or flags, never both."""
    found, rows = findings(record), []
    for each in sorted(record.students, key=lambda student: student.number):
        estimate, flag = found.get(each.number, (None, ""))
        who = f"{each.label}: {each.name}" if looks.names and each.name else each.label
        flag = "" if looks.names and looks.projector else flag
        cells = [who, number(each.throws), number(each.hits), number(estimate), flag]
        rows.append({"number": each.number, "cells": cells, "flagged": bool(flag), "out": each.left_out})
    return rows


def project(looks: Looks, snapshot: Snapshot) -> Projection:
    if not (record := snapshot.record):
        return Projection(snapshot)
    if record.plan.activity == "count":
        headline, charts = _counting(record, looks)
    elif record.plan.activity == "seeds" and snapshot.standings:
        headline, charts = _running(record.plan, snapshot.standings, looks)
    else:
        headline, charts = {"lines": ["The phones are ready to vote.", _VOTE_HOW]}, {}
    return Projection(
        snapshot, headline, for_screen(charts, plain_words=True), _roster(record, looks) if looks.roster else []
    )
