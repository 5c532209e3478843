"""The one reading of a number that a person types, in a box, a link or a flag."""

import re
from decimal import Decimal
from fractions import Fraction
from typing import Any

_PLAIN_SIGNS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹−", "-0123456789-")
_GROUP_MARKS = r"(?<=\d)[\s'’_](?=\d{3}(?!\d))"
_GROUPED = r"[-+]?[1-9]\d{0,2}"


def typed_number(value: Any, thousands: bool = True) -> Decimal:
    """A number written as 1800, 1,800, 1 800, 26,9, 1.800,5, 1.8e3, 10^4 or 1.8×10³.

    Without `thousands`, for a quantity that is never so large, 1,800 is 1.8. Anything else raises ArithmeticError.
    """
    text = re.sub(_GROUP_MARKS, "", str(value).strip())
    text = re.sub(r"10(?=[⁻⁰¹²³⁴⁵⁶⁷⁸⁹])", "10^", text).translate(_PLAIN_SIGNS)
    text = re.sub(r"\s*[×·*x]\s*10(\^|\*\*)", "e", text)
    text = re.sub(r"^10(\^|\*\*)", "1e", text)
    if thousands and re.fullmatch(_GROUPED + r"(,\d{3})+(\.\d*)?", text):
        text = text.replace(",", "")
    elif re.fullmatch(_GROUPED + r"((\.\d{3})+,\d*|(\.\d{3}){2,})", text):
        text = text.replace(".", "")
    return Decimal(text.replace(",", "."))


def typed_fraction(value: Any) -> Fraction:
    """A length, exactly: a decimal, or a fraction such as 5/6. Its parts have at most 18 digits."""
    parts = [typed_number(part, thousands=False) for part in str(value).split("/")]
    if len(parts) > 2 or not all(abs(part) < 10**18 and int(part.as_tuple().exponent) >= -18 for part in parts):
        raise ValueError(value)
    return Fraction(parts[0]) / Fraction(parts[1] if len(parts) > 1 else 1)


def as_typed(value: float) -> str:
    """A number as a message suggests it: `typed_number` reads it back exactly."""
    return repr(float(value)).removesuffix(".0")
