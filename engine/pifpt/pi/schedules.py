"""Schedules of restart caps. Each is declared here, once, by two numbers.

A schedule is built in stages. Stage 0 is one attempt at the starting cap. Each later stage is the one before it,
`repeats` times over, and then one attempt that is `growth` times as long as the longest so far. So each stage begins
with the one before, and the schedule is what they all begin with:

    stage   repeats 2, growth 2    repeats 1, growth 2    repeats 1, growth 1
    0       1                      1                      1
    1       1 1 2                  1 2                    1 1
    2       1 1 2 1 1 2 4          1 2 4                  1 1 1
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple


class Stage(NamedTuple):
    """`longest` is its last attempt's cap and `throws` the sum of its caps, both in starting caps."""

    attempts: int
    longest: int
    throws: int


@dataclass(frozen=True)
class Schedule:
    """`name` is for flags, links and files, and `title` for people."""

    name: str
    title: str
    repeats: int
    growth: int

    @property
    def grows(self) -> bool:
        return self.growth > 1

    def stages(self) -> Iterator[Stage]:
        """Every stage, without end."""
        stage = Stage(attempts=1, longest=1, throws=1)
        while True:
            yield stage
            longest = self.growth * stage.longest
            stage = Stage(self.repeats * stage.attempts + 1, longest, self.repeats * stage.throws + longest)

    def spent(self, cap: int, attempts: int) -> int:
        """The throws that the first attempts take if they all fail."""
        if not self.grows:
            return cap * attempts
        throws, left = 0, attempts
        for stage in reversed(list(takewhile(lambda stage: stage.attempts <= attempts, self.stages()))):
            copies, left = divmod(left, stage.attempts)
            throws += copies * stage.throws
        return cap * throws

    def cap_of(self, cap: int, attempt: int) -> int:
        """The throws that an attempt gets. The first attempt is number 1."""
        return self.spent(cap, attempt) - self.spent(cap, attempt - 1)

    def pattern(self, cap: int = 1, attempts: int = 7) -> str:
        """Its first caps, written out."""
        return ", ".join(str(self.cap_of(cap, attempt)) for attempt in range(1, attempts + 1)) + ", …"


SCHEDULES = {
    schedule.name: schedule
    for schedule in (
        Schedule("fixed", "fixed cap", repeats=1, growth=1),
        Schedule("luby", "Luby's caps", repeats=2, growth=2),
        Schedule("doubling", "doubling caps", repeats=1, growth=2),
    )
}
FIXED = SCHEDULES["fixed"]
