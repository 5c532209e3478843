"""What the browser is sent for a chart or a table: its content, made in a job, and its style, which is cheap."""

import json
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any

import numpy as np
from bokeh.palettes import all_palettes

from pifpt.text import AtLeast, Rounded, Table, number
from pifpt_dash.drawing.axes import SHORT_LOG_AXIS, Axis
from pifpt_dash.drawing.blob import Blob
from pifpt_dash.drawing.chart import Chart, Coded, Layer
from pifpt_dash.drawing.layouts import layout
from pifpt_dash.drawing.marks import MARKS, bokeh_style, placed, swatch
from pifpt_dash.drawing.palette import COLOR_MAP, color
from pifpt_dash.drawing.plain_words import plain_chart, plain_table
from pifpt_dash.drawing.readings import Reading, hover_parts, readings

PROJECTOR_ZOOM = 1.6
MOST_ROWS = 50_000


@dataclass(frozen=True, eq=False)
class ScreenChart:
    """A chart, its figure's `layout`, and the `content` to put in that: JSON, whose arrays lie in `blob`."""

    chart: Chart
    layout: str
    content: str
    blob: bytes

    def style(self, dark: bool, projector: bool) -> str:
        """JSON: the properties of each glyph and of the axes, and the legend."""
        zoom = PROJECTOR_ZOOM if projector else 1
        text = {"color": color("ink", dark), "font_size": f"{12 * zoom**0.8:.0f}px"}
        style = {
            "glyphs": [bokeh_style(layer, dark, zoom) for layer in self.chart.layers],
            "axis": {f"{part}_label_text_{key}": each for part in ("axis", "major") for key, each in text.items()},
            "legend": [[label, [swatch(each, dark) for each in keys]] for label, keys in self.chart.legend().items()],
        }
        return json.dumps(style, default=float)


@dataclass(frozen=True, eq=False)
class ScreenTable:
    table: Table
    content: str


def _axis_content(axis: Axis) -> dict[str, Any]:
    ticks, linear = axis.ticks or {}, axis.linear()
    return {
        "label": axis.label.replace("$", "$\u2060"),  # never TeX
        "log": axis.log,
        "range": [axis.low, axis.high],
        "linear_range": [linear.low, linear.high],
        "ticks": list(ticks),
        "tick_names": list(ticks.values()),
        "names": axis.names,
        "percent": axis.percent,
        "short": SHORT_LOG_AXIS,
    }


def _column_content(name: str, values: Any, blob: Blob, precise: bool) -> dict[str, Any]:
    if name == "text":
        return {"plain": list(values)}
    if name == "image":
        return {"image": blob.add(values[0], precise=False), "side": len(values[0])}
    if name in ("xs", "ys"):
        return {"rings": [blob.add(ring, precise) for ring in values]}
    return {"packed": blob.add(values, precise)}


def _reading_content(reading: Reading, blob: Blob, precise: bool) -> dict[str, Any]:
    if isinstance(reading.values, Coded):
        return {"packed": blob.add(reading.values.codes), "names": list(reading.values.names), "bound": reading.bound}
    return {"packed": blob.add(reading.values, precise), "bound": reading.bound, "percent": reading.percent}


def _hover_content(chart: Chart, layer: Layer, places: dict[str, Any], blob: Blob) -> dict[str, Any] | None:
    """A map's cells are found by arithmetic, so it needs no anchors, nor its first two readings, x and y."""
    found, precise = readings(chart, layer), not chart.spatial
    if layer.kind == "heat":
        found = found[2:]
    if not found or not len(layer):
        return None
    anchors = () if layer.kind == "heat" else MARKS[layer.kind].anchor(places)
    return {
        "name": layer.name,
        "anchors": [blob.add(values, precise) for values in anchors],
        "readings": [_reading_content(each, blob, precise) for each in found],
        "parts": hover_parts(layer, found),
        "digits": layer.digits,
    }


def _layer_content(chart: Chart, layer: Layer, blob: Blob) -> dict[str, Any]:
    places, precise = placed(chart, layer), not chart.spatial
    source = MARKS[layer.kind].source(places)
    return {
        "keys": [layer.label, layer.series],
        "columns": {name: _column_content(name, values, blob, precise) for name, values in source.items()},
        "hover": _hover_content(chart, layer, places, blob),
        "lives": None if layer.born is None else [blob.add(layer.born), blob.add(layer.gone)],
    }


def screen_chart(chart: Chart) -> ScreenChart:
    chart, blob = chart if chart.run or chart.arrivals else chart.at(), Blob()
    content = {
        "x": _axis_content(chart.x),
        "y": _axis_content(chart.y),
        "layers": [_layer_content(chart, layer, blob) for layer in chart.layers],
        "has_detail": chart.detail is not None,
        **{key: getattr(chart, key) for key in ("title", "summary", "spatial", "run", "arrivals")},
    }
    if chart.scale:
        label, low, high = chart.scale
        colors = all_palettes[COLOR_MAP.title()][8]
        content["scale"] = {
            "label": label,
            "range": [low, high],
            "ends": [number(low, 3), number(high, 3)],
            "colors": colors,
        }
    return ScreenChart(chart, layout(chart), json.dumps(content, default=float), bytes(blob))


def _sort_key(cell: Any) -> float | None:
    value = cell.bound if isinstance(cell, AtLeast) else cell.value if isinstance(cell, Rounded) else cell
    return float(value) if isinstance(value, Real) and np.isfinite(float(value)) else None


def screen_table(table: Table) -> ScreenTable:
    """Each cell's text, and the number by which it sorts, if it has one."""
    shown = replace(table, rows=table.rows[:MOST_ROWS])
    cut_short = f" The first {MOST_ROWS:,} rows are shown; the CSV has all." if len(table.rows) > MOST_ROWS else ""
    content = {
        "title": table.title,
        "note": table.note + cut_short,
        "columns": list(table.columns),
        "wordy": shown.wordy(),
        "rows": shown.texts(),
        "keys": [list(map(_sort_key, row)) for row in shown.rows],
    }
    return ScreenTable(table, json.dumps(content))


def for_screen(outputs: Any, plain_words: bool = False) -> Any:
    """Charts and tables, alone or in a list, tuple or dict, made ready to show. Anything else is left as it is."""
    if isinstance(outputs, Chart):
        return screen_chart(plain_chart(outputs) if plain_words else outputs)
    if isinstance(outputs, Table):
        return screen_table(plain_table(outputs) if plain_words else outputs)
    if isinstance(outputs, dict):
        return {name: for_screen(each, plain_words) for name, each in outputs.items()}
    return [for_screen(each, plain_words) for each in outputs] if isinstance(outputs, list | tuple) else outputs
