"""Charts, tables and runs as files. The drawing libraries load at the first picture."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pifpt_dash.drawing.chart import Chart


def chart_bytes(chart: "Chart", kind: str) -> bytes:
    """A chart as a "png" or an "svg", or its data as a "csv". One that plays is shown at its end."""
    if kind == "csv":
        from pifpt_dash.files.csv_files import chart_csv

        return chart_csv(chart)
    from pifpt_dash.files.images import image_bytes

    return image_bytes(chart, kind)
