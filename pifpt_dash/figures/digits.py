"""The digits of π as four sources report them: the paper's Figure 1."""

import math
from fractions import Fraction

from pifpt.pi.solvers import PI
from pifpt.pi.target import decimals
from pifpt.text import Table

_SOURCES = (
    ("(a) Wikipedia", "3.14159 26535 89793 23846 26433", PI),
    ("(b) a list of 100,000 digits", "3.14159 26535 89793 23846 26433 83279", PI),
    ("(c) R, asked for 22 digits", "3.14159 26535 89793 11599 8", Fraction(math.pi)),
    ("(d) NASA's navigation", "3.14159 26535 89793", PI),
)
"""Each source, what the paper prints for it, and the number whose digits those should be."""


def _grouped(value: Fraction, places: int, rounded: bool) -> str:
    """A number to so many decimals, in groups of five."""
    if not rounded:
        value = Fraction(math.floor(value * 10**places), 10**places)
    units, _, digits = decimals(value, places).partition(".")
    return f"{units}.{' '.join(digits[start : start + 5] for start in range(0, places, 5))}"


def _correct_decimals(printed: str) -> int:
    digits, true_digits = printed.replace(" ", ""), decimals(PI, 80)
    return max(length for length in range(len(digits) + 1) if true_digits.startswith(digits[:length])) - len("3.")


def digits_table() -> Table:
    rows = []
    for source, printed, value in _SOURCES:
        digits = printed.removeprefix("3.").replace(" ", "")
        recomputed = _grouped(value, len(digits), rounded=value != PI)  # R rounds; lists of digits just stop
        rows.append((source, printed, recomputed, len(digits), _correct_decimals(printed)))
    return Table(
        "Figure 1: the digits reported for π",
        ("source", "printed", "recomputed", "decimals", "decimals that are π's"),
        rows,
        "π is recomputed by Machin's formula in whole numbers. Row (c) is the double-precision number nearest to π.",
        "exact arithmetic",
    )
