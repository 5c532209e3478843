"""A class on disk: one SQLite file, which only its owner can read and only one server can open."""

import json
import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
from platformdirs import user_data_path

from pifpt.fields import InputError
from pifpt_dash.classroom.record import ClassRecord, Plan, Poll, Student

FORMAT_VERSION = 1
_SCHEMA = f"""
    BEGIN;
    CREATE TABLE plan (only INTEGER PRIMARY KEY CHECK (only = 1), json TEXT NOT NULL);
    CREATE TABLE students (
        number INTEGER PRIMARY KEY, token TEXT, name TEXT NOT NULL, version INTEGER NOT NULL,
        trail TEXT NOT NULL, round INTEGER NOT NULL, votes TEXT NOT NULL, left_out INTEGER NOT NULL
    );
    PRAGMA user_version = {FORMAT_VERSION};
    COMMIT;
"""


def data_folder() -> Path:
    return Path(os.environ.get("PIFPT_DATA") or user_data_path("pifpt", appauthor=False))


def make_private_file(path: Path) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    path.touch(mode=0o600)


def _row(student: Student) -> tuple[Any, ...]:
    trail, votes = json.dumps(student.trail.tolist()), json.dumps(student.votes)
    return student.number, student.token, student.name, student.version, trail, student.round, votes, student.left_out


def _student(row: tuple[Any, ...]) -> Student:
    number, token, name, version, trail, round, votes, left_out = row
    totals = np.array(json.loads(trail), np.int64)
    return Student(number, token, name, version, totals, round, json.loads(votes), bool(left_out))


def _plan(text: str) -> Plan:
    values = json.loads(text)
    return Plan(**values | {"poll": values["poll"] and Poll(**values["poll"])})


class ClassFile:
    """Nothing is written until the first `save`. Each method raises InputError if the file cannot be used."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "class.sqlite"
        self._connection: sqlite3.Connection | None = None

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            busy = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
            cause = "another pifpt server has it open" if busy else getattr(error, "strerror", error)
            raise InputError(
                f"the class cannot be kept in {self.path}: {cause}. Set PIFPT_DATA to use another folder"
            ) from None

    def _opened(self) -> sqlite3.Connection:
        if self._connection:
            return self._connection
        make_private_file(self.path)
        connection = sqlite3.connect(self.path, timeout=0, check_same_thread=False)
        try:
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            if version > FORMAT_VERSION:
                raise InputError(f"the class in {self.path} is in format {version}, which needs a newer pifpt")
            connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; BEGIN IMMEDIATE; COMMIT")
            if not version:
                connection.executescript(_SCHEMA)
        except Exception:
            connection.close()
            raise
        self._connection = connection
        return connection

    def load(self) -> ClassRecord | None:
        with self._explaining():
            if not self.path.exists():
                return None
            plan = self._opened().execute("SELECT json FROM plan").fetchone()
            rows = self._opened().execute("SELECT * FROM students ORDER BY number").fetchall()
        return ClassRecord(_plan(plan[0]), tuple(map(_student, rows))) if plan else None

    def save(self, plan: Plan | None, students: Iterable[Student] = (), removed: Iterable[int] = ()) -> None:
        """Write what has changed, all or nothing. `removed` holds students' numbers."""
        with self._explaining(), self._opened() as connection:
            if plan:
                connection.execute("REPLACE INTO plan VALUES (1, ?)", [json.dumps(asdict(plan))])
            connection.executemany("DELETE FROM students WHERE number = ?", [[number] for number in removed])
            connection.executemany("REPLACE INTO students VALUES (?, ?, ?, ?, ?, ?, ?, ?)", map(_row, students))

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def delete(self) -> None:
        with self._explaining():
            self.close()  # which also removes its write-ahead log
            self.path.unlink(missing_ok=True)
