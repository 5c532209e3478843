"""What Live shows of one run, made ready off the page's thread."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from pifpt.pi.recording import Recording, record
from pifpt.pi.settings import Settings
from pifpt.progress import Progress
from pifpt_dash.drawing.chart import Chart
from pifpt_dash.drawing.playback import make_reel
from pifpt_dash.figures.floor import floor_chart, throws_shown
from pifpt_dash.figures.trace import trace_chart
from pifpt_dash.page.components.cards import prepared
from pifpt_dash.state.settings import RUN_NAMES
from pifpt_dash.state.store import resolve, seed_of


@dataclass(frozen=True)
class Scene:
    """A run ready to play. `base` holds the seed that the list of runs starts from."""

    base: Settings
    recording: Recording
    charts: dict[str, Chart]
    shown: Any
    reel: dict[str, Any]
    recordings: Mapping[Settings, Recording]


def build_scene(view: dict[str, Any], known: Mapping[Settings, Recording], progress: Progress) -> Scene:
    """`known` holds the last scene's recordings, since a class soon pushes them out of the shared cache."""
    options = {name: view[name] for name in RUN_NAMES}
    base, recordings = resolve(options, progress), {}

    def recorded(settings: Settings) -> Recording:
        recordings[settings] = known.get(settings) or record(settings, progress=progress)
        return recordings[settings]

    seed = seed_of(base.seed, view["run"])
    settings = replace(base, seed=seed)
    recording = record(settings, keep_throwing=True, progress=progress) if view["keep"] else recorded(settings)
    reached = min(view["at"], int(recording.frames.throws[-1]))
    if recording.frames.throws[recording.frame_at(reached)] < reached <= settings.real_throws:
        recording = record(settings, keep_throwing=view["keep"], around=reached, progress=progress)
    earlier = [recorded(replace(base, seed=other)) for other in view["earlier"] if other != seed]
    versus = None
    if view["versus"] not in (None, base.criterion):
        cap = options["cap"] if options["cap"] == "best" or (options["cap"] or 0) >= base.target.min_throws else None
        versus = recorded(resolve(options, progress, criterion=view["versus"], seed=seed, cap=cap))
    angles = view["angles"] and base.target.estimator.solver.families == 1
    charts = {
        "floor": prepared(floor_chart(recording, angles)),
        "trace": prepared(trace_chart(recording, earlier, versus, view["estimate"], view["exact"])),
    }
    shown = throws_shown(recording, angles)
    label = f"{base.criterion} · Run {view['run'] + 1:,}, seed {seed}" + (f", cap {base.cap:,}" if base.cap else "")
    return Scene(base, recording, charts, shown, make_reel(recording, charts, shown, label), recordings)
