"""What a kept page holds. `assets/kept/js/player.js` reads these fields by name."""

from dataclasses import dataclass, field, replace
from typing import Any


@dataclass(frozen=True)
class Part:
    """A component: the name of its class, its CSS classes, and its parameters."""

    kind: str
    look: list[str]
    values: dict[str, Any]


@dataclass(frozen=True)
class Box:
    """A box that `assets/css/layout.css` lays out. It holds boxes, and parts by their names."""

    look: list[str]
    children: list["Box | str"]
    styles: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Scene:
    """All that is on screen at one time. `caption` gives its settings, and `lesson` is what the lesson's bar says."""

    box: Box
    parts: dict[str, Part]
    caption: str = ""
    lesson: dict[str, Any] | None = None


@dataclass(frozen=True)
class Seed:
    """The scene for one seed and, if it has a run to play, the scene once that has been seen to its end."""

    scene: Scene
    ended: Scene | None = None


@dataclass(frozen=True)
class Stop:
    """A view, a lesson's question, or its answer. "Next seed" goes round its `seeds`."""

    seeds: list[Seed]
    at: int = 0
    play: bool = False
    views: dict[str, Any] = field(default_factory=dict)
    """Each plot's zoom, scales and hidden series, as a link holds them."""
    focus: tuple[str, ...] = ()
    keeps_seed: bool = False
    keeps_throw: bool = False
    """Whether revealing this answer leaves the reader's seed, and the playhead, as they are."""


@dataclass(frozen=True)
class Contents:
    """A lesson's `stops` are each step's question and then its answer. Any other page has one."""

    title: str
    stops: list[Stop]
    query: str = ""
    """The link that opens it in the dashboard."""
    dark: bool = False
    projector: bool = False
    index_page: str = ""
    next_page: str = ""
    """In a site, the addresses of its index and of what follows this page."""

    def with_seeds(self, most: int) -> "Contents":
        return replace(self, stops=[replace(stop, seeds=stop.seeds[:most]) for stop in self.stops])
