"""The baselines of `kept_pages.py`: pickled charts, saved by `bokeh` or `panel` with its scripts inline.

It runs in a process of its own, because both would add every widget library that the dashboard has imported. It prints
the seconds that saving took, and those of CPU.
"""

import pickle
import sys
from pathlib import Path
from time import perf_counter, process_time

import holoviews as hv
import panel as pn
from bokeh.embed import file_html
from bokeh.resources import INLINE

from pifpt_dash.drawing.holo import overlay

if __name__ == "__main__":
    saver, path = sys.argv[1], Path(sys.argv[2])
    charts = pickle.load(sys.stdin.buffer)
    began, cpu = perf_counter(), process_time()
    figures = [overlay(chart) for chart in charts]
    if saver == "panel":
        pn.Row(*figures).save(path, resources=INLINE)
    else:
        path.write_text(file_html([hv.render(each, backend="bokeh") for each in figures], INLINE), encoding="utf-8")
    print(perf_counter() - began, process_time() - cpu)
