"""Ways for tests to read a chart as a visitor does: by its hovers and its CSV."""

import csv
import io

from pifpt.text import number, percent
from pifpt_dash.drawing.readings import hover_parts, readings
from pifpt_dash.files import chart_bytes


def csv_rows(chart):
    """Each row's cells by heading, without the empty ones."""
    rows = csv.DictReader(io.StringIO(chart_bytes(chart, "csv").decode("utf-8-sig")))
    return [{heading: cell for heading, cell in row.items() if cell} for row in rows]


def named(chart, name):
    """The one layer of data with this name."""
    (layer,) = (each for each in chart.layers if each.name == name and not each.guide)
    return layer


def hovers(chart, layer):
    """The sentence for each row of a layer."""
    found = readings(chart, layer)

    def text(reading, value):
        if isinstance(value, str):
            return value
        if reading.percent:
            return percent(value)
        return ("≥ " if reading.bound else "") + number(int(value) if value.is_integer() else value, layer.digits)

    parts = hover_parts(layer, found)
    return [
        "".join(part if isinstance(part, str) else text(found[part], row[part]) for part in parts)
        for row in zip(*(each.listed() for each in found), strict=True)
    ]


def shape(chart):
    return [layer.kind for layer in chart.layers]
