"""What every result can do: show as tables in a notebook, be plotted, and be saved as a picture.

The engine imports nothing that draws. It finds its figures through an entry point, as pandas finds its plotting.
"""

from collections.abc import Sequence
from functools import cache
from os import PathLike
from typing import Any

from pifpt.keywords import checks_keywords
from pifpt.progress import Progress, quiet
from pifpt.text import Table, as_html

PLOTTING_GROUP, PLOTTING_NAME = "pifpt.plotting", "holoviews"


@cache
def _plotting() -> Any:
    from importlib.metadata import entry_points

    for entry in entry_points(group=PLOTTING_GROUP, name=PLOTTING_NAME):
        return entry.load()
    raise ImportError(f"pifpt's figures were not found under the entry point {PLOTTING_GROUP}; install pifpt again")


class Result:
    def _shown(self) -> Sequence[Table | str]:
        """The tables and sentences that a notebook shows."""
        raise NotImplementedError

    def _repr_html_(self) -> str:
        return as_html(self._shown())

    def chart_names(self) -> list[str]:
        """The names that `plot` and `save` take. The first is the default."""
        return _plotting().chart_names(self)

    @checks_keywords
    def plot(self, chart: str | None = None, backend: str = "bokeh") -> Any:
        """The whole HoloViews figure, with its title, legend and tools.

        Parameters
        ----------
        chart : str, optional
            One of `chart_names()`.
        backend : {"bokeh", "matplotlib"}
            The library whose options the figure carries.
        """
        return _plotting().plot(self, chart, backend)

    @checks_keywords
    def save(
        self,
        path: str | PathLike[str],
        chart: str | None = None,
        *,
        shape: str | None = None,
        background: str = "light",
        footer: bool = True,
        title: str | None = None,
        x_label: str | None = None,
        y_label: str | None = None,
        speed: float = 1,
        progress: Progress = quiet,
    ) -> None:
        """Write a chart to a file, whose metadata holds the settings.

        Parameters
        ----------
        path : str or path
            Its ending gives the kind: .png, .svg, .pdf, .html, .csv for the chart's data, or .gif if the chart moves.
        chart : str, optional
            One of `chart_names()`.
        shape : {"standard", "slide", "4:3", "square", "column"}, optional
            By default "standard", or for a GIF "slide".
        background : {"light", "dark", "transparent"}
        footer : bool
            Whether the settings stand under the picture.
        title, x_label, y_label : str, optional
            Words in place of the chart's own, or "" for none.
        speed : float
            How fast a GIF plays, from 0.25 to 4, where 1 is as on screen.
        progress : callable
            Told the fraction of a GIF that is done. It stops the work by raising.
        """
        looks = {"shape": shape, "background": background, "footer": footer, "speed": speed}
        _plotting().save(self, path, chart, progress, title=title, x_label=x_label, y_label=y_label, **looks)
