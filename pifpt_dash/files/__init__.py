"""Charts, tables and runs as files. The drawing libraries load at the first picture."""

from dataclasses import replace
from os import PathLike, fspath
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

from pifpt.fields import InputError, quoted
from pifpt.progress import Progress, quiet
from pifpt_dash.files.choices import read_choices

if TYPE_CHECKING:
    from pifpt_dash.drawing.animation import Animation
    from pifpt_dash.drawing.chart import Chart
    from pifpt_dash.figures.results import Pictures

STILL_KINDS = ("png", "svg", "pdf")
CHART_KINDS = (*STILL_KINDS, "html", "csv")
"""The kinds of file that `chart_bytes` writes."""
PICTURE_KINDS = (*CHART_KINDS, "gif")


def chart_bytes(chart: "Chart", kind: str, **choices: Any) -> bytes:
    """A chart as a "png", an "svg" or a "pdf", an "html" page, or its data as a "csv".

    One that plays is shown at its end.
    The keywords are those of `choices.PICTURE_FIELDS`: shape, background, footer, title, x_label and y_label.
    """
    chosen = read_choices(choices)
    if kind in STILL_KINDS:
        from pifpt_dash.files.pictures.stills import still_bytes

        return still_bytes(chart, kind, chosen)
    if kind == "html":
        from pifpt_dash.files.kept_page import chart_page

        title = chart.title if chosen.title is None else chosen.title
        caption = chart.caption if chosen.footer else ""
        return chart_page(replace(chosen.relabelled(chart), title=title, caption=caption))
    if kind == "csv":
        from pifpt_dash.files.csv_files import chart_csv

        return chart_csv(chart)
    raise InputError(f"a chart's kind of file must be one of {', '.join(CHART_KINDS)}, not {quoted(kind)}")


def gif_bytes(animation: "Animation", progress: Progress = quiet, **choices: Any) -> bytes:
    """An animation as a GIF. The keywords are those of `chart_bytes`, and speed."""
    from pifpt_dash.files.pictures.gifs import gif_pieces

    pieces = []
    for done, piece in gif_pieces(animation, read_choices(choices)):
        progress(done)
        pieces.append(piece)
    return b"".join(pieces)


def kind_of(path: str | PathLike[str]) -> str:
    """The kind of picture that a file's name asks for."""
    kind = PurePath(path).suffix[1:].lower()
    if kind not in PICTURE_KINDS:
        raise InputError(f"{fspath(path)} must end in one of {', '.join(f'.{each}' for each in PICTURE_KINDS)}")
    return kind


def picture_bytes(pictures: "Pictures", name: str | None, kind: str, progress: Progress, **choices: Any) -> bytes:
    """One of a result's charts as a file of any of PICTURE_KINDS."""
    if kind == "gif":
        return gif_bytes(pictures.animation(name), progress, **choices)
    return chart_bytes(pictures.chart(name), kind, **choices)
