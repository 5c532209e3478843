import io
import os
import warnings
from pathlib import Path

import matplotlib as mpl
import pytest
from matplotlib import font_manager
from matplotlib.figure import Figure

from pifpt_dash.files import fonts
from pifpt_dash.files.fonts import font_families

DEFAULT = ["sans-serif"]
UNASSIGNED = "\u0378"

needs_cjk_font = pytest.mark.skipif(
    not any("wqy-microhei" in path for path in font_manager.findSystemFonts()) and "CI" not in os.environ,
    reason="fonts-wqy-microhei is not installed",
)


@pytest.fixture(autouse=True)
def forget_fonts():
    fonts._fallbacks.cache_clear()


def missing_glyphs(text, families, weight="normal"):
    """What matplotlib says is missing when it draws the text."""
    with warnings.catch_warnings(record=True, action="always") as caught, mpl.rc_context({"font.family": families}):
        figure = Figure()
        figure.text(0, 0.5, text, weight=weight)
        figure.savefig(io.BytesIO(), format="png")
    return [str(each.message) for each in caught if "missing from" in str(each.message)]


@needs_cjk_font
@pytest.mark.parametrize("weight", ["normal", "bold"])
@pytest.mark.parametrize("text", ["王小明 π", "さくら と タロウ", "김민준\n求解器"])
def test_names_are_drawn_with_no_glyph_missing(text, weight):
    families = font_families(text)
    assert families[:1] == DEFAULT and len(families) == 2
    assert missing_glyphs(text, DEFAULT, weight)
    assert not missing_glyphs(text, families, weight)


@needs_cjk_font
def test_a_font_newer_than_matplotlibs_list_is_found(monkeypatch):
    bundled = [font for font in font_manager.fontManager.ttflist if font.fname.startswith(mpl.get_data_path())]
    monkeypatch.setattr(font_manager.fontManager, "ttflist", bundled)
    families = font_families("王")
    assert families[1] in font_manager.get_font_names()
    assert not missing_glyphs("王", families)


def test_ordinary_text_searches_for_no_font(monkeypatch):
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: pytest.fail("it searched"))
    assert font_families("Zoë, Дмитрий\n\tπ ≥ 3·10⁻⁶, σ − 1") == DEFAULT


def test_a_character_in_no_font_adds_none():
    assert font_families(UNASSIGNED) == DEFAULT


def test_broken_fonts_and_fonts_of_boxes_are_passed_over(monkeypatch, tmp_path):
    (tmp_path / "broken.ttf").write_text("not a font")
    boxes = Path(mpl.get_data_path(), "fonts/ttf/LastResortHE-Regular.ttf")
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: [str(tmp_path / "broken.ttf"), str(boxes)])
    assert font_families("王") == DEFAULT
