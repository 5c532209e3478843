"""`pifpt compare` and `pifpt tally`."""

from dataclasses import replace
from typing import Any

import pifpt
from pifpt.pi.tallies.settings import COUNTS, GRID, NEEDLE, SPACING
from pifpt.progress import Progress
from pifpt.runlengths.settings import CHOICE_FIELDS, POOL, POOLING
from pifpt_dash import figures
from pifpt_dash.cli.command import Report, add_command


def add_commands(commands: Any) -> None:
    add_command(commands, compare, (*CHOICE_FIELDS, POOL)).add_argument("files", nargs="+", metavar="FILE")
    fields = replace(GRID, name="solver"), replace(NEEDLE, name="length"), SPACING, COUNTS
    add_command(commands, tally, fields).add_argument("file", metavar="FILE")


def compare(options: Any, progress: Progress) -> Report:
    """Compare any solvers from tables of their runs."""
    chosen = {field.name: field.parse(getattr(options, field.name)) for field in CHOICE_FIELDS}
    pool = POOLING[POOL.parse(options.pool)]
    from pifpt.runlengths.columns import Choices
    from pifpt.runlengths.gathering import analyse, sources_text
    from pifpt.runlengths.loading import read_runs, read_tables

    readings = [read_runs(table, Choices(**chosen)) for table in read_tables(options.files)]
    result = analyse(readings, pool, progress)
    return Report(
        result.as_dict(),
        lambda: ["\n".join(map(str, readings)), result],
        lambda: figures.comparison_outputs(result, sources_text(result, readings))[0],
    )


def tally(options: Any, _: Progress) -> Report:
    """Estimate π from a class's real throws."""
    result = pifpt.tally(options.file, options.solver, options.length, options.spacing, options.counts)
    return Report(result.as_dict(), lambda: [result], lambda: figures.tally_chart(result))
