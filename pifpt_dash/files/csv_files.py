"""CSV files. People's text stays text in them."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from math import isnan
from typing import TYPE_CHECKING, Any

from pifpt.progress import Progress, quiet
from pifpt.text import AtLeast, Rounded, Table

if TYPE_CHECKING:
    from pifpt.pi.batches import Batch
    from pifpt.runlengths.sample import Sample
    from pifpt_dash.drawing.chart import Chart, Layer
    from pifpt_dash.drawing.readings import Reading

_ROWS_A_PIECE = 5000


def _cell(value: Any) -> Any:
    if isinstance(value, Rounded):
        return value.value
    if isinstance(value, AtLeast):
        return f">={value.bound}"
    if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")):
        return "'" + value  # a spreadsheet would run it as a formula
    return "" if value is None or value != value else value


def csv_bytes(columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([map(_cell, columns), *(map(_cell, row) for row in rows)])
    return text.getvalue().encode("utf-8-sig")


def table_csv(table: Table) -> bytes:
    """A table at full precision, with what it was computed from in a last column."""
    about = [table.source] if table.source else []
    columns = [*table.columns, "settings"] if about else table.columns
    return csv_bytes(columns, ([*row, *about] for row in table.rows))


def chart_csv(chart: "Chart") -> bytes:
    """The true values of each series, with a column for each thing that is read off them."""
    from pifpt_dash.drawing.readings import readings

    chart = chart.at()
    layers = [_without_gaps(layer) for layer in chart.layers if len(layer) and not layer.guide]
    found = [{each.heading: each for each in readings(chart, layer)} for layer in layers]
    headings = list(dict.fromkeys(heading for own in found for heading in own))
    rows: list[Sequence[Any]] = []
    for layer, own in zip(layers, found, strict=True):
        columns = [_cells(own[heading]) if heading in own else [None] * len(layer) for heading in headings]
        rows += [(layer.name, *cells, chart.caption) for cells in zip(*columns, strict=True)]
    return csv_bytes(["series", *headings, "settings"], rows)


def _without_gaps(layer: "Layer") -> "Layer":
    """A line's breaks and a map's empty cells are rows that hold no data."""
    column = {"line": "x", "heat": "height"}.get(layer.kind)
    return layer.rows([not isnan(value) for value in layer.columns[column]]) if column else layer


def _cells(reading: "Reading") -> list[Any]:
    """Whole numbers are written without a point, and lower bounds as such."""
    values = [int(each) if _is_whole(each) else each for each in reading.listed()]
    return list(map(AtLeast, values)) if reading.bound else values


def _is_whole(value: float | str) -> bool:
    return isinstance(value, float) and value.is_integer() and abs(value) < 2**53


def samples_csv(samples: Sequence["Sample"], cost: str, settings: str) -> bytes:
    rows = (
        [each.name, value, int(flag), settings]
        for each in samples
        for value, flag in zip(each.cost.tolist(), each.censored, strict=True)
    )
    return csv_bytes(["solver", cost, "censored", "settings"], rows)


def runs_csv_pieces(batches: Sequence["Batch"], progress: Progress = quiet) -> Iterator[bytes]:
    """One row a run, with the settings that replay it. Each piece takes a moment, so other threads get their turn."""
    total, written = sum(map(len, batches)), 0
    if not total:
        yield b"no run has finished yet\n"
    for batch in batches:
        for start in range(0, len(batch), _ROWS_A_PIECE):
            progress(written / total)
            rows = replace(batch, endings=batch.endings[start : start + _ROWS_A_PIECE], replicates=1).to_frame()
            rows["replicate"] = (rows.index + start) // (len(batch) // batch.replicates) + 1
            yield rows.to_csv(index=False, header=not written).encode()
            written += len(rows)


def runs_csv(batches: Sequence["Batch"], progress: Progress = quiet) -> bytes:
    return b"".join(runs_csv_pieces(batches, progress))
