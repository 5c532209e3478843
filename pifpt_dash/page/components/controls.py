"""How a setting is offered in a sidebar. Its label, help and bounds come from its one declaration."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from pifpt.fields import Field
from pifpt.pi.schedules import SCHEDULES
from pifpt.text import number
from pifpt_dash.drawing.plain_words import RULE_NAMES, SOLVER_NAMES
from pifpt_dash.state.link import text_of
from pifpt_dash.state.settings import FIELDS
from pifpt_dash.state.store import SettingsStore

Condition = Callable[[SettingsStore], bool]

_PLAIN_LABELS = {name: f"{words} ({name})" for name, words in (SOLVER_NAMES | RULE_NAMES).items()} | {"darts": "Darts"}
_PLAIN_LABELS |= {name: each.title.capitalize() for name, each in SCHEDULES.items()}
_OPTION_HELP = {
    "plain": "Monte Carlo: the cost is fixed, and the answer is left to chance.",
    "fptC": "A Las Vegas algorithm: the answer is fixed, and the cost is left to chance.",
    "fptR": "A Las Vegas algorithm that gives up slow attempts.",
}
_OPTION_HELP |= {name: f"The cap is multiplied by {each.pattern()}" for name, each in SCHEDULES.items()}


class Shortcut(NamedTuple):
    """A small button by a box, which sets the value that it gives. It is offered while its `condition` holds."""

    label: str
    help: str
    value: Callable[[], object]
    condition: Condition = lambda _: True


class Slider(NamedTuple):
    """A slider under a box: the values that it stops at, and the one that stands for a blank."""

    stops: Sequence[float]
    blank: float

    def nearest(self, value: float) -> int:
        ratios = [max(stop / value, value / stop) for stop in self.stops]
        return ratios.index(min(ratios))


@dataclass(frozen=True, eq=False)
class Control:
    """One row of a `SettingsForm`. It shows while all of its `conditions` hold, under a `fold` if it names one.

    `labels` word a menu's options.
    """

    field: Field
    labels: Mapping[Any, str] | None = None
    shortcuts: Sequence[Shortcut] = ()
    slider: Slider | None = None
    conditions: tuple[Condition, ...] = ()
    fold: str = ""

    @property
    def kind(self) -> str:
        if isinstance(self.field.default, bool):
            return "switch"
        if not self.field.options:
            return "box"
        return "ticks" if isinstance(self.field.default, tuple) else "menu"

    def is_shown(self, store: SettingsStore) -> bool:
        return all(holds(store) for holds in self.conditions)

    def written(self, value: Any) -> str:
        """A box separates the thousands of a count, but a seed is a name."""
        is_count = self.kind == "box" and isinstance(value, int) and not self.field.name.endswith("seed")
        return number(value) if is_count else text_of(value)

    def wording(self) -> dict[str, Any]:
        """What the browser needs to draw it."""
        labels = self.labels or _PLAIN_LABELS
        return {
            "kind": self.kind,
            "label": self.field.label,
            "blank": "automatic" if self.field.default is None else "",
            "fold": self.fold,
            "options": [[text_of(each), labels.get(each, text_of(each))] for each in self.field.options],
            "shortcuts": [[each.label, each.help] for each in self.shortcuts],
            "stops": [self.written(stop) for stop in self.slider.stops] if self.slider else [],
        }

    def showing(self, store: SettingsStore) -> dict[str, Any]:
        """How it shows the value in force."""
        value = getattr(store, self.field.name)
        help_line = _OPTION_HELP.get(value, self.field.help) if self.kind == "menu" else self.field.help
        shown: dict[str, Any] = {"help": help_line, "is_usual": value == self.field.default}
        shown["offered"] = [each.condition(store) for each in self.shortcuts]
        if self.slider:
            value = value or self.slider.blank
            shown["stop"] = self.slider.nearest(value)
        return shown | {"text": self.written(value)}


def control(name: str, labels: Mapping[Any, str] | None = None, **wording: Any) -> Control:
    """The usual control for a setting. `wording` gives another `label` or `help`."""
    return Control(replace(FIELDS[name], **wording), labels)


def controls(*names: str) -> list[Control]:
    return [control(name) for name in names]


def shown_if(condition: Condition, *rows: Control) -> list[Control]:
    return [replace(each, conditions=(*each.conditions, condition)) for each in rows]


def folded(label: str, *rows: Control) -> list[Control]:
    """These controls, under a heading that opens."""
    return [replace(each, fold=label) for each in rows]
