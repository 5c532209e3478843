"""How a cost grows with the size of the problem."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pifpt.text import number


@dataclass(frozen=True)
class Growth:
    """The model cost = scale × rate^size. `rate_interval` is a 95% interval, given three sizes or more."""

    scale: float
    rate: float
    rate_interval: tuple[float, float] | None

    def __call__(self, size: Any) -> Any:
        return self.scale * self.rate ** np.asarray(size, float)

    def __str__(self) -> str:
        return f"{number(self.scale, 3)} × {number(self.rate, 3)}ᵏ"


def fit_growth(sizes: ArrayLike, costs: ArrayLike) -> Growth:
    """The least-squares line through log cost against size, from two sizes or more."""
    from scipy.special import stdtrit

    x, y = np.asarray(sizes, float), np.log(np.asarray(costs, float))
    slope, intercept = np.polyfit(x, y, 1)
    interval = None
    if len(x) > 2:
        se = np.sqrt(np.sum((y - slope * x - intercept) ** 2) / (len(x) - 2) / np.sum((x - x.mean()) ** 2))
        half = stdtrit(len(x) - 2, 0.975) * se
        interval = float(np.exp(slope - half)), float(np.exp(slope + half))
    return Growth(float(np.exp(intercept)), float(np.exp(slope)), interval)
