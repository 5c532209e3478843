"""A server's one class, as it changes. Only the thread that serves pages and phones may call it."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Any

import pifpt
from pifpt.fields import InputError
from pifpt.pi.settings import Settings
from pifpt.pi.tallies.pooling import Counts
from pifpt.pi.tallies.sizes import given_ratio
from pifpt_dash.classroom.key import TeacherKey
from pifpt_dash.classroom.record import MOST_PHONES, ClassRecord, Plan, Poll, Student
from pifpt_dash.classroom.reports import Report, clean_name
from pifpt_dash.classroom.seeds import SeedRuns, Standings
from pifpt_dash.classroom.storage import ClassFile

_FULL = f"the class is full, at its limit of {MOST_PHONES:,} phones"


@dataclass(frozen=True, eq=False)
class Snapshot:
    """The class as it was last saved, if there is one, and what has gone wrong with its file, if anything."""

    record: ClassRecord | None = None
    standings: Standings | None = None
    problem: str = ""


class Room:
    """The teacher's changes are saved at once, and the phones' at the next `save`. Any thread may read `snapshot`.

    `addresses` are those at which phones can reach this server's /join, as far as it knows.
    """

    def __init__(self, folder: Path, addresses: Sequence[str] = ()) -> None:
        self.key, self.addresses, self._file = TeacherKey(folder), addresses, ClassFile(folder)
        self.seed_runs: SeedRuns | None = None
        self._take_up(None)
        try:
            self._take_up(self._file.load())
        except InputError as error:
            self.snapshot = Snapshot(problem=str(error))

    def _take_up(self, record: ClassRecord | None) -> None:
        students = record.students if record else ()
        self.plan = record.plan if record else None
        self._students = {each.number: each for each in students}
        self._numbers = {each.token: each.number for each in students if each.token}
        self._moments = count(max((int(each.trail[-1, 0]) for each in students), default=0) + 1)
        self._unsaved: set[int] = set()
        self._begin_round()
        self._publish()

    def _begin_round(self) -> None:
        if self.seed_runs:
            self.seed_runs.stop()
        self.seed_runs = SeedRuns(pifpt.settings(**self.plan.run)) if self.plan and self.plan.run else None
        self._runs_seen = 0

    def _runners(self) -> list[Student]:
        return [each for each in self._students.values() if self.plan and each.round == self.plan.round]

    def _publish(self) -> None:
        record = ClassRecord(self.plan, tuple(self._students.values())) if self.plan else None
        standings = None
        if self.seed_runs:
            self._runs_seen = self.seed_runs.made
            standings = self.seed_runs.standings(each.number for each in self._runners() if not each.left_out)
        self.snapshot = Snapshot(record, standings)

    def save(self) -> None:
        """Write and show what the phones have changed. If the disk refuses, it is all tried again the next time."""
        if self.seed_runs:
            self.seed_runs.ask_for(each.number for each in self._runners())
        if self._unsaved:
            try:
                self._file.save(None, [self._students[number] for number in self._unsaved])
            except InputError as error:
                self.snapshot = replace(self.snapshot, problem=str(error))
                return
            self._unsaved.clear()
            self._publish()
        elif self.seed_runs and self.seed_runs.made != self._runs_seen:
            self._publish()

    # What a phone does

    def student(self, token: str) -> Student | None:
        return self._students.get(self._numbers.get(token, 0))

    def _free_numbers(self) -> list[int]:
        return [number for number in range(1, MOST_PHONES + 1) if number not in self._students]

    def _put(self, student: Student) -> None:
        self._students[student.number] = student
        self._unsaved.add(student.number)

    def _admit(self, plan: Plan, token: str) -> Student:
        if plan.locked:
            raise InputError("the class is locked; ask your teacher to unlock it")
        if len(self._students) >= MOST_PHONES:
            raise InputError(_FULL)
        student = Student(self._free_numbers()[0], token)
        self._numbers[token] = student.number
        self._put(student)
        return student

    def receive(self, report: Report) -> None:
        """While the class is paused a report is not taken, and its phone sends it again afterwards."""
        plan = self.plan
        if not plan or report.plan != plan.id:
            return
        student = self.student(report.token) or self._admit(plan, report.token)
        if plan.paused or report.version <= student.version:
            return
        votes, poll = student.votes, plan.poll
        if poll and poll.key == report.poll and not poll.revealed and report.choice < len(poll.choices):
            votes = {**votes, poll.key: report.choice}
        student = student.with_totals(report.throws, report.hits, next(self._moments))
        round = plan.round if report.round == plan.round else student.round
        self._put(replace(student, version=report.version, name=clean_name(report.name), round=round, votes=votes))

    # What the teacher does

    def start(self, record: ClassRecord | None = None) -> None:
        """Begin a class, or bring back one that has ended. One that is on stays."""
        if self.plan:
            return
        if stored := self._file.load():  # another server had it open when this one started
            return self._take_up(stored)
        record = record or ClassRecord(Plan(secrets.token_hex(8)))
        self.key.keep()
        self._file.save(record.plan, record.students)
        self._take_up(record)

    def end(self) -> ClassRecord:
        """Delete the class. Returns what it held."""
        record = ClassRecord(self._plan_in_force(), tuple(self._students.values()))
        self._file.delete()
        self._take_up(None)
        return record

    def _plan_in_force(self) -> Plan:
        if not self.plan:
            raise InputError("no class is on; start one under Phones")
        return self.plan

    def change(self, **choices: Any) -> None:
        before = self._plan_in_force()
        plan = replace(before, **choices)
        given_ratio(plan.grid, plan.needle, plan.spacing)  # which refuses sizes that do not fit
        self._file.save(plan)
        self.plan = plan
        if plan.round != before.round:
            self._begin_round()
        self._publish()

    def deal_seeds(self, settings: Settings) -> None:
        """Begin a new round of Run my seed. The same settings would give the same runs, so they keep this one."""
        plan = self._plan_in_force()
        if settings.as_dict() == plan.run:
            return self.change(activity="seeds")
        numbers = [each.number for each in self._runners()]
        ended = [{"run": plan.run, "numbers": numbers}] if plan.run and numbers else []
        self.change(activity="seeds", run=settings.as_dict(), round=plan.round + 1, earlier=[*plan.earlier, *ended])

    def ask(self, poll: Poll | None, **changes: Any) -> None:
        asked = {poll.key: poll.choices} if poll else {}
        self.change(poll=poll, choices={**self._plan_in_force().choices, **asked}, **changes)

    def leave_out(self, number: int, left_out: bool) -> None:
        if number in self._students:
            self._put(replace(self._students[number], left_out=left_out))
            self.save()

    def take_rows(self, rows: Counts) -> None:
        """Put a tally's students beside the phones, in place of any rows that were added before."""
        plan = self._plan_in_force()
        if (rows.solver, rows.ratio) != (plan.grid, plan.ratio):
            raise InputError("these rows have another floor or other sizes than the phones, so they cannot be pooled")
        earlier = [each.number for each in self._students.values() if each.token is None]
        numbers = sorted([*earlier, *self._free_numbers()])
        if len(rows.names) - 1 > len(numbers):
            raise InputError(f"these rows would take the class over its limit of {MOST_PHONES:,}")
        added = [
            Student(number, None, clean_name(name)).with_totals(int(throws), int(hits), next(self._moments))
            for number, name, throws, hits in zip(numbers, rows.names[:-1], rows.throws, rows.hits, strict=False)
        ]
        self._file.save(None, added, removed=earlier)
        for number in earlier:
            del self._students[number]
            self._unsaved.discard(number)
        self._students |= {each.number: each for each in added}
        self._publish()
