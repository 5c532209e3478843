"""`pifpt compare` and `pifpt tally`."""

from dataclasses import replace
from importlib import import_module
from typing import Any

from pifpt.pi.tallies.settings import COUNTS, GRID, NEEDLE, SPACING
from pifpt_dash.cli.terminal import add_command, progress_line, report

_CHOICES = {
    "cost": "The column to compare, or “each” if every column is a solver.",
    "solver": "The column that names the solver, or “none”.",
    "outcome": "The column that tells solved from timed out, or “none”.",
    "solved": "The outcomes that mean solved, with commas between.",
    "instance": "The column that names the problem, or “none”.",
    "limit": "Runs that cost this much timed out.",
}


def add_commands(commands: Any) -> None:
    parser = add_command(commands, "compare", compare)
    parser.add_argument("files", nargs="+", metavar="FILE")
    for name, help_text in _CHOICES.items():
        parser.add_argument(f"--{name}", help=help_text)
    parser.add_argument(
        "--pool", choices=("auto", "yes", "no"), default="auto", help="Pool files that name the same solver."
    )
    fields = replace(GRID, name="solver"), replace(NEEDLE, name="length"), SPACING, COUNTS
    add_command(commands, "tally", tally, fields).add_argument("file", metavar="FILE")


def compare(options: Any) -> None:
    """Compare any solvers from tables of their runs."""
    from pifpt.runlengths.columns import LIMIT, Choices
    from pifpt.runlengths.gathering import analyse
    from pifpt.runlengths.loading import read_runs, read_tables

    choices = Choices(**{name: getattr(options, name) for name in _CHOICES} | {"limit": LIMIT.parse(options.limit)})
    readings = [read_runs(table, choices) for table in read_tables(options.files)]
    with progress_line() as progress:
        result = analyse(readings, {"yes": True, "no": False}.get(options.pool), progress)
    caption = f"{result.cost}; from {', '.join(reading.table.name for reading in readings[:8])}"
    figures = "pifpt_dash.figures.comparison"
    report(
        options,
        result.as_dict(),
        "\n".join(map(str, readings)),
        result,
        chart=lambda: import_module(figures).comparison_outputs(result, caption)[0],
    )


def tally(options: Any) -> None:
    """Estimate π from a class's real throws."""
    from pifpt.pi.tallies import reading as counting

    result = counting.tally(options.file, options.solver, options.length, options.spacing, options.counts)
    report(
        options, result.as_dict(), result, chart=lambda: import_module("pifpt_dash.figures.tally").tally_chart(result)
    )
