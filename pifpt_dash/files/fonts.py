"""Fonts for names in any script. matplotlib draws a box for a character unless it is told of a font that has it."""

from contextlib import suppress
from functools import lru_cache

import matplotlib as mpl
from matplotlib import font_manager
from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font
from matplotlib.ft2font import FT2Font

_FONTS_OF_BOXES = ("Last Resort", "LastResort", ".LastResort")  # these claim every character


def font_families(text: str) -> list[str]:
    """matplotlib's `font.family` for the text: the default, then installed fonts for the characters that it lacks."""
    default: list[str] = mpl.rcParams["font.family"]
    characters = frozenset(text) - frozenset("\t\r\n")
    missing = characters - _covered(_regular_font(default), characters)
    if not missing:
        return [*default]
    return [*default, *_fallbacks(missing)]


def _regular_font(families: list[str]) -> FT2Font:
    return get_font(findfont(FontProperties(family=families)))


def _covered(font: FT2Font, characters: frozenset[str]) -> frozenset[str]:
    return frozenset(character for character in characters if font.get_char_index(ord(character)))


@lru_cache(64)
def _fallbacks(missing: frozenset[str]) -> tuple[str, ...]:
    """The family that covers most goes first, so that a name is drawn in one style if it can be."""
    coverage = {family: _covered(_regular_font([family]), missing) for family in _families_with_any_of(missing)}
    chosen = []
    for family in sorted(coverage, key=lambda family: (-len(coverage[family]), family)):
        if coverage[family] & missing:
            chosen.append(family)
            missing -= coverage[family]
    return tuple(chosen)


def _families_with_any_of(characters: frozenset[str]) -> set[str]:
    """It searches the computer and registers what it finds, since matplotlib's list dates from its first import."""
    registered = {font.fname for font in fontManager.ttflist}
    families = set()
    for path in font_manager.findSystemFonts():
        with suppress(OSError, RuntimeError):  # a broken font, or one of bitmaps, which matplotlib cannot scale
            font = FT2Font(path)
            if _covered(font, characters) and not font.family_name.startswith(_FONTS_OF_BOXES):
                if path not in registered:
                    fontManager.addfont(path)
                families.add(font.family_name)
    return families
