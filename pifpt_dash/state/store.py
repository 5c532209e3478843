"""A visitor's state: every setting of every tab. What the page shows is a function of it, so a link can hold it."""

import secrets
from collections.abc import Iterable, Mapping
from fractions import Fraction
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, cast

import param

from pifpt.fields import InputError
from pifpt.pi import settings as engine
from pifpt.pi.schedules import SCHEDULES
from pifpt.pi.settings import PLAIN_THROWS, Settings
from pifpt.pi.target import MOST_THROWS
from pifpt.progress import Progress, quiet
from pifpt.stream import batch_seeds
from pifpt_dash.state.parameters import parameter_for
from pifpt_dash.state.settings import EARLIER_TRACES, FIELDS, RUN_NAMES, parsed

if TYPE_CHECKING:
    from pifpt_dash.classroom.room import Room

MOST_REAL_THROWS = 10**8
FRESH_RUN: dict[str, Any] = {"at": 0, "keep": False, "earlier": (), "versus": None}
"""Live at the start of a run, with no other traces but the pinned ones."""


def _setting(name: str) -> Any:
    return parameter_for(FIELDS[name])


class SettingsStore(param.Parameterized):
    """One parameter for each of FIELDS, and a few that no link holds."""

    tab: str = _setting("tab")
    exact: bool = _setting("exact")
    projector: bool = _setting("projector")
    focus: tuple[str, ...] = _setting("focus")
    view: str | None = _setting("view")
    lesson: str | None = _setting("lesson")
    step: int = _setting("step")
    revealed: bool = _setting("revealed")

    solver: str = _setting("solver")
    k: int = _setting("k")
    criterion: str = _setting("criterion")
    seed: int = _setting("seed")
    cap: int | str | None = _setting("cap")
    schedule: str = _setting("schedule")
    limit: int | None = _setting("limit")
    length: Fraction = _setting("length")
    real_throws: int | None = _setting("real_throws")

    run: int = _setting("run")
    at: int = _setting("at")
    play: bool = _setting("play")
    keep: bool = _setting("keep")
    earlier: tuple[int, ...] = _setting("earlier")
    versus: str | None = _setting("versus")
    pinned: tuple[str, ...] = _setting("pinned")
    angles: bool = _setting("angles")
    estimate: bool = _setting("estimate")
    error: bool = _setting("error")
    intervals: bool = _setting("intervals")
    level: float = _setting("level")
    axis_throws: int | None = _setting("axis_throws")
    formula: bool = _setting("formula")

    solvers: tuple[str, ...] = _setting("solvers")
    criteria: tuple[str, ...] = _setting("criteria")
    schedules: tuple[str, ...] = _setting("schedules")
    runs: int = _setting("runs")
    replicates: int = _setting("replicates")
    more_statistics: bool = _setting("more_statistics")

    item: str = _setting("item")
    paper_seed: int = _setting("paper_seed")
    scale: int = _setting("scale")

    section: str = _setting("section")
    board: str = _setting("board")
    sigma: float = _setting("sigma")
    sigma_y: float | None = _setting("sigma_y")
    rho: float = _setting("rho")
    x: float | None = _setting("x")
    y: float | None = _setting("y")
    aim_seed: int | None = _setting("aim_seed")
    zoom: bool = _setting("zoom")
    goal: str = _setting("goal")
    start: str | None = _setting("start")
    theta: float = _setting("theta")
    steps: int = _setting("steps")
    search_seed: int = _setting("search_seed")
    above: float = _setting("above")
    searches: int = _setting("searches")
    search_cap: int = _setting("search_cap")
    search_limit: int = _setting("search_limit")

    class_section: str = _setting("class_section")
    pool: str = _setting("pool")
    grid: str = _setting("grid")
    needle: str | None = _setting("needle")
    spacing: str | None = _setting("spacing")
    counts: str = _setting("counts")
    throws: int | None = _setting("throws")

    dark = param.Boolean(doc="Whether the theme is dark.")
    views_shown = param.Integer(doc="How many times `show` has gone to a whole view.")
    around = param.Integer(doc="The throw near which Live holds every throw, if that is not among the first.")
    ended = param.Boolean(doc="Whether Live's run has been seen to its end, and so counts in the ECDF.")
    picked_sector = param.Integer(None, allow_None=True, doc="The first of two sectors to swap.")
    facts = param.Dict({}, doc="The numbers that a lesson may quote, by the place of their tab and by their task.")
    room: "Room | None" = param.Parameter(doc="The server's class, if it can hold one.")  # type: ignore[assignment]
    teaching = param.Boolean(doc="Whether this visitor has shown the teacher's key.")

    @property
    def own_room(self) -> "Room | None":
        """The server's class, for the teacher alone."""
        return self.room if self.teaching else None

    def choose(self, name: str, value: Any) -> None:
        """Change a setting as a person does: the run starts afresh, with only the traces that still compare."""
        changes = {name: value}
        if name in ("criterion", "criteria") and is_fixed(value) != is_fixed(getattr(self, name)):
            changes["limit"] = None  # a number of throws is no limit for a run that stops when right, nor the reverse
        if name == "tab" and (value == "batch") != (self.tab == "batch"):
            changes |= self._same_kind_of_rule(to_batch=value == "batch")
        if name == "limit" and self.criterion == "plain":
            changes |= self._with_throws(value or PLAIN_THROWS)
        elif name in RUN_NAMES and value != getattr(self, name):
            changes |= {"at": 0, "keep": False, "axis_throws": None}
            if name == "criterion":
                changes |= {"versus": self.criterion, "earlier": ()}
            elif name == "seed":
                changes |= {"run": 0, "earlier": self.seeds_so_far()}
            else:
                changes |= FRESH_RUN | {"run": 0}
            if name == "solver" and self.solvers == (self.solver,):  # Batch follows until it is given its own
                changes["solvers"] = (value,)
            if name == "schedule" and self.schedules == (self.schedule,):
                changes["schedules"] = (value,)
        self.param.update(changes)

    def _same_kind_of_rule(self, to_batch: bool) -> dict[str, Any]:
        """Batch shares `limit` with the other tabs, so both must take it for a number of throws, or neither."""
        is_mixed = "plain" in self.criteria and not is_fixed(self.criteria)
        if is_mixed or is_fixed(self.criteria) == is_fixed(self.criterion):
            return {}
        if to_batch:
            return {"criteria": ("plain",) if is_fixed(self.criterion) else FIELDS["criteria"].default}
        criterion = "plain" if is_fixed(self.criteria) else FIELDS["criterion"].default
        return FRESH_RUN | {"criterion": criterion, "run": 0, "axis_throws": None}

    def _with_throws(self, throws: int) -> dict[str, Any]:
        """The same runs with more throws or fewer. Their axis holds still for as long as it can show them."""
        axis = self.axis_throws or self.limit or PLAIN_THROWS
        held = axis_holds(axis, throws)
        return {"axis_throws": axis if held else None, "at": MOST_THROWS if self.ended else 0, "versus": None}

    def facts_on_screen(self) -> dict[str, str]:
        """Those of the open tab."""
        found: dict[str, str] = {}
        for (place, _), facts in self.facts.items():
            if all(getattr(self, name) == value for name, value in place):
                found |= facts
        return found

    def show(self, settings: Mapping[str, Any], keeping: Iterable[str] = ()) -> None:
        """Go to a view: these settings and the defaults for the rest, but the projector and `keeping` as they are."""
        kept = {name: getattr(self, name) for name in ("projector", *keeping)}
        defaults = {name: field.default for name, field in FIELDS.items()}
        self.param.update(defaults | kept | parsed(settings), views_shown=self.views_shown + 1)

    def seeds_so_far(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys((*self.earlier, seed_of(self.seed, self.run))))[-EARLIER_TRACES:]

    def snapshot(self, names: Iterable[str]) -> "SettingsStore":
        """These settings as they are now, for a job. Reading any other from it is an error."""
        return cast(SettingsStore, SimpleNamespace(**{name: getattr(self, name) for name in names}))


def is_fixed(criteria: str | tuple[str, ...]) -> bool:
    """Whether the only stopping rule is a fixed number of throws."""
    return criteria in ("plain", ("plain",))


def axis_holds(axis_throws: int, throws: int) -> bool:
    """Whether an axis of estimates that was drawn for some throws can show those of others."""
    return axis_throws / 4 <= throws <= 256 * axis_throws


def random_seed() -> int:
    return secrets.randbelow(10**9)


def seed_of(seed: int, run: int) -> int:
    """Live plays the seed itself first, then the seeds of its batch."""
    return int(batch_seeds(seed, run)[-1]) if run else seed


def suited_cap(cap: int | str | None, schedule: str, fewest: int) -> int | str | None:
    """The chosen cap, or None for the default where it cannot be used: "best" if caps grow, or a hopeless fixed one."""
    if SCHEDULES[schedule].grows:
        return None if cap == "best" else cap
    return None if isinstance(cap, int) and cap < fewest else cap


def within_limits(settings: Settings) -> Settings:
    if min(settings.real_throws, settings.limit) > MOST_REAL_THROWS:
        raise InputError("the dashboard's limit is 10⁸ real throws a run; the command line has none", "real_throws")
    return settings


def resolve(chosen: SettingsStore, progress: Progress = quiet, **changes: Any) -> Settings:
    """The settings of a run, with any changes. The cap and schedule wait unused while the criterion is not fptR."""
    options = {name: changes[name] if name in changes else getattr(chosen, name) for name in RUN_NAMES}
    if options["criterion"] != "fptR":
        options["cap"] = options["schedule"] = None
    return within_limits(engine.settings(**options, progress=progress))
