"""Solvers in order of cost per success, each measured against the best or a baseline, and the verdict in words."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import comb, inf, isnan

import numpy as np

from pifpt.progress import Progress
from pifpt.runlengths.duels import UNKNOWN, Duel, duel_of, finite, known_ratio
from pifpt.runlengths.entrants import Entrant
from pifpt.runlengths.pairing import FEWEST_INSTANCES, Pairing, pair_up
from pifpt.runlengths.sample import Sample
from pifpt.text import Table, counted, shortened

MOST_DUELS_IN_WORDS, MOST_SIZES_ONE_BY_ONE = 3, 20


@dataclass(frozen=True, eq=False)
class Standing:
    """A solver's runs on the shared instances, and its figures there. `index` is its place among the entrants."""

    index: int
    sample: Sample
    cost_per_success: float | None
    par2: float | None

    @property
    def solved(self) -> int:
        return len(self.sample) - int(self.sample.censored.sum())


def _standing(index: int, entrant: Entrant, pairing: Pairing | None) -> Standing:
    if pairing is None:
        sample, cost, par2 = entrant.sample, entrant.sample.cost_per_success, entrant.par2_costs.mean()
    else:
        spent, solved = pairing.means[:, index].sum(0)
        sample, cost = pairing.sample(index), float(spent / solved) if solved else None
        par2 = pairing.mean(index, entrant.par2_costs).mean()
    return Standing(index, sample, cost, None if isnan(par2) else float(par2))


def some_names(names: Sequence[str], most: int = 8) -> str:
    more = len(names) - most
    return ", ".join(map(shortened, names[:most])) + (f" and {more:,} more" if more > 0 else "")


class Ranking:
    """`standings` run from the cheapest. It is empty if the solvers share no instance."""

    def __init__(self, entrants: Sequence[Entrant], baseline: str | None, progress: Progress) -> None:
        self.entrants, self.pairing = entrants, pair_up(entrants)
        self.standings: list[Standing] = []
        self.duels: list[Duel] = []
        if not entrants or (self.pairing and not len(self.pairing.names)):
            return
        standings = [_standing(index, each, self.pairing) for index, each in enumerate(entrants)]
        self.standings = sorted(standings, key=lambda s: inf if s.cost_per_success is None else s.cost_per_success)
        self.reference = next(each for each in self.standings if baseline in (None, each.sample.name))
        # The best was picked from all pairs, so the 5% is shared among them all.
        comparisons = len(entrants) - 1 if baseline else comb(len(entrants), 2)
        if comparisons:
            self.duels = self._duels(0.05 / comparisons, progress)

    def _duels(self, risk: float, progress: Progress) -> list[Duel]:
        pairing, reference = self.pairing, self.reference
        # Sizes are chosen, not drawn, so a few of them get a verdict each.
        fewest = FEWEST_INSTANCES if self._units == "instances" else MOST_SIZES_ONE_BY_ONE + 1
        intervals = pairing.intervals(reference.index, 1 - risk) if pairing and len(pairing.names) >= fewest else None
        duels: list[Duel] = []
        for each in (standing for standing in self.standings if standing is not reference):
            progress(len(duels) / len(self.standings))
            if pairing is None or len(pairing.names) == 1:
                duels.append(duel_of(each.sample, reference.sample, 1 - risk))
                continue
            names = each.sample.name, reference.sample.name
            ratio = known_ratio(*pairing.means[:, [each.index, reference.index]].sum(0))
            if intervals:
                duels.append(Duel(*names, ratio, intervals[each.index]))
                continue
            level = 1 - risk / len(pairing.names)
            by_instance = tuple(
                (name, duel_of(pairing.sample(each.index, place), pairing.sample(reference.index, place), level))
                for place, name in enumerate(pairing.names)
            )
            duels.append(Duel(*names, ratio, UNKNOWN, by_instance))
        return duels

    @property
    def scope(self) -> str:
        """Which runs it covers, as the end of a title."""
        if not self.pairing or len(self.entrants) < 2:
            return ""
        names = self.pairing.names
        return f"on {shortened(names[0])} alone" if len(names) == 1 else f"on the {len(names):,} shared {self._units}"

    @property
    def _units(self) -> str:
        return "sizes" if all(each.instances is None for each in self.entrants) else "instances"

    def _in_short(self) -> str:
        reference = self.reference.sample.name
        if self.duels[0].by_instance:
            return f"{self.standings[0].sample.name} has the lowest cost per success of the {len(self.standings)}."
        parts = []
        for word, start in (
            ("cheaper", "Cheaper than"),
            ("cannot tell", "Cannot tell from"),
            ("dearer", "Dearer than"),
        ):
            if names := [duel.name for duel in self.duels if duel.word == word]:
                parts.append(f"{start} {reference}: {some_names(names)}.")
        return " ".join([f"{self.standings[0].sample.name} has the lowest cost per success.", *parts])

    @property
    def verdict(self) -> str:
        if len(self.entrants) < 2:
            return "Add a second solver for a verdict."
        if not self.standings:
            return (
                "No verdict: no instance was run by every solver. Compare fewer solvers or, if all runs are on one "
                "problem, set the instance to none."
            )
        findings = " ".join(map(str, self.duels)) if len(self.duels) <= MOST_DUELS_IN_WORDS else self._in_short()
        if not self.pairing:
            return findings
        if self.duels[0].by_instance:
            too_few = f"No winner overall: it takes {FEWEST_INSTANCES} instances to speak for others like them. "
            return f"{too_few if self._units == 'instances' else ''}O{self.scope[1:]}, {findings}"
        return f"{findings} This holds {self.scope}{', paired' if len(self.pairing.names) > 1 else ''}."

    def notes(self) -> list[str]:
        pairing, notes = self.pairing, []
        if not pairing or not self.duels:
            return []
        if len(pairing.unshared):
            every = len(pairing.names) + len(pairing.unshared)
            lacking = [each.name for each in self.entrants if each.problems and len(each.problems[1]) < every]
            notes.append(
                f"Not shared, so left out of the verdict, the ranking and the plots: {len(pairing.unshared):,} of "
                f"{every:,} {self._units} ({some_names(pairing.unshared.tolist(), 12)}). "
                f"Runs are lacking for {some_names(lacking)}."
            )
        if not pairing.balanced:
            notes.append(f"Some {self._units} have more runs than others; in the ranking each weighs the same.")
        return notes

    def tables(self, cost: str, source: str) -> list[Table]:
        if not self.duels:
            return []
        duels, reference = {duel.name: duel for duel in self.duels}, self.reference.sample.name
        rows = []
        for rank, each in enumerate(self.standings, 1):
            duel = duels.get(each.sample.name)
            against = [duel.ratio, *finite(duel.interval), duel.word] if duel else [1, None, None, "baseline"]
            if duel and duel.by_instance:
                against[1:] = None, None, f"by {self._units[:-1]} only"
            rows.append(
                [rank, each.sample.name, each.solved, len(each.sample), each.par2, each.cost_per_success, *against]
            )
        columns = (
            "rank",
            "solver",
            "solved",
            "of runs",
            "PAR2",
            "cost per success",
            "ratio",
            "95% from",
            "to",
            "verdict",
        )
        note = (
            f"The ratio is to the cost per success of {reference}; its intervals hold together for all "
            f"{counted(len(rows), 'solver')}. PAR2 is the mean cost, with twice the limit for an unsolved run."
        )
        tables = [Table(f"Ranking by {cost} {self.scope}".strip(), columns, rows, note, source)]
        parts = [(instance, part) for duel in self.duels for instance, part in duel.by_instance]
        if any(part.interval != UNKNOWN for _, part in parts):
            rows = [[name, part.name, part.ratio, *finite(part.interval), part.word] for name, part in parts]
            columns_by_instance = self._units[:-1], "solver", "ratio", "95% from", "to", "verdict"
            tables.append(Table(f"Against {reference}, one by one", columns_by_instance, rows, "", source))
        return tables

    def as_dict(self) -> dict[str, object]:
        ranking = [
            {"name": s.sample.name, "runs": len(s.sample), "solved": s.solved}
            | {"par2": s.par2, "cost_per_success": s.cost_per_success}
            for s in self.standings
        ]
        pairing = self.pairing
        shared = pairing and {"shared": len(pairing.names), "not_shared": np.asarray(pairing.unshared).tolist()}
        return {"ratios": [duel.as_dict() for duel in self.duels], "ranking": ranking, "instances": shared}
