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


@pytest.mark.parametrize("solver", GRIDS)
def test_the_grey_area_favours_no_place(solver):
    chance = 1 - float(pifpt.settings(solver).target.estimator.miss_chance)
    area, rng = landing_area(GRIDS[solver], 65, Box(0, 0, 190, 221)), np.random.default_rng(1)
    middles, angles = rng.random((400_000, 2)) * [area.width, area.height], rng.random(400_000) * np.pi
    halves, normals = 32.5 * np.c_[np.cos(angles), np.sin(angles)], np.array(GRIDS[solver].normals).T
    crossed = ((middles + halves) @ normals // 65 != (middles - halves) @ normals // 65).any(axis=1)
    assert crossed.mean() == pytest.approx(chance, abs=4 * np.sqrt(chance * (1 - chance) / 400_000))


@pytest.mark.parametrize(
    ("flags", "name", "cause"),
    [("--length 6.5", "a.pdf", "10 to 100"), ("--solver darts", "a.pdf", "needles1"), ("", "a.png", ".pdf")],
)
def test_a_sheet_that_cannot_be_made_is_refused(refusal, tmp_path, flags, name, cause):
    assert cause in refusal("sheet", *flags.split(), "--out", tmp_path / name)
