"""A setting's name, help, default and bounds, declared once for the widget, the URL and the command line."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pifpt.text import power_text, shortened
from pifpt.typed import typed_number

MOST_SEED = 2**31 - 1  # R's


class InputError(ValueError):
    """Input that cannot be used. The message names the cause in one line.

    `setting` names the setting at fault, if going back to its default would mend it.
    """

    def __init__(self, message: str, setting: str | None = None) -> None:
        super().__init__(message)
        self.setting = setting


class Ambiguous(InputError):
    """Input that can be read in more than one way. Setting `role` settles it.

    `choices` are the likely answers, and `labels` word those that do not speak for themselves. With `several`, any
    number of them may be given together. `otherwise` describes an answer that is not among them.
    """

    def __init__(
        self,
        question: str,
        role: str,
        choices: Sequence[str],
        labels: Mapping[str, str] | None = None,
        several: bool = False,
        otherwise: str = "",
    ) -> None:
        self.question, self.role, self.choices = question, role, list(choices)
        self.labels, self.several, self.otherwise = dict(labels or {}), several, otherwise
        super().__init__(f"{question} Set {role} to {self.answers}")

    @property
    def answers(self) -> str:
        """The choices in words. Those that hold a comma or a space are quoted, as a command line needs them."""
        listed = ", ".join(f'"{each}"' if re.search(r"[\s,]", each) else each for each in self.choices)
        start = "one or more, with commas between, of" if self.several else "one of"
        return ", or ".join(filter(None, [listed and f"{start}: {listed}", self.otherwise]))


class NotComputed(InputError):
    """An exact answer that is out of reach. The message says why."""


@dataclass(frozen=True)
class Field:
    """One setting. `convert` takes typed text or a Python value, and raises ValueError on anything else."""

    name: str
    label: str
    help: str
    default: Any
    expects: str
    convert: Callable[[Any], Any]
    options: tuple[Any, ...] = ()
    bounds: tuple[int, int] | tuple[float, float] | None = None
    """The least and the most of a plain number: integers for a whole one, and floats for any other."""

    def parse(self, value: Any) -> Any:
        """The checked value. None and blank text stand for the default."""
        if value is None or (isinstance(value, str) and not value.strip()):
            return self.default
        try:
            return self.convert(value)
        except InputError:
            raise
        except (ValueError, TypeError, ArithmeticError):
            raise InputError(f"{self.name} must be {self.expects}, not {quoted(value)}") from None

    def parse_entry(self, value: Any) -> Any:
        """The same for what was entered on a page, where a message calls the setting by its label."""
        return replace(self, name=self.label).parse(value)


def quoted(value: Any) -> str:
    """Someone's input, short enough for a one-line message."""
    return f"“{shortened(str(value))}”"


def to_whole(value: Any, low: int, high: int) -> int:
    """An integer from low to high, written as 10000, 10,000, 10_000, 1e4 or 10^4."""
    number = typed_number(value)
    maybe_thousands = re.fullmatch(r"[1-9]\d{0,2}\.000", str(value).strip())
    if maybe_thousands or not low <= number <= high or number != int(number):
        raise ValueError(value)
    return int(number)


def whole(name: str, label: str, help: str, default: int | None, low: int, high: int) -> Field:
    """A field that holds an integer."""
    options = tuple(range(low, high + 1)) if high - low < 20 else ()
    expects = f"a whole number from {low:,} to {power_text(high)}"
    return Field(name, label, help, default, expects, lambda value: to_whole(value, low, high), options, (low, high))


def real(name: str, label: str, help: str, default: float | None, low: float, high: float) -> Field:
    """A field that holds a number, with a decimal point or a decimal comma."""

    def convert(value: Any) -> float:
        number = float(typed_number(value, thousands=high >= 1000))
        if not low <= number <= high:
            raise ValueError(value)
        return number

    return Field(
        name, label, help, default, f"a number from {low:g} to {high:g}", convert, (), (float(low), float(high))
    )


def choice(name: str, label: str, help: str, default: str | None, options: Iterable[str]) -> Field:
    """A field that holds one of a few names, in any letter case."""
    names = tuple(options)
    folded = [option.lower() for option in names]

    def convert(value: Any) -> str:
        return names[folded.index(str(value).strip().lower())]

    return Field(name, label, help, default, f"one of {', '.join(names)}", convert, names)


def several(name: str, label: str, help: str, default: tuple[Any, ...], each: Field, most: int) -> Field:
    """A field that holds distinct values of another field, typed with commas between them."""
    fewest = 1 if default else 0

    def convert(value: Any) -> tuple[Any, ...]:
        items = tuple(dict.fromkeys(map(each.convert, value.split(",") if isinstance(value, str) else value)))
        if not fewest <= len(items) <= most:
            raise ValueError(value)
        return items

    expects = f"a list of {fewest} to {most}, each {each.expects}"
    return Field(name, label, help, default, expects, convert, each.options)


def switch(name: str, label: str, help: str, default: bool = False) -> Field:
    """A field that is on or off."""

    def convert(value: Any) -> bool:
        return ["0", "false", "1", "true"].index(str(value).strip().lower()) > 1

    return Field(name, label, help, default, "0 or 1", convert)
