"""What the choice of a restart cap costs under each schedule, and the formula behind it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from pifpt.pi.caps import CapCurve
from pifpt.pi.exact import Exact
from pifpt.pi.growing import TOLERABLE, mean_bounds
from pifpt.pi.laws import Law
from pifpt.pi.schedules import FIXED, SCHEDULES, Schedule
from pifpt.text import Rounded, Table, number
from pifpt_dash.drawing.axes import log_axis
from pifpt_dash.drawing.chart import Chart, Floats, Layer, between, dots, dots_at, fills, line, segments
from pifpt_dash.figures.styles import exact_caption, schedule_color

_TERMS_SHOWN = 3


def _cap_and_mean(answers: Exact) -> list[tuple[float, float]]:
    """One point, or none if the mean is out of reach."""
    return [(answers.cap, answers.mean)] if answers.cap and answers.mean else []


def _schedule_layers(attempt: Law, schedule: Schedule, caps: Floats, color: str) -> list[Layer]:
    """The mean from each starting cap that can pass. Where only a lower bound is in reach, the curve is dotted."""
    least, most = mean_bounds(attempt, schedule, caps)
    can_pass = np.isfinite(least)
    known = can_pass & (most <= least * (1 + TOLERABLE))
    style: dict[str, Any] = {"color": color, "width": 1.4 if schedule.grows else 3.2}  # the fixed one lies beneath
    exact = line(np.where(known, caps, np.nan), np.where(known, most, np.nan), label=schedule.title, **style)
    bounded = line(np.where(known, np.nan, caps), np.where(known, np.nan, least), **style)
    bounded = replace(bounded, dash="dotted", bound="y", label="lower bound", series=schedule.title)
    return [exact.rows(can_pass), bounded.rows(can_pass & (~known[can_pass]).any())]


def cap_chart(curve: CapCurve, attempt: Law, paper: Exact, own: Exact, unrestarted: Exact | None = None) -> Chart:
    """The exact mean of fptR against its starting cap, under each schedule, given the law of one `attempt`.

    It marks the paper's cap, the best fixed one, one's `own`, and the mean without restarts.
    """
    goal, solver = paper.goal, paper.goal.estimator.solver.name
    # A mean falls at a target point and climbs until the next, so it is taken on both sides of each fall.
    caps = np.unique(np.r_[np.geomspace(1, curve.caps[-1], 200).round(), curve.caps, curve.caps - 1].clip(1))
    curves = [
        layer
        for schedule in SCHEDULES.values()
        for layer in _schedule_layers(attempt, schedule, caps, schedule_color(solver, schedule))
    ]
    level = unrestarted.mean if unrestarted else None
    levels = [level] if level else []
    x = log_axis("starting cap (throws)", caps, own.cap or [])
    y = log_axis("mean throws", *(layer.columns["y"] for layer in curves), own.mean or [], levels)
    is_marked = own.schedule == FIXED.name and own.cap in (paper.cap, curve.cap)
    mine = [] if is_marked else _cap_and_mean(own)
    hopeless = [between([x.low, goal.min_throws], y.low, y.high)] if goal.min_throws > 1 else []
    best = f"best cap {curve.cap:,}: mean {number(curve.mean)}"
    no_restarts = f"no restarts: {number(level)}"
    layers = [
        fills(hopeless, color="muted", alpha=0.12, label="a fixed cap never passes"),
        segments(
            x.low, levels, x.high, levels, color="muted", dash="dashed", label=no_restarts, values={y.label: levels}
        ),
        *curves,
        dots_at(_cap_and_mean(paper), marker="square", hollow=True, size=15, label=f"paper's cap {paper.cap:,}"),
        dots(curve.cap, curve.mean, color="alert", marker="star", size=14, label=best),
        dots_at(mine, size=9, label=f"your cap {number(own.cap)}: mean {number(own.mean)}"),
    ]
    summary = (
        f"The best fixed cap is {curve.cap:,}, with a mean of {number(curve.mean)}; the paper's gives "
        f"{number(paper.mean)}. A fixed cap below {goal.min_throws:,} never passes, but a growing one does."
    )
    title = "Mean throws against the cap" + (" (no restarts: not computed)" if unrestarted and not level else "")
    return Chart(title, x, y, layers, exact_caption(goal), summary)


def _fixed_formula(attempt: Law, cap: int) -> str:
    spent, chance = float(attempt.spent(cap)), float(attempt.passed_by(cap))
    symbols = f"E[min(T, {cap:,})] / P(T ≤ {cap:,})"
    if not chance:
        return f"{symbols} = {number(spent)} / 0, so a fixed cap of {cap:,} never passes."
    return f"{symbols} = {number(spent)} / {number(chance)} = {number(spent / chance)}."


def _growing_formula(attempt: Law, schedule: Schedule, cap: int, mean: float | None) -> str:
    """The first terms of the sum, as far as the attempt's law goes."""
    terms, reached = [], 1.0
    for attempt_cap in (schedule.cap_of(cap, index + 1) for index in range(_TERMS_SHOWN)):
        if attempt_cap > attempt.horizon:
            break
        terms.append(f"{number(float(attempt.spent(attempt_cap)))} × {number(reached)}")
        reached *= 1 - float(attempt.passed_by(attempt_cap))
    total = f" = {number(mean)}" if mean else ", which is not computed"
    start = f"With {schedule.title}, add up each attempt's E[min(T, c)] × the chance of getting to it"
    return f"{start}: {' + '.join([*terms, '…'])}{total}."


def _formula_row(attempt: Law, name: str, cap: int) -> Sequence[Any]:
    if cap > attempt.horizon:
        return [name, cap, None, None, "not computed"]
    spent, chance = float(attempt.spent(cap)), float(attempt.passed_by(cap))
    return [name, cap, Rounded(spent), Rounded(chance), Rounded(spent / chance) if chance else "never passes"]


def formula_table(curve: CapCurve, attempt: Law, own: Exact) -> Table:
    """E[min(T, c)] / P(T ≤ c) with the numbers filled in, at one's `own` cap and a few others."""
    goal, cap = own.goal, own.cap or own.goal.min_throws
    named = {"yours": cap, "paper's": goal.min_throws, "best": curve.cap, "too long": int(curve.caps[-1])}
    if cap in (goal.min_throws, curve.cap):
        del named["yours"]
    rows = [_formula_row(attempt, name, each) for name, each in sorted(named.items(), key=lambda item: item[1])]
    notes = ["T is the throws to pass without restarts. Divide an attempt's mean cost by its chance of passing."]
    if cap <= attempt.horizon:
        notes.append(_fixed_formula(attempt, cap))
    if own.schedule and SCHEDULES[own.schedule].grows:
        notes.append(_growing_formula(attempt, SCHEDULES[own.schedule], cap, own.mean))
    columns = "fixed cap", "c", "E[min(T, c)]", "P(T ≤ c)", "mean throws"
    return Table("Mean throws = E[min(T, c)] / P(T ≤ c)", columns, rows, "\n".join(notes), exact_caption(goal))
