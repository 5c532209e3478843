"""Every setting of the dashboard: the engine's, and those that only arrange the page."""

from collections.abc import Mapping
from typing import Any

from pifpt.dartboard import settings as dartboard
from pifpt.fields import MOST_SEED, Field, InputError, choice, quoted, several, switch, whole
from pifpt.pi import settings as engine
from pifpt.pi.settings import CRITERION, MOST_RUNS, RUN_FIELDS, SCHEDULE, SEED, SOLVER
from pifpt.pi.tallies import settings as tallies
from pifpt.pi.target import MOST_THROWS
from pifpt.runlengths.settings import POOL
from pifpt_dash.state.lessons import LESSON_FIELDS
from pifpt_dash.state.paper_index import ITEM, PAPER_SEED, SCALE
from pifpt_dash.state.pins import PINNED
from pifpt_dash.state.views import FOCUS, VIEW

TABS = {
    "live": "Live",
    "batch": "Batch",
    "class": "Class",
    "theory": "Theory",
    "paper": "Paper",
    "dartboard": "Dartboard",
    "data": "Your data",
}
EARLIER_TRACES = 5

PAGE_FIELDS = (
    choice("tab", "Tab", "The open tab.", "live", TABS),
    switch("exact", "Show theory", "Hide it until the class has guessed.", True),
    switch("projector", "Projector", "Large type, thick lines and no sidebar."),
    FOCUS,
    VIEW,
)
LIVE_FIELDS = (
    whole("run", "Run", "0 is the seed itself; n is the n-th seed of its batch.", 0, 0, MOST_RUNS),
    whole("at", "Throw", "Where the playhead stands.", 0, 0, MOST_THROWS),
    switch("play", "Play", "Start playing at once."),
    switch("keep", "Keep throwing", "Go on after the pass."),
    several("earlier", "Earlier seeds", "Seeds that stay as faint traces.", (), SEED, EARLIER_TRACES),
    choice("versus", "Compared rule", "The stopping rule whose trace stays for comparison.", None, CRITERION.options),
    PINNED,
    switch("angles", "Angle–distance plot", "Each needle as a point."),
    switch("estimate", "Plot the estimate", "In place of its error, for a run that stops when right."),
    switch("error", "Plot the error", "In place of the estimate, for a fixed number of throws."),
    switch("intervals", "Confidence intervals", "In place of the histogram of estimates."),
    engine.LEVEL,
    whole("axis_throws", "Throws for the axis", "The axis of estimates suits so many throws.", None, 1, MOST_THROWS),
    switch("formula", "Show the formula", "Hide it until the class has guessed.", True),
)
BATCH_FIELDS = (
    several("solvers", "Solvers", "Compared side by side.", ("darts",), SOLVER, len(SOLVER.options)),
    several(
        "criteria", "Stopping rules", "Compared side by side.", ("fptC", "fptR"), CRITERION, len(CRITERION.options)
    ),
    several("schedules", "Schedules", "Ways to restart, side by side.", ("fixed",), SCHEDULE, len(SCHEDULE.options)),
    engine.RUNS,
    engine.REPLICATES,
    switch("more_statistics", "More statistics", "cVar, max/mean and the ranked replicates."),
)
BOARD_FIELDS = (
    choice(
        "section", "Section", "The open section of Dartboard.", "aim", ("aim", "skill", "boards", "search", "meeting")
    ),
    switch("zoom", "Only σ from 15 to 60", "The range of the difficulty integral."),
    choice("goal", "Minimise", "What makes a board hard.", "integral", ("integral", "sigma")),
    *dartboard.FIELDS,
    whole("aim_seed", "Seed", "Of the darts; by default Live's seed.", None, 0, MOST_SEED),
)
DATA_FIELDS = (
    choice("class_section", "Section", "The open section of Class.", "phones", ("phones", "rows", "floors")),
    POOL,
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


def up_to_date(settings: Mapping[str, Any]) -> dict[str, Any]:
    """Links and lessons may have `data=throws`, a section of Your data that is now Class's Typed rows."""
    current = dict(settings)
    if str(current.pop("data", "")).lower() == "throws":
        current["class_section"] = "rows"
        if str(current.get("tab")).lower() == "data":
            current["tab"] = "class"
    return current


def parsed(settings: Mapping[str, Any]) -> dict[str, Any]:
    """Checked values for settings as a lesson or an item writes them."""
    settings = up_to_date(settings)
    if unknown := settings.keys() - FIELDS.keys():
        raise InputError(f"{quoted(min(unknown))} is not a setting")
    return {name: FIELDS[name].parse(value) for name, value in settings.items()}
