"""The state as a URL's query, and back."""

from collections.abc import Mapping
from itertools import product
from typing import Any
from urllib.parse import urlencode

from pifpt.fields import InputError, quoted
from pifpt.pi.settings import Settings
from pifpt.text import sentence
from pifpt.typed import as_typed
from pifpt_dash.state.lessons import LESSONS
from pifpt_dash.state.settings import FIELDS, RUN_NAMES, parsed, up_to_date
from pifpt_dash.state.store import SettingsStore, random_seed, resolve

_RESOLVED = ("cap", "limit", "real_throws")
_ALWAYS = tuple(name for name in RUN_NAMES if name != "schedule")  # a link without a schedule means fixed
_SEEDS = ("seed", "paper_seed", "search_seed", "aim_seed")
_NOT_SETTINGS = ("theme", "best", "auto", "fbclid", "gclid")


def text_of(value: Any) -> str:
    """A setting as it is typed."""
    if isinstance(value, tuple):
        return ",".join(map(text_of, value))
    if isinstance(value, float):
        return as_typed(value)
    return "" if value is None else str(int(value) if isinstance(value, bool) else value)


def _defaults_in_force(store: SettingsStore, resolved: Settings) -> dict[str, Any]:
    """The resolved value of each setting that is left to its default; in Batch, only those that all batches share."""
    pairs = product(store.solvers, store.criteria) if store.tab == "batch" else ()
    others = [resolve(store, solver=solver, criterion=criterion, cap=None) for solver, criterion in pairs]
    unset = {name: getattr(resolved, name) for name in _RESOLVED if getattr(store, name) is None}
    return {
        name: value
        for name, value in unset.items()
        if value and all(getattr(each, name) in (value, None) for each in others)
    }


def write_query(store: SettingsStore, resolved: Settings | None) -> str:
    """The run's settings in full, with defaults filled in, and whatever else is not at its default."""
    values = {name: getattr(store, name) for name in FIELDS}
    values = {name: value for name, value in values.items() if name in _ALWAYS or value != FIELDS[name].default}
    if resolved:
        defaults = _defaults_in_force(store, resolved)
        values |= defaults | {"auto": tuple(defaults) or None}
        if store.cap == "best" and resolved.cap:
            values |= {"cap": resolved.cap, "best": True}
    values |= {"theme": "dark"} if store.dark else {}
    return urlencode({name: text_of(value) for name, value in values.items() if value is not None}, safe=",/")


def read_query(query: Mapping[str, str]) -> tuple[dict[str, Any], list[str]]:
    """The settings that a query holds, and a notice for each field that is wrong. The others stay in force."""
    values: dict[str, Any] = {}
    notices = []
    for name, text in up_to_date(query).items():
        if name in _SEEDS and text.lower() == "random":
            values[name] = random_seed()
        elif name in FIELDS:
            try:
                values[name] = FIELDS[name].parse(text)
            except InputError as error:
                notices.append(sentence(str(error)))
        elif name not in _NOT_SETTINGS and not name.startswith(("utm_", "bokeh")):
            notices.append(f"{quoted(name)} is not a setting.")
    if values.get("lesson") and "solver" not in query:  # a short link to a step; a whole link has its own settings
        lesson = LESSONS[values["lesson"]]
        values = parsed(lesson.view(values.get("step", 1), values.get("revealed", False))) | values
    if query.get("best") == "1":
        values["cap"] = "best"
    if (values.get("cap") or values.get("schedule")) and "criterion" not in values:
        values["criterion"] = "fptR"
    # A value that was a default, and still is, goes back to following the other settings.
    try:
        usual = resolve(SettingsStore(**values), cap=None, limit=None, real_throws=None)
    except InputError:
        return values, notices
    automatic = set(_RESOLVED) & set(query.get("auto", "").split(","))
    return values | {name: None for name in automatic if values.get(name) == getattr(usual, name)}, notices
