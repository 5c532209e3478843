"""An animation's frames. What never moves is drawn once, and each frame draws only the marks and words over it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.patches import Rectangle
from matplotlib.path import Path

from pifpt_dash.drawing.animation import Animation, Headline, Scene
from pifpt_dash.drawing.marks import MARKS, Columns, placed
from pifpt_dash.drawing.palette import color
from pifpt_dash.files.choices import Choices
from pifpt_dash.files.pictures.canvas import POINTS_AN_INCH
from pifpt_dash.files.pictures.gif_writer import Pixels
from pifpt_dash.files.pictures.lettering import LEADING, fitted, fonts_for, line_width, wrapped
from pifpt_dash.files.pictures.plots import draw_plot
from pifpt_dash.files.pictures.sheets import lay_out_sheet, words_in

_TYPE = 0.8  # of a still's, since it has more to show
_HEADLINE_TYPE, _NOTE_TYPE = 1.35, 0.95
_WIDE = 55  # sizes of type, across which any note fits on one line
_HIGHLIGHT = color("target", dark=True)


def _points(columns: Columns, *names: str) -> Any:
    return np.column_stack([columns[name] for name in names])


def _set_bars(artist: Any, columns: Columns) -> None:
    corners = _points(columns, "left", "bottom", "right", "bottom", "right", "top", "left", "top", "left", "bottom")
    artist.get_paths()[:] = [Path(each, closed=True) for each in corners.reshape(-1, 5, 2)]


def _set_heat(artist: Any, columns: Columns) -> None:
    left, bottom = columns["x"][0], columns["y"][0]
    artist.set_data(columns["image"][0][::-1] if artist.origin == "upper" else columns["image"][0])
    artist.set_extent((left, left + columns["dw"][0], bottom, bottom + columns["dh"][0]))


def _set_texts(texts: Any, columns: Columns) -> None:
    """Each row has an artist of its own, which is seen while the row is among these."""
    for text in texts:
        text.set_alpha(float(text.get_position()[0] in columns["x"]))


_SET_DATA: dict[str, Callable[[Any, Columns], object]] = {
    "line": lambda artist, columns: artist.set_data(columns["x"], columns["y"]),
    "steps": lambda artist, columns: artist.set_data(columns["x"], columns["y"]),
    "dots": lambda artist, columns: artist.set_offsets(_points(columns, "x", "y")),
    "segments": lambda artist, columns: artist.set_segments(_points(columns, "x0", "y0", "x1", "y1").reshape(-1, 2, 2)),
    "bars": _set_bars,
    "heat": _set_heat,
    "text": _set_texts,
}
"""How each kind of mark that can move is given other rows."""


def _each(artists: Artist | list[Artist]) -> list[Artist]:
    return artists if isinstance(artists, list) else [artists]


class Stage:
    """A canvas that can show any moment of an animation."""

    def __init__(self, animation: Animation, choices: Choices) -> None:
        shape, self._animation = choices.gif_shape(), animation
        self._size = _TYPE * shape.type_size
        charts = [*animation.charts[:-1], choices.relabelled(animation.charts[-1])]
        poster = animation.scene(animation.poster)
        title = animation.title if choices.title is None else choices.title
        footer = animation.caption if choices.footer else ""
        self._texts = [title, footer, *(words for chart in charts for words in words_in(chart))]
        is_wide = POINTS_AN_INCH * shape.width > _WIDE * self._size
        self._note_lines = (1 if is_wide else 2) if poster.note else 0
        band_height = LEADING * self._size * (0.3 + _HEADLINE_TYPE + _NOTE_TYPE * self._note_lines)
        with fonts_for(self._texts):
            sheet = lay_out_sheet(charts, title, footer, replace(shape, type_size=self._size), band_height)
            self._band = sheet.band.without(top=0.3 * self._size)
            self._headline_size = self._fitting(poster.headline, _HEADLINE_TYPE * self._size, share=0.92)
            self.canvas = sheet.canvas(choices.background, shape.gif_dpi or shape.dpi)
            self._artists = [draw_plot(self.canvas, plot) for plot in sheet.plots]
            self._redrawn = self._artists_to_redraw(poster)
            for artist in self._redrawn:
                artist.set_animated(True)
            self.canvas.pixels.draw()
        self._backdrop = self.canvas.pixels.copy_from_bbox(self.canvas.figure.bbox)

    def _moving(self, scene: Scene, plot: int) -> list[int]:
        own, shown = self._animation.charts[plot].layers, scene.charts[plot].layers
        return [index for index in self._artists[plot] if shown[index] is not own[index]]

    def _artists_to_redraw(self, scene: Scene) -> list[Artist]:
        """In each plot, the lowest layer that moves and all that lie over it."""
        redrawn = []
        for plot, artists in enumerate(self._artists):
            lowest = min(self._moving(scene, plot), default=np.inf)
            redrawn += [each for index, artist in artists.items() if index >= lowest for each in _each(artist)]
        return redrawn

    def _fitting(self, headline: Headline, size: float, share: float = 1) -> float:
        return min(size, share * self._band.width / line_width("".join(headline), 1))

    def _headline(self, headline: Headline) -> list[Artist]:
        size, (left, top, _, _) = self._fitting(headline, self._headline_size), self._band
        artists: list[Artist] = []
        for text, marked in zip(headline, (False, True, False), strict=True):
            words = wrapped(text, size)
            if marked and text:
                corner, height = (left - 0.08 * size, top), LEADING * size
                mark = Rectangle(corner, words.width + 0.1 * size, height, color=_HIGHLIGHT, lw=0)
                artists.append(self.canvas.add(mark))
            artists += self.canvas.write(words, left, top, color("ink") if marked else "ink")
            left += words.width
        return artists

    def _note(self, note: str) -> list[Artist]:
        words = fitted(note, _NOTE_TYPE * self._size, self._band.width, self._note_lines)
        return [*self.canvas.write(words, self._band.left, self._band.top + LEADING * _HEADLINE_TYPE * self._size)]

    def set_scene(self, moment: float) -> list[Artist]:
        """Give the marks their rows. Returns the moment's words, which the caller removes once they are drawn."""
        scene = self._animation.scene(moment)
        for plot, chart in enumerate(scene.charts):
            for index in self._moving(scene, plot):
                layer = chart.layers[index]
                _SET_DATA[layer.kind](self._artists[plot][index], MARKS[layer.kind].source(placed(chart, layer)))
        return [*self._headline(scene.headline), *self._note(scene.note)]

    def pixels_at(self, moment: float) -> Pixels:
        self.canvas.pixels.restore_region(self._backdrop)
        with fonts_for(self._texts):
            words = self.set_scene(moment)
            for artist in [*self._redrawn, *words]:
                self.canvas.figure.draw_artist(artist)
        for artist in words:
            artist.remove()
        return np.array(self.canvas.pixels.buffer_rgba())
