"""How pinned runs are named and coloured, which Live's trace and its ECDF must agree on."""

from collections.abc import Sequence
from typing import NamedTuple

from pifpt.pi.settings import Settings, settings
from pifpt.pi.solvers import SOLVERS
from pifpt.text import power_text
from pifpt_dash.figures.styles import own_looks

MOST_PINS = 3


class PinStyle(NamedTuple):
    label: str
    key: int
    """Its index for `palette.look`."""


def _is_default(chosen: Settings, name: str) -> bool:
    defaults = settings(chosen.solver, chosen.k, chosen.criterion, length=chosen.length)
    return bool(getattr(chosen, name) == getattr(defaults, name))


def _differences(pin: Settings, playing: Settings) -> list[str]:
    """What was chosen otherwise for a pin. A default that only follows from another difference is left unsaid."""
    texts = {"solver": pin.solver, "k": f"k = {pin.k}", "criterion": pin.criterion}
    if pin.caps.grows or (pin.schedule and playing.caps.grows):
        texts["schedule"] = pin.caps.title
    if SOLVERS[pin.solver].families:
        texts["length"] = f"length {pin.length}"
    for name in ("cap", "limit", "real_throws"):
        value = getattr(pin, name)
        if value is not None and not (_is_default(pin, name) and _is_default(playing, name)):
            texts[name] = f"{name.replace('_', ' ')} {power_text(value)}"
    return [text for name, text in texts.items() if getattr(pin, name) != getattr(playing, name)]


def pin_styles(playing: Settings, pins: Sequence[Settings]) -> list[PinStyle]:
    """Each pin's number, with how it differs from the playing run or else its seed, and a colour by that number."""
    if len(pins) > MOST_PINS:
        raise ValueError(f"at most {MOST_PINS} runs can be pinned, not {len(pins)}")
    keys = own_looks([playing.solver] * (len(pins) + 1))[1:]
    styles = []
    for number, (pin, key) in enumerate(zip(pins, keys, strict=True), 1):
        differences = _differences(pin, playing) or [f"seed {pin.seed}"]
        styles.append(PinStyle(f"pin {number}: {', '.join(differences)}", key))
    return styles


def with_pins(caption: str, pins: dict[str, Settings]) -> str:
    """A caption, followed by the whole settings of each pin, given by its label."""
    return "; ".join([caption, *(f"{label.partition(':')[0]}: {pin}" for label, pin in pins.items())])
