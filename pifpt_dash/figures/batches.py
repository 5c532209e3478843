"""Batches of the π solvers, with their exact laws."""

from collections.abc import Mapping, Sequence

from pifpt.pi.batches import Batch
from pifpt.pi.exact import Exact
from pifpt.pi.settings import Settings
from pifpt.pi.tables import describe
from pifpt.text import cell_text, counted, number
from pifpt_dash.drawing.chart import Chart
from pifpt_dash.figures.distributions import Series, ecdf_chart, replicate_chart, survival_chart


def _series(settings: Settings, batch: Batch | None, exact: Exact | None, name: str = "") -> Series:
    """In its solver's colour. Marks are filled under fptR and hollow otherwise."""
    return Series(
        name or f"{settings.solver} {settings.criterion}",
        batch.outcome if batch else None,
        settings.solver,
        hollow=settings.criterion != "fptR",
        exact=exact.curve if exact else None,
        exact_mean=exact.mean if exact else None,
        unfinished="undefined" if settings.criterion == "plain" else "censored",
    )


def batch_series(batch: Batch) -> Series:
    return _series(batch.settings, batch, None)


def _error_chart(series: Sequence[Series], caption: str) -> Chart:
    return ecdf_chart(series, "|estimate − target|", caption, "ECDF of the final error under plain", empty=(1e-4, 1))


def passage_chart(
    series: Sequence[Series], caption: str, title: str = "Share of runs that have passed (ECDF)"
) -> Chart:
    return ecdf_chart(series, "throws to pass", caption, title, exponential=True)


def outcome_chart(settings: Settings, batch: Batch | None, exact: Exact) -> Chart:
    """An exact law, and a batch beside it if there is one."""
    draw = _error_chart if settings.criterion == "plain" else passage_chart
    return draw([_series(settings, batch, exact)], describe([batch]) if batch else str(settings))


def so_far_chart(settings: Settings, runs: Batch | None, exact: Exact | None) -> Chart:
    """The runs that Live has played."""
    series = _series(settings, runs, exact, counted(len(runs or ()), "run"))
    caption = f"{settings}; the seed and then those of its batch"
    if settings.criterion == "plain":
        return _error_chart([series], caption)
    means = [f"mean {cell_text(runs.throws.summary.mean)}"] if runs else []
    means += [f"exact mean {number(exact.mean) if exact.mean else 'not computed'}"] if exact else []
    return ecdf_chart([series], "throws to pass", caption, f"ECDF so far: {', '.join(means)}".rstrip(": "))


def batch_charts(
    plan: Sequence[Settings], batches: Sequence[Batch], answers: Mapping[Settings, Exact], whole: bool
) -> dict[str, Chart]:
    """The charts of the runs so far. Batches yet to start keep their places, so that the plots only repaint."""
    started = {batch.settings: batch for batch in batches}
    series = {settings: _series(settings, started.get(settings), answers.get(settings)) for settings in plan}
    plain = [series[settings] for settings in plan if settings.criterion == "plain"]
    passage = [series[settings] for settings in plan if settings.criterion != "plain"]
    caption = describe(batches) + ("" if whole else "; unfinished")
    charts: dict[str, Chart] = {}
    if passage:
        charts |= {"ecdf": passage_chart(passage, caption), "tail": survival_chart(passage, "throws", caption)}
    if passage and whole:
        charts["replicates"] = replicate_chart(passage, batches[0].replicates, caption=caption)
    if plain:
        charts["errors"] = _error_chart(plain, caption)
    return charts
