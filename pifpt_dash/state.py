"""A visitor's state: every setting of every tab. What the page shows is a function of it, so a link can hold it."""

import secrets
from collections.abc import Iterable, Mapping
from typing import Any

import param

from pifpt.dartboard import settings as dartboard
from pifpt.fields import Field, InputError, choice, quoted, several, switch, whole
from pifpt.pi import settings as engine
from pifpt.pi.settings import CRITERION, MOST_RUNS, RUN_FIELDS, SEED, SOLVER, Settings
from pifpt.pi.tallies import settings as tallies
from pifpt.pi.target import MOST_THROWS
from pifpt.progress import Progress, quiet
from pifpt.stream import batch_seeds
from pifpt_dash.lessons import LESSON_FIELDS
from pifpt_dash.paper.index import ITEM, PAPER_SEED, SCALE

TABS = {
    "live": "Live",
    "batch": "Batch",
    "theory": "Theory",
    "paper": "Paper",
    "dartboard": "Dartboard",
    "data": "Your data",
}
EARLIER_TRACES = 5
MOST_REAL_THROWS = 10**8

PAGE_FIELDS = (
    choice("tab", "Tab", "The open tab.", "live", TABS),
    switch("exact", "Show theory", "Hide it until the class has guessed.", True),
    switch("projector", "Projector", "Large type, thick lines and no sidebar."),
)
LIVE_FIELDS = (
    whole("run", "Run", "0 is the seed itself; n is the n-th seed of its batch.", 0, 0, MOST_RUNS),
    whole("at", "Throw", "Where the playhead stands.", 0, 0, MOST_THROWS),
    switch("play", "Play", "Start playing at once."),
    switch("keep", "Keep throwing", "Go on after the pass."),
    several("earlier", "Earlier seeds", "Seeds that stay as faint traces.", (), SEED, EARLIER_TRACES),
    choice("versus", "Compared criterion", "The criterion whose trace stays for comparison.", None, CRITERION.options),
    switch("angles", "Angle–distance plot", "Each needle as a point."),
    switch("estimate", "Plot the estimate", "In place of its error."),
)
BATCH_FIELDS = (
    several("solvers", "Solvers", "Compared side by side.", ("darts",), SOLVER, len(SOLVER.options)),
    several("criteria", "Criteria", "Compared side by side.", ("fptC", "fptR"), CRITERION, len(CRITERION.options)),
    engine.RUNS,
    engine.REPLICATES,
)
BOARD_FIELDS = (
    choice(
        "section", "Section", "The open section of Dartboard.", "aim", ("aim", "skill", "boards", "search", "meeting")
    ),
    switch("zoom", "Only σ from 15 to 60", "The range of the difficulty integral."),
    choice("goal", "Minimise", "What makes a board hard.", "integral", ("integral", "sigma")),
    *dartboard.FIELDS,
)
DATA_FIELDS = (
    choice("data", "Section", "The open section of Your data.", "runs", ("runs", "throws")),
    *tallies.FIELDS,
)
_GROUPS = (
    LESSON_FIELDS,
    BOARD_FIELDS,
    DATA_FIELDS,
    PAGE_FIELDS,
    RUN_FIELDS,
    LIVE_FIELDS,
    BATCH_FIELDS,
    (ITEM, PAPER_SEED, SCALE),
)
FIELDS: dict[str, Field] = {field.name: field for group in _GROUPS for field in group}
RUN_NAMES = tuple(field.name for field in RUN_FIELDS)


class Store(param.Parameterized):
    """One parameter for each of FIELDS, and the theme."""

    dark = param.Boolean()

    def __getattr__(self, name: str) -> Any:  # tells type checkers of the parameters added below
        raise AttributeError(name)

    def choose(self, name: str, value: Any) -> None:
        """Change a setting as a person does, which starts the run afresh and keeps only the traces that still
        compare.
        """
        changes = {name: value}
        if name in RUN_NAMES and value != getattr(self, name):
            changes |= {"at": 0, "keep": False}
            if name == "criterion":
                changes |= {"versus": self.criterion, "earlier": ()}
            elif name == "seed":
                changes |= {"run": 0, "earlier": self.seeds_so_far()}
            else:
                changes |= {"run": 0, "earlier": (), "versus": None}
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
    Store.param.add_parameter(_field.name, param.Parameter(_field.default, label=_field.label, doc=_field.help))


def parsed(settings: Mapping[str, Any]) -> dict[str, Any]:
    """Checked values for settings as a lesson or an item writes them."""
    if unknown := settings.keys() - FIELDS.keys():
        raise InputError(f"{quoted(min(unknown))} is not a setting")
    return {name: FIELDS[name].parse(value) for name, value in settings.items()}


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
        raise InputError("the dashboard's limit is 10^8 real throws a run; the command line has none")
    return settings
