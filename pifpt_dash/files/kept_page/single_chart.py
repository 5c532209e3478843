"""One chart as a kept page."""

from dataclasses import replace
from typing import Any

import numpy as np

from pifpt_dash.drawing.axes import View
from pifpt_dash.drawing.blob import Blob
from pifpt_dash.drawing.chart import Chart, Floats
from pifpt_dash.drawing.playback import pace
from pifpt_dash.drawing.screen import screen_chart
from pifpt_dash.files.kept_page.contents import Contents, Seed, Stop
from pifpt_dash.files.kept_page.document import page_html
from pifpt_dash.files.kept_page.scenes import part_of, scene_from
from pifpt_dash.page.components.cards import ChartCard
from pifpt_dash.page.components.playhead import Playhead
from pifpt_dash.state.store import SettingsStore

_KEY = "chart"


def _moments(chart: Chart) -> Floats:
    """The counts at which its rows appear or go, from the start to the last that appears."""
    playing = [layer for layer in chart.layers if layer.born is not None and len(layer)]
    first = chart.arrivals[0] if chart.arrivals else 0
    last = max((layer.born[-1] for layer in playing), default=first)
    counts = np.concatenate([[first], *(np.r_[layer.born, layer.gone] for layer in playing)]).astype(float)
    return np.unique(np.ceil(counts[(counts >= first) & (counts <= last)]))


def _playhead(moments: Floats, unit: str) -> Playhead:
    """A chart does not hold a run's hits and formula, so its playhead only counts."""
    blob = Blob()
    frames = {"throws": blob.add(moments), "clock": blob.add(pace(moments, moments[-1]))}
    playback = {"run": _KEY, "frames": frames, "blob": bytes(blob), "unit": unit, "real_throws": moments[-1]}
    return Playhead(playback=playback)


def _as_in_a_link(view: View) -> dict[str, Any]:
    return {"x": view.x, "y": view.y, "linear": view.linear, "hidden": sorted(view.hidden)}


def chart_page(chart: Chart) -> bytes:
    """A chart as one HTML file. One that plays opens at its end, with a playhead."""
    moments = _moments(chart)
    plays = len(moments) > 1
    card = ChartCard(SettingsStore(), _KEY)
    card.draw(screen_chart(replace(chart, run=_KEY if plays else "", view=View())))
    playhead = part_of(_playhead(moments, "run" if chart.arrivals else "throw")) if plays else None
    card_part = part_of(card)
    assert card_part
    scene = replace(scene_from([playhead] if playhead else [], [card_part]), caption=chart.caption)
    stop = Stop([Seed(scene)], at=int(moments[-1]), views={_KEY: _as_in_a_link(chart.view)})
    return page_html(Contents(chart.title, [stop]))
