"""What a picture holds, in a file and in a notebook."""

import io
from dataclasses import replace

import holoviews as hv
import numpy as np
import pytest
from bokeh import models
from PIL import Image, ImageColor
from scipy import ndimage

import pifpt
from pifpt_dash.cli import main
from pifpt_dash.drawing.axes import View
from pifpt_dash.drawing.holo import overlay
from pifpt_dash.drawing.palette import color
from pifpt_dash.figures.trace import trace_chart
from pifpt_dash.files import chart_bytes


def pixels(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"))


def inked(picture, name):
    """Which pixels have a palette entry's colour."""
    return (picture == ImageColor.getrgb(color(name))).all(axis=2)


def solid_marks(mask):
    """How far from the left each blot lies that is too thick to be a line or a letter."""
    labels, count = ndimage.label(ndimage.minimum_filter(mask, 13))
    return sorted((columns.start + columns.stop) / 2 for _, columns in ndimage.find_objects(labels, count))


@pytest.fixture(scope="module")
def restarted():
    return trace_chart(pifpt.record(criterion="fptR"))


def test_exports_are_white_at_300_dpi_in_the_charts_own_colours(restarted):
    png = chart_bytes(restarted, "png")
    picture = pixels(png)
    assert round(Image.open(io.BytesIO(png)).info["dpi"][0]) == 300 and (picture[2, 2] == 255).all()
    red, green, blue = np.moveaxis(picture, 2, 0)
    assert inked(picture, "darts").sum() > 5000
    assert np.sum((red > 235) & (green > 210) & (green < 225) & (blue < 175)) > 100_000  # the target's pale gold
    assert b"seed 2624" in chart_bytes(restarted, "svg")


def test_the_command_line_draws_the_playhead_once(tmp_path):
    assert main(["run", "--criterion", "plain", "--limit", "12", "--plot", str(tmp_path / "run.png")]) == 0
    assert len(solid_marks(inked(pixels((tmp_path / "run.png").read_bytes()), "darts"))) == 1


def test_a_notebook_shows_a_run_at_its_end_unless_told_otherwise():
    chart = trace_chart(pifpt.record())

    def dots_drawn(figure):
        return [x for element in figure if isinstance(element, hv.Scatter) for x in element["x"]]

    assert dots_drawn(overlay(chart)) == [10573, 10573]  # the playhead and the pass
    assert dots_drawn(overlay(chart.at(100))) == [100]


def test_a_notebooks_figure_has_the_title_the_legend_and_tools(restarted):
    figure = hv.render(overlay(restarted), backend="bokeh")
    assert figure.title.text == "Error against throws"
    (legend,) = figure.legend
    assert {item.label.value for item in legend.items} == set(restarted.legend())
    assert legend.click_policy == "hide"
    tools = {type(tool) for tool in figure.toolbar.tools}
    assert {models.HoverTool, models.BoxZoomTool, models.ResetTool} <= tools


def restart_places(chart, view):
    """Where the marks along the top of the picture lie."""
    picture = pixels(chart_bytes(replace(chart, view=view), "png"))
    return solid_marks(inked(picture[: len(picture) // 4], "muted"))


def test_a_picture_with_a_linear_axis_has_restarts_at_equal_steps(restarted):
    on_log, on_linear = (np.diff(restart_places(restarted, View(linear=axes))) for axes in ("", "x"))
    assert len(on_log) == 4 and on_log[0] > 2 * on_log[-1]
    assert on_linear == pytest.approx([on_linear[0]] * 4, abs=2) and on_linear[0] > 300


def test_a_zoomed_picture_holds_only_that_stretch(restarted):
    assert len(restart_places(restarted, View(x=(800, 1500)))) == 2


def test_a_hidden_series_leaves_the_picture_with_its_marks_and_its_legend_entry(restarted):
    picture = pixels(chart_bytes(replace(restarted, view=View(hidden=frozenset({"this run"}))), "png"))
    assert not inked(picture, "darts").any()
    assert not solid_marks(inked(picture, "muted")) and not solid_marks(inked(picture, "ink"))
