"""What is known of a class. Every part is frozen, so another thread can draw it while the class goes on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from pifpt.pi.tallies.settings import GRID
from pifpt.pi.tallies.sizes import given_ratio
from pifpt.reading.arrays import Ints

MOST_PHONES = 2000
MOST_THROWS_EACH = 100_000
LONGEST_NAME = 30
ACTIVITIES = {"count": "Count toothpicks", "seeds": "Run my seed", "vote": "Vote"}
_TRAIL_GROWTH = 1.1  # a trail keeps one total for each such growth in throws, and so stays near 100 rows at most


@dataclass(frozen=True, eq=False)
class Student:
    """One row of the class. Only the phone that holds `token` can change it; a row that the teacher typed has none."""

    number: int
    token: str | None
    name: str = ""
    version: int = 0
    """How many changes its phone had made when it last reported. An older report is ignored."""
    trail: Ints = field(default_factory=lambda: np.zeros((1, 3), np.int64))
    """Its totals so far, as rows of (moment, throws, hits). The first is all zeros, and the last is in force."""
    round: int = 0
    """The round of Run my seed in which it last ran."""
    votes: Mapping[str, int] = field(default_factory=dict)
    """The index of its choice, by the question's key."""
    left_out: bool = False

    @property
    def throws(self) -> int:
        return int(self.trail[-1, 1])

    @property
    def hits(self) -> int:
        return int(self.trail[-1, 2])

    @property
    def label(self) -> str:
        """What it is called while names are hidden."""
        return f"Student {self.number}"

    def with_totals(self, throws: int, hits: int, moment: int) -> "Student":
        """Totals that these take back, by an Undo or a corrected slip, leave the trail."""
        if (throws, hits) == (self.throws, self.hits):
            return self
        _, earlier_throws, earlier_hits = self.trail.T
        kept = self.trail[(earlier_hits <= hits) & (earlier_throws - earlier_hits <= throws - hits)]
        if kept[-1, 1] == throws:
            return replace(self, trail=kept)
        if len(kept) > 1 and kept[-1, 1] < _TRAIL_GROWTH * kept[-2, 1]:
            kept = kept[:-1]
        return replace(self, trail=np.concatenate([kept, [[moment, throws, hits]]]))


@dataclass(frozen=True)
class Poll:
    """A lesson's question. Voting ends when it is `revealed`."""

    key: str
    ask: str
    choices: Sequence[str]
    revealed: bool = False


@dataclass(frozen=True)
class Plan:
    """What the teacher has chosen. `id` tells a phone that a new class has begun."""

    id: str
    activity: str = "count"
    paused: bool = False
    """Whether the phones' changes wait."""
    locked: bool = False
    """Whether new phones are turned away."""
    grid: str = GRID.default
    needle: str | None = None
    spacing: str | None = None
    round: int = 0
    run: Mapping[str, Any] | None = None
    """The settings of this round of Run my seed, as `Settings.as_dict` gives them."""
    earlier: Sequence[Mapping[str, Any]] = ()
    """The rounds before this one, each with its `run` and the `numbers` of the students who ran in it."""
    poll: Poll | None = None
    choices: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Those of every question so far, by its key."""

    @cached_property
    def ratio(self) -> Fraction:
        """The toothpick's length over the line spacing."""
        return given_ratio(self.grid, self.needle, self.spacing)


@dataclass(frozen=True, eq=False)
class ClassRecord:
    plan: Plan
    students: tuple[Student, ...] = ()

    @property
    def included(self) -> list[Student]:
        return [each for each in self.students if not each.left_out]

    @property
    def phones(self) -> int:
        return sum(each.token is not None for each in self.students)

    def votes(self, poll: Poll) -> list[int]:
        """How many chose each of its choices."""
        chosen = [each.votes.get(poll.key) for each in self.included]
        return [chosen.count(index) for index in range(len(poll.choices))]
