"""The score of one dart as people write it: a number, or a bed such as T20, D5 and bull."""

import re
from collections.abc import Iterator
from functools import lru_cache

from pifpt.dartboard.board import SECTORS

TIMES = {"s": 1, "single": 1, "d": 2, "double": 2, "t": 3, "treble": 3, "triple": 3}
_WORDS = (
    dict.fromkeys(["bull", "bullseye", "db", "dbull", "doublebull", "innerbull", "ib", "d25"], 50)
    | dict.fromkeys(["sb", "sbull", "singlebull", "outerbull", "ob", "outer", "s25"], 25)
    | dict.fromkeys(["miss", "out", "m"], 0)
    | {f"{word}{n}": times * n for word, times in TIMES.items() for n in range(1, SECTORS + 1)}
)
_TWO_WORDS = re.compile(
    r"\b(single|double|treble|triple|inner|outer|[sdt])[ -](?=\d|bull)(?<!outer )|\b(outer)[ -](?=bull)"
)
_WORD = re.compile(r"[^\s,;|\"'()\[\]]+")


@lru_cache(maxsize=1024)
def score_of(word: str) -> int | None:
    numeric = re.fullmatch(r"[0-9]{1,9}(\.[0-9]*)?(e\+?0?[0-9])?", word)
    return int(float(word)) if numeric and float(word).is_integer() else _WORDS.get(word)


def words_in(line: str, decimal_commas: bool) -> Iterator[str]:
    line = _TWO_WORDS.sub(
        lambda match: match[1] or match[2], line.lower().replace("'s eye", "").replace("bulls eye", "bull")
    )
    return (match[0] for match in _WORD.finditer(re.sub(r",(0+)\b", r".\1", line) if decimal_commas else line))


def cell_score(cell: str) -> int | None:
    return score_of("".join(words_in(cell, decimal_commas=True)))
