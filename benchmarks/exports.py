"""How long pictures and GIFs take to make, beside the obvious matplotlib: `python benchmarks/exports.py`.

The stills' baseline is `holoviews.save` of the same figure with as many pixels. The GIFs' is FuncAnimation with
PillowWriter, which is given the same figure and the same frames, and draws the whole figure for each.
"""

import os
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import perf_counter, process_time
from typing import Any

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command and the server do

import holoviews as hv
from matplotlib.animation import FuncAnimation, PillowWriter
from measure import timed

import pifpt
from pifpt_dash.drawing.animation import FRAME_SECONDS, Animation
from pifpt_dash.drawing.chart import Chart
from pifpt_dash.drawing.holo import overlay
from pifpt_dash.figures.results import pictures_of
from pifpt_dash.files import STILL_KINDS, chart_bytes, gif_bytes
from pifpt_dash.files.choices import Choices
from pifpt_dash.files.pictures.frames import Stage
from pifpt_dash.files.pictures.lettering import fonts_for

TEN_SECONDS = 10
_FOLDER = tempfile.TemporaryDirectory()


def measured(make: Callable[[], bytes], repeats: int) -> str:
    start = perf_counter()
    cpu, content = timed(make, repeats, process_time)
    return f"{cpu:5.2f} s CPU, {(perf_counter() - start) / repeats:5.2f} s wall, {len(content) / 1e6:5.2f} MB"


def holoviews_still(chart: Chart, kind: str) -> bytes:
    path = Path(_FOLDER.name, f"still.{kind}")
    hv.save(overlay(chart, "matplotlib"), path, backend="matplotlib", dpi=300)
    return path.read_bytes()


def func_animation(animation: Animation, speed: float) -> bytes:
    """A hold is one frame here too, so the baseline draws no more frames than pifpt does."""
    stage, path = Stage(animation, Choices()), Path(_FOLDER.name, "baseline.gif")
    figure, words = stage.canvas.figure, []
    for artist in figure.findobj():
        artist.set_animated(False)

    def update(moment: float) -> Any:
        while words:
            words.pop().remove()
        words.extend(stage.set_scene(moment))

    with fonts_for([]):
        moments = [moment for moment, _ in animation.frames(speed)]
        FuncAnimation(figure, update, moments).save(path, PillowWriter(fps=round(1 / FRAME_SECONDS)))
    return path.read_bytes()


def stills() -> None:
    charts = {
        "trace": pifpt.run(criterion="fptR"),
        "ECDF of 1,100 runs": pifpt.batch(k=3),
        "map of the board": pifpt.dartboard.best_aim(),
    }
    for name, result in charts.items():
        chart = pictures_of(result).chart()
        for kind in STILL_KINDS:
            ours, theirs = (measured(partial(make, chart, kind), 3) for make in (chart_bytes, holoviews_still))
            print(f"{name + ', ' + kind:<28} {ours} | {theirs}")


def gifs() -> None:
    """Each is given the speed at which it plays for ten seconds."""
    results = {
        "darts": pifpt.run(),
        "needles": pifpt.run("needles2", criterion="plain"),
        "histogram": pifpt.batch(criterion="plain"),
        "best aim": pifpt.dartboard.best_aim(),
    }
    for name, result in results.items():
        animation = pictures_of(result).animation()
        holds = sum(seconds for _, seconds in animation.frames()) - animation.clock[-1]
        speed = animation.clock[-1] / (TEN_SECONDS - holds)
        ours = measured(partial(gif_bytes, animation, speed=speed), 1)
        theirs = measured(partial(func_animation, animation, speed), 1)
        print(f"{f'{name}, {len(animation.frames(speed))} frames':<28} {ours} | {theirs}")


if __name__ == "__main__":
    chart_bytes(pictures_of(pifpt.run()).chart(), "png")  # loads the libraries
    print(f"{'':<28} {'pifpt':<35} | baseline")
    stills()
    gifs()
