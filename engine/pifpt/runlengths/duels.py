"""One solver against another: the ratio of their costs per success, and what can be said of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import inf
from typing import Any

import numpy as np

from pifpt.reading.arrays import Floats
from pifpt.runlengths.intervals import ratio_interval, ratio_of
from pifpt.runlengths.sample import Sample
from pifpt.text import number

UNKNOWN = (0.0, inf)


def finite(values: Iterable[float | None]) -> list[float | None]:
    """The values, with None for those that are unbounded or undefined."""
    return [float(value) if value is not None and value < inf else None for value in values]


def _as_much(ratio: float) -> str:
    if ratio == 1:
        return "as much per success"
    if float(f"{ratio:.3g}") == 1:
        return "about as much per success"
    return f"{number(ratio, 3)} times as much per success"


@dataclass(frozen=True)
class Duel:
    """`ratio` is of their costs per success, and None if one of them has none.

    With too few instances for a verdict on all, `by_instance` holds a duel on each.
    """

    name: str
    against: str
    ratio: float | None
    interval: tuple[float, float]
    by_instance: tuple[tuple[str, "Duel"], ...] = ()

    @property
    def winner(self) -> str | None:
        return self.against if self.interval[0] > 1 else self.name if self.interval[1] < 1 else None

    @property
    def decided(self) -> bool:
        return self.winner is not None

    @property
    def word(self) -> str:
        """How `name` fares."""
        return "cannot tell" if not self.decided else "cheaper" if self.winner == self.name else "dearer"

    def as_dict(self) -> dict[str, Any]:
        facts = {"name": self.name, "against": self.against, "ratio": self.ratio, "interval": finite(self.interval)}
        parts = [{"instance": instance} | duel.as_dict() for instance, duel in self.by_instance]
        return facts | {"decided": self.decided} | ({"by_instance": parts} if parts else {})

    def _on_each_instance(self) -> str:
        ratio = self.ratio and f"{self.name} costs {_as_much(self.ratio)} as {self.against}"
        start = ratio or f"{self.name} or {self.against} has no success"
        wins: dict[str | None, list[str]] = {}
        for instance, duel in self.by_instance:
            wins.setdefault(duel.winner, []).append(instance)
        if list(wins) == [None]:
            more = sum(duel.ratio is not None and duel.ratio > 1 for _, duel in self.by_instance)
            return f"{start}. It cost more on {more} of them, but none has enough runs for a verdict of its own."
        parts = [f"{f'{name} is cheaper' if name else 'cannot tell'} on {', '.join(on)}" for name, on in wins.items()]
        return f"{start}; {'; '.join(parts)}."

    def __str__(self) -> str:
        if self.by_instance:
            return self._on_each_instance()
        loser = self.name if self.winner == self.against else self.against
        undecided = f"Cannot tell {self.name} from {self.against}"
        if self.ratio is None:
            start = f"{self.winner} is cheaper than {loser}" if self.decided else undecided
            return f"{start}: there is no ratio, since at least one has no success or no cost."
        low, high = number(self.interval[0], 3), number(self.interval[1], 3) if self.interval[1] < inf else "∞"
        times, span = _as_much(self.ratio), f"(95% interval {low} to {high})"
        if self.winner == self.name:
            return f"{self.name} is cheaper: it costs {times} as {self.against} {span}."
        if self.decided:
            return f"{self.against} is cheaper: {self.name} costs {times} {span}."
        return f"{undecided}: {self.name} costs {times} {span}."


def known_ratio(ours: Floats, theirs: Floats) -> float | None:
    """The ratio of two costs per success, from their (cost, successes), if both have one."""
    ratio = ratio_of(ours, theirs)
    return ratio if 0 < ratio < inf else None


def duel_of(first: Sample, second: Sample, level: float) -> Duel:
    """Two samples of runs on one problem. A single run says nothing of a solver's spread."""
    totals = [np.array([each.cost.sum(dtype=float), np.sum(~each.censored)]) for each in (first, second)]
    interval = ratio_interval(first, second, level) if len(first) + len(second) > 2 else UNKNOWN
    return Duel(first.name, second.name, known_ratio(*totals), interval)
