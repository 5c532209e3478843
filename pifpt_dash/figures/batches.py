"""Batches of the π solvers, with their exact laws."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from pifpt.pi.batches import Batch
from pifpt.pi.exact import Exact
from pifpt.pi.settings import Settings
from pifpt.pi.tables import describe
from pifpt.text import cell_text, counted, number
from pifpt_dash.drawing.chart import Chart
from pifpt_dash.drawing.palette import look
from pifpt_dash.figures.distributions import UNDEFINED, Series, ecdf_chart, survival_chart
from pifpt_dash.figures.pins import pin_styles, with_pins
from pifpt_dash.figures.replicates import replicate_chart
from pifpt_dash.figures.running_mean import running_mean_chart
from pifpt_dash.figures.styles import own_looks, schedule_look
from pifpt_dash.figures.tail_guide import with_slope_guide

MOST_LOOKS = 8
Outcome = tuple[Settings, Batch | None, Exact | None]
"""Some settings, with their runs and their exact answers if there are any."""


def _series(settings: Settings, batch: Batch | None, exact: Exact | None) -> Series:
    """In its solver's colour. Marks are filled under fptR and hollow otherwise."""
    return Series(
        f"{settings.solver} {settings.rule}",
        batch.outcome if batch else None,
        settings.solver,
        hollow=settings.criterion != "fptR",
        exact=exact.curve if exact else None,
        exact_mean=exact.mean if exact else None,
        unfinished=UNDEFINED if settings.criterion == "plain" else "censored",
    )


def _distinct_series(outcomes: Sequence[Outcome]) -> list[Series]:
    """Each in its own colour. Of a solver under two criteria, fptR keeps the usual one and the other is dashed."""
    restarted_first = sorted((settings for settings, _, _ in outcomes), key=lambda each: each.criterion != "fptR")
    keys = dict(zip(restarted_first, own_looks([each.solver for each in restarted_first]), strict=True))
    if len(keys) > 1 and len({each.solver for each in keys}) == 1:  # as in Theory, whichever of them are shown
        keys = {each: schedule_look(each.solver, each.schedule) for each in keys}
    series = []
    for settings, batch, exact in outcomes:
        dash = "solid" if look(keys[settings]) == look(settings.solver) else "dashed"
        if settings.caps.grows:
            dash = "dashdot" if len(outcomes) > MOST_LOOKS else "solid"
        series.append(replace(_series(settings, batch, exact), key=keys[settings], dash=dash))
    return series


def batch_series(batches: Sequence[Batch]) -> list[Series]:
    """The series of batches that share a chart."""
    return _distinct_series([(batch.settings, batch, None) for batch in batches])


def _error_chart(series: Sequence[Series], caption: str) -> Chart:
    return ecdf_chart(
        series, "distance from π", caption, "Share of runs that end this near to π (ECDF)", empty=(1e-4, 1)
    )


def passage_chart(
    series: Sequence[Series], caption: str, title: str = "Share of runs that have passed (ECDF)"
) -> Chart:
    return ecdf_chart(series, "throws to pass", caption, title, exponential=True)


def outcome_chart(settings: Settings, batch: Batch | None, exact: Exact | None) -> Chart:
    """An exact law, and a batch beside it if there is one."""
    draw = _error_chart if settings.criterion == "plain" else passage_chart
    return draw([_series(settings, batch, exact)], describe([batch]) if batch else str(settings))


def so_far_chart(settings: Settings, runs: Batch | None, exact: Exact | None, pinned: Sequence[Outcome] = ()) -> Chart:
    """The runs that Live has played, and those of each pin that measures the same thing: errors, or throws to pass."""
    plain = settings.criterion == "plain"
    series, shown = [], {}
    styles = pin_styles(settings, [pin for pin, _, _ in pinned])
    for (pin, pin_runs, pin_exact), (label, key) in zip(pinned, styles, strict=True):
        if (pin.criterion == "plain") == plain:
            series.append(replace(_series(pin, pin_runs, pin_exact), name=label, key=key))
            shown[label] = pin
    series.append(replace(_series(settings, runs, exact), name=counted(len(runs or ()), "run")))
    caption = with_pins(f"{settings}; the seed and then those of its batch", shown)
    if plain:
        return _error_chart(series, caption)
    means = []
    if runs:
        means.append(f"mean {cell_text(runs.throws.summary.mean)}")
    if exact:
        means.append(f"exact mean {number(exact.mean) if exact.mean else 'not computed'}")
    title = f"Runs so far (ECDF): {', '.join(means)}" if means else "Runs so far (ECDF)"
    return ecdf_chart(series, "throws to pass", caption, title)


def batch_charts(
    plan: Sequence[Settings], batches: Sequence[Batch], answers: Mapping[Settings, Exact], whole: bool
) -> dict[str, Chart]:
    """The charts of the runs so far. Batches yet to start keep their places, so that the plots only repaint."""
    started = {batch.settings: batch for batch in batches}
    outcomes = [(settings, started.get(settings), answers.get(settings)) for settings in plan]
    plain = _distinct_series([each for each in outcomes if each[0].criterion == "plain"])
    passage = _distinct_series([each for each in outcomes if each[0].criterion != "plain"])
    caption = describe(batches) + ("" if whole else "; unfinished")
    charts: dict[str, Chart] = {}
    if passage:
        charts |= {"ecdf": passage_chart(passage, caption), "running": running_mean_chart(passage, caption)}
        charts["tail"] = with_slope_guide(survival_chart(passage, "throws", caption), passage)
    if passage and whole:
        charts["replicates"] = replicate_chart(passage, batches[0].replicates, caption=caption)
    if plain:
        charts["errors"] = _error_chart(plain, caption)
    return charts
