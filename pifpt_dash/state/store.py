"""A visitor's state: every setting of every tab. What the page shows is a function of it, so a link can hold it."""

import secrets
from collections.abc import Iterable, Mapping
from typing import Any

import param

from pifpt.fields import InputError
from pifpt.pi import settings as engine
from pifpt.pi.settings import Settings
from pifpt.progress import Progress, quiet
from pifpt.stream import batch_seeds
from pifpt_dash.state.settings import EARLIER_TRACES, FIELDS, RUN_NAMES, parsed

MOST_REAL_THROWS = 10**8
FRESH_RUN: dict[str, Any] = {"at": 0, "keep": False, "earlier": (), "versus": None}
"""Live at the start of a run, with no other traces."""


class SettingsStore(param.Parameterized):
    """One parameter for each of FIELDS, and the theme."""

    dark = param.Boolean()

    def __getattr__(self, name: str) -> Any:  # tells type checkers of the parameters added below
        raise AttributeError(name)

    def choose(self, name: str, value: Any) -> None:
        """Change a setting as a person does: the run starts afresh, with only the traces that still compare."""
        changes = {name: value}
        if name in RUN_NAMES and value != getattr(self, name):
            changes |= {"at": 0, "keep": False}
            if name == "criterion":
                changes |= {"versus": self.criterion, "earlier": ()}
            elif name == "seed":
                changes |= {"run": 0, "earlier": self.seeds_so_far()}
            else:
                changes |= FRESH_RUN | {"run": 0}
        self.param.update(changes)

    def show(self, settings: Mapping[str, Any], keeping: Iterable[str] = ()) -> None:
        """Go to a view: these settings, the defaults for the rest, and the projector and `keeping` as they are."""
        defaults = {name: field.default for name, field in FIELDS.items() if name not in ("projector", *keeping)}
        self.param.update(defaults | parsed(settings))

    def seeds_so_far(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys((*self.earlier, seed_of(self.seed, self.run))))[-EARLIER_TRACES:]

    def options(self) -> dict[str, Any]:
        """A snapshot of the run's settings, for a job to resolve."""
        return {name: getattr(self, name) for name in RUN_NAMES}


for _field in FIELDS.values():
    SettingsStore.param.add_parameter(_field.name, param.Parameter(_field.default, label=_field.label, doc=_field.help))


def random_seed() -> int:
    return secrets.randbelow(10**9)


def seed_of(seed: int, run: int) -> int:
    """Live plays the seed itself first, then the seeds of its batch."""
    return int(batch_seeds(seed, run)[-1]) if run else seed


def resolve(options: dict[str, Any], progress: Progress = quiet, **changes: Any) -> Settings:
    """Settings from a snapshot. The cap waits unused while the criterion is not fptR."""
    options = options | changes
    settings = engine.settings(
        **options | {"cap": options["cap"] if options["criterion"] == "fptR" else None}, progress=progress
    )
    if min(settings.real_throws, settings.limit) > MOST_REAL_THROWS:
        raise InputError("the dashboard's limit is 10^8 real throws a run; the command line has none", "real_throws")
    return settings
