"""CSV files. People's text stays text in them."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from pifpt.progress import Progress, quiet
from pifpt.text import AtLeast, Rounded, Table

if TYPE_CHECKING:
    from pifpt.pi.batches import Batch
    from pifpt.runlengths.sample import Sample
    from pifpt_dash.drawing.chart import Chart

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
    """The true values of each series, once each, with a column for each thing that is read off them."""
    from pifpt_dash.drawing.readings import readings

    chart = chart.at()
    rows: dict[tuple[Any, ...], dict[str, Any]] = {}
    for layer in chart.layers:
        found = readings(chart, layer)
        for values in zip(*(each.listed() for each in found), strict=True):
            cells = {each.heading: _value(value, each.bound) for each, value in zip(found, values, strict=True)}
            if layer.kind != "dots" and None in cells.values() and not layer.values:  # a break in a line
                continue
            if layer.kind == "heat" and None in cells.values():
                continue
            # Marks on a line repeat its points, but two dots in one place are two runs.
            key = (layer.name, *cells.items())
            own = (*key, len(rows)) if rows.get(key, {}).get("drawn as") == layer.kind == "dots" else key
            rows.setdefault(own, {"series": layer.name or chart.title, "drawn as": layer.kind} | cells)
    headings = list(dict.fromkeys(["series", "drawn as", *(heading for row in rows.values() for heading in row)]))
    return csv_bytes([*headings, "settings"], ([*map(row.get, headings), chart.caption] for row in rows.values()))


def _value(value: float | str, bound: bool) -> Any:
    if isinstance(value, str) or value != value:
        return value if isinstance(value, str) else None
    plain = int(value) if value.is_integer() and abs(value) < 2**53 else value
    return AtLeast(plain) if bound else plain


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
