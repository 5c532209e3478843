"""Which columns of a class's table hold the names, the counts and the sizes."""

from collections.abc import Mapping

from pifpt.fields import Ambiguous, InputError, quoted
from pifpt.reading.settings import NONE
from pifpt.reading.tables import InputTable

COUNTED = ("throws", "hits", "misses")
ROLES = ("name", *COUNTED, "length", "spacing")
_HOW_MANY = "(n|num|no|numberof|total)?"
# For each role, a whole heading; and then a word within one, as in a form's “How many crossed a line?”.
_HEADINGS = {
    "length": ("(needle|toothpick|stick)?length", ".*(length|howlong).*"),
    "spacing": ("(line)?spacing", ".*(spacing|apart|distance).*"),
    "misses": (f"{_HOW_MANY}(miss(es|ed)?|outside)", ".*(miss|outside|(no|not|nt|non)(cross|touch|hit)).*"),
    "hits": (f"{_HOW_MANY}(hits?|cross(es|ings?|ed)?|inside|successes|touch(es|ing)?)", ".*(hit|cross|inside|touch).*"),
    "throws": (
        f"{_HOW_MANY}(throws|tosses|drops|trials|tries|thrown|dropped|needles|toothpicks|darts|attempts)|total|n",
        ".*(throw|toss|drop).*",
    ),
    "name": ("(student|team|group|first|full|your)?name|student|team|group|who", ".*(name|student|team|group).*"),
}
_NO_COUNT = ".*(time(stamp)?|date|estimate|ratio|percent.*|id)|pi|π"


def _by_heading(table: InputTable, roles: dict[str, str], settled: set[str]) -> None:
    for loosely in (0, 1):
        for role in (role for role in _HEADINGS if role not in settled and role not in roles):
            names = [name for name in table.named(_HEADINGS[role][loosely]) if name not in roles.values()]
            if loosely and role != "name":
                names = [name for name in names if table[name].numeric and name not in table.named(_NO_COUNT)]
            if len(names) > 1 and role in COUNTED:
                raise Ambiguous(
                    f"{table.name}: which column holds the {role}?", "column", [f"{role}={n}" for n in names]
                )
            if names:
                roles[role] = names[0]


def _by_order(table: InputTable, roles: dict[str, str], counts: str, throws_given: bool) -> None:
    """Take columns of numbers without a known heading as the throws, and then the hits or the misses."""
    headed = sum(role in roles for role in COUNTED)
    others = [name for name in table.numeric if name not in {*roles.values(), *table.named(_NO_COUNT)}]
    lacking = 2 - headed - (throws_given and headed + len(others) == 1)
    if lacking <= 0 or (throws_given and ("hits" in roles or "misses" in roles)):
        return
    if len(others) == lacking + 1 and (not table.headed or table[others[0]].counts_rows):  # numbered students
        roles.setdefault("name", others.pop(0))
    if headed and "throws" not in roles and (not others or table[others[0]].counts_rows):
        question = f"{table.name} gives only the {'hits' if 'hits' in roles else 'misses'}. How many throws has a row?"
        raise Ambiguous(question, "throws", [], otherwise="a number")
    if len(others) != lacking:
        raise InputError(
            f"{table.name} needs a name, the throws, and the hits or the misses in each row; its columns are "
            f"{', '.join(list(table.columns)[:12])}"
        )
    if "hits" not in roles and "misses" not in roles:
        if counts not in COUNTED:
            question = f"{table.name}: does the last column count hits or misses?"
            raise Ambiguous(question, "counts", ["hits", "misses"], {"hits": "Hits", "misses": "Misses"})
        roles[counts] = others.pop()
    if others:
        roles["throws"] = others.pop()


def find_roles(
    table: InputTable, roles: dict[str, str], chosen: Mapping[str, str], counts: str, throws_given: bool
) -> None:
    """Fill `roles` with the column of each, starting from those `chosen`. If that raises, those found so far stay."""
    if unknown := chosen.keys() - set(ROLES):
        raise InputError(f"{quoted(min(unknown))} is not a column's role; they are {', '.join(ROLES)}")
    roles |= {role: table.find(name) for role, name in chosen.items() if name != NONE}
    _by_heading(table, roles, set(chosen))
    refused = [role for role in COUNTED if chosen.get(role) == NONE]
    if refused and not ({"hits", "misses"} & roles.keys() and (throws_given or len(roles.keys() & COUNTED) > 1)):
        raise InputError(f"{table.name} needs the throws, and the hits or the misses; choose their columns")
    _by_order(table, roles, counts, throws_given)
    words = [name for name in table.columns if name not in {*table.numeric, *table.named(_NO_COUNT), *roles.values()}]
    if words and "name" not in chosen:
        roles.setdefault("name", words[0])
