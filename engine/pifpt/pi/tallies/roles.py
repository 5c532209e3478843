"""Which columns of a class's table hold the names, the counts and the sizes."""

from collections.abc import Mapping

from pifpt.fields import Ambiguous, InputError, quoted
from pifpt.pi.tallies.headings import COUNTED, SEARCH_ORDER, headed_role, holds_no_count, is_rate
from pifpt.reading.settings import NONE
from pifpt.reading.tables import InputTable

ROLES = ("name", *COUNTED, "length", "spacing")


def _by_heading(table: InputTable, roles: dict[str, str], settled: set[str]) -> None:
    for whole in (True, False):
        for role in (role for role in SEARCH_ORDER if role not in settled and role not in roles):
            names = [name for name in table.columns if name not in roles.values()]
            names = [name for name in names if headed_role(table, name, whole) == role]
            if len(names) > 1 and role in COUNTED:
                answers = [f"{role}={name}" for name in names]
                raise Ambiguous(f"{table.name}: which column holds the {role}?", "column", answers)
            if names:
                roles[role] = names[0]


def _by_symbol(table: InputTable, roles: dict[str, str], settled: set[str]) -> None:
    """Buffon's formula has l for the needle's length, and d or t for the spacing."""
    symbols = {"length": table.named("l"), "spacing": table.named("d|t")}
    free = [name for name in table.numeric if name not in roles.values()]
    found = {role: names[0] for role, names in symbols.items() if names and names[0] in free}
    if symbols.keys() <= found.keys() | roles.keys():
        roles.update({role: name for role, name in found.items() if role not in settled | roles.keys()})


def _refuse_rates(table: InputTable) -> None:
    if rates := list(filter(is_rate, table.columns)):
        raise InputError(
            f"{table.name}: {quoted(rates[0])} holds rates, not counts; give each row's number of throws and of hits"
        )


def _by_order(table: InputTable, roles: dict[str, str], counts: str, throws_given: bool) -> None:
    """Take columns of numbers without a known heading as the throws, and then the hits or the misses."""
    headed = sum(role in roles for role in COUNTED)
    others = [name for name in table.numeric if name not in roles.values() and not holds_no_count(name)]
    needed = 1 if throws_given and headed + len(others) == 1 else 2
    lacking = needed - headed
    if lacking <= 0 or (throws_given and ("hits" in roles or "misses" in roles)):
        return
    if len(others) == lacking + 1 and (not table.headed or table[others[0]].counts_rows):  # numbered students
        roles.setdefault("name", others.pop(0))
    if headed and "throws" not in roles and (not others or table[others[0]].counts_rows):
        question = f"{table.name} gives only the {'hits' if 'hits' in roles else 'misses'}. How many throws has a row?"
        raise Ambiguous(question, "throws", [], otherwise="a number")
    if len(others) < lacking:
        _refuse_rates(table)
    if len(others) != lacking:
        raise InputError(
            f"{table.name} needs a name, the throws, and the hits or the misses in each row; its columns are "
            f"{', '.join(list(table.columns)[:12])}"
        )
    if "hits" not in roles and "misses" not in roles:
        if counts not in COUNTED:
            last = table[others[-1]]
            column = quoted(last.name) if table.headed else f"{last.name}, which starts with {last.text(0)},"
            question = f"{table.name}: does {column} count hits or misses?"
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
    _by_symbol(table, roles, set(chosen))
    refused = [role for role in COUNTED if chosen.get(role) == NONE]
    if refused and not ({"hits", "misses"} & roles.keys() and (throws_given or len(roles.keys() & COUNTED) > 1)):
        raise InputError(f"{table.name} needs the throws, and the hits or the misses; choose their columns")
    _by_order(table, roles, counts, throws_given)
    words = [
        name for name in table.columns if name not in {*table.numeric, *roles.values()} and not holds_no_count(name)
    ]
    if words and "name" not in chosen:
        roles.setdefault("name", words[0])
