"""`pifpt compare` and `pifpt tally`."""

from dataclasses import replace
from typing import Any

import pifpt
from pifpt.pi.tallies.settings import COUNTS, GRID, NEEDLE, ROWS, SPACING, THROWS
from pifpt.progress import Progress
from pifpt.reading.settings import SKIP
from pifpt.runlengths.settings import BASELINE, CHOICE_FIELDS, ONLY, POOL, POOLING
from pifpt_dash import figures
from pifpt_dash.cli.command import Report, add_command


def add_commands(commands: Any) -> None:
    parser = add_command(commands, compare, (*CHOICE_FIELDS, POOL, ONLY, BASELINE))
    parser.add_argument("files", nargs="+", metavar="FILE")
    solver = replace(GRID, name="solver", default=None, help=f"{GRID.help} By default the table's, or needles1.")
    fields = solver, replace(NEEDLE, name="length"), SPACING, COUNTS, THROWS, ROWS, SKIP
    parser = add_command(commands, tally, fields)
    parser.add_argument("file", metavar="FILE")
    about = "A column's role, as in hits=crossed. The roles are name, throws, hits, misses, length and spacing."
    parser.add_argument("--column", action="append", default=[], metavar="ROLE=HEADING", help=about)


def compare(options: Any, progress: Progress) -> Report:
    """Compare any solvers from tables of their runs."""
    choices = {field.name: field.parse(getattr(options, field.name)) for field in (*CHOICE_FIELDS, ONLY, BASELINE)}
    pool = POOLING[POOL.parse(options.pool)]
    result = pifpt.compare(*options.files, pool=pool, progress=progress, **choices)
    return Report(result.as_dict(), lambda: [result], lambda: figures.pictures_of(result))


def tally(options: Any, _: Progress) -> Report:
    """Estimate π from a class's real throws."""
    choices = {
        name: getattr(options, name) for name in ("solver", "length", "spacing", "counts", "throws", "rows", "skip")
    }
    columns = dict(each.partition("=")[::2] for each in options.column)
    result = pifpt.tally(options.file, **choices, columns=columns)
    return Report(result.as_dict(), lambda: [result], lambda: figures.pictures_of(result))
