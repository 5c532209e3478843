"""Charts as PNG and SVG files, drawn by matplotlib: on white, with legend and settings."""

import textwrap
from io import BytesIO
from math import log10
from threading import Lock
from typing import Any

import holoviews as hv
import matplotlib as mpl
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import FuncFormatter, NullLocator

from pifpt.text import number, power_of_ten
from pifpt_dash.drawing.chart import Axis, Chart, Layer
from pifpt_dash.drawing.holo import matplotlib_style, overlay
from pifpt_dash.drawing.palette import HEAT, color

DPI = 300
_DRAWING = Lock()  # matplotlib draws one figure at a time
_SETTINGS: Any = {"text.parse_math": False, "font.size": 11, "svg.hashsalt": "pifpt"}


def _handle(layer: Layer) -> Any:
    style = matplotlib_style(layer)
    if layer.kind == "fill":
        return Patch(color=style["color"], alpha=layer.alpha, linewidth=0)
    if layer.kind == "dots":
        marks = {
            "marker": style["marker"],
            "mfc": style["facecolors"],
            "mec": style["edgecolors"],
            "mew": style["linewidth"],
        }
        return Line2D([], [], linestyle="none", markersize=min(max(layer.size, 6), 9), **marks)
    return Line2D([], [], **style)


def _ticks(view: Any, axis: Axis) -> None:
    view.set_minor_locator(NullLocator())
    if axis.ticks:
        view.set_ticks(list(axis.ticks), list(axis.ticks.values()))
    elif axis.log:
        view.set_major_formatter(FuncFormatter(lambda value, _: power_of_ten(round(log10(value)))))
    else:
        plain = max(abs(axis.low), abs(axis.high)) < 1e7
        view.set_major_formatter(
            FuncFormatter(lambda v, _: f"{round(v, 12) + 0:,.12g}".replace("-", "−") if plain else number(v, 3))
        )


def _draw(chart: Chart) -> Figure:
    figure = Figure(
        figsize=(6.4 + 1.2 * bool(chart.scale), 7.4) if chart.spatial else (8, 5.2),
        layout="constrained",
        facecolor="white",
    )
    figure.get_layout_engine().set(w_pad=0.12, h_pad=0.1)  # type: ignore[union-attr, call-arg]
    axes = figure.add_subplot()
    drawn = Chart("", chart.x, chart.y, [layer for layer in chart.layers if len(layer)])
    if drawn.layers:
        plot = overlay(drawn, "matplotlib")
        hv.plotting.mpl.OverlayPlot(plot, fig=figure, axis=axes).initialize_plot()
    axes.set(xscale="log" if chart.x.log else "linear", yscale="log" if chart.y.log else "linear")
    axes.set(
        xlim=(chart.x.low, chart.x.high), ylim=(chart.y.low, chart.y.high), xlabel=chart.x.label, ylabel=chart.y.label
    )
    axes.set_aspect("equal" if chart.spatial else "auto")
    figure.suptitle(textwrap.fill(chart.title, 52 if chart.spatial else 68), x=0.02, ha="left", fontweight="bold")
    if chart.spatial:
        axes.set_axis_off()
    else:
        _ticks(axes.xaxis, chart.x)
        _ticks(axes.yaxis, chart.y)
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(visible=True, color="#e4e6ea", linewidth=0.7)
        axes.xaxis.set_zorder(-1)
        axes.yaxis.set_zorder(-1)
    if chart.scale:
        label, low, high = chart.scale
        colors = ScalarMappable(Normalize(low, high), LinearSegmentedColormap.from_list("heat", HEAT))
        figure.colorbar(colors, ax=axes, label=label, shrink=0.7)
    if entries := chart.legend():
        handles = [tuple(map(_handle, layers)) for layers in entries.values()]
        columns = max(min((66 if chart.spatial else 92) // (max(map(len, entries)) + 7), len(entries)), 1)
        place: Any = {"loc": "upper center", "bbox_to_anchor": (0.5, 0 if chart.spatial else -0.16)}
        axes.legend(handles, list(entries), ncols=columns, frameon=False, fontsize=9.5, **place)
    caption = textwrap.fill(chart.caption, 100 if chart.spatial else 128)
    figure.supxlabel(caption, x=0.02, ha="left", fontsize=8, color=color("muted"))
    return figure


def image_bytes(chart: Chart, kind: str) -> bytes:
    """The chart as a "png" at 300 dpi or as an "svg"."""
    file = BytesIO()
    metadata = {"Title": chart.title, "Description": f"{chart.caption}\n{chart.summary}"}
    options: dict[str, Any] = {"pil_kwargs": {"compress_level": 2}} if kind == "png" else {}
    with _DRAWING, mpl.rc_context(_SETTINGS):
        _draw(chart).savefig(file, format=kind, dpi=DPI, metadata=metadata, **options)
    return file.getvalue()
