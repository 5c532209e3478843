"""What a class's record says: its pooled counts, how they grew, and its CSV."""

from collections.abc import Sequence
from math import isfinite
from typing import Any

import numpy as np

from pifpt.pi.runs import Run
from pifpt.pi.tallies.pooling import Counts
from pifpt_dash.classroom.record import ClassRecord, Plan, Student
from pifpt_dash.classroom.seeds import SeedRuns, runs_of_round
from pifpt_dash.files.csv_files import csv_bytes

MOST_MOMENTS = 200
_RUN_COLUMNS = ("seed", "run_cost", "run_censored", "run_estimate", "run_settings")


def throwers(students: Sequence[Student]) -> list[Student]:
    return [each for each in students if each.throws]


def pooled(plan: Plan, students: Sequence[Student], named: bool = False) -> Counts:
    """The counts of students who have thrown, and last their pool's."""
    totals = np.array([each.trail[-1, 1:] for each in students])
    throws, hits = np.vstack([totals, totals.sum(axis=0)]).T
    names = [each.name if named and each.name else each.label for each in students]
    return Counts(plan.grid, plan.ratio, [*names, "everyone"], throws, hits)


def pool_so_far(plan: Plan, students: Sequence[Student]) -> Counts:
    """The pool as these students' throws arrived, at moments that are evenly spread on a log scale."""
    trails = np.concatenate([each.trail for each in students])
    arrivals = trails[1:, 1] > 0  # each trail starts at no throws
    moments, added = trails[1:, 0][arrivals], np.diff(trails[:, 1:], axis=0)[arrivals]
    throws, hits = np.cumsum(added[np.argsort(moments)], axis=0).T
    wanted = np.rint(np.geomspace(throws[0], throws[-1], MOST_MOMENTS))
    shown = np.unique(np.searchsorted(throws, wanted))
    return Counts(plan.grid, plan.ratio, ["everyone"] * len(shown), throws[shown], hits[shown])


def findings(record: ClassRecord) -> dict[int, tuple[float | None, str]]:
    """The estimate and the flag of each student who has thrown, by number. Those left out are judged too."""
    if not (students := throwers(record.students)):
        return {}
    counts = pooled(record.plan, students)
    estimates = [each if isfinite(each) else None for each in counts.estimates.tolist()]
    return {each.number: (estimates[index], counts.flags[index]) for index, each in enumerate(students)}


def _run_cells(run: Run | None) -> list[Any]:
    if not run:
        return [None] * len(_RUN_COLUMNS)
    return [run.settings.seed, run.throws, int(run.censored), run.estimate, str(run.settings)]


def class_csv(record: ClassRecord, runs: SeedRuns | None) -> bytes:
    """A row for each student, with a column for each question that was put."""
    plan, found = record.plan, findings(record)
    polls = [key for key in plan.choices if any(key in each.votes for each in record.students)]
    columns = ["name", "throws", "hits", "estimate", "flag", "left_out", "id", "solver", "length", "spacing"]
    if runs:
        columns += _RUN_COLUMNS
    earlier = [runs_of_round(**each) for each in plan.earlier]
    columns += [f"round {index + 1}: {name}" for index in range(len(earlier)) for name in _RUN_COLUMNS]
    rows = []
    for each in sorted(record.students, key=lambda student: student.number):
        row: list[Any] = [each.name or each.label, each.throws, each.hits, *found.get(each.number, (None, ""))]
        row += [int(each.left_out), each.number, plan.grid, plan.needle, plan.spacing]
        if runs:
            row += _run_cells(runs.run(each.number))
        row += [cell for by_number in earlier for cell in _run_cells(by_number.get(each.number))]
        row += [dict(enumerate(plan.choices[key])).get(each.votes.get(key, -1)) for key in polls]
        rows.append(row)
    return csv_bytes([*columns, *(f"vote: {key}" for key in polls)], rows)
