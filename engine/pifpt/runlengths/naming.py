"""What the solvers, the instances and the cost of a table of runs are called."""

from pathlib import PurePath

import numpy as np

from pifpt.reading.arrays import Ints, Labels
from pifpt.reading.tables import InputTable
from pifpt.reading.units import TIMES, split_unit
from pifpt.runlengths import wide
from pifpt.runlengths.patterns import joint_codes
from pifpt.runlengths.roles import Roles, is_ours
from pifpt.runlengths.scales import Scale


def _joint_labels(table: InputTable, names: list[str], needs: str) -> tuple[Ints, list[list[str]]]:
    """A code for each row, and for each code its label in each of these columns."""
    labels = [table[name].labels for name in names]
    if "" in labels[0][1]:
        table[names[0]].refuse(labels[0][0] == labels[0][1].index(""), f"but each run needs its {needs}")
    codes = joint_codes([each for each, _ in labels], len(table))
    firsts = np.unique(codes, return_index=True)[1]
    return codes, [[texts[each[row]] for each, texts in labels] for row in firsts]


def _our_name(settings: dict[str, str]) -> str:
    k = [f"k = {settings['k']}"] if "k" in settings else []
    length = [f"length {settings['length']}"] if settings.get("length", "") not in ("", "1") else []
    cap = [f"cap {settings['cap']}"] if settings.get("cap") else []
    schedule = [settings["schedule"]] if settings.get("schedule", "") not in ("", "fixed") else []
    return ", ".join([" ".join([settings["solver"], settings["criterion"], *schedule]), *k, *length, *cap])


def named_in_seconds(cost: str) -> str:
    return f"{split_unit(cost, TIMES)[0] or 'time'} (s)"


def _cost_headings(roles: Roles, scale: Scale) -> list[str]:
    """Without their units, if those no longer hold."""
    return wide.without_units(roles["cost"]) if scale.converted.keys() & roles["cost"] else roles["cost"]


def cost_name(table: InputTable, roles: Roles, scale: Scale) -> str:
    names = _cost_headings(roles, scale)
    if not roles.wide:
        return names[0] if table.headed else "cost"
    name = "cost" if wide.solver_names(names) == names else wide.heading_alone(names[0])
    return name if names == roles["cost"] else named_in_seconds(name)


def solver_codes(table: InputTable, roles: Roles, scale: Scale) -> tuple[Ints, list[str]]:
    """Each row's solver. Without a column of solvers, all runs take the name of their file or sheet."""
    if roles.solver_a_column:
        return np.zeros(len(table), np.int32), wide.solver_names(_cost_headings(roles, scale))
    if not (names := roles["solver"]):
        return np.zeros(len(table), np.int32), [table.name if ": " in table.name else PurePath(table.name).stem]
    codes, labels = _joint_labels(table, names, "solver")
    keys = [name.lower() for name in names]
    if is_ours(table) and {"solver", "criterion"} <= set(keys):
        return codes, [_our_name(dict(zip(keys, parts, strict=True))) for parts in labels]
    return codes, [" ".join(parts).strip() for parts in labels]


def instance_codes(table: InputTable, roles: Roles) -> tuple[Ints, Labels | None]:
    if not roles["instance"]:
        return np.zeros(len(table), np.int32), None
    codes, labels = _joint_labels(table, roles["instance"], "instance")
    return codes, np.array([" / ".join(parts) for parts in labels], object)
