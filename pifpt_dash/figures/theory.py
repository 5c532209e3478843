"""Why runs take as long as they do."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pifpt.pi.recording import Recording
from pifpt.pi.settings import K
from pifpt.pi.survey import Survey, closest_approach, rivalry, target_points
from pifpt.pi.target import Target, tolerance
from pifpt.text import counted, number
from pifpt_dash.drawing.axes import Axis, linear_axis, log_axis
from pifpt_dash.drawing.chart import Chart, Layer, between, dots, fills, line
from pifpt_dash.drawing.palette import look
from pifpt_dash.figures.growth import digits_axis, fitted
from pifpt_dash.figures.styles import PASS, exact_caption

Counts = NDArray[np.int64]


def _lattice_dots(goal: Target, throws: Counts, misses: Counts, **style: Any) -> Layer:
    """Points of the lattice, sheared: each one's height is its misses beyond those expected of its throws."""
    chance = goal.estimator.miss_chance
    top, bottom = chance.numerator, chance.denominator
    excess = [(int(m) * bottom - int(t) * top) / bottom for t, m in zip(throws, misses, strict=True)]
    values = {"throws in the attempt": throws, "misses": misses, "misses beyond those expected": excess}
    return dots(throws, excess, values=values, **style)


def lattice_chart(recording: Recording) -> Chart:
    """A run's last attempt among the target points. The lattice is sheared, or both would be one diagonal line."""
    run, frames = recording.run, recording.frames
    goal = run.settings.target
    last_attempt = (frames.restarts == run.restarts) & (frames.throws > 0)
    throws = frames.attempt_throws[last_attempt]
    path = _lattice_dots(goal, throws, frames.misses[last_attempt])
    x = log_axis("throws in the attempt", 1, 100, throws, goal.min_throws)
    x = replace(x, most=max(float(throws.max()), goal.min_throws))
    reach = max(np.abs(path.columns["y"]).max(), 2)
    y = linear_axis(f"misses − {number(float(goal.estimator.miss_chance))} × throws", -reach, reach)

    ranges = target_points(goal, min(int(x.high), 10**15), 240)
    fewest_and_most = np.unique(np.r_[ranges[:, [0, 1]], ranges[:, [0, 2]]], axis=0)
    targets = _lattice_dots(goal, *fewest_and_most.T, color="target", size=6, label="target points")
    first = f"{counted(goal.min_throws, 'throw')}, {counted(goal.min_misses, 'miss')}"
    seed = f"seed {run.settings.seed}"
    layers = [
        replace(path, kind="line", color=run.settings.solver, width=1.3, label=seed),
        targets,
        replace(path, label="pass", series=seed, **PASS).rows(slice(-1, None) if run.passed else slice(0)),
        replace(targets, color="alert", hollow=True, size=24, width=2.2, label=f"first: {first}").rows(slice(1)),
    ]
    summary = f"A run passes only by landing on a target point; the first is at {first}. {run}"
    return Chart("The run's path among the target points", x, y, layers, str(run.settings), summary)


def approach_chart(goal: Target) -> Chart:
    """The least error that each count of throws allows, which first dips into the target at the fewest throws."""
    throws, misses, sizes = closest_approach(goal, 1200)
    delta = float(tolerance(goal.k))
    x = log_axis("throws", throws)
    y = Axis("least possible error", delta / 30, 3, log=True, most=min(sizes.max(), 3))
    least = dots(throws, sizes, values={"throws": throws, "misses": misses, y.label: sizes}, digits=3, pinned=True)
    first = least.rows(throws == goal.min_throws)
    layers = [
        fills([between([x.low, x.high], y.low, delta)], color="target", alpha=0.35, label="target"),
        replace(least, color=goal.estimator.solver.name, size=3.5, alpha=0.7, label="with the best number of misses"),
        replace(first, color="alert", hollow=True, size=15, width=2.2, label="first inside"),
    ]
    summary = f"With fewer than {goal.min_throws:,} throws, no number of misses gives {goal.text}."
    return Chart(f"Why {goal.min_throws:,} is special", x, y, layers, exact_caption(goal), summary)


def _means(answers: Survey) -> Mapping[str, list[float]]:
    return {name: [each.mean or np.nan for each in row] for name, row in answers.items()}


def exact_growth_chart(answers: Survey, caption: str) -> Chart:
    """The exact mean of fptR against k for every solver."""
    means = _means(answers)
    layers = [layer for name, values in means.items() for layer in fitted(name, name, K.options, values)]
    y = log_axis("exact mean throws, with restarts", *means.values())
    return Chart(
        "Exact mean against k, with the fitted model", digits_axis(K.options), y, layers, caption, rivalry(answers)
    )


def honest_chart(answers: Survey, caption: str) -> Chart:
    """The throws that k trustworthy digits need, beside those that first passage needs."""
    layers, ks = [], K.options
    for name, means in _means(answers).items():
        style, t95 = look(name), [float(each.goal.t95) for each in answers[name]]
        honest: dict[str, Any] = {"label": "trustworthy decimals", "series": name, "width": 1.3}
        passage: dict[str, Any] = {"label": "stopping when right", "series": name, "width": 1.3}
        layers += [
            line(ks, t95, color=style["color"], guide=True, **honest),
            line(ks, means, color=style["color"], dash="dashed", guide=True, **passage),
            dots(ks, t95, values={"decimals k": ks, "t95 (throws)": t95}, **honest, **style),
            dots(ks, means, values={"decimals k": ks, "mean throws": means}, hollow=True, **passage, **style),
            dots(np.nan, np.nan, label=name, guide=True, **style),  # only for the legend
        ]
    y = log_axis("throws", *(layer.columns["y"] for layer in layers))
    summary = (
        "An honest digit costs 100 times the throws of the one before. First passage is far cheaper, but it "
        "needs the answer."
    )
    return Chart("What k honest decimals cost", digits_axis(ks), y, layers, caption, summary)
