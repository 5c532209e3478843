"""The two columns that pifpt's own class CSV adds to the counts: its floor, and the students who were left out."""

import numpy as np

from pifpt.fields import Ambiguous, InputError
from pifpt.pi.solvers import SOLVERS
from pifpt.pi.tallies.settings import GRID
from pifpt.reading.columns import BLANKS
from pifpt.reading.tables import InputTable

_POINTS = ("", ".0", ",0", ".00", ",00")  # a spreadsheet may add one
_YES = {"true", "yes", *(f"1{point}" for point in _POINTS)}
_NO = {"false", "no", *(f"0{point}" for point in _POINTS)} | BLANKS


def class_columns(table: InputTable) -> dict[str, str]:
    """The headings of those that it has, by their roles, which are "solver" and "left out"."""
    expected = {"solver": ("solver", set(SOLVERS) | BLANKS), "left out": ("leftout", _YES | _NO)}
    return {
        role: heading
        for role, (name, words) in expected.items()
        for heading in table.named(name)
        if table[heading].holds(words).all()
    }


def without_left_out(table: InputTable) -> InputTable:
    if not (heading := class_columns(table).get("left out")):
        return table
    return table.without([(np.flatnonzero(table[heading].holds(_YES)), "marked as left out")])


def solver_of(table: InputTable, given: str | None) -> str:
    """As given, or as the table has it. The two must agree."""
    heading = class_columns(table).get("solver")
    named = [name for name in SOLVERS if heading and table[heading].holds({name}).any()]
    if len(named) > 1:
        raise InputError(f"{table.name} has counts for {' and '.join(named)}, and counts are pooled only for one floor")
    if named and given and given != named[0]:
        floor = SOLVERS[named[0]].title
        question = f"{table.name} is of {floor.lower()}, not {SOLVERS[given].title.lower()}. Change the floor?"
        raise Ambiguous(question, "solver", named, {named[0]: floor})
    return named[0] if named else given or GRID.default
