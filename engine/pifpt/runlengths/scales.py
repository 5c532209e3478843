"""The unit in which a table's costs are compared, and what turns each column into it."""

from dataclasses import dataclass, field

from pifpt.fields import quoted
from pifpt.reading.tables import InputTable
from pifpt.reading.units import SECOND, TIMES, Unit


@dataclass(frozen=True)
class Scale:
    """`unit` is None if the headings do not give one. `converted` holds the columns that are in another."""

    unit: Unit | None = None
    converted: dict[str, Unit] = field(default_factory=dict)
    notes: tuple[str, ...] = ()

    def factor(self, name: str) -> tuple[int, int]:
        """What a column is multiplied and then divided by, which keeps 60000 ms at exactly 60 s."""
        if self.unit is None or name not in self.converted:
            return 1, 1
        return (self.converted[name].size / self.unit.size).as_integer_ratio()


def find_scale(table: InputTable, costs: list[str], limits: list[str]) -> Scale:
    """Costs in different units are compared in seconds, and a limit takes the unit of the costs."""
    units = {name: unit for name in [*costs, *limits] if (unit := table[name].unit(TIMES))}
    stated = {units[name] for name in costs if name in units}
    if not stated:
        return Scale()
    common = stated.pop() if len(stated) == 1 else SECOND
    converted = {name: unit for name, unit in units.items() if unit != common}
    notes = [f"Converted {quoted(name)} from {unit.symbol} to {common.symbol}." for name, unit in converted.items()]
    if unstated := [name for name in costs if name not in units]:
        notes.append(f"Taken to be in {common.symbol}, for want of a unit: {', '.join(map(quoted, unstated[:12]))}.")
    return Scale(common, converted, tuple(notes))
