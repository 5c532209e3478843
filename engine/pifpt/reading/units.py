"""Units of time and length, as headings give them: “time (ms)”, “A_s”, “Length in cm”."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True)
class Unit:
    """`size` is in seconds or in metres."""

    symbol: str
    size: Fraction


SECOND = Unit("s", Fraction(1))
TIMES = {
    "ns|nanos(econds?)?": Unit("ns", Fraction(1, 10**9)),
    "[µμu]s|usecs?|micros(econds?)?": Unit("µs", Fraction(1, 10**6)),
    "ms|msecs?|millis(econds?)?": Unit("ms", Fraction(1, 1000)),
    "s|secs?|seconds?": SECOND,
    "mins?|minutes?": Unit("min", Fraction(60)),
    "h|hrs?|hours?": Unit("h", Fraction(3600)),
}
LENGTHS = {
    "mm|millimet(re|er)s?": Unit("mm", Fraction(1, 1000)),
    "cm|centimet(re|er)s?": Unit("cm", Fraction(1, 100)),
    "m|met(re|er)s?": Unit("m", Fraction(1)),
    "in|inch(es)?": Unit("in", Fraction(254, 10_000)),
}
_IN_BRACKETS = re.compile(r"(?P<rest>.*?)[\s_]*[(\[](?:in )?(?P<unit>\w+)\.?[)\]]\W*")
_LAST_WORD = re.compile(r"(?P<rest>.*?)(?:^|[\s_,./-]+(?:in[\s_])?|(?<=[a-z])(?=[A-Z]))(?P<unit>[A-Z]?[a-zµμ]+)\W*")


def split_unit(heading: str, units: Mapping[str, Unit]) -> tuple[str, Unit | None]:
    """A heading without its unit, and the unit if it is one of these.

    A last word of one letter is more often part of a name, as in “model_h”, so only “s” counts there.
    “min” alone is a minimum.
    """
    if heading.lower() == "min":
        return heading, None
    text = unicodedata.normalize("NFKC", heading)
    bracketed = _IN_BRACKETS.fullmatch(text)
    if found := bracketed or _LAST_WORD.fullmatch(text):
        word = found["unit"].lower()
        for spellings, unit in units.items():
            if re.fullmatch(spellings, word) and (bracketed or len(word) > 1 or word == "s"):
                return found["rest"], unit
    return heading, None
