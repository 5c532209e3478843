"""Solvers side by side: cost per success, a verdict, and advice on restarts."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from math import comb, inf
from typing import Any

from pifpt.fields import InputError
from pifpt.progress import Progress, quiet
from pifpt.runlengths.intervals import cost_interval, ratio_interval
from pifpt.runlengths.restarts import Advice, advise_cap
from pifpt.runlengths.sample import CENSORING_NOTE, SUMMARY_COLUMNS, Sample
from pifpt.text import Table, number

MOST_SOLVERS = 12


def _span(interval: tuple[float, float]) -> str:
    return f"{number(interval[0], 3)} to {number(interval[1], 3) if interval[1] < inf else '∞'}"


def _known(values: Iterable[float | None]) -> list[float | None]:
    return [None if value is None or value == inf else float(value) for value in values]


@dataclass(frozen=True)
class Duel:
    """A solver against the cheapest. `ratio` is of their costs per success, and None if one of them has none."""

    name: str
    against: str
    ratio: float | None
    interval: tuple[float, float]

    @property
    def decided(self) -> bool:
        return self.interval[0] > 1

    def __str__(self) -> str:
        if self.ratio is None:
            start = (
                f"{self.against} is cheaper than {self.name}"
                if self.decided
                else f"Cannot tell {self.name} from {self.against}"
            )
            return f"{start}: there is no ratio, since at least one has no success or no cost."
        ratio = f"{number(self.ratio, 3)} times as much per success (95% interval {_span(self.interval)})"
        return (
            f"{self.against} is cheaper: {self.name} costs {ratio}."
            if self.decided
            else f"Cannot tell {self.name} from {self.against}: the former costs {ratio}."
        )


class Comparison:
    """`no_advice` gives, by solver, a reason to advise no cap. Solvers named in `unranked` stay out of the verdict."""

    def __init__(
        self,
        samples: Iterable[Sample],
        cost: str = "cost",
        notes: Iterable[str] = (),
        no_advice: Mapping[str, str] | None = None,
        unranked: Collection[str] = (),
        progress: Progress = quiet,
    ) -> None:
        self.samples, self.cost, self.notes = list(samples), cost, list(notes)
        if not 0 < len(self.samples) <= MOST_SOLVERS:
            raise InputError(f"there are {len(self.samples):,} solvers; a comparison takes 1 to {MOST_SOLVERS}")
        self.intervals, self.advice, self.duels = [], [], []
        ranked = sorted(
            (each for each in self.samples if each.name not in unranked),
            key=lambda each: inf if each.cost_per_success is None else each.cost_per_success,
        )
        for index, sample in enumerate(self.samples):
            progress(index / len(self.samples))
            reason = (no_advice or {}).get(sample.name)
            self.intervals.append(cost_interval(sample))
            self.advice.append(Advice(None, reason) if reason else advise_cap(sample))
            if sample in ranked[1:]:  # the cheapest was picked from all pairs, so the level is shared among them all
                ours, theirs = sample.cost_per_success, ranked[0].cost_per_success
                interval = ratio_interval(sample, ranked[0], 1 - 0.05 / comb(len(ranked), 2))
                self.duels.append(
                    Duel(sample.name, ranked[0].name, ours / theirs if ours and theirs else None, interval)
                )
            if not sample.cost.all():
                self.notes.append(f"{sample.name} has runs that cost 0; a log axis shows them at its left edge.")
            if sample.heavy_tailed:
                self.notes.append(
                    f"{sample.name} has a heavy tail, so its true cost per success may lie well above its interval."
                )

    @property
    def verdict(self) -> str:
        return " ".join(map(str, self.duels)) or "Add a second solver for a verdict."

    def as_dict(self) -> dict[str, Any]:
        solvers = [
            {
                "name": s.name,
                "runs": len(s),
                "censored": s.summary.censored,
                "cost_per_success": s.cost_per_success,
                "interval": _known(interval),
                "advised_cap": advice.cap,
                "advice": advice.reason,
            }
            for s, interval, advice in zip(self.samples, self.intervals, self.advice, strict=True)
        ]
        duels = [vars(duel) | {"interval": _known(duel.interval), "decided": duel.decided} for duel in self.duels]
        return {"cost": self.cost, "solvers": solvers, "verdict": self.verdict, "ratios": duels, "notes": self.notes}

    def tables(self, source: str = "") -> list[Table]:
        rows = list(zip(self.samples, self.intervals, self.advice, strict=True))
        costs = [[s.name, s.cost_per_success, *_known(interval), advice.cap] for s, interval, advice in rows]
        advised = [
            f"{s.name}: {f'restart at {number(a.cap)}' if a.cap else 'no cap is advised'}; {a.reason}."
            for s, _, a in rows
        ]
        hidden = any(sample.censored.any() for sample in self.samples)
        return [
            Table(
                f"Cost per success ({self.cost})",
                ("solver", "cost per success", "95% from", "to", "advised cap"),
                costs,
                "\n".join(advised),
                source,
            ),
            Table(
                f"Statistics of {self.cost}",
                ("solver", *SUMMARY_COLUMNS),
                [[s.name, *s.summary.row()] for s in self.samples],
                CENSORING_NOTE * hidden,
                source,
            ),
        ]

    def __repr__(self) -> str:
        return "\n\n".join(filter(None, [self.verdict, *map(repr, self.tables()), "\n".join(self.notes)]))
