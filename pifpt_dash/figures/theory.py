"""Why runs take as long as they do."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from pifpt.pi.caps import CapCurve
from pifpt.pi.exact import Exact
from pifpt.pi.recording import Recording
from pifpt.pi.settings import K
from pifpt.pi.survey import Survey, closest_approach, rivalry, target_points
from pifpt.pi.target import Target, tolerance
from pifpt.text import counted, number
from pifpt_dash.drawing.axes import Axis, linear_axis, log_axis
from pifpt_dash.drawing.chart import Chart, between, dots, dots_at, fills, line, lines
from pifpt_dash.drawing.palette import look
from pifpt_dash.figures.growth import digits_axis, fitted
from pifpt_dash.figures.styles import PASS


def _caption(goal: Target) -> str:
    solver = goal.estimator.solver
    return f"{solver.name}, k = {goal.k}" + (f", length {goal.estimator.length}" if solver.families else "") + "; exact"


def lattice_chart(recording: Recording) -> Chart:
    """A run's last attempt among the target points. The lattice is sheared, or both would be one diagonal line."""
    run, frames = recording.run, recording.frames
    goal, solver = run.settings.target, run.settings.solver
    q, rows = goal.estimator.miss_chance, (frames.restarts == run.restarts) & (frames.throws > 0)

    def excess(throws: Any, misses: Any) -> list[float]:
        return [
            (int(m) * q.denominator - int(t) * q.numerator) / q.denominator for t, m in zip(throws, misses, strict=True)
        ]

    throws, path = frames.attempt_throws[rows], excess(frames.attempt_throws[rows], frames.misses[rows])
    x = log_axis("throws in the attempt", 1, 100, throws, goal.min_throws)
    points = target_points(goal, min(int(x.high), 10**15), 240)
    places = np.r_[points[:, 0], points[:, 0]]
    heights = excess(places, np.r_[points[:, 1], points[:, 2]])
    reach = max(np.abs(path).max(), 2)
    first = f"first: {counted(goal.min_throws, 'throw')}, {counted(goal.min_misses, 'miss')}"
    layers = [
        line(throws, path, color=solver, width=1.3, label=f"seed {run.settings.seed}"),
        dots(places, heights, color="target", size=6, label="target points"),
        dots(throws[-1:][: run.passed], path[-1:][: run.passed], label="pass", **PASS),
        dots(places[:1], heights[:1], color="alert", hollow=True, size=24, width=2.2, label=first),
    ]
    y = linear_axis(f"misses − {number(float(q))} × throws", -reach, reach)
    summary = f"A run passes only by landing on a target point; the {first.replace(':', ' is at')}. {run}"
    return Chart("The run's path among the target points", x, y, layers, str(run.settings), summary)


def approach_chart(goal: Target) -> Chart:
    """The least error that each count of throws allows, which first dips into the target at the fewest throws."""
    throws, _, sizes = closest_approach(goal, 1200)
    delta = float(tolerance(goal.k))
    x, y = log_axis("throws", throws), Axis("least possible error", delta / 30, 3, log=True)
    sizes, first = np.maximum(sizes, delta / 10), throws == goal.min_throws
    layers = [
        fills([between([x.low, x.high], y.low, delta)], color="target", alpha=0.35, label="target"),
        dots(
            throws, sizes, color=goal.estimator.solver.name, size=3.5, alpha=0.7, label="with the best number of misses"
        ),
        dots(throws[first], sizes[first], color="alert", hollow=True, size=15, width=2.2, label="first inside"),
    ]
    summary = f"With fewer than {goal.min_throws:,} throws, no number of misses gives {goal.text}."
    return Chart(f"Why {goal.min_throws:,} is special", x, y, layers, _caption(goal), summary)


def cap_chart(curve: CapCurve, paper: Exact, own: Exact, unrestarted: Exact | None = None) -> Chart:
    """The exact mean of fptR against its cap, with the paper's cap, one's own, and the mean without restarts."""
    goal, level = paper.goal, unrestarted.mean if unrestarted else None
    x, y = log_axis("restart cap (throws)", curve.caps, own.cap), log_axis("mean throws", curve.means, own.mean, level)
    mine = [(own.cap, own.mean)] if own.mean and own.cap not in (paper.cap, curve.cap) else []
    best = f"best cap {curve.cap:,}: mean {number(curve.mean)}"
    flat = [([x.low, x.high], level)] if level else []
    layers = [
        lines(flat, color="muted", dash="dashed", label=f"no restarts: {number(level, 3)}"),
        line(curve.caps, curve.means, color=goal.estimator.solver.name),
        dots(
            paper.cap, paper.mean or np.nan, marker="square", hollow=True, size=15, label=f"paper's cap {paper.cap:,}"
        ),
        dots(curve.cap, curve.mean, color="alert", marker="star", size=14, label=best),
        dots_at(mine, size=9, label=f"your cap {number(own.cap)}: mean {number(own.mean)}"),
    ]
    summary = (
        f"The best cap is {curve.cap:,}, with a mean of {number(curve.mean)}; the paper's gives {number(paper.mean)}."
    )
    title = "Mean throws against the cap" + (" (no restarts: not computed)" if unrestarted and not level else "")
    return Chart(title, x, y, layers, _caption(goal), summary)


def _means(answers: Survey) -> Mapping[str, list[float]]:
    return {name: [each.mean or np.nan for each in row] for name, row in answers.items()}


def exact_growth_chart(answers: Survey, caption: str) -> Chart:
    """The exact mean of fptR against k for every solver."""
    means = _means(answers)
    layers = [layer for name, values in means.items() for layer in fitted(name, name, K.options, values)]
    y = log_axis("exact mean throws, fptR", *means.values())
    return Chart(
        "Exact mean against k, with the fitted model", digits_axis(K.options), y, layers, caption, rivalry(answers)
    )


def honest_chart(answers: Survey, caption: str) -> Chart:
    """The throws that k trustworthy digits need, beside those that first passage needs."""
    layers, ks = [], K.options
    for name, means in _means(answers).items():
        style, t95 = look(name), [float(each.goal.t95) for each in answers[name]]
        layers += [
            lines([(ks, t95)], color=style["color"], width=1.3),
            lines([(ks, means)], color=style["color"], width=1.3, dash="dashed"),
            dots(ks, t95, label=name, **style),
            dots(ks, means, hollow=True, width=1.3, **style),
        ]
    y = log_axis("throws", *(layer.columns["y"] for layer in layers))
    layers += [
        line(np.nan, np.nan, label="honest digits (t95)"),
        line(np.nan, np.nan, dash="dashed", label="first passage"),
    ]
    summary = (
        "An honest digit costs 100 times the throws of the one before. First passage is far cheaper, but it "
        "needs the answer."
    )
    return Chart("What k honest digits cost", digits_axis(ks), y, layers, caption, summary)
