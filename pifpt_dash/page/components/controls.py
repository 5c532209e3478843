"""Widgets for settings. Each takes its label, help and bounds from the setting's one declaration."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import panel as pn
import panel_material_ui as pmui

from pifpt.fields import Field, InputError
from pifpt.pi.schedules import SCHEDULES
from pifpt_dash.drawing.plain_words import RULE_NAMES, SOLVER_NAMES
from pifpt_dash.page.components.browser_component import watch
from pifpt_dash.page.components.setting_box import SettingBox, still_using
from pifpt_dash.serving.updates import handler
from pifpt_dash.state.settings import FIELDS
from pifpt_dash.state.store import SettingsStore

_PLAIN_LABELS = {name: f"{words} ({name})" for name, words in (SOLVER_NAMES | RULE_NAMES).items()} | {"darts": "Darts"}
_OPTION_HELP = {
    "plain": "Monte Carlo: the cost is fixed, and the answer is left to chance.",
    "fptC": "A Las Vegas algorithm: the answer is fixed, and the cost is left to chance.",
    "fptR": "A Las Vegas algorithm that gives up slow attempts.",
}
_PLAIN_LABELS |= {name: each.title.capitalize() for name, each in SCHEDULES.items()}
_OPTION_HELP |= {name: f"Attempts get the cap × {each.pattern()}" for name, each in SCHEDULES.items()}
_LOOK: dict[str, Any] = {"sizing_mode": "stretch_width", "margin": (12, 12, 2, 12)}
_WRAPPING = {"& .MuiSelect-select": {"whiteSpace": "normal !important", "fontSize": "15px"}}
_COMPACT = {
    "& .MuiSelect-select": {"py": "7px", "minHeight": "24px !important"},
    "& .MuiChip-root": {"height": "auto", "minHeight": 24},
    "& .MuiChip-label": {"whiteSpace": "normal", "lineHeight": 1.2},
}


def _switch(store: SettingsStore, field: Field) -> Any:
    look = _LOOK | {"margin": (4, 12, 0, 16), "size": "small", "label": field.label, "description": ""}
    return pmui.Switch.from_param(store.param[field.name], **look)


def _menu(store: SettingsStore, field: Field, labels: Mapping[str, Any] | None) -> Any:
    """Not `from_param`: a choice goes through `store.choose`, which restarts the run, and an empty one is explained."""
    name, several = field.name, isinstance(field.default, tuple)
    options = dict(labels) if labels else {_PLAIN_LABELS.get(each, each): each for each in field.options}
    help_line = "" if name in ("solver", "solvers", "criteria") else field.help
    menu: Any = (
        pmui.MultiChoice(label=field.label, options=options, sx=_COMPACT, **_LOOK)
        if several
        else pmui.Select(label=field.label, options=options, size="small", sx=_WRAPPING, **_LOOK)
    )

    def follow() -> None:
        value = getattr(store, name)
        shown = list(value) if several else value
        menu.param.update(value=shown, error_state=False, helper_text=_OPTION_HELP.get(value, help_line))

    def edit(_: Any) -> None:
        try:
            value = replace(field, name=field.label).parse(menu.value)
        except InputError as error:
            menu.param.update(error_state=True, helper_text=still_using(error, getattr(store, name)))
        else:
            store.choose(name, value)
            follow()

    follow()
    menu.param.watch(handler(edit), "value")
    watch(store, name, follow)
    return menu


def control(store: SettingsStore, name: str, labels: Mapping[str, Any] | None = None, **wording: Any) -> Any:
    """The widget that suits a setting. `labels` word a menu's options, and `wording` gives a `label` or `help`."""
    field = replace(FIELDS[name], **wording)
    if isinstance(field.default, bool):
        return _switch(store, field)
    return _menu(store, field, labels) if field.options else SettingBox(store, field)


def controls(store: SettingsStore, names: Sequence[str]) -> list[Any]:
    return [control(store, name) for name in names]


def folded(label: str, make: Callable[[], list[Any]]) -> pn.Column:
    """Controls under a button. They are made when it is first pressed, which keeps joining cheap."""
    inside = pn.Column(margin=0, sizing_mode="stretch_width", visible=False)
    button = pmui.Button(label=f"{label} ▸", variant="text", size="small", margin=(6, 12, 0, 12))

    def toggle(_: Any) -> None:
        inside.param.update(objects=inside.objects or make(), visible=not inside.visible)
        button.label = f"{label} {'▾' if inside.visible else '▸'}"

    button.on_click(handler(toggle))
    return pn.Column(button, inside, margin=0, sizing_mode="stretch_width")


def shown_if(
    store: SettingsStore, names: Sequence[str], wanted: Callable[[], bool], make: Callable[[], Any]
) -> pn.Column:
    """A control that shows while the named settings call for it, and is made when they first do."""
    box = pn.Column(margin=0, sizing_mode="stretch_width")

    def follow() -> None:
        shown = wanted()
        box.param.update(objects=box.objects or ([make()] if shown else []), visible=shown)

    follow()
    watch(store, names, follow)
    return box


def when(store: SettingsStore, name: str, wanted: Callable[[Any], bool], make: Callable[[], Any]) -> pn.Column:
    """The same, for one setting."""
    return shown_if(store, [name], lambda: wanted(getattr(store, name)), make)
