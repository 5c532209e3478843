"""Frames as the bytes of a GIF. All share one palette, so nothing flickers, and each holds only what has changed."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image
from scipy.spatial import KDTree

Pixels = NDArray[np.uint8]
"""Rows of (red, green, blue, alpha), or of entries in a palette."""
Colors = NDArray[np.uint32]
"""Red, green and blue in the lowest three bytes."""
UNCHANGED = 255
"""The palette's transparent entry, through which the frame before shows."""
END = b";"
_EXACT_COLORS = 16  # the commonest, which are those of the background and of solid marks


def _packed(pixels: Pixels) -> Colors:
    return pixels.view("<u4")[..., 0] & 0xFFFFFF


def _unpacked(colors: Colors) -> Pixels:
    return colors.astype("<u4").view(np.uint8).reshape(-1, 4)[:, :3]


def _palette(samples: Sequence[Pixels]) -> Pixels:
    colors, counts = np.unique(np.concatenate([_packed(each).ravel() for each in samples]), return_counts=True)
    commonest = colors[np.argsort(-counts)[:_EXACT_COLORS]]
    weighted = _unpacked(np.repeat(colors, np.sqrt(counts).astype(int)))  # so that rare inks are not lost
    others = Image.fromarray(weighted[None].copy()).quantize(UNCHANGED - _EXACT_COLORS, kmeans=2)
    return np.r_[_unpacked(commonest), np.array(others.getpalette(), np.uint8).reshape(-1, 3)][:UNCHANGED]


class GifWriter:
    """A GIF is its `header`, each `frame`, and END. The palette is chosen to suit some sample frames."""

    def __init__(self, samples: Sequence[Pixels]) -> None:
        self._palette = _palette(samples)
        self._nearest = KDTree(self._palette)
        self._entries = np.full(2**24, UNCHANGED, np.uint8)  # by colour, once it has been met
        self._colors = np.full(samples[0].shape[:2], 2**24, np.uint32)
        self._shown = np.full(samples[0].shape[:2], UNCHANGED, np.uint8)

    def _image(self, entries: Pixels) -> Image.Image:
        image = Image.fromarray(entries)
        image.putpalette(self._palette.tobytes().ljust(3 * 256, b"\0"))
        return image

    def header(self, comment: str) -> bytes:
        parts, _ = GifImagePlugin.getheader(self._image(self._shown), info={"loop": 0, "comment": comment.encode()})
        return b"".join(parts)

    def _entries_of(self, colors: Colors) -> Pixels:
        new = np.unique(colors[self._entries[colors] == UNCHANGED])
        self._entries[new] = self._nearest.query(_unpacked(new))[1]
        return self._entries[colors]

    def frame(self, pixels: Pixels, seconds: float) -> bytes:
        colors, shown = _packed(pixels), self._shown.copy()
        repainted = colors != self._colors
        shown[repainted] = self._entries_of(colors[repainted])
        changed = shown != self._shown
        self._colors, self._shown = colors, shown
        rows, columns = (np.flatnonzero(changed.any(axis)).tolist() or [0] for axis in (1, 0))
        box = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
        patch = self._image(np.where(changed[box], shown[box], np.uint8(UNCHANGED)))
        timing = {"duration": 10 * round(100 * seconds), "transparency": UNCHANGED, "disposal": 1}
        return b"".join(GifImagePlugin.getdata(patch, (columns[0], rows[0]), **timing))
