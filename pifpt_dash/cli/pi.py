"""`pifpt run`, `batch` and `exact`."""

from dataclasses import replace
from importlib import import_module
from typing import TYPE_CHECKING, Any

import pifpt
from pifpt.pi.series import SERIES
from pifpt.pi.settings import REPLICATES, RUN_FIELDS, RUNS, THREADS, Settings, settings
from pifpt.progress import Progress
from pifpt.text import Table
from pifpt_dash.cli.terminal import add_command, progress_line, report, writable, write_file

if TYPE_CHECKING:
    from pifpt_dash.drawing.chart import Chart


def add_commands(commands: Any) -> None:
    add_command(commands, "run", run, RUN_FIELDS)
    parser = add_command(commands, "batch", batch, (*RUN_FIELDS, RUNS, REPLICATES, THREADS))
    parser.add_argument("--csv", type=writable, metavar="FILE", help="Write one row a run.")
    add_command(commands, "exact", exact, RUN_FIELDS)


def _settings(options: Any, progress: Progress) -> Settings:
    return settings(**{field.name: getattr(options, field.name) for field in RUN_FIELDS}, progress=progress)


def run(options: Any) -> None:
    """Run one seed, or sum a series (--solver newton or bbp, k from 0)."""
    if str(options.solver).lower() in SERIES:
        summed = pifpt.run_series(options.solver, options.k)
        return report(
            options, summed.as_dict(), summed, chart=lambda: import_module("pifpt_dash.figures.series").terms_chart()
        )
    with progress_line() as progress:
        result = pifpt.run(_settings(options, progress))

    def chart() -> "Chart":
        from pifpt_dash.figures.trace import trace_chart

        return trace_chart(pifpt.record(result.settings))

    estimate = "undefined" if result.estimate is None else f"{result.estimate:.{min(result.settings.k + 3, 15)}f}"
    row = (
        result.throws,
        result.misses,
        result.restarts,
        None if result.last_seed is None else str(result.last_seed),
        estimate,
        "yes" if result.leapt else "no",
    )
    table = Table(str(result.settings), ("throws", "misses", "restarts", "last seed", "estimate", "leapt"), [row])
    report(options, result.as_dict(), table, result, chart=chart)


def _law_chart(name: str, chosen: Settings, sample: Any, caption: str) -> "Chart":
    from pifpt_dash.figures.distributions import Series, ecdf_chart

    series = [Series(name, sample, chosen.solver, exact=pifpt.exact(chosen).curve)]
    if chosen.criterion == "plain":
        return ecdf_chart(
            [replace(series[0], unfinished="undefined")],
            "|estimate − target|",
            caption,
            "Distribution of the final error",
        )
    return ecdf_chart(series, "throws to pass", caption, "Share of runs that have passed", exponential=True)


def batch(options: Any) -> None:
    """Run many seeds and summarise them."""
    from pifpt.pi.tables import batch_tables, caution, describe
    from pifpt_dash.files import runs_csv

    with progress_line() as progress:
        sizes = {name: getattr(options, name) for name in ("runs", "replicates", "threads")}
        result = pifpt.batch(_settings(options, progress), progress=progress, **sizes)
    if options.csv:
        write_file(options.csv, runs_csv([result]))
    caption = describe([result])
    readable = [] if options.json else [caption, *batch_tables([result]), caution(result)]
    report(
        options,
        result.as_dict(),
        *readable,
        chart=lambda: _law_chart(result.name, result.settings, result.outcome, caption),
    )


def exact(options: Any) -> None:
    """Compute the fewest throws, and the exact mean and quantiles."""
    with progress_line() as progress:
        chosen = _settings(options, progress)
        answers = pifpt.exact(chosen, progress=progress)
    report(options, answers.as_dict(), answers, chart=lambda: _law_chart("", chosen, None, str(chosen)))
