"""Printable floors, measured in the PDF itself."""

import re
import zlib

import numpy as np
import pytest

import pifpt
from pifpt_dash.cli import main
from pifpt_dash.files.floor_sheet import GRIDS, PAPERS, Box, landing_area

MM = 25.4 / 72


@pytest.mark.parametrize(
    ("solver", "length", "paper"), [("needles1", 65, "a4"), ("needles2", 50.8, "letter"), ("needles3", 100, "letter")]
)
def test_a_sheet_is_at_true_scale(tmp_path, solver, length, paper):
    out = tmp_path / "floor.pdf"
    assert main(["sheet", "--solver", solver, "--length", str(length), "--paper", paper, "--out", str(out)]) == 0
    pdf = out.read_bytes()
    size = np.array(re.search(rb"/MediaBox \[ 0 0 (\S+) (\S+)", pdf).groups(), float)
    assert size * MM == pytest.approx(PAPERS[paper])
    drawing = zlib.decompress(re.search(rb"stream\n(.*?)\nendstream", pdf, re.DOTALL)[1]).decode("latin-1")
    strokes = MM * np.array(re.findall(r"(\S+) (\S+) m\n(\S+) (\S+) l\n\nS", drawing), float)
    starts, runs = strokes[:, :2], strokes[:, 2:] - strokes[:, :2]
    lengths = np.hypot(*runs.T)
    assert np.isclose(lengths, 100).any()  # the ruler
    for normal in GRIDS[solver].normals:
        family = (np.abs(runs @ normal) < 1e-3) & (lengths > 4.1) & ~np.isclose(lengths, 100)
        gaps = np.diff(np.sort(starts[family] @ normal))
        assert len(gaps) and gaps == pytest.approx(length, abs=0.001)


@pytest.mark.parametrize("length", [30, 65, 100])
@pytest.mark.parametrize("solver", GRIDS)
def test_toothpicks_on_the_grey_cross_the_printed_lines_as_often_as_endless_ones(solver, length):
    chance, drops = 1 - float(pifpt.settings(solver).target.estimator.miss_chance), 300_000
    area, rng = landing_area(GRIDS[solver], length, Box(0, 0, 190, 203)), np.random.default_rng(1)
    angles = rng.random(drops) * np.pi
    whole = length * np.c_[np.cos(angles), np.sin(angles)]
    starts = rng.random((drops, 2)) * [area.width, area.height] - whole / 2
    crossed = np.zeros(drops, bool)
    for normal in GRIDS[solver].normals:
        first, last = starts @ normal, (starts + whole) @ normal
        along = (length * np.floor(np.maximum(first, last) / length) - first) / (last - first)
        crossing = starts + along[:, None] * whole + [area.left, area.bottom]
        crossed |= (along >= 0) & (along <= 1) & ((crossing >= -1) & (crossing <= [191, 204])).all(axis=1)
    assert min(area.width, area.height) > 50
    assert crossed.mean() == pytest.approx(chance, abs=4 * np.sqrt(chance * (1 - chance) / drops))


@pytest.mark.parametrize(
    ("flags", "name", "cause"),
    [("--length 6.5", "a.pdf", "10 to 100"), ("--solver darts", "a.pdf", "needles1"), ("", "a.png", ".pdf")],
)
def test_a_sheet_that_cannot_be_made_is_refused(refusal, tmp_path, flags, name, cause):
    assert cause in refusal("sheet", *flags.split(), "--out", tmp_path / name)
