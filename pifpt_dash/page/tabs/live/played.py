"""The run that Live plays, and its floor, trace and playback."""

from dataclasses import dataclass, replace
from typing import Any

from pifpt.pi.recording import Recording, outline, record, sketch
from pifpt.pi.settings import Settings
from pifpt.progress import Progress
from pifpt.stream import batch_seeds
from pifpt_dash.drawing.playback import make_playback
from pifpt_dash.figures.floor import floor_chart, throws_shown
from pifpt_dash.figures.trace import trace_chart
from pifpt_dash.page.components.task import no_report
from pifpt_dash.serving.computations import Report
from pifpt_dash.state.facts import run_facts
from pifpt_dash.state.pins import read_pin
from pifpt_dash.state.settings import RUN_NAMES
from pifpt_dash.state.store import SettingsStore, resolve, seed_of, suited_cap, within_limits

READS = (*RUN_NAMES, "run", "keep", "earlier", "versus")
LOOKS = ("angles", "estimate", "exact", "around", "pinned", "error", "intervals", "level")
FUNNEL_RUNS, FUNNEL_THROWS = 100, 2 * 10**8


@dataclass(frozen=True, eq=False)
class PlayedRun:
    """`base` holds the seed that the list of runs starts from, and `number` says which of that list this is."""

    base: Settings
    number: int
    keep: bool
    recording: Recording
    earlier: list[Recording]
    versus: Recording | None
    funnel: list[Recording]

    @property
    def name(self) -> str:
        return run_name(self.base, self.number, self.keep)


def run_name(base: Settings, number: int, keep: bool) -> str:
    """By this the plots and the playhead know that they show the same run."""
    return f"{base}; run {number}; keep {keep}"


def _funnel(base: Settings, number: int, progress: Progress) -> list[Recording]:
    """Sketches of the runs before this one: a hundred, or fewer if they are long."""
    most = min(FUNNEL_RUNS, FUNNEL_THROWS // max(min(base.limit, base.real_throws), 1))
    seeds = [base.seed, *batch_seeds(base.seed, number).tolist()][max(number - most, 0) : number]
    sketches: list[Recording] = []
    for seed in seeds:
        progress(len(sketches) / len(seeds))
        sketches.append(sketch(replace(base, seed=seed)))
    return sketches


def played_run(chosen: SettingsStore, progress: Progress, report: Report[PlayedRun] = no_report) -> PlayedRun:
    base = resolve(chosen, progress)
    seed = seed_of(base.seed, chosen.run)
    recording = record(replace(base, seed=seed), keep_throwing=chosen.keep, progress=progress)
    if not chosen.keep:
        outline(recording.run.settings, progress=progress)  # at no cost now, for when it is an earlier run
    funnel = _funnel(base, chosen.run, progress) if base.criterion == "plain" else []
    drawn = {seed, *(each.run.settings.seed for each in funnel)}
    earlier = [outline(replace(base, seed=other), progress=progress) for other in chosen.earlier if other not in drawn]
    versus = None
    if chosen.versus not in (None, base.criterion):
        cap = suited_cap(chosen.cap, chosen.schedule, base.target.min_throws)
        other = resolve(chosen, progress, criterion=chosen.versus, seed=seed, cap=cap)
        versus = outline(other, progress=progress)
    return PlayedRun(base, chosen.run, chosen.keep, recording, earlier, versus, funnel)


def _holding(played: PlayedRun, throws: int, progress: Progress) -> Recording:
    """The recording, made again if it skips this real throw."""
    recording = played.recording
    settings, reached = recording.run.settings, min(throws, int(recording.frames.throws[-1]))
    if recording.frames.throws[recording.frame_at(reached)] < reached <= settings.real_throws:
        return record(settings, keep_throwing=played.keep, around=reached, progress=progress)
    return recording


def played_outputs(played: PlayedRun, chosen: SettingsStore, progress: Progress) -> dict[str, Any]:
    base, recording = played.base, _holding(played, chosen.around, progress)
    pinned = [
        outline(within_limits(replace(pin.base, seed=seed_of(pin.base.seed, pin.run))), progress=progress)
        for pin in map(read_pin, chosen.pinned)
    ]
    angles = chosen.angles and base.target.estimator.solver.families == 1
    estimate = not chosen.error if base.criterion == "plain" else chosen.estimate
    level = chosen.level if chosen.intervals else None
    trace = trace_chart(recording, played.earlier, played.versus, estimate, chosen.exact, pinned, played.funnel, level)
    recording = replace(recording, run=replace(recording.run, level=chosen.level))
    cap = f", cap {base.cap:,}" if base.cap else ""
    if base.caps.grows:
        cap = f", {base.caps.title} from {base.cap:,}"
    label = f"Run {played.number + 1:,}, seed {recording.run.settings.seed}{cap}"
    return {
        "quotable": run_facts(recording.run),
        "floor": replace(floor_chart(recording, angles), run=played.name),
        "trace": replace(trace, run=played.name),
        "playback": make_playback(recording, throws_shown(recording, angles), label) | {"run": played.name},
    }
