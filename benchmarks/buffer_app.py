"""The baseline for playback: the same three plots on HoloViews `Buffer` streams, fed by the server."""

import holoviews as hv
import numpy as np
import pandas as pd
import panel as pn

import pifpt

hv.extension("bokeh")
hv.renderer("bokeh").webgl = False
recording = pifpt.record(seed=117691204)
throws = pd.DataFrame({"x": recording.landing[:, 0], "y": recording.landing[:, 1], "hit": recording.hit * 1})
errors = pd.DataFrame({"throws": recording.frames.throws, "error": np.abs(recording.frames.error)})
darts, trace = (hv.streams.Buffer(table[:0], length=n, index=False) for table, n in ((throws, 1000), (errors, 1200)))
finished = hv.streams.Buffer(pd.DataFrame({"throws": [452.0], "share": [1.0]}), index=False)
plots = [
    hv.DynamicMap(
        lambda data: hv.Points(data, ["x", "y"], "hit").opts(color="hit", width=420, height=420), streams=[darts]
    ),
    hv.DynamicMap(lambda data: hv.Curve(data).opts(logx=True, logy=True, width=560, height=240), streams=[trace]),
    hv.DynamicMap(lambda data: hv.Curve(data).opts(logx=True, width=560, height=200), streams=[finished]),
]
rows = iter(range(1, len(throws), 8))


def advance() -> None:
    if row := next(rows, None):
        darts.send(throws[row : row + 8])
        trace.send(errors[row : row + 8])


play = pn.widgets.Button(name="Play", on_click=lambda _: pn.state.add_periodic_callback(advance, 16))
pn.Column(play, pn.Row(plots[0], pn.Column(*plots[1:]))).servable()
