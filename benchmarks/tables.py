"""Reading and analysing tables of runs, beside pandas reading the same file and scipy's Kaplan–Meier and bootstrap."""

import io
from functools import partial
from typing import Any

import pandas as pd
from inputs import benchmark_table, table_of_runs
from measure import peak_megabytes, timed
from scipy import stats

import pifpt
from pifpt.text import Table
from pifpt_dash.figures.comparison import comparison_charts


def ours(content: bytes) -> int:
    """The points that go to the browser."""
    result = pifpt.compare(pifpt.Upload("runs", content))
    result.tables()
    return sum(len(layer) for chart in comparison_charts(result, "") for layer in chart.layers)


def with_scipy(content: bytes) -> None:
    for _, runs in pd.read_csv(io.BytesIO(content)).groupby("solver"):
        solved = (runs.status == "solved").to_numpy()
        stats.ecdf(stats.CensoredData.right_censored(runs.seconds, ~solved))
        per_success = lambda cost, wins, axis: cost.sum(axis) / wins.sum(axis)  # noqa: E731
        stats.bootstrap(
            (runs.seconds, solved), per_success, paired=True, n_resamples=2000, method="percentile", batch=10
        )


def main() -> None:
    for warm_up in (ours, with_scipy):
        warm_up(table_of_runs(100))
    rows: list[list[Any]] = []
    for size, options in ((10**4, {}), (10**6, {}), (10**6, {"separator": ";", "decimal": ","})):
        seconds, points = timed(partial(ours, table_of_runs(size, **options)), 5 if size < 10**6 else 1)
        rows.append([f"{size:,} rows{', decimal commas' * bool(options)}", seconds, points, peak_megabytes()])
    for solvers, instances, seeds in ((50, 400, 1), (200, 1000, 1), (10, 5000, 20)):
        seconds, points = timed(partial(ours, benchmark_table(solvers, instances, seeds)), 1)
        rows.append([f"{solvers} solvers × {instances:,} instances × {seeds}", seconds, points, peak_megabytes()])
    ratio = timed(partial(with_scipy, table_of_runs(10**4)), 5)[0] / rows[0][1]
    print(Table("From bytes to charts", ("table", "seconds", "points drawn", "peak MB"), rows))
    print(f"\nAt 10,000 rows: {ratio:.1f} times as fast as pandas and scipy")


if __name__ == "__main__":
    main()
