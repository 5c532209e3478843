"""Solvers side by side: cost per success, a verdict, growth with size, and advice on restarts."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from pifpt.fields import InputError
from pifpt.progress import Progress, part, quiet
from pifpt.reading.accounts import Account
from pifpt.results import Result
from pifpt.runlengths.duels import finite
from pifpt.runlengths.entrants import Entrant
from pifpt.runlengths.intervals import cost_interval
from pifpt.runlengths.pairing import FEWEST_INSTANCES
from pifpt.runlengths.ranking import Ranking, some_names
from pifpt.runlengths.restarts import Advice, advise_cap
from pifpt.runlengths.sample import CENSORING_NOTE, SUMMARY_COLUMNS
from pifpt.runlengths.scaling import Scaling, find_crossings, scaling_tables
from pifpt.runlengths.settings import MOST_SOLVERS
from pifpt.text import Table, number, shortened

if TYPE_CHECKING:
    import pandas as pd

MOST_FINDINGS = 6


def _interval(entrant: Entrant) -> tuple[float, float]:
    """Runs on one instance are not independent evidence, so where there are enough instances, they are resampled."""
    sample = entrant.sample
    if entrant.instances is None or not entrant.problems:
        return cost_interval(sample)
    codes, names = entrant.problems
    if not FEWEST_INSTANCES <= len(names) < len(sample):
        return cost_interval(sample)
    sums = np.column_stack([np.bincount(codes, sample.cost), np.bincount(codes, ~sample.censored)]).astype(float)
    return cost_interval(sample, sums[np.lexsort(sums.T)])


class Comparison(Result):
    """What `pifpt.compare` returns.

    `samples`, `intervals` and `advice` cover all of each solver's runs, in the order given. `ranking` covers the
    instances that all solvers ran. `accounts` say how each table was read, and `size` is what its sizes are called.
    """

    def __init__(
        self,
        entrants: Iterable[Entrant],
        cost: str = "cost",
        *,
        baseline: str | None = None,
        size: str = "size",
        notes: Iterable[str] = (),
        accounts: Sequence[Account] = (),
        progress: Progress = quiet,
    ) -> None:
        self.entrants, self.cost, self.size, self.accounts = list(entrants), cost, size, accounts
        if not 0 < len(self.entrants) <= MOST_SOLVERS:
            raise InputError(f"there are {len(self.entrants):,} solvers; a comparison takes 1 to {MOST_SOLVERS}")
        self.samples = [each.sample for each in self.entrants]
        self.ranking = Ranking([each for each in self.entrants if each.ranked], baseline, part(progress, 0, 2))
        self.duels = self.ranking.duels
        self.intervals, self.advice = [], []
        for index, each in enumerate(self.entrants):
            part(progress, 1, 2)(index / len(self.entrants))
            self.intervals.append(_interval(each))
            self.advice.append(Advice(None, reason) if (reason := each.why_no_advice) else advise_cap(each.sample))
        self.scalings = [Scaling.of(each.sample, each.sizes) for each in self.entrants if each.sizes is not None]
        self.crossings = find_crossings(self.scalings, self.duels[0].against if self.duels else "")
        self.notes = [*notes, *self.ranking.notes(), *self._cautions()]

    def _cautions(self) -> list[str]:
        cautions = {
            "always throws up to its limit, so it is left out of the verdict": [
                each.name for each in self.entrants if not each.ranked
            ],
            "has runs that cost 0; a log axis shows them at its left edge": [
                each.name for each in self.samples if not each.cost.all()
            ],
            "has a heavy tail, so its true cost per success may lie well above its interval": [
                each.name for each in self.entrants if each.sample.heavy_tailed and each.sizes is None
            ],
        }
        return [
            f"{'Each of ' if len(names) > 1 else ''}{some_names(names)} {caution}."
            for caution, names in cautions.items()
            if names
        ]

    @property
    def verdict(self) -> str:
        return self.ranking.verdict

    @property
    def growth_findings(self) -> list[str]:
        """Which model fits each of the first few solvers, and where their lines cross."""
        return [*map(str, self.scalings[:MOST_FINDINGS]), *map(str, self.crossings[:MOST_FINDINGS])]

    @property
    def left_out(self) -> list[dict[str, Any]]:
        """The `table`, `line` and `reason` of every row that gave no run."""
        return [entry for account in self.accounts for entry in account.left_out()]

    @property
    def unused_columns(self) -> list[str]:
        return list(dict.fromkeys(column for account in self.accounts for column in account.unused))

    @property
    def source(self) -> str:
        """What it was made from, for its files to carry."""
        tables = shortened(", ".join(account.table.name for account in self.accounts), 200)
        return f"{self.cost}; from {tables}" if tables else self.cost

    def as_dict(self) -> dict[str, Any]:
        solvers = [
            {
                "name": s.name,
                "runs": len(s),
                "censored": s.summary.censored,
                "failed": int(s.failed.sum()),
                "cost_per_success": s.cost_per_success,
                "interval": finite(interval),
                "advised_cap": advice.cap,
                "advice": advice.reason,
            }
            for s, interval, advice in zip(self.samples, self.intervals, self.advice, strict=True)
        ]
        facts = {"cost": self.cost, "solvers": solvers, "verdict": self.verdict, **self.ranking.as_dict()}
        facts |= {"notes": self.notes, "left_out": self.left_out, "unused_columns": self.unused_columns}
        facts["tables"] = [account.as_dict() for account in self.accounts]
        if self.scalings:
            facts["growth"] = [each.as_dict() for each in self.scalings]
            facts["crossings"] = [vars(each) for each in self.crossings]
        return facts

    def _advice_note(self) -> str:
        by_advice: dict[str, list[str]] = {}
        for sample, advice in zip(self.samples, self.advice, strict=True):
            action = f"restart at {number(advice.cap)}" if advice.cap else "no cap is advised"
            by_advice.setdefault(f"{action}; {advice.reason}", []).append(sample.name)
        return "\n".join(f"{some_names(names)}: {advice}." for advice, names in list(by_advice.items())[:12])

    def tables(self, source: str = "") -> list[Table]:
        rows = zip(self.samples, self.intervals, self.advice, strict=True)
        costs = [[s.name, s.cost_per_success, *finite(interval), advice.cap] for s, interval, advice in rows]
        pairing = self.ranking.pairing
        scope = ", on each solver's own instances" if pairing and len(pairing.unshared) else ""
        scope = ", over all sizes" if self.scalings else scope
        hidden = any(sample.censored.any() for sample in self.samples)
        return [
            *self.ranking.tables(self.cost, source),
            *(scaling_tables(self.scalings, self.size, source) if self.scalings else ()),
            Table(
                f"Cost per success ({self.cost}){scope}",
                ("solver", "cost per success", "95% from", "to", "advised cap"),
                costs,
                self._advice_note(),
                source,
            ),
            Table(
                f"Statistics of {self.cost}{scope}",
                ("solver", *SUMMARY_COLUMNS),
                [[s.name, *s.summary.row()] for s in self.samples],
                CENSORING_NOTE if hidden else "",
                source,
            ),
        ]

    def to_frame(self) -> "pd.DataFrame":
        """One row a solver, over all its runs. `low` and `high` end the 95% interval of its cost per success."""
        import pandas as pd

        frame = pd.DataFrame(self.as_dict()["solvers"])
        frame["low"], frame["high"] = zip(*self.intervals, strict=True)
        return frame[["name", "runs", "censored", "failed", "cost_per_success", "low", "high", "advised_cap", "advice"]]

    def _shown(self) -> list[Table | str]:
        reading, growth = "\n".join(map(str, self.accounts)), "\n".join(self.growth_findings)
        return [reading, self.verdict, growth, *self.tables(), "\n".join(self.notes)]

    def __repr__(self) -> str:
        return "\n\n".join(map(str, filter(None, self._shown())))
