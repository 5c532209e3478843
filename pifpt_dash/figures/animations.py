"""The three animations: a run as it plays, a histogram as it fills, and the best aim as σ grows."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from pifpt.dartboard.aiming import aim_path, best_aim
from pifpt.dartboard.board import Board, board_name, board_text
from pifpt.dartboard.settings import Spread
from pifpt.pi.batches import Batch
from pifpt.pi.recording import Recording
from pifpt.text import counted, number
from pifpt_dash.drawing.animation import CLOSING_HOLD, FRAME_SECONDS, Animation, Headline, Scene
from pifpt_dash.drawing.chart import Chart
from pifpt_dash.drawing.plain_words import RULE_NAMES, SOLVER_NAMES
from pifpt_dash.drawing.playback import playback_clock, rounded_estimates
from pifpt_dash.figures.boards import aim_chart
from pifpt_dash.figures.estimates import histogram_at
from pifpt_dash.figures.hardness import curve_chart

FILLING_SECONDS = 8
AIM_STEPS, JUMP_HOLD = 80, 0.8


def _formula(recording: Recording, frame: int, digits: str, matched: int) -> Headline:
    settings, frames = recording.run.settings, recording.frames
    formula = settings.target.estimator.solver.formula(settings.length)
    if not frames.throws[frame]:
        return Headline(f"π ≈ {formula.format(hits='hits', throws='throws')}")
    throws = int(frames.attempt_throws[frame])
    hits = throws - int(frames.misses[frame])
    filled = f"π ≈ {formula.format(hits=counted(hits, 'hit'), throws=counted(throws, 'throw'))}"
    if not digits:
        return Headline(f"{filled} is undefined: no hits yet")
    return Headline(f"{filled} ≈ ", digits[:matched], digits[matched:])


def _run_note(recording: Recording, frame: int) -> str:
    throws, restarts = recording.frames.throws[frame], recording.frames.restarts[frame]
    if frame == recording.end:
        return str(recording.run)
    parts = [f"Throw {throws:,}"]
    if restarts:
        parts.append(f"attempt {restarts + 1:,}")
    if throws > recording.run.settings.real_throws:
        parts.append("leaping: no throws to draw")
    if frame > recording.end:
        parts.append("thrown on after the pass")
    return " · ".join(parts)


def _run_scene(
    recording: Recording, charts: Sequence[Chart], digits: Sequence[str], matched: Sequence[int], throws: float
) -> Scene:
    frame = recording.frame_at(int(throws))
    headline = _formula(recording, frame, digits[frame], matched[frame])
    return Scene([chart.at(throws) for chart in charts], headline, _run_note(recording, frame))


def run_animation(recording: Recording, *charts: Chart) -> Animation:
    """Charts that play this run, such as its floor and its trace, under its formula. It is paced as on screen."""
    settings, moments = recording.run.settings, recording.frames.throws.astype(float)
    title = f"{SOLVER_NAMES[settings.solver]}: {RULE_NAMES[settings.criterion].lower()}"
    caption = max((chart.caption for chart in charts), key=len)  # each starts with the run's settings
    charts = tuple(replace(chart, detail=None) for chart in charts)
    scene = partial(_run_scene, recording, charts, *rounded_estimates(recording))
    holds = {recording.end: CLOSING_HOLD}
    return Animation(title, caption, charts, scene, moments, playback_clock(recording), holds, recording.run.throws)


def _histogram_scene(runs: Batch, chart: Chart, count: float) -> Scene:
    landed = Batch(runs.settings, runs.endings[: int(count)])
    spread = f", spread {number(landed.spread, 2)}" if len(landed) > 1 and landed.spread is not None else ""
    headline = Headline(f"{counted(len(landed), 'estimate')} of π{spread}")
    return Scene([histogram_at(chart, runs, count)], headline)


def histogram_animation(runs: Batch, chart: Chart) -> Animation:
    """The `live_histogram` of these runs. The first few are seen to fall, and the rest come ever faster."""
    seconds = min(FILLING_SECONDS, 0.6 * len(runs))
    clock = np.linspace(0, seconds, 2000)
    counts = 1.5 * np.expm1(np.log1p(len(runs) / 1.5) * clock / seconds)
    counts[-1] = len(runs)
    title = f"{SOLVER_NAMES[runs.settings.solver]}: each run's estimate after {counted(runs.settings.limit, 'throw')}"
    return Animation(
        title, chart.caption, [chart], partial(_histogram_scene, runs, chart), counts, clock, {}, len(runs)
    )


def _aim_charts(board: Board, sigma: float) -> list[Chart]:
    """The map is in percent of the best score, so that one scale serves every σ."""
    chart, layers = aim_chart(board, Spread(sigma, sigma)), []
    best = best_aim(board, sigma).score
    for layer in chart.layers:
        if layer.kind == "heat":
            layer = replace(layer, columns={**layer.columns, "height": 100 * layer.columns["height"] / best})
        layers.append(layer)
    curve = curve_chart({board_name(board): board}, sigma=sigma)
    unnamed = [replace(layer, label="") if layer.kind == "dots" else layer for layer in curve.layers]
    board_map = replace(chart, layers=layers, scale=("% of the best score", 0, 100))
    return [board_map, replace(curve, layers=unnamed)]


def _aim_scene(board: Board, charts: Sequence[Chart], sigma: float) -> Scene:
    """The map and the dots are those of this σ, and the path is revealed up to it."""
    best, shown = best_aim(board, sigma), []
    for whole, now in zip(charts, _aim_charts(board, sigma), strict=True):
        pairs = zip(whole.at(sigma).layers, now.layers, strict=True)
        shown.append(replace(whole, layers=[new if new.kind in ("heat", "dots") else old for old, new in pairs]))
    return Scene(shown, Headline(f"σ = {sigma:.1f} mm: aim at the ", best.bed, f", for {best.score:.1f} points a dart"))


def aim_animation(board: Board) -> Animation:
    """The map and f(σ) as a round spread grows, with a hold after each jump of the best aim."""
    path = aim_path(board)
    least, most = path.stretches[0][0, 0], path.stretches[-1][-1, 0]
    sigmas = np.unique(np.r_[np.geomspace(least, most, AIM_STEPS).round(1), path.jumps])
    holds = dict.fromkeys(np.searchsorted(sigmas, path.jumps).tolist(), JUMP_HOLD)
    charts = _aim_charts(board, most)
    caption = f"exact, round spread, σ = {least:g} to {most:g} mm, board {board_text(board)}"
    scene, clock = partial(_aim_scene, board, charts), FRAME_SECONDS * np.arange(len(sigmas), dtype=np.float64)
    return Animation("Where to aim as the spread grows", caption, charts, scene, sigmas, clock, holds, 25)
