"""How much sooner the first of m runs side by side passes than one run alone."""

from typing import Any

import numpy as np

from pifpt.pi.racing import RACERS, Race
from pifpt.pi.settings import Settings
from pifpt.text import number
from pifpt_dash.drawing.axes import Axis, log_axis
from pifpt_dash.drawing.chart import Chart, Layer, dots, line
from pifpt_dash.figures.styles import exact_caption, schedule_color

_RACERS, _SPEEDUP = "runs side by side, m", "speed-up"


def _race_layers(race: Race | None, label: str, color: str, marker: str) -> list[Layer]:
    """A race that is out of reach has empty layers."""
    racers, means, speedups = np.array([race.racers, race.means, race.speedups]) if race else np.empty((3, 0))
    values = {_RACERS: racers, _SPEEDUP: speedups, "mean throws of each": means, "of all together": racers * means}
    style: dict[str, Any] = {"color": color, "label": label}
    layers = [
        line(racers, speedups, guide=True, **style),
        dots(racers, speedups, marker=marker, size=7, values=values, digits=3, **style),
    ]
    return [layer.rows(np.isfinite(speedups)) for layer in layers]


def _sentence(race: Race | None, label: str) -> str:
    if not (race and np.isfinite(race.speedups[1])):
        return f"With {label}, the speed-up is not computed."
    return f"With {label}, {race.racers[1]} runs are {number(race.speedups[1], 3)} times as fast as one."


def racing_chart(restarting: Settings, restarted: Race | None, unrestarted: Race | None) -> Chart:
    """The speed-up of runs without restarts and of runs with these settings' caps. None is out of reach."""
    caps = f"{restarting.caps.title} {'from' if restarting.caps.grows else 'of'} {restarting.cap:,}"
    races = {"no restarts": unrestarted, caps: restarted}
    marks = [
        *_race_layers(unrestarted, "no restarts", "ink", "square"),
        *_race_layers(restarted, caps, schedule_color(restarting.solver, restarting.caps), "circle"),
    ]
    ticks = {float(count): str(count) for count in RACERS if count.bit_count() == 1}
    x = Axis(_RACERS, 0.85, 1.2 * RACERS[-1], log=True, ticks=ticks, most=RACERS[-1])
    y = log_axis(_SPEEDUP, RACERS, *(layer.columns["y"] for layer in marks))
    even = line(RACERS, RACERS, color="muted", dash="dashed", width=1.4, label="m times as fast", guide=True)
    missing = " and ".join(label for label, race in races.items() if not race)
    title = "Racing m runs: the first to pass wins" + (f" ({missing}: not computed)" if missing else "")
    summary = " ".join(_sentence(race, label) for label, race in races.items())
    return Chart(title, x, y, [even, *marks], f"{exact_caption(restarting.target)}; {caps}", summary)
