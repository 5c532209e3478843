"""Numbers and tables as people read them: separators, and only the digits that mean something."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from html import escape
from math import floor, isfinite, log10
from numbers import Integral
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd

NOTEBOOK_ROWS = 60
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def power_of_ten(exponent: int) -> str:
    return "10" + str(exponent).translate(_SUPERSCRIPTS)


def number(value: Any, digits: int = 4) -> str:
    """An integer in full, any other number to about `digits` significant digits, and a dash for None or NaN."""
    if isinstance(value, Integral):
        return f"{value:,}"
    if value is None or not isfinite(value):
        return "–"
    if value == 0:
        return "0"
    exponent = floor(log10(abs(float(f"{value:.{digits - 1}e}"))))
    if -4 <= exponent < max(7, digits + 1):
        places = 0 if value == round(value) else digits - 1 - exponent
        return f"{round(value, places):,.{max(places, 0)}f}".replace("-", "−")
    mantissa = f"{value / 10.0**exponent:.{digits - 1}f}".replace("-", "−")
    return f"{mantissa}×{power_of_ten(exponent)}".removeprefix("1×")


def power_text(n: int) -> str:
    """A count with separators, or as 10ⁿ where it is a large power of ten."""
    return power_of_ten(len(str(n)) - 1) if re.fullmatch("10{5,}", str(n)) else f"{n:,}"


def percent(fraction: float) -> str:
    return f"{100 * fraction:.0f}%" if 0.1 <= fraction <= 0.99 or fraction in (0, 1) else f"{100 * fraction:.3g}%"


def sentence(message: str) -> str:
    """A message with a full stop, and a capital unless it starts with a symbol such as k or σ."""
    symbol = message.split(" ")[0] in ("k", "σ", "θ", "ρ", "fptC", "fptR")
    return f"{message if symbol else message[:1].upper() + message[1:]}."


def shortened(text: str, most: int = 40) -> str:
    text = " ".join(text.split())
    return text if len(text) <= most else f"{text[: most - 1 - most // 3]}…{text[len(text) - most // 3 :]}"


def counted(n: int, noun: str) -> str:
    if n != 1:
        noun += "es" if noun.endswith("s") else "s"
    return f"{n:,} {noun}"


@dataclass(frozen=True)
class AtLeast:
    """A value that censoring hides, of which only a lower bound is known."""

    bound: float

    def __str__(self) -> str:
        return f"≥ {number(self.bound)}"


@dataclass(frozen=True)
class Rounded:
    """A number that is shown to its own count of digits, or as it was printed. Files get it whole."""

    value: float
    digits: int = 4
    text: str = ""

    @classmethod
    def printed(cls, text: str) -> "Rounded":
        mantissa, _, exponent = text.partition("e")
        shown = f"{Decimal(mantissa):,f}".replace("-", "−")
        return cls(float(text), text=f"{shown}×{power_of_ten(int(exponent))}" if exponent and float(text) else shown)

    def __str__(self) -> str:
        return self.text or number(self.value, self.digits)


def cell_text(value: Any) -> str:
    return str(value) if isinstance(value, str | AtLeast | Rounded) else number(value)


@dataclass(frozen=True, repr=False)
class Table:
    """Rows of values under headings. It prints in a terminal and in a notebook."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Any]]
    note: str = ""
    source: str = ""
    """The settings that it was computed from, for a file to carry."""

    def texts(self) -> list[list[str]]:
        return [[cell_text(value) for value in row] for row in self.rows]

    def wordy(self) -> list[bool]:
        """Which columns hold words, and so are set flush left."""
        columns = list(zip(*self.texts(), strict=True)) or [()] * len(self.columns)
        return [any(text[:1].isalpha() or ": " in text for text in column) for column in columns]

    def __repr__(self) -> str:
        lines = [list(self.columns), *self.texts()]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        layout = "  ".join(
            f"{{:{'<' if left else '>'}{width}}}" for left, width in zip(self.wordy(), widths, strict=True)
        )
        return "\n".join(filter(None, [self.title, *(layout.format(*line).rstrip() for line in lines), self.note]))

    def _repr_html_(self) -> str:
        return as_html([self])

    def to_frame(self) -> "pd.DataFrame":
        """Its values at full precision. A lower bound stays an `AtLeast`, so that it is never taken for a value."""
        import pandas as pd

        rows = [[cell.value if isinstance(cell, Rounded) else cell for cell in row] for row in self.rows]
        return pd.DataFrame(rows, columns=list(self.columns))


def _paragraphs(text: str) -> str:
    return "".join(f"<p>{escape(line)}</p>" for line in text.splitlines())


def _table_html(table: Table) -> str:
    shown = replace(table, rows=table.rows[:NOTEBOOK_ROWS])
    sides = ["left" if wordy else "right" for wordy in shown.wordy()]

    def row(tag: str, texts: Sequence[str]) -> str:
        pairs = zip(sides, map(escape, texts), strict=True)
        return "<tr>" + "".join(f'<{tag} style="text-align: {side}">{text}</{tag}>' for side, text in pairs) + "</tr>"

    head, body = row("th", table.columns), "".join(row("td", texts) for texts in shown.texts())
    more = len(table.rows) - len(shown.rows)
    notes = _paragraphs(f"… and {counted(more, 'more row')}." if more else "") + _paragraphs(table.note)
    return f"<p><b>{escape(table.title)}</b></p><table><thead>{head}</thead><tbody>{body}</tbody></table>{notes}"


def as_html(parts: Sequence[Table | str]) -> str:
    """Tables and sentences for a notebook. People's text stays text: it is neither markup nor, between $ signs, TeX."""
    html = "".join(_table_html(part) if isinstance(part, Table) else _paragraphs(part) for part in parts)
    return f'<div class="tex2jax_ignore mathjax_ignore">{html}</div>'
