"""What the endings of many runs say: their throws, estimates and errors."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pifpt.pi.confidence import misses_that_hold_pi
from pifpt.pi.settings import LEVEL, Settings
from pifpt.runlengths.sample import Sample
from pifpt.text import AtLeast


def _undefined_last(values: NDArray[np.float64], name: str) -> Sample:
    """An undefined value exceeds all others, just as a run censored at the largest cost does."""
    undefined = np.isnan(values)
    return Sample(np.where(undefined, np.nanmax(values, initial=0), values), undefined, name)


@dataclass(frozen=True, repr=False, eq=False)
class BatchStatistics:
    """The numbers of a `Batch`, which its tables are made from."""

    settings: Settings
    endings: NDArray[np.void]
    replicates: int = 1
    level: float = LEVEL.default

    def __len__(self) -> int:
        return len(self.endings)

    @property
    def name(self) -> str:
        return f"{self.settings.solver} {self.settings.rule}"

    @property
    def plain(self) -> bool:
        return self.settings.criterion == "plain"

    @property
    def leapt(self) -> NDArray[np.bool_]:
        return self.endings["throws"] > self.settings.real_throws

    @cached_property
    def throws(self) -> Sample:
        return Sample(self.endings["throws"], self.endings["censored"], self.name)

    @cached_property
    def restarts(self) -> Sample:
        return Sample(self.endings["restarts"], self.endings["censored"], f"{self.name} restarts")

    @property
    def heavy_tailed(self) -> bool:
        """Whether the throws look so. Growing caps spread them out, but cut the tail off if many runs reach a cap."""
        is_cut_off = self.settings.caps.grows and np.mean(self.endings["restarts"] > 0) > 0.1
        return self.throws.heavy_tailed and not is_cut_off

    @cached_property
    def _estimates_and_errors(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        restarts, places = np.unique(self.endings["restarts"], return_inverse=True)
        spent = np.array([self.settings.spent(count) for count in restarts.tolist()], np.int64)
        attempt = self.endings["throws"] - spent[places]
        # In pieces, because one operation on a long array of Python integers would hold up every other thread.
        pieces = (np.array_split(counts, len(self) // 5000 + 1) for counts in (attempt, self.endings["misses"]))
        estimates, errors = np.hstack(list(map(self.settings.target.measure, *pieces)))
        return estimates, errors

    @property
    def estimates(self) -> NDArray[np.float64]:
        """Each run's last estimate; NaN where it is undefined."""
        return self._estimates_and_errors[0]

    @property
    def errors(self) -> NDArray[np.float64]:
        """Each run's last estimate − π_k; NaN where it is undefined."""
        return self._estimates_and_errors[1]

    @cached_property
    def outcome(self) -> Sample:
        """What runs are ranked by: throws, or under plain the size of the error from π."""
        if not self.plain:
            return self.throws
        return _undefined_last(np.abs(self.estimates - np.pi), self.name)

    @property
    def spread(self) -> float | None:
        """The standard deviation of the estimates, if there are two or more and all are defined."""
        return _undefined_last(self.estimates, self.name).summary.sd

    @property
    def coverage(self) -> float:
        """Under plain, the share of runs whose confidence intervals at `level` hold π."""
        holding = misses_that_hold_pi(self.settings.target.estimator, self.settings.limit, self.level)
        misses = self.endings["misses"]
        return float(np.mean((misses >= holding.start) & (misses < holding.stop)))

    def ranked(self, share: float) -> int:
        """The index of the run at this place in the ranking: 0 for the fastest, 0.5 the median, 1 the slowest."""
        return int(np.lexsort((self.outcome.censored, self.outcome.cost))[round(share * (len(self) - 1))])

    def as_dict(self) -> dict[str, Any]:
        """Settings and headline statistics: of throws, or under plain of the estimate. None where none is honest."""
        counts = {"runs": len(self), "replicates": self.replicates, "censored": int(self.endings["censored"].sum())}
        values = _undefined_last(self.estimates, self.name) if self.plain else self.throws
        known = {key: getattr(values.summary, key) for key in ("mean", "se", "median", "sd", "min", "max")}
        bounds = {f"{key}_at_least": value.bound for key, value in known.items() if isinstance(value, AtLeast)}
        known = {key: None if isinstance(value, AtLeast) else value for key, value in known.items()}
        extra = bounds
        if self.plain:
            extra = {"undefined": values.summary.censored, "level": self.level, "coverage": self.coverage}
        return self.settings.as_dict() | counts | known | extra | {"leapt": int(self.leapt.sum())}
