"""Every feature through each interface, slowest first. Usage: waits.py [python] [command] [browser [JOURNEY…]] [start]

Cold is the first time in a process, and warm the next, with other settings; a command is always cold. Unattended is the
longest stretch, at the usual size, in which the user gets neither the result nor progress with a way to cancel.
"""

import sys
from itertools import chain

import measure  # noqa: F401
from journeys import JOURNEYS
from waits_at_start import start_table
from waits_in_browser import browser_waits
from waits_in_commands import command_waits
from waits_in_python import python_waits

from pifpt.text import Table, cell_text

INTERFACES = {
    "python": python_waits,
    "command": command_waits,
    "browser": lambda: browser_waits([each.__name__ for each in JOURNEYS if each.__name__ in sys.argv]),
}


def main(parts: list[str]) -> None:
    waits = []
    for wait in chain.from_iterable(INTERFACES[name]() for name in parts if name in INTERFACES):
        waits.append(wait)
        print(*map(cell_text, wait), file=sys.stderr, flush=True)
    waits.sort(key=lambda wait: -(wait.warm or wait.cold))
    print(Table("Seconds", ("through", "feature", "cold", "warm", "10× size", "unattended"), waits))
    if "start" in parts:
        print(f"\n{start_table()}")


if __name__ == "__main__":
    main(sys.argv[1:] or [*INTERFACES, "start"])
