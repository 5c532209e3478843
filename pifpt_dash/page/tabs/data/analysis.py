"""From a visitor's files and corrections to a comparison. It runs inside a job, and touches no page."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from pifpt.comparing import with_replays
from pifpt.fields import InputError
from pifpt.progress import Progress, part
from pifpt.reading.accounts import Account, Unread
from pifpt.reading.sources import Upload, read_tables
from pifpt.reading.tables import InputTable
from pifpt.runlengths.comparison import Comparison
from pifpt.runlengths.gathering import analyse
from pifpt.runlengths.loading import Reading, try_reading
from pifpt.runlengths.settings import Choices
from pifpt.workers import take_turn
from pifpt_dash.state.holdings import SAMPLE

Layout = tuple[str, ...]


def layout_of(table: InputTable) -> Layout:
    """Tables with the same columns share their corrections, but not with the sample."""
    return (SAMPLE, *table.columns) if table.name == SAMPLE else tuple(table.columns)


@dataclass(frozen=True)
class Request:
    """`skips` are the lines to leave out of each table, by its name."""

    sources: list[Upload]
    choices: Mapping[Layout, Choices]
    skips: Mapping[str, tuple[int, ...] | None]
    pool: bool | None
    only: tuple[str, ...]
    baseline: str | None


@dataclass
class Analysis:
    """As far as it got. With a `problem`, `stuck_at` is the source at fault and `stuck_table` its table, if any."""

    tables: dict[Upload, list[InputTable]] = field(default_factory=dict)
    accounts: dict[InputTable, Account] = field(default_factory=dict)
    solvers: list[str] = field(default_factory=list)
    result: Comparison | None = None
    problem: InputError | None = None
    stuck_at: Upload | None = None
    stuck_table: InputTable | None = None


def _read_source(analysis: Analysis, request: Request, source: Upload, progress: Progress) -> list[Reading]:
    readings = []
    for table in analysis.tables[source]:
        choices = replace(request.choices.get(layout_of(table), Choices()), skip=request.skips.get(table.name))
        reading = take_turn(try_reading, table, choices)
        if isinstance(reading, Unread):
            analysis.accounts[table], analysis.stuck_table = reading.account, table
            raise reading.problem
        readings.append(with_replays(reading, progress))
        analysis.accounts[table] = readings[-1].account
    return readings


def work_through(request: Request, known: Mapping[Upload, list[InputTable]], progress: Progress) -> Analysis:
    """`known` holds the tables that were parsed before."""
    analysis, readings = Analysis({each: known[each] for each in request.sources if each in known}), []
    try:
        for index, source in enumerate(request.sources):
            step, analysis.stuck_at = part(part(progress, 0, 2), index, len(request.sources)), source
            step(0)
            analysis.tables[source] = known.get(source) or take_turn(read_tables, source)
            readings += _read_source(analysis, request, source, step)
        analysis.stuck_at = None
        analysis.solvers = list(dict.fromkeys(name for reading in readings for name in reading.solvers))
        only = tuple(name for name in request.only if name in analysis.solvers)
        baseline = request.baseline if not only or request.baseline in only else None
        result = analyse(readings, request.pool, only, baseline, part(progress, 1, 2))
    except InputError as problem:
        return replace(analysis, problem=problem)
    by_name = {account.table.name: account for account in result.accounts}
    accounts = {table: by_name.get(table.name, account) for table, account in analysis.accounts.items()}
    return replace(analysis, result=result, accounts=accounts)
