"""One solver in a comparison: its runs, and what is known of the problems that they were on."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from pifpt.fields import InputError, quoted
from pifpt.reading.arrays import Floats, Ints, Labels
from pifpt.runlengths.sample import Sample

_FOR_EACH_RUN = ("limits", "instances", "sizes", "seeds")


@dataclass(frozen=True, eq=False)
class Entrant:
    """`limits`, `instances`, `sizes` and `seeds` each hold a value for every run, or are None.

    Seeds are known only for pifpt's own runs, where a repeated seed is a repeated run. `unknown_columns` are those of
    its `tables` that might tell problems apart.
    """

    sample: Sample
    limits: Floats | None = None
    instances: Labels | None = None
    sizes: Floats | None = None
    seeds: Floats | None = None
    tables: tuple[str, ...] = ()
    unknown_columns: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.sample.name

    @property
    def ranked(self) -> bool:
        """pifpt's own runs under plain always throw up to their limit, so their cost says nothing."""
        return self.seeds is None or " plain" not in self.name

    @cached_property
    def problems(self) -> tuple[Ints, Labels] | None:
        """A code for each run's problem, and each code's name. A problem is an instance at a size."""
        if self.sizes is None:
            return None if self.instances is None else pd.factorize(self.instances)
        if self.instances is None:
            codes, sizes = pd.factorize(self.sizes)
            return codes, np.array([f"size {size:.15g}" for size in sizes], object)
        codes, pairs = pd.MultiIndex.from_arrays([self.instances, self.sizes]).factorize()
        return codes, np.array([f"{name} at size {size:.15g}" for name, size in pairs], object)

    @property
    def par2_costs(self) -> Floats:
        """Each run's cost, or twice its limit if unsolved. Where no limit is known, a time-out's cost stands for it."""
        sample = self.sample
        limits = np.full(len(sample), np.nan) if self.limits is None else self.limits
        limits = np.where(np.isnan(limits) & ~sample.failed, sample.cost, limits)
        return np.where(sample.censored, 2 * limits, sample.cost)

    @property
    def why_no_advice(self) -> str:
        """Why its runs cannot say whether to restart, or nothing if they can."""
        if self.problems and (count := len(self.problems[1])) > 1:
            kind = "problem sizes" if self.instances is None else "instances"
            return (
                f"its runs are on {count:,} different {kind}, and a restart stays on the same one, however hard it is"
            )
        if self.unknown_columns:
            return (
                f"{', '.join(map(quoted, self.unknown_columns[:3]))} may tell different problems apart; if all runs "
                "are on one problem, set the instance to none"
            )
        return ""


def pooled(name: str, entrants: Sequence[Entrant]) -> Entrant:
    """Entrants as one, under this name. Costs that are all whole numbers become integers."""
    cost, censored, failed = (
        np.concatenate([getattr(each.sample, key) for each in entrants]) for key in ("cost", "censored", "failed")
    )
    if np.all(cost % 1 == 0) and cost.max() < 2**53:
        cost = cost.astype(np.int64)
    known = {}
    for key in _FOR_EACH_RUN:
        parts = [getattr(each, key) for each in entrants if getattr(each, key) is not None]
        if key in ("instances", "sizes") and 0 < len(parts) < len(entrants):
            raise InputError(f"the files of {name} cannot be pooled, since only some of them give {key}")
        known[key] = np.concatenate(parts) if len(parts) == len(entrants) else None
    tables = tuple(table for each in entrants for table in each.tables)
    unknown = tuple(dict.fromkeys(column for each in entrants for column in each.unknown_columns))
    return Entrant(Sample(cost, censored, name, failed), **known, tables=tables, unknown_columns=unknown)
