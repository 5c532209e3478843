"""Pictures for slides and papers, opened as a reader would open them."""

import io
import os
import shutil
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageColor

import pifpt
from pictures import collisions, pdf_words, svg_words
from pifpt_dash.cli import main
from pifpt_dash.drawing.axes import Axis, View
from pifpt_dash.drawing.chart import Chart, heat, line, texts
from pifpt_dash.drawing.palette import color, look
from pifpt_dash.figures.results import pictures_of
from pifpt_dash.files import chart_bytes
from pifpt_dash.files.choices import SHAPES, Choices
from pifpt_dash.files.pictures.stills import drawn

ODD = "$5 or $6 {a} <b> & \\alpha"
SMALL = Chart("Costs", Axis("time", 0, 1), Axis("share", 0, 1), [line([0, 1], [0, 1], label="mine")], "seed 2624")
LONG = "A title that goes on and on, " * 6


def named_axis(label, names):
    return Axis(label, -0.5, len(names) - 0.5, ticks=dict(enumerate(names)), names=True)


def crowded():
    """Twelve long names in the legend and on both axes, with words on the plot and a long title and footer."""
    names = [f"a solver with a rather long name, no. {n}" for n in range(12)]
    layers = [line([0, 11], [n, 11 - n], label=name, color=look(n)["color"]) for n, name in enumerate(names)]
    layers.append(texts(np.linspace(-1, 11.4, 30), 5, ["1024"] * 30))
    x, y = named_axis(LONG[:80], [name[-13:] for name in names]), named_axis("solver", names)
    return Chart(LONG, x, y, layers, "k = 5, seed 2624, " * 20)


def board():
    places = np.linspace(-1, 1, 3)
    layers = [heat(places, np.eye(3)), line([-1, 1], [0, 0], label=LONG[:60])]
    return Chart(LONG, Axis("", -1, 1), Axis("", -1, 1), layers, "σ = 25", spatial=True, scale=("score", 0, 1))


def large_numbers():
    return replace(SMALL, x=Axis("throws", 1e6, 9e6), y=Axis("error", 1e-30, 1, log=True), title="x" * 200)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("make", [crowded, board, large_numbers])
def test_no_words_overlap_or_are_clipped_and_the_plot_keeps_its_room(make, shape):
    chart = make()
    with drawn(chart, Choices(shape)) as figure:
        assert collisions(figure) == []
        written = "".join(text.get_text() for text in figure.texts).replace(" ", "")
        plot = figure.axes[0]
        assert plot.bbox.height / figure.dpi > 0.3 * SHAPES[shape].height
        assert not chart.y.names or len(plot.get_yticklabels()) == len(plot.get_xticklabels()) == 12
    assert all(words.replace(" ", "") in written for words in (chart.title, chart.caption, *chart.legend()))


def test_the_check_for_collisions_finds_them():
    with drawn(SMALL, Choices()) as figure:
        figure.text(0.95, 0.5, "off the edge")
        figure.text(0.03, 0.94, "over the title")
        assert {"'off the edge' is clipped", "'Costs' on 'over the title'"} <= set(collisions(figure))


@pytest.mark.parametrize(
    ("shape", "background", "size", "corner"),
    [
        (None, "light", (2400, 1560), (255, 255, 255, 255)),
        ("slide", "dark", (2560, 1440), (18, 18, 18, 255)),
        ("4:3", "transparent", (1920, 1440), (0, 0, 0, 0)),
    ],
)
def test_a_png_has_its_size_and_background_and_keeps_the_settings_without_a_footer(shape, background, size, corner):
    image = Image.open(io.BytesIO(chart_bytes(SMALL, "png", shape=shape, background=background, footer=False)))
    assert image.size == size and "seed 2624" in image.info["Description"]
    assert image.convert("RGBa").getpixel((0, 0)) == corner
    middle = np.asarray(image)[size[1] // 3 : size[1] // 2, size[0] // 2 :]
    assert (middle == (*ImageColor.getrgb(color("ink", background == "dark")), 255)).all(axis=2).any()


def test_an_svg_holds_the_chosen_words_as_text():
    svg = chart_bytes(SMALL, "svg", title=f"{ODD} 王\x01", x_label="$x$", y_label="", footer=False)
    words = svg_words(svg)
    assert {f"{ODD} 王 ", "$x$", "mine", "0.2"} <= set(words) and not {"Costs", "share", "seed 2624"} & set(words)
    assert b"seed 2624" in svg and "seed 2624" in svg_words(chart_bytes(SMALL, "svg"))


@pytest.mark.skipif(not shutil.which("pdftotext") and "CI" not in os.environ, reason="poppler-utils is not installed")
def test_a_pdf_is_one_column_wide_with_text_that_can_be_searched(tmp_path):
    out = tmp_path / "tail.pdf"
    flags = ["--chart", "tail", "--shape", "column", "--title", ODD, "--x-label", "darts thrown", "--plot", str(out)]
    assert main(["batch", "--k", "2", "--runs", "20", *flags]) == 0
    pdf = out.read_bytes()
    assert all(each in pdf_words(pdf) for each in (ODD, "darts thrown", "share still running", "seed 2624"))
    assert b"/MediaBox [ 0 0 244.8 " in pdf and b"/Type3" not in pdf and b"/Subject" in pdf


def test_python_and_the_command_line_write_the_same_file(tmp_path):
    pifpt.run(k=2).save(tmp_path / "python.svg", "floor", shape="square", background="dark", footer=False)
    flags = ["--chart", "floor", "--shape", "square", "--background", "dark", "--footer", "0"]
    assert main(["run", "--k", "2", "--plot", str(tmp_path / "command.svg"), *flags]) == 0
    svg = (tmp_path / "python.svg").read_bytes()
    assert svg == (tmp_path / "command.svg").read_bytes() and "Darts on a circle" in svg_words(svg)


def test_the_papers_figures_take_a_format_and_a_shape(ask, tmp_path):
    files = ask("paper", "--only", "figure-2", "--format", "svg", "--shape", "slide", "--out", tmp_path)["files"]
    first = next(name for name in files if name.endswith(".svg"))
    assert b'width="960pt" height="540pt"' in (tmp_path / first).read_bytes()


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--plot a.png --shape a4", "one of standard, slide, 4:3, square, column"),
        ("--plot a.gif --shape column", "one of slide, 4:3, square"),
        ("--plot a.gif --background transparent", "light or dark"),
        ("--plot a.gif --speed 0", "from 0.25 to 4"),
        ("--plot a.png --title " + "x" * 201, "200 characters"),
        ("--chart floor", "give --plot"),
    ],
    ids=lambda text: text[:30],
)
def test_bad_choices_are_refused_before_any_work(refusal, tmp_path, monkeypatch, flags, cause):
    monkeypatch.chdir(tmp_path)
    assert cause in refusal("run", *flags.split())


@pytest.mark.parametrize(
    ("flags", "cause"),
    [("--chart ? --plot a.png", "one of ecdf, tail, approach"), ("--plot a.gif", "nothing here moves")],
)
def test_a_chart_that_a_result_lacks_is_refused_but_the_result_is_printed(capsys, tmp_path, monkeypatch, flags, cause):
    monkeypatch.chdir(tmp_path)
    assert main(["exact", "--k", "1", "--criterion", "fptR", *flags.split()]) == 2
    out, err = capsys.readouterr()
    assert "fewest throws" in out and cause in err and not list(tmp_path.iterdir())


def test_a_hidden_series_is_not_in_the_metadata_and_one_that_is_not_plotted_is_counted():
    costs = {f"solver-{n}": [n, 2 * n, 3 * n] for n in range(1, 9)}
    chart = pictures_of(pifpt.compare(costs)).chart("ecdf")
    assert chart.title.endswith(": 6 of 8 solvers") and b"solver-2" in chart_bytes(chart, "svg")
    assert b"solver-2" not in chart_bytes(replace(chart, view=View(hidden=frozenset(["solver-2"]))), "svg")
