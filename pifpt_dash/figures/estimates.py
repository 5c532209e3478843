"""Estimates from a fixed number of throws: their histograms, and their confidence intervals."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil, pi
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pifpt.pi.batches import Batch
from pifpt.pi.confidence import decimals_that_matter
from pifpt.pi.lattice_bins import Bins, estimate_bins
from pifpt.pi.settings import Settings
from pifpt.pi.tables import describe, worth_in_words
from pifpt.text import counted, number
from pifpt_dash.drawing.axes import Axis
from pifpt_dash.drawing.chart import Chart, Layer, bars, dots, line, lines
from pifpt_dash.drawing.palette import look
from pifpt_dash.figures.batches import Outcome
from pifpt_dash.figures.pins import pin_styles

AXIS_DEVIATIONS = 6
RAINING_RUNS = 100
"""The newest runs, which fall into a histogram one by one."""
FEWEST_EXPECTED = 100
"""With fewer runs than this, the exact law is drawn for this many."""
_FALL = np.linspace(1, 0, 7)[:-1]


def estimate_axis(
    settings: Sequence[Settings], axis_throws: int | None = None, deviations: float = AXIS_DEVIATIONS
) -> Axis:
    """Centred on π, and wide enough for each of these. With `axis_throws`, the first counts as having so many."""
    throws = [axis_throws or settings[0].limit, *(each.limit for each in settings[1:])]
    reach = deviations * max(each.target.estimator.deviation(n) for each, n in zip(settings, throws, strict=True))
    return Axis("estimate of π", max(pi - reach, -0.2), pi + reach)


def pi_line(y: Axis) -> Layer:
    return line(pi, [y.low, y.high], color="alert", width=2, label="π", guide=True)


def _bins(settings: Settings) -> Bins:
    return estimate_bins(settings.target.estimator, settings.limit)


def _bin_of_each(bins: Bins, runs: Batch | None) -> NDArray[np.intp]:
    return bins.index(runs.endings["misses"]) if runs else np.empty(0, np.intp)


def _counts(bins: Bins, places: NDArray[np.intp]) -> NDArray[np.intp]:
    return np.bincount(places[places >= 0], minlength=len(bins))


def _about_bins(bins: Bins, heading: str, amounts: Any) -> dict[str, Any]:
    """The style of a layer that tells so much of each bin."""
    lowest, highest = bins.extremes
    values = {"estimates from": lowest, "to": highest, heading: amounts}
    digits = decimals_that_matter(bins.estimator, bins.throws) + 1
    return {
        "values": values,
        "wording": f"estimates {{estimates from}} to {{to}}; {heading}: {{{heading}}}",
        "digits": digits,
    }


def _columns(bins: Bins, heights: Any, **style: Any) -> Layer:
    low, high = bins.edges
    return bars((low + high) / 2, heights, 0.92 * (high - low), **style)


def _theory(
    bins: Bins, runs: int, shown: bool, label: str, base: float = 0, scale: float = 1, **style: Any
) -> list[Layer]:
    """The exact law and its normal curve, as so many runs would fill the bins."""
    expected, deviation = runs * bins.chances, bins.estimator.deviation(bins.throws)
    along = pi + deviation * np.linspace(-4.5, 4.5, 91)
    marks = _about_bins(bins, "expected runs", expected.round(2)) | {"label": label, "size": 5}
    exact = dots(bins.edges.mean(axis=0), base + scale * expected, **marks, **style)
    curve = base + scale * runs * bins.normal_chances(along)
    normal = line(along, curve, width=1.4, dash="dashed", label="normal curve", guide=True, **style)
    return [normal.rows(slice(None if shown else 0)), exact.rows((expected > runs / 5000) & shown)]


def _rain(bins: Bins, places: NDArray[np.intp], top: float, **style: Any) -> list[Layer]:
    """The bars of the older runs, a bar for each new one as it lands, and the new ones on their way down."""
    settled = max(len(places) - RAINING_RUNS, 0)
    stacks = _counts(bins, places[:settled])
    older, heights = _columns(bins, stacks.copy(), guide=True, **style), []
    numbers = settled + 1 + np.flatnonzero(places[settled:] >= 0)
    for place in places[numbers - 1]:
        stacks[place] += 1
        heights.append(stacks[place])
    landed = _columns(bins, 0, guide=True, **style).rows(places[numbers - 1])
    landed = replace(landed, columns={**landed.columns, "y": np.array(heights, float)}, born=numbers)
    landed = replace(landed, gone=np.full(len(numbers), len(places) + 1))
    start = (numbers[:, None] - _FALL).ravel()
    up = (np.array(heights, float)[:, None] * (1 - _FALL) + top * _FALL).ravel()
    falling = dots(np.repeat(landed.columns["x"], len(_FALL)), up, size=9, guide=True, **style)
    return [older, landed, replace(falling, born=start, gone=np.minimum(start + _FALL[-1], np.ceil(start)))]


def _spread_in_words(runs: Batch | None, x: Axis) -> tuple[str, str]:
    """The end of a title, and a summary."""
    if not runs:
        return "", "No runs yet."
    estimates = runs.estimates
    beyond = int(np.sum(~((estimates >= x.low) & (estimates <= x.high))))
    spread = f", spread {number(runs.spread, 2)}" if runs.spread is not None else ""
    ending = spread + (f" ({beyond:,} beyond the axis)" if beyond else "")
    return ending, f"{counted(len(runs), 'estimate')} of π{ending}."


def live_histogram(
    outcome: Outcome,
    axis_throws: int | None = None,
    pinned: Sequence[Outcome] = (),
    fewest_expected: int = FEWEST_EXPECTED,
) -> Chart:
    """The runs that Live has played, each dropping into its bin. A pin with a fixed number of throws is an outline."""
    settings, runs, exact = outcome
    styles = zip(pinned, pin_styles(settings, [pin for pin, _, _ in pinned]), strict=True)
    pins = [(pin, pin_runs, style) for (pin, pin_runs, _), style in styles if pin.criterion == "plain"]
    x, bins = estimate_axis([settings, *(pin for pin, _, _ in pins)], axis_throws), _bins(settings)
    places, name = _bin_of_each(bins, runs), "estimates"
    outlines = []
    for pin, pin_runs, (label, key) in pins:
        pin_bins = _bins(pin)
        counts = _counts(pin_bins, _bin_of_each(pin_bins, pin_runs))
        about = _about_bins(pin_bins, "runs", counts)
        outlines.append(_columns(pin_bins, counts, color=look(key)["color"], alpha=0.45, label=label, **about))
    expected = max(len(places), fewest_expected)
    counts = _counts(bins, places)
    tallest = max(
        expected * bins.chances.max(initial=0),
        *(np.max(each, initial=1) for each in (counts, *(o.columns["y"] for o in outlines))),
    )
    y = Axis("runs", 0, 1.15 * tallest)
    law = "exact law" if expected == len(places) else f"exact law, for {expected} runs"
    layers = [
        *_rain(bins, places, y.high, color=settings.solver, series=name),
        *outlines,
        _columns(bins, counts, alpha=0, series=name, **_about_bins(bins, "runs", counts)).rows(counts > 0),
        *_theory(bins, expected, exact is not None, law),
        pi_line(y),
    ]
    ending, summary = _spread_in_words(runs, x)
    title = f"{counted(len(places), 'estimate')} of π{ending}" if runs else "Each finished run's estimate drops in here"
    caption = f"{settings}; the seed and then those of its batch"
    return Chart(title, x, y, layers, caption, summary, arrivals=(max(len(places) - RAINING_RUNS, 0), len(places)))


def histogram_chart(outcomes: Sequence[Outcome], caption: str = "") -> Chart:
    """Each solver's histogram in a row of its own, on one axis. Each row is scaled to its tallest bar."""
    x, layers, names = estimate_axis([each for each, _, _ in outcomes], deviations=4.5), [], {}
    for row, (settings, runs, exact) in enumerate(reversed(outcomes)):
        bins, total = _bins(settings), len(runs or ()) or FEWEST_EXPECTED
        counts = _counts(bins, _bin_of_each(bins, runs))
        scale = 0.85 / max(counts.max(initial=0), total * bins.chances.max(initial=0), 1)
        style = {"color": settings.solver, "series": settings.solver, "base": row}
        layers.append(
            _columns(bins, row + scale * counts, **style, **_about_bins(bins, "runs", counts)).rows(counts > 0)
        )
        layers += _theory(bins, total, exact is not None, "exact law", row, scale, series=settings.solver)
        names[row + 0.4] = settings.solver
    y = Axis("", -0.03, len(outcomes), ticks=names, names=True)
    floors = lines((([x.low, x.high], row) for row in range(len(outcomes))), color="muted", width=1, guide=True)
    title = f"Estimates of π after {counted(outcomes[0][0].limit, 'throw')}"
    summaries = [f"{settings.solver}: {_spread_in_words(runs, x)[1]}" for settings, runs, _ in outcomes]
    summary = " ".join([*summaries, worth_in_words([each for each, _, _ in outcomes])])
    caption = caption or describe([runs for _, runs, _ in outcomes if runs])
    return Chart(title, x, y, [floors, *layers, pi_line(y)], caption, summary)


def histogram_at(chart: Chart, runs: Batch, count: float) -> Chart:
    """The `live_histogram` of these runs when so many have landed. A fraction is a run on its way down."""
    places = _bins(runs.settings).index(runs.endings["misses"][: ceil(count)])
    rain = [layer.at(count) for layer in _rain(_bins(runs.settings), places, chart.y.high)]
    moved = [replace(whole, columns=now.columns) for whole, now in zip(chart.layers, rain, strict=False)]
    return replace(chart, layers=[*moved, *chart.layers[len(moved) :]])
