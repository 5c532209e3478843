"""What the heading of a column in a class's table says that it holds."""

import re

from pifpt.reading.columns import folded, plain_name
from pifpt.reading.tables import InputTable

COUNTED = ("throws", "hits", "misses")
_HOW_MANY = "(n|num|no|numberof|noof|total)?"
# For each role, a whole heading; and then a word within one, as in a form's “How many crossed a line?”.
_WHOLE = {
    "length": "(needle|toothpick|stick)?length",
    "spacing": "(line)?spacing",
    "misses": f"{_HOW_MANY}(miss(es|ed)?|outside)",
    "hits": f"{_HOW_MANY}(hits?|cross(es|ings?|ed)?|inside|successes|touch(es|ing)?)",
    "throws": f"{_HOW_MANY}(throws|tosses|drops|trials|tries|thrown|dropped|needles|toothpicks|darts|attempts)|total|n",
    "name": "(student|team|group|first|full|your)?name|student|team|group|who",
}
_WITHIN = {
    "length": "length|howlong",
    "spacing": "spacing|apart|distance",
    "misses": "miss|outside|(no|not|nt|non)(cross|touch|hit)",
    "hits": "hit|cross|inside|touch",
    "throws": "throw|toss|drop",
    "name": "name|student|team|group",
}
SEARCH_ORDER = tuple(_WHOLE)
_NO_COUNT = ".*(time(stamp)?|date|estimate|ratio|percent.*|id)|pi|π"
_RATE = re.compile(r"%|per ?cent|prozent|pct|hitrate|\b(rate|ratio|share|fraction|proportion|probability|prob)\b")
_NEGATION = re.compile(r"\b(not|non|never|without|none|zero|0 lines?)\b|n['’]t\b|\bdidnt\b|\w no\b(?!\.| of\b|$)")
_NO_OR_NUMBER = re.compile(r"no[ -]?(cross|touch|hit)")
_CUMULATIVE = re.compile(r"\bcum(ul\w*|sum)?\b|accumulated|running|so far|kumul")


def _words(heading: str) -> str:
    return folded(re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", heading))


def is_rate(heading: str) -> bool:
    return bool(_RATE.search(_words(heading)))


def holds_no_count(heading: str) -> bool:
    return is_rate(heading) or bool(re.fullmatch(_NO_COUNT, plain_name(heading)))


def is_cumulative(heading: str) -> bool:
    return bool(_CUMULATIVE.search(_words(heading)))


def _counted_role(table: InputTable, heading: str, role: str) -> str | None:
    """“Crossed no line” counts misses. “No hits” may be a number of hits, unless another column holds those."""
    if role != "throws" and _NO_OR_NUMBER.match(_words(heading)):
        others = (name for name in table.named(f".*({_WITHIN['hits']}).*") if name != heading and not is_rate(name))
        return "misses" if any(others) else None
    if role != "throws" and _NEGATION.search(_words(heading)):
        negated_miss = re.search("miss|outside", plain_name(heading))
        return None if negated_miss else "misses"
    return role


def headed_role(table: InputTable, heading: str, whole: bool) -> str | None:
    """The role that the `whole` heading names, or else that a word within it suggests."""
    plain, numeric = plain_name(heading), table[heading].numeric
    if whole:
        roles = [role for role, pattern in _WHOLE.items() if re.fullmatch(pattern, plain)]
    else:
        possible = SEARCH_ORDER if numeric and not holds_no_count(heading) else ["name"]
        roles = [role for role in possible if re.search(_WITHIN[role], plain)]
    if not roles or is_rate(heading):
        return None
    return _counted_role(table, heading, roles[0]) if roles[0] in COUNTED else roles[0]


def qualifier(heading: str) -> str:
    """What is left of a heading without the words for its role: the “2” of “Hits 2”, or the “ann” of “Ann throws”."""
    role_word = "|".join([*(f"^({each})$" for each in _WHOLE.values()), *_WITHIN.values(), "^(number|of|lines?)$"])
    return " ".join(word for word in re.findall(r"[^\W\d_]+|\d+", _words(heading)) if not re.search(role_word, word))
