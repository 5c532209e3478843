"""Whether 1.200 is a decimal or twelve hundred, where no cell of its columns shows which mark the point is."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from pifpt.fields import quoted
from pifpt.reading.columns import EITHER_MARK
from pifpt.reading.numerals import LOWER_BOUND, looks_numeric
from pifpt.reading.tables import InputTable

_DOTTED = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_SMALL_WHOLE = re.compile(r"\d{1,3}")


def _numerals(texts: Iterable[str]) -> set[str]:
    return {bare for text in texts if looks_numeric(bare := re.sub(LOWER_BOUND, "", text))}


def _fit_thousands(numerals: set[str]) -> bool:
    return all(_DOTTED.fullmatch(each) or _SMALL_WHOLE.fullmatch(each) for each in numerals)


def with_thousands(table: InputTable, names: Sequence[str], counts: bool) -> InputTable:
    """The table, with the points in these columns read as thousands marks if they hold `counts` written so.

    Other quantities keep their decimals, unless semicolons or many whole numbers among them leave that in doubt.
    """
    columns = [table[name] for name in names]
    if not table.separator or columns[0].mark == ",":
        return table
    if not all(_fit_thousands(_numerals(column.sample)) for column in columns):
        return table
    numerals = _numerals(text for column in columns for text in column.texts)
    dotted = set(filter(_DOTTED.fullmatch, numerals))
    if not dotted or not _fit_thousands(numerals):
        return table
    whole = numerals - dotted - {"0"}
    points_are_decimal = columns[0].mark == "."
    may_be_padded = table.separator == "," or all(each.endswith(".000") for each in dotted)
    if counts and not points_are_decimal and (whole or not may_be_padded):
        marked = {column.name: replace(column, mark=",") for column in columns}
        example = min(dotted)
        note = f"The points mark thousands, so {quoted(example)} is {example.replace('.', '')}."
        return replace(table, columns={**table.columns, **marked}).noting(note)
    european = table.separator == ";" and not points_are_decimal
    if whole and (counts or european or sum(len(each) == 3 for each in whole) > 2):
        for column in columns:
            column.refuse(np.isin(column.texts, list(dotted))[column.codes], EITHER_MARK)
    return table
