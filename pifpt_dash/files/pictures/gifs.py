"""An animation as a GIF, a frame at a time."""

from collections.abc import Iterator
from io import BytesIO

import numpy as np
from PIL import Image

from pifpt_dash.drawing.animation import Animation
from pifpt_dash.files.choices import Choices
from pifpt_dash.files.pictures.frames import Stage
from pifpt_dash.files.pictures.gif_writer import END, GifWriter

_SAMPLES = 5  # frames from which the palette is chosen


def gif_pieces(animation: Animation, choices: Choices) -> Iterator[tuple[float, bytes]]:
    """Each piece of the file, after the fraction that is done with it. The settings are in the file's comment."""
    stage, frames = Stage(animation, choices), animation.frames(choices.speed)
    sampled = np.linspace(0, len(frames) - 1, _SAMPLES).astype(int)
    writer = GifWriter([stage.pixels_at(frames[index][0]) for index in sampled])
    yield 0, writer.header(f"{choices.title or animation.title}\n{animation.caption}")
    for done, (moment, seconds) in enumerate(frames, 1):
        yield done / len(frames), writer.frame(stage.pixels_at(moment), seconds)
    yield 1, END


def gif_preview(animation: Animation, choices: Choices) -> bytes:
    """Its most telling frame, as a PNG."""
    file = BytesIO()
    Image.fromarray(Stage(animation, choices).pixels_at(animation.poster)).save(file, "png", compress_level=2)
    return file.getvalue()
