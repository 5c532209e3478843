"""Runs that stay on Live's plots while the settings change."""

from dataclasses import dataclass
from typing import Any

from pifpt.fields import Field, several, to_whole
from pifpt.pi.settings import MOST_RUNS, RUN_FIELDS, Settings, settings

MOST_PINS = 3


@dataclass(frozen=True)
class Pin:
    """The trace of one `run` of these settings' list of seeds, and the ECDF of the first `finished` runs in it."""

    base: Settings
    run: int
    finished: int

    def __str__(self) -> str:
        """As a link holds it: the settings of a run in their usual order, then the two counts, with colons between."""
        values = [*(self.base.as_dict()[field.name] for field in RUN_FIELDS), self.run, self.finished]
        return ":".join("" if value is None else str(value) for value in values)


def read_pin(text: Any) -> Pin:
    *values, run, finished = str(text).split(":")
    options = {field.name: field.parse(value) for field, value in zip(RUN_FIELDS, values, strict=True)}
    if options["cap"] == "best":  # which would take a search to read
        raise ValueError(text)
    return Pin(settings(**options), to_whole(run, 0, MOST_RUNS), to_whole(finished, 0, MOST_RUNS + 1))


_PIN = Field("pinned", "", "", None, "as Copy link writes it", lambda text: str(read_pin(text)))
PINNED = several("pinned", "Pinned runs", "Runs that stay while the settings change.", (), _PIN, MOST_PINS)
