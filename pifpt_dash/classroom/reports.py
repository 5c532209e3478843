"""What a phone sends: always its whole row, never a single tap. So a report that arrives twice changes nothing."""

import json
import re
import unicodedata
from dataclasses import dataclass
from typing import Any

from pifpt.fields import InputError
from pifpt_dash.classroom.record import LONGEST_NAME, MOST_THROWS_EACH

_UNREADABLE = "that message cannot be read; reload the page"
_MOST_CHANGES = 10**9
_TEXT_DIRECTIONS = re.compile("[\u202a-\u202e\u2066-\u2069]")  # these would turn the words after a name round


@dataclass(frozen=True)
class Report:
    """`plan` is the id of the class that it is meant for. `choice` answers the question whose key is `poll`."""

    plan: str
    token: str
    version: int
    name: str = ""
    throws: int = 0
    hits: int = 0
    round: int = 0
    poll: str = ""
    choice: int = 0


def clean_name(name: str) -> str:
    """One short line, without control characters."""
    line = " ".join(_TEXT_DIRECTIONS.sub("", name).split())
    return "".join(each for each in line if unicodedata.category(each) not in ("Cc", "Cs"))[:LONGEST_NAME]


def _is_whole(value: Any, most: int) -> bool:
    return type(value) is int and 0 <= value <= most


def read_report(message: str | bytes) -> Report:
    try:
        report = Report(**json.loads(message))
    except (ValueError, TypeError, RecursionError):
        raise InputError(_UNREADABLE) from None
    if not all(isinstance(each, str) for each in (report.plan, report.token, report.name, report.poll)):
        raise InputError(_UNREADABLE)
    if not all(_is_whole(each, _MOST_CHANGES) for each in (report.version, report.round, report.choice)):
        raise InputError(_UNREADABLE)
    if not re.fullmatch("[0-9a-f]{32}", report.token):
        raise InputError(_UNREADABLE)
    if not _is_whole(report.throws, MOST_THROWS_EACH):
        raise InputError(f"throws must be a whole number from 0 to {MOST_THROWS_EACH:,}")
    if not _is_whole(report.hits, report.throws):
        raise InputError(f"hits must be a whole number from 0 to the throws, which are {report.throws:,}")
    return report
