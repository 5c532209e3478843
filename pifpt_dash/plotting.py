"""What a result's `plot`, `save` and `chart_names` do. The engine finds this module by its entry point."""

from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any

from pifpt.fields import choice
from pifpt.progress import Progress
from pifpt.results import Result
from pifpt_dash.figures.results import pictures_of
from pifpt_dash.files import kind_of, picture_bytes

_BACKEND = choice("backend", "Backend", "The library that shows the figure.", "bokeh", ("bokeh", "matplotlib"))


@cache
def _load_extension(backend: str) -> None:
    """In a notebook, this is what makes a HoloViews figure show."""
    import holoviews as hv

    hv.extension(backend)


def chart_names(result: Result) -> list[str]:
    return list(pictures_of(result).charts)


def plot(result: Result, chart: str | None, backend: str) -> Any:
    import holoviews as hv

    from pifpt_dash.drawing.holo import overlay

    backend, drawn = _BACKEND.parse(backend), pictures_of(result).chart(chart)
    _load_extension(backend)
    hv.Store.set_current_backend(backend)
    return overlay(drawn, backend)


def save(result: Result, path: str | PathLike[str], chart: str | None, progress: Progress, **choices: Any) -> None:
    Path(path).write_bytes(picture_bytes(pictures_of(result), chart, kind_of(path), progress, **choices))
