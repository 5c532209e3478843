"""A chart as a PNG, an SVG or a PDF. The last two hold real text, and all hold the settings in their metadata."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import Any

from matplotlib.figure import Figure

from pifpt_dash.drawing.chart import Chart
from pifpt_dash.files.choices import SHAPES, Choices
from pifpt_dash.files.pictures.lettering import fonts_for, printable
from pifpt_dash.files.pictures.plots import draw_plot
from pifpt_dash.files.pictures.sheets import lay_out_sheet, words_in

PREVIEW_PIXELS = 1000


@contextmanager
def drawn(chart: Chart, choices: Choices) -> Iterator[Figure]:
    """The chart's figure, which must be saved before its fonts are let go."""
    chart, shape = choices.relabelled(chart.at()), SHAPES[choices.shape or "standard"]
    title = chart.title if choices.title is None else choices.title
    footer = chart.caption if choices.footer else ""
    with fonts_for([title, footer, *words_in(chart)]):
        sheet = lay_out_sheet([chart], title, footer, shape)
        canvas = sheet.canvas(choices.background, shape.dpi)
        draw_plot(canvas, sheet.plots[0])
        yield canvas.figure


def _saving_options(kind: str, title: str, description: str) -> dict[str, Any]:
    """No file is dated, so the same chart gives the same bytes."""
    if kind == "pdf":
        return {"metadata": {"Title": title, "Subject": description, "CreationDate": None}}
    metadata = {"Title": title, "Description": description}
    if kind == "svg":
        return {"metadata": metadata | {"Date": None}}
    return {"metadata": metadata, "pil_kwargs": {"compress_level": 2}}


def still_bytes(chart: Chart, kind: str, choices: Choices) -> bytes:
    file = BytesIO()
    summary = "" if chart.view.hidden else chart.summary  # which speaks of every series
    title, description = printable(choices.title or chart.title), printable(f"{chart.caption}\n{summary}")
    with drawn(chart, choices) as figure:
        figure.savefig(file, format=kind, **_saving_options(kind, title, description))
    return file.getvalue()


def preview_png(figure: Figure) -> bytes:
    """The same layout with fewer pixels."""
    file = BytesIO()
    figure.savefig(file, format="png", dpi=PREVIEW_PIXELS / max(figure.get_size_inches()))
    return file.getvalue()


def still_preview(chart: Chart, choices: Choices) -> bytes:
    with drawn(chart, choices) as figure:
        return preview_png(figure)
