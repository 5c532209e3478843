"""Runs that stay on Live's plots while the settings change."""

from dataclasses import dataclass
from typing import Any

from pifpt.fields import Field, several, to_whole
from pifpt.pi.settings import MOST_RUNS, RUN_FIELDS, SCHEDULE, Settings, settings

MOST_PINS = 3
_FIELDS = tuple(field for field in RUN_FIELDS if field is not SCHEDULE)


@dataclass(frozen=True)
class Pin:
    """The trace of one `run` of these settings' list of seeds, and the ECDF of the first `finished` runs in it."""

    base: Settings
    run: int
    finished: int

    def __str__(self) -> str:
        """As a link holds it, with colons between: a run's settings, the two counts, and its schedule if that grows."""
        values = [*(self.base.as_dict()[field.name] for field in _FIELDS), self.run, self.finished]
        if self.base.caps.grows:
            values.append(self.base.schedule)
        return ":".join("" if value is None else str(value) for value in values)


def read_pin(text: Any) -> Pin:
    parts = str(text).split(":")
    schedule = parts.pop() if len(parts) > len(_FIELDS) + 2 else None
    *values, run, finished = parts
    options = {field.name: field.parse(value) for field, value in zip(_FIELDS, values, strict=True)}
    if options["cap"] == "best":  # which would take a search to read
        raise ValueError(text)
    base = settings(**options, schedule=schedule)
    return Pin(base, to_whole(run, 0, MOST_RUNS), to_whole(finished, 0, MOST_RUNS + 1))


_PIN = Field("pinned", "", "", None, "as Copy link writes it", lambda text: str(read_pin(text)))
PINNED = several("pinned", "Pinned runs", "Runs that stay while the settings change.", (), _PIN, MOST_PINS)
