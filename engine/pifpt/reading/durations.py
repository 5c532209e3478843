"""Lengths of time as programs and people write them."""

import re
from math import nan

_NUMBER = r"\d+(?:[.,]\d+)?(?:e[-+]?\d+)?"
_SECONDS_IN = {
    "days?|d": 86400,
    "hours?|hrs?|h": 3600,
    "milliseconds?|msecs?|ms": 1e-3,
    "minutes?|mins?|m": 60,
    "seconds?|secs?|s": 1,
    "[µμu]s": 1e-6,
    "ns": 1e-9,
}
_UNITS = "|".join(f"({unit})" for unit in _SECONDS_IN)
_PART = re.compile(rf"({_NUMBER})\s*(?:{_UNITS})(?![a-z])\.?,?\s*")
_CLOCK = re.compile(r"(?:(?:(\d+)-)?(\d+):)?(\d+):([0-5]\d(?:[.,]\d+)?)")


def duration(text: str) -> float:
    """The seconds in 1.5s, 200 ms, 1m30s, 1:30, 0:01:30.5, 0 days 00:01:30, 1-00:01:30 or PT1M30S; else NaN."""
    text = re.sub(r"^p(\d+d)?t(?=\d)", r"\1", text.strip().lower())
    seconds, place = 0.0, 0
    while part := _PART.match(text, place):
        amount, *units = part.groups()
        size = next(size for size, unit in zip(_SECONDS_IN.values(), units, strict=True) if unit)
        seconds, place = seconds + float(amount.replace(",", ".")) * size, part.end()
    if clock := _CLOCK.fullmatch(text, place):
        days, hours, minutes, rest = (float(each.replace(",", ".")) for each in clock.groups("0"))
        return seconds + 86400 * days + 3600 * hours + 60 * minutes + rest
    return seconds if 0 < place == len(text) else nan
