"""Widgets for settings. Each takes its label, help and bounds from the setting's one declaration."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import panel as pn
import panel_material_ui as pmui
import param

from pifpt.fields import Field, InputError
from pifpt.pi.settings import CRITERIA
from pifpt.pi.solvers import SOLVERS
from pifpt.text import sentence
from pifpt_dash.drawing.palette import FACE
from pifpt_dash.page.components.layout import stack
from pifpt_dash.serving.updates import handler
from pifpt_dash.state.link import text_of
from pifpt_dash.state.settings import FIELDS
from pifpt_dash.state.store import SettingsStore

_OPTION_HELP = {name: f"{solver.title}." for name, solver in SOLVERS.items()} | {
    name: f"Stops at {meaning}." for name, meaning in CRITERIA.items()
}
_LOOK: dict[str, Any] = {"sizing_mode": "stretch_width", "margin": (10, 12, 0, 12)}
_HELP = {"font": f"12px/1.25 {FACE}", "color": "var(--mui-palette-text-secondary)"}
_COMPACT = {"& .MuiSelect-select": {"py": "7px", "minHeight": "24px !important"}, "& .MuiChip-root": {"height": 24}}


class TextInput(pmui.TextInput):
    """The browser finds its code by this name."""

    value_input = param.String("", readonly=False, constant=False)

    def _sync_value_input(self) -> None:  # type: ignore[override]
        """The original echoes each entry back to its box, over whatever has been typed since."""


def _widget(field: Field, labels: Mapping[str, Any] | None) -> tuple[Any, Callable[[Any], Any]]:
    """The widget that suits a field, and the function from the setting's value to the widget's."""
    if isinstance(field.default, bool):
        return pmui.Switch(label=field.label, size="small", **_LOOK | {"margin": (4, 12, 0, 16)}), bool
    if field.options and isinstance(field.default, tuple):
        return pmui.MultiChoice(label=field.label, options=list(field.options), sx=_COMPACT, **_LOOK), list
    if field.options:
        options = dict(labels) if labels else list(field.options)
        return pmui.Select(label=field.label, options=options, size="small", **_LOOK), lambda value: value
    return TextInput(label=field.label, size="small", **_LOOK), text_of


def bind(
    store: SettingsStore, name: str, widget: Any, shown: Callable[[Any], Any], explain: Callable[[str], None]
) -> None:
    """Keep a widget and a setting in step. `explain` is told what is wrong with the widget's value, if anything.

    An edit is never written back to its own widget, where it could land on top of a later one.
    """
    field, editing = replace(FIELDS[name], name=FIELDS[name].label), False

    def follow(*_: Any) -> None:
        if not editing:
            parts = ("value", "value_input") if isinstance(widget, TextInput) else ("value",)
            widget.param.update(dict.fromkeys(parts, shown(getattr(store, name))))
        explain("")

    def edit(_: Any) -> None:
        nonlocal editing
        try:
            value = field.parse(widget.value)
        except InputError as error:
            return explain(f"{sentence(str(error))} Still using {text_of(getattr(store, name)) or 'the default'}.")
        explain("")
        if value != getattr(store, name):
            editing = True
            try:
                store.choose(name, value)
            finally:
                editing = False

    follow()
    widget.param.watch(handler(edit), "value")
    store.param.watch(follow, name)


def control(store: SettingsStore, name: str, labels: Mapping[str, Any] | None = None, **wording: Any) -> Any:
    """A widget that edits one setting and follows it. Text that cannot be used stays, with the reason under it.

    `wording` gives it a `label` and `help` of its own.
    """
    field = replace(FIELDS[name], **wording)
    widget, shown = _widget(field, labels)
    if "helper_text" not in widget.param:
        bind(store, name, widget, shown, lambda _: None)
        return stack(widget, pn.pane.HTML(field.help, margin=(0, 14, 2, 14), styles=_HELP))

    def explain(problem: str) -> None:
        help_text = _OPTION_HELP.get(getattr(store, name), field.help) if field.options else field.help
        widget.param.update(error_state=bool(problem), helper_text=problem or help_text)

    bind(store, name, widget, shown, explain)
    return widget


def with_button(widget: Any, label: str, help: str, press: Callable[[], object]) -> pn.Row:
    """A widget with a small button beside it."""
    button = pmui.Button(
        label=label,
        description=help,
        variant="outlined",
        size="small",
        margin=(14, 12, 0, 0),
        width=62,
        on_click=handler(lambda _: press()),
    )
    widget.margin = (10, 6, 0, 12)
    return pn.Row(widget, button, margin=0, sizing_mode="stretch_width")


def folded(label: str, make: Callable[[], list[Any]]) -> pn.Column:
    """Controls under a button. They are made when it is first pressed, which keeps joining cheap."""
    inside = pn.Column(margin=0, sizing_mode="stretch_width", visible=False)
    button = pmui.Button(label=f"{label} ▸", variant="text", size="small", margin=(6, 12, 0, 12))

    def toggle(_: Any) -> None:
        inside.param.update(objects=inside.objects or make(), visible=not inside.visible)
        button.label = f"{label} {'▾' if inside.visible else '▸'}"

    button.on_click(handler(toggle))
    return pn.Column(button, inside, margin=0, sizing_mode="stretch_width")


def when(store: SettingsStore, name: str, wanted: Callable[[Any], bool], make: Callable[[], Any]) -> pn.Column:
    """A control that shows while a setting calls for it, and is made when it first does."""
    box = pn.Column(margin=0, sizing_mode="stretch_width")

    def follow(*_: Any) -> None:
        shown = wanted(getattr(store, name))
        box.param.update(objects=box.objects or ([make()] if shown else []), visible=shown)

    follow()
    store.param.watch(follow, name)
    return box


def controls(store: SettingsStore, names: Sequence[str]) -> list[Any]:
    return [control(store, name) for name in names]
