"""`pifpt run`, `batch` and `exact`."""

from typing import Any

import pifpt
from pifpt.pi.series import SERIES
from pifpt.pi.settings import LEVEL, REPLICATES, RUN_FIELDS, RUNS, THREADS, Settings, settings
from pifpt.progress import Progress
from pifpt_dash import figures
from pifpt_dash.cli.command import Report, add_command, writable, write_file
from pifpt_dash.files.csv_files import runs_csv


def add_commands(commands: Any) -> None:
    add_command(commands, run, (*RUN_FIELDS, LEVEL))
    parser = add_command(commands, batch, (*RUN_FIELDS, RUNS, REPLICATES, THREADS, LEVEL))
    parser.add_argument("--csv", type=writable, metavar="FILE", help="Write one row a run.")
    add_command(commands, exact, (*RUN_FIELDS, LEVEL))


def _settings(options: Any, progress: Progress) -> Settings:
    return settings(**{field.name: getattr(options, field.name) for field in RUN_FIELDS}, progress=progress)


def run(options: Any, progress: Progress) -> Report:
    """Run one seed, or sum a series (--solver newton or bbp, k from 0)."""
    if str(options.solver).lower() in SERIES:
        summed = pifpt.run_series(options.solver, options.k)
        return Report(summed.as_dict(), lambda: [summed], lambda: figures.pictures_of(summed))
    chosen = _settings(options, progress)
    result = pifpt.run(chosen, level=options.level, progress=progress)
    parts = result.table(), result, result.interval_sentence()
    return Report(result.as_dict(), lambda: parts, lambda: figures.pictures_of(result))


def batch(options: Any, progress: Progress) -> Report:
    """Run many seeds and summarise them."""
    chosen = _settings(options, progress)
    sizes = {name: getattr(options, name) for name in ("runs", "replicates", "threads", "level")}
    result = pifpt.batch(chosen, progress=progress, **sizes)
    if options.csv:
        write_file(options.csv, runs_csv([result], progress))
    from pifpt.pi.tables import batch_tables, caution, describe

    return Report(
        result.as_dict(),
        lambda: [describe([result]), *batch_tables([result]), caution(result)],
        lambda: figures.pictures_of(result),
    )


def exact(options: Any, progress: Progress) -> Report:
    """Compute the fewest throws, and the exact mean and quantiles."""
    chosen = _settings(options, progress)
    answers = pifpt.exact(chosen, level=options.level, progress=progress)
    return Report(answers.as_dict(), lambda: [answers], lambda: figures.pictures_of(answers))
