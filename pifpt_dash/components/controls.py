"""Widgets for settings. Each takes its label, help and bounds from the setting's one declaration."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import panel as pn
import panel_material_ui as pmui

from pifpt.fields import InputError
from pifpt.pi.settings import CRITERIA
from pifpt.pi.solvers import SOLVERS
from pifpt.text import sentence
from pifpt_dash.drawing.palette import FACE
from pifpt_dash.link import text_of
from pifpt_dash.settings import FIELDS
from pifpt_dash.state import Store
from pifpt_dash.updates import handler

_OPTION_HELP = {name: f"{solver.title}." for name, solver in SOLVERS.items()} | {
    name: f"Stops at {meaning}." for name, meaning in CRITERIA.items()
}
_LOOK: dict[str, Any] = {"sizing_mode": "stretch_width", "margin": (10, 12, 0, 12)}
_HELP = {"font": f"12px/1.25 {FACE}", "color": "var(--mui-palette-text-secondary)"}
_COMPACT = {"& .MuiSelect-select": {"py": "7px", "minHeight": "24px !important"}, "& .MuiChip-root": {"height": 24}}


def control(store: Store, name: str, labels: Mapping[str, Any] | None = None) -> Any:
    """A widget that edits one setting and follows it. Text that cannot be used stays, with the reason under it."""
    field = FIELDS[name]
    widget: Any
    shown: Callable[[Any], Any] = lambda value: value  # noqa: E731
    if isinstance(field.default, bool):
        widget = pmui.Switch(label=field.label, size="small", **_LOOK | {"margin": (4, 12, 0, 16)})
    elif field.options and isinstance(field.default, tuple):
        widget, shown = pmui.MultiChoice(label=field.label, options=list(field.options), sx=_COMPACT, **_LOOK), list
    elif field.options:
        widget = pmui.Select(
            label=field.label, options=dict(labels) if labels else list(field.options), size="small", **_LOOK
        )
    else:
        widget, shown = pmui.TextInput(label=field.label, size="small", **_LOOK), text_of

    def explain(problem: str = "") -> None:
        if "helper_text" in widget.param:
            help_text = _OPTION_HELP.get(getattr(store, name), field.help) if field.options else field.help
            widget.param.update(error_state=bool(problem), helper_text=problem or help_text)

    def follow(*_: Any) -> None:
        widget.value = shown(getattr(store, name))
        explain()

    def edit(event: Any) -> None:
        try:
            value = field.parse(event.new)
        except InputError as error:
            explain(f"{sentence(str(error))} Still using {text_of(getattr(store, name)) or 'the default'}.")
        else:
            explain()
            if value != getattr(store, name):
                store.choose(name, value)

    follow()
    widget.param.watch(handler(edit), "value")
    store.param.watch(follow, name)
    if "helper_text" in widget.param:
        return widget
    return pn.Column(
        widget, pn.pane.HTML(field.help, margin=(0, 14, 2, 14), styles=_HELP), margin=0, sizing_mode="stretch_width"
    )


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


def when(store: Store, name: str, wanted: Callable[[Any], bool], make: Callable[[], Any]) -> pn.Column:
    """A control that shows while a setting calls for it, and is made when it first does."""
    box = pn.Column(margin=0, sizing_mode="stretch_width")

    def follow(*_: Any) -> None:
        shown = wanted(getattr(store, name))
        box.param.update(objects=box.objects or ([make()] if shown else []), visible=shown)

    follow()
    store.param.watch(follow, name)
    return box


def controls(store: Store, names: Sequence[str]) -> list[Any]:
    return [control(store, name) for name in names]
