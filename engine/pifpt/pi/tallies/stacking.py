"""Counts that stand side by side, as several rounds or several tables, put one under another."""

import re
from collections.abc import Collection
from dataclasses import replace

import numpy as np

from pifpt.fields import quoted
from pifpt.pi.tallies.headings import COUNTED, headed_role, is_cumulative, qualifier
from pifpt.reading.columns import BLANKS
from pifpt.reading.tables import InputTable

_SUMMARY = re.compile(r"\b(total|sum|all|overall|class|mean|average|avg|expected)\b")
Group = dict[str, str]
"""The headings that belong together, by their roles."""


def _role(table: InputTable, heading: str) -> str | None:
    return headed_role(table, heading, whole=True) or headed_role(table, heading, whole=False)


def _groups(table: InputTable) -> list[Group]:
    """Two or more groups that hold the same counts, such as “Throws 1, Hits 1” and “Throws 2, Hits 2”, or none."""
    groups: dict[str, Group] = {}
    for heading in table.columns:
        role = _role(table, heading)
        if role and not (_SUMMARY.search(heading.lower()) or is_cumulative(heading)):
            groups.setdefault(qualifier(heading), {}).setdefault(role, heading)
    counting = {label: group for label, group in groups.items() if group.keys() & COUNTED}
    kinds = {frozenset(group.keys() & COUNTED) for group in counting.values()}
    if len(counting) < 2 or len(kinds) > 1 or kinds == {frozenset(["throws"])}:
        return []
    numbered = all(re.fullmatch(r"((round|trial|run|set|try) )?\d*", label) for label in counting)
    named = "" not in counting and len(kinds.pop()) > 1
    return list(counting.values()) if numbered or named else []


def stacked(table: InputTable, chosen: Collection[str]) -> InputTable:
    """The table with a row for each group of counts, unless a `chosen` column would vanish in that."""
    if not (groups := _groups(table)):
        return table
    shared_roles = [role for role in groups[0] if all(role in group for group in groups)]
    sources = {groups[0][role]: [group[role] for group in groups] for role in shared_roles}
    moved = [heading for headings in sources.values() for heading in headings[1:]]
    spare = [name for name in table.columns if _role(table, name) in COUNTED and name not in {*sources, *moved}]
    if {*moved, *spare} & set(map(table.find, chosen)):
        return table
    filled = np.array([~np.all([table[group[role]].holds(BLANKS) for role in shared_roles], 0) for group in groups])
    filled[0] |= ~filled.any(axis=0)  # so that an absent student is still listed
    kept = filled.ravel()
    lines, columns = np.tile(table.lines, len(groups))[kept], {}
    for name in (name for name in table.columns if name not in {*moved, *spare}):
        cells = np.concatenate([table[each].cells for each in sources.get(name, [name] * len(groups))])
        columns[name] = replace(table[name], cells=cells[kept], lines=lines)
    notes = [f"Read as further rows of the first such columns: {', '.join(map(quoted, moved))}."]
    if spare:
        notes.append(f"Not used: {', '.join(map(quoted, spare))} (each group has its own counts).")
    return replace(table, columns=columns, lines=lines).noting(*notes)
