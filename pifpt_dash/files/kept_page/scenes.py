"""What a tab's components show, without the controls that need a server."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import panel as pn
from panel.custom import JSComponent

from pifpt_dash.files.kept_page.contents import Box, Part, Scene
from pifpt_dash.page.components.busy import Busy
from pifpt_dash.page.components.cards import Card, ChartCard, TableCard
from pifpt_dash.page.components.playhead import Playhead
from pifpt_dash.page.components.sections import Switcher
from pifpt_dash.page.components.status import Status
from pifpt_dash.state.store import SettingsStore
from pifpt_dash.state.titles import view_title

_INSTRUCTION = re.compile(r"(?:^|(?<=\. ))(?:Click|Slide) [^.]*\. ?|; change the [^.]*", re.MULTILINE)
"""A sentence or a clause that asks for what only the dashboard can do."""


def _is_shown(component: Any) -> bool:
    return component.visible and "off" not in component.css_classes


def shown_in(box: pn.Column) -> Iterator[Any]:
    """The boxes and components that show inside a box, at any depth."""
    for child in filter(_is_shown, box):
        yield child
        if isinstance(child, pn.Column):
            yield from shown_in(child)


def open_tab(page: pn.Column) -> pn.Column:
    """The box of the open tab, or of its open section."""
    return next(each for each in shown_in(page) if isinstance(each, pn.Column) and "tab" in each.css_classes)


def page_title(store: SettingsStore, page: pn.Column) -> str:
    """The open view's title, and the label of its section if it has one."""
    sections = [each.labels[each.chosen] for each in shown_in(page) if isinstance(each, Switcher)]
    return ": ".join([view_title(store), *sections])


def cards_in(tab: pn.Column) -> list[Card]:
    """Those that show a result for the settings in force."""
    return [each for each in shown_in(tab) if isinstance(each, Card) and each.is_ready]


def _own_values(component: Any) -> dict[str, Any]:
    return {name: getattr(component, name) for name in component.param if name not in JSComponent.param}


def _chart_values(card: ChartCard) -> dict[str, Any]:
    """`styles` has the chart's style by theme, and then by projector."""
    assert card.shown
    styles = [[card.shown.style(dark, projector) for projector in (False, True)] for dark in (False, True)]
    content = {name: value for name, value in card.content.items() if name != "style"}
    return {"content": content, "styles": styles, "files": [], "clickable": False}


def part_of(component: Any) -> Part | None:
    """None for one that has nothing to show in a kept page."""
    if isinstance(component, Card) and not component.is_ready:
        return None
    if isinstance(component, ChartCard):
        kind, changes = "ChartCard", _chart_values(component)
    elif isinstance(component, TableCard):
        kind, changes = "TableCard", {"content": component.content | {"buttons": []}, "files": []}
    elif isinstance(component, Playhead):
        kind, changes = "Playhead", {"pins": 0, "cue": {"count": 0}}
    elif isinstance(component, Status) and not isinstance(component, Busy):
        kind, changes = "Status", {"text": _INSTRUCTION.sub("", component.text).strip(), "buttons": []}
        if not changes["text"]:
            return None
    else:
        return None
    return Part(kind, list(component.css_classes), _own_values(component) | changes)


def _name_for(part: Part, parts: Mapping[str, Part]) -> str:
    """A card goes by its key, and any other part by its kind and its number among those."""
    return part.values.get("key") or f"{part.kind} {sum(each.kind == part.kind for each in parts.values())}"


def scene_of(tab: pn.Column, wanted: Callable[[Any], bool] = lambda _: True) -> Scene:
    """The components that are `wanted`, laid out as the tab has them."""
    parts: dict[str, Part] = {}

    def copied(box: pn.Column) -> Box:
        children: list[Box | str] = []
        for child in filter(_is_shown, box):
            if isinstance(child, pn.Column):
                if (inner := copied(child)).children:
                    children.append(inner)
            elif wanted(child) and (part := part_of(child)):
                name = _name_for(part, parts)
                parts[name] = part
                children.append(name)
        return Box(list(box.css_classes), children, dict(box.styles))

    return Scene(copied(tab), parts)


def scene_from(above: Sequence[Part], cards: Sequence[Part]) -> Scene:
    """These cards side by side, in all the height that the parts above them leave."""
    parts: dict[str, Part] = {}
    for part in [*above, *cards]:
        parts[_name_for(part, parts)] = part
    names = list(parts)
    return Scene(Box(["tab"], [*names[: len(above)], Box(["abreast"], [*names[len(above) :]])]), parts)


def narrowed(scene: Scene, focus: Sequence[str]) -> Scene:
    """Only the cards that are in focus, if any are, and the playhead."""
    cards = [scene.parts[key] for key in focus if key in scene.parts]
    playheads = [part for part in scene.parts.values() if part.kind == "Playhead"]
    return scene_from(playheads, cards) if cards else scene


def with_words(scene: Scene, text: str) -> Scene:
    """The scene under a line of text."""
    part = part_of(Status(text))
    if not part:
        return scene
    box = replace(scene.box, children=["words", *scene.box.children])
    return replace(scene, box=box, parts=scene.parts | {"words": part})


def views_of(tab: pn.Column, views: Mapping[str, Any]) -> dict[str, Any]:
    """The views of this tab's plots alone. One that hides a series of some earlier data would carry its name."""
    found = {}
    for card in cards_in(tab):
        if isinstance(card, ChartCard) and (view := views.get(card.key)):
            labels = card.chart.legend()
            hidden = [label for label in view.get("hidden", []) if label in labels]
            found[card.key] = {name: value for name, value in (view | {"hidden": hidden}).items() if value}
    return found
