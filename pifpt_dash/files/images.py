"""Charts as PNG and SVG files, drawn by matplotlib: on white, with legend and settings."""

import textwrap
from io import BytesIO
from math import log10
from typing import Any

import holoviews as hv
import matplotlib as mpl
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullLocator

from pifpt.text import number, power_of_ten
from pifpt_dash.drawing.axes import SHORT_LOG_AXIS, Axis, log_ticks
from pifpt_dash.drawing.chart import Chart, Layer
from pifpt_dash.drawing.holo import HOLOVIEWS, overlay
from pifpt_dash.drawing.marks import matplotlib_style
from pifpt_dash.drawing.palette import COLOR_MAP, color
from pifpt_dash.files.fonts import font_families

DPI = 300
# The file sets these itself. HoloViews' own ticks and legend would take a third of the time.
_BARE: dict[str, Any] = {"xaxis": "bare", "yaxis": "bare", "logx": False, "logy": False, "xticks": None, "yticks": None}
_BARE |= {"title": "", "show_legend": False}
_SETTINGS: Any = {"text.parse_math": False, "font.size": 11, "svg.hashsalt": "pifpt"}


def _handle(layer: Layer) -> Any:
    style = matplotlib_style(layer)
    if "facecolor" in style:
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


def _tick_label(value: float, axis: Axis) -> str:
    if axis.percent:
        return f"{100 * value:.10g}%"
    if max(abs(axis.low), abs(axis.high)) < 1e7 and axis.high - axis.low > 1e-4:
        return f"{round(value, 12) + 0:,.12g}".replace("-", "−")
    return number(value, 2 + int(log10(max(abs(axis.low), abs(axis.high)) / (axis.high - axis.low)) + 0.7))


def _ticks(view: Any, axis: Axis) -> None:
    view.set_minor_locator(NullLocator())
    if ticks := axis.ticks or (axis.log and log_ticks(axis.low, axis.high)):
        shown = {place: name for place, name in ticks.items() if axis.low <= place <= axis.high}
        view.set_ticks(list(shown), list(shown.values()))
    elif axis.log and log10(axis.high / axis.low) >= SHORT_LOG_AXIS:
        view.set_major_formatter(FuncFormatter(lambda value, _: power_of_ten(round(log10(value)))))
    else:
        view.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
        view.set_major_formatter(FuncFormatter(lambda value, _: _tick_label(value, axis)))


def _draw(chart: Chart) -> Figure:
    figure = Figure(
        figsize=(6.4 + 1.2 * bool(chart.scale), 7.4) if chart.spatial else (8, 5.2),
        layout="constrained",
        facecolor="white",
    )
    figure.get_layout_engine().set(w_pad=0.12, h_pad=0.1)  # type: ignore[union-attr, call-arg]
    axes = figure.add_subplot()
    x, y = chart.view.of("x", chart.x), chart.view.of("y", chart.y)
    if len(plot := overlay(chart, "matplotlib")):
        hv.plotting.mpl.OverlayPlot(plot.opts(backend="matplotlib", **_BARE), fig=figure, axis=axes).initialize_plot()
    axes.set(xscale="log" if x.log else "linear", yscale="log" if y.log else "linear")
    axes.set(xlim=(x.low, x.high), ylim=(y.low, y.high), xlabel=x.label, ylabel=y.label)
    axes.set_aspect("equal" if chart.spatial else "auto")
    figure.suptitle(textwrap.fill(chart.title, 52 if chart.spatial else 68), x=0.02, ha="left", fontweight="bold")
    if chart.spatial:
        axes.set_axis_off()
    else:
        _ticks(axes.xaxis, x)
        _ticks(axes.yaxis, y)
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(visible=True, color="#e4e6ea", linewidth=0.7)
        axes.xaxis.set_zorder(-1)
        axes.yaxis.set_zorder(-1)
    if chart.scale:
        label, low, high = chart.scale
        colors = ScalarMappable(Normalize(low, high), COLOR_MAP)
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
    ticks = [name for axis in (chart.x, chart.y) for name in (axis.ticks or {}).values()]
    words = [chart.title, chart.caption, chart.x.label, chart.y.label, *ticks, *chart.legend()]
    with HOLOVIEWS, mpl.rc_context(_SETTINGS | {"font.family": font_families(" ".join(words))}):
        _draw(chart.at()).savefig(file, format=kind, dpi=DPI, metadata=metadata, **options)
    return file.getvalue()
