"""A small PNG of what a file will look like. matplotlib loads only in the process that calls this."""

from pifpt_dash.drawing.animation import Animation
from pifpt_dash.drawing.chart import Chart
from pifpt_dash.files.choices import Choices


def preview(subject: Chart | Animation, choices: Choices) -> bytes:
    from pifpt_dash.files.pictures.gifs import gif_preview
    from pifpt_dash.files.pictures.stills import still_preview

    return still_preview(subject, choices) if isinstance(subject, Chart) else gif_preview(subject, choices)
