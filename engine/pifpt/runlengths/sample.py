"""A sample of run lengths. A cost never travels without its censoring flag, and no run is dropped."""

from dataclasses import astuple, dataclass
from functools import cached_property
from math import log, sqrt
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pifpt.fields import InputError
from pifpt.reading.arrays import Flags, Floats, Ints
from pifpt.results import Result
from pifpt.text import AtLeast, Table

if TYPE_CHECKING:
    import pandas as pd

Z95 = 1.959963984540054
SUMMARY_COLUMNS = ("runs", "censored", "median", "mean", "sd", "SE", "cVar", "max/mean", "min", "max")
CENSORING_NOTE = "≥ marks a lower bound, and – a value that censored runs hide."


@dataclass(frozen=True)
class Summary:
    """The statistics of the π paper's Table 6. With censored runs, some are lower bounds and some are None."""

    runs: int
    censored: int
    median: float | AtLeast
    mean: float | AtLeast
    sd: float | None
    se: float | None
    cvar: float | None
    max_to_mean: float | None
    min: float | AtLeast
    max: float | AtLeast

    def row(self) -> list[Any]:
        return list(vars(self).values())


@dataclass(frozen=True)
class Ecdf:
    """The share of runs finished by each cost, with a pointwise 95% band."""

    cost: NDArray[np.float64]
    share: NDArray[np.float64]
    low: NDArray[np.float64]
    high: NDArray[np.float64]

    def thinned(self, steps: int = 400) -> "Ecdf":
        """About this many steps, spread evenly in the share and in the logarithm of the upper tail."""
        n = len(self.cost)
        if n <= steps:
            return self
        places = np.r_[np.linspace(0, n - 1, steps * 3 // 4), n - np.geomspace(1, n, steps // 4)].astype(int)
        jumps = np.flatnonzero(np.diff(self.share) > 2 / steps)
        keep = np.unique(np.r_[places, jumps, jumps + 1])
        return Ecdf(*(column[keep] for column in astuple(self)))


def wilson(share: Any, n: Any, z: float = Z95) -> tuple[Any, Any]:
    """Wilson's interval for a proportion seen in n trials."""
    centre = (share + z * z / (2 * n)) / (1 + z * z / n)
    half = z * np.sqrt(share * (1 - share) / n + z * z / (4 * n * n)) / (1 + z * z / n)
    return np.clip(centre - half, 0, 1), np.clip(centre + half, 0, 1)


class Sample(Result):
    """The costs of some runs, each with its censoring flag.

    Parameters
    ----------
    cost : array_like
        A number from 0 up for each run. Timedeltas become seconds.
    censored : array_like of bool, optional
        Which runs were stopped at their cost, unfinished. By default none.
    name : str, optional
        The solver's name.
    failed : array_like of bool, optional
        Which runs failed, as by a crash. They are censored too, and more time would not have helped them.

    Examples
    --------
    >>> runs = pifpt.Sample([10, 20, 60], censored=[False, False, True], name="ant")
    >>> runs.cost_per_success, runs.quantile(0.5)
    (45.0, 20)
    """

    def __init__(
        self, cost: ArrayLike, censored: ArrayLike | None = None, name: str = "runs", failed: ArrayLike | None = None
    ) -> None:
        if np.ma.is_masked(cost):
            raise InputError(f"{name} has masked costs; leave those runs out, or give their costs and censor them")
        self.name = name
        self.cost = np.array(cost)
        if self.cost.dtype.kind == "m":
            self.cost = self.cost / np.timedelta64(1, "s")
        flags = np.zeros(self.cost.shape, bool) if censored is None else np.asarray(censored)
        if self.cost.ndim != 1 or not self.cost.size or flags.shape != self.cost.shape:
            raise InputError(f"{name} needs a list of one or more costs, and a censoring flag for each")
        if self.cost.dtype.kind not in "iuf" or not np.all(np.isfinite(self.cost) & (self.cost >= 0)):
            raise InputError(f"each cost of {name} must be a number from 0 up")
        if flags.dtype != bool and not np.isin(flags, (0, 1)).all():
            raise InputError(f"each censoring flag of {name} must be 0 or 1")
        self.failed = np.zeros(self.cost.shape, bool) if failed is None else np.array(failed, bool)
        if self.failed.shape != self.cost.shape:
            raise InputError(f"{name} needs a flag of failure for each cost")
        self.censored = flags.astype(bool) | self.failed
        self.cost.flags.writeable = self.censored.flags.writeable = False

    def __len__(self) -> int:
        return len(self.cost)

    def rows(self, chosen: Flags | Ints) -> "Sample":
        return Sample(self.cost[chosen], self.censored[chosen], self.name, self.failed[chosen])

    def table(self) -> Table:
        return Table(self.name, SUMMARY_COLUMNS, [self.summary.row()], CENSORING_NOTE if self.censored.any() else "")

    def to_frame(self) -> "pd.DataFrame":
        """One row a run. A run that failed is censored too."""
        import pandas as pd

        return pd.DataFrame({"solver": self.name, "cost": self.cost, "censored": self.censored, "failed": self.failed})

    def _shown(self) -> list[Table | str]:
        return [self.table()]

    def __repr__(self) -> str:
        return repr(self.table())

    @cached_property
    def ecdf(self) -> Ecdf:
        """The Kaplan–Meier estimate, which is the plain ECDF when all censored runs share the largest cost.

        A failed run counts as running for ever, so it is never credited with a later success.
        """
        cost, finished = np.unique(self.cost[~self.censored], return_counts=True)
        running = len(self) - np.searchsorted(np.sort(np.where(self.failed, np.inf, self.cost)), cost)
        surviving = np.cumprod(1 - finished / running)
        with np.errstate(divide="ignore", invalid="ignore"):
            # The size of an uncensored sample with Greenwood's variance; at the last run, that of the step before.
            greenwood = np.cumsum(finished / (running * (running - finished)))
            effective = (1 - surviving) / (surviving * greenwood)
        if len(cost) and not surviving[-1]:
            effective[-1] = effective[-2] if len(cost) > 1 else running[-1]
        return Ecdf(cost.astype(float), 1 - surviving, *wilson(1 - surviving, effective))

    def quantile(self, share: float) -> float | AtLeast:
        """The cost by which this share of runs had finished, midway where the ECDF rests on that share."""
        ecdf = self.ecdf
        first, last = np.searchsorted(ecdf.share, [share - 1e-10, share + 1e-10])
        if first == len(ecdf.cost):
            return AtLeast(self.cost.max().item())
        if last == len(ecdf.cost) and self.censored.any():
            return AtLeast((ecdf.cost[first] + self.cost.max()).item() / 2)
        middle = (ecdf.cost[first] + ecdf.cost[min(last, len(ecdf.cost) - 1)]).item() / 2
        return int(middle) if self.cost.dtype.kind != "f" and middle.is_integer() else middle

    @cached_property
    def summary(self) -> Summary:
        n, hidden = len(self), int(self.censored.sum())
        mean, least, most = float(self.cost.mean(dtype=float)), self.cost.min().item(), self.cost.max().item()
        if hidden:
            least = least if (self.cost[~self.censored] == least).any() else AtLeast(least)
            return Summary(n, hidden, self.quantile(0.5), AtLeast(mean), None, None, None, None, least, AtLeast(most))
        sd = float(self.cost.std(ddof=1)) if n > 1 else None
        se, cvar = (None, None) if sd is None else (sd / sqrt(n), sd / mean if mean else None)
        return Summary(n, 0, self.quantile(0.5), mean, sd, se, cvar, most / mean if mean else None, least, most)

    @property
    def cost_per_success(self) -> float | None:
        """The cost of all runs, censored ones included, over the number that finished."""
        solved = len(self) - int(self.censored.sum())
        return float(self.cost.sum(dtype=float)) / solved if solved else None

    @property
    def heavy_tailed(self) -> bool:
        """Whether the slowest run is slower than one exponential sample in a thousand would show."""
        return bool(self.cost.max() > self.cost.mean(dtype=float) * log(1000 * len(self)))

    def replicate_means(self, replicates: int) -> tuple[Floats, Flags]:
        """The mean of each consecutive slice, and whether it is only a lower bound."""
        return self.cost.reshape(replicates, -1).mean(1, dtype=float), self.censored.reshape(replicates, -1).any(1)

    def replicate_rows(self, replicates: int) -> list[list[Any]]:
        """The π paper's Table 7: the mean and sd of the replicates with the lowest, middle and highest mean, and of
        all.
        """
        order = np.argsort(self.replicate_means(replicates)[0], kind="stable")
        size = len(self) // replicates
        rows = []
        for label, index in (("lowest", order[0]), ("middle", order[(replicates - 1) // 2]), ("highest", order[-1])):
            runs = slice(index * size, (index + 1) * size)
            summary = Sample(self.cost[runs], self.censored[runs]).summary
            rows.append([label, summary.mean, summary.sd])
        return [*rows, ["all", self.summary.mean, self.summary.sd]]
