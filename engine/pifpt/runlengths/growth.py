"""How a cost grows with the size of the problem."""

from dataclasses import dataclass
from math import log10

import numpy as np
from numpy.typing import ArrayLike

from pifpt.reading.arrays import Floats
from pifpt.text import number

EXPONENTIAL, POWER = "exponential", "power"


@dataclass(frozen=True)
class Growth:
    """The model cost = scale × rate^size if it is exponential, or scale × size^rate if it is a power law.

    `rate_interval` is a 95% interval, given three sizes or more. `misfit` sums the squared errors in log cost.
    """

    model: str
    log_scale: float
    rate: float
    rate_interval: tuple[float, float] | None
    misfit: float

    def log_cost(self, size: ArrayLike) -> Floats:
        size = np.asarray(size, float)
        return self.log_scale + (size * np.log(self.rate) if self.model == EXPONENTIAL else self.rate * np.log(size))

    def __call__(self, size: ArrayLike) -> Floats:
        return np.exp(self.log_cost(size))

    @property
    def scale(self) -> float:
        return float(np.exp(min(self.log_scale, 700)))

    @property
    def rate_digits(self) -> int:
        """Enough to tell a base such as 1.0017 from 1."""
        near_one = self.model == EXPONENTIAL and 0 < abs(self.rate - 1) < 0.1
        return min(3 - int(log10(abs(self.rate - 1))), 12) if near_one else 3

    def formula(self, size: str = "k") -> str:
        """`size` is the letter for the size: k or n."""
        scale, rate = number(self.scale, 3), number(self.rate, self.rate_digits)
        return (
            f"{scale} × {rate}{'ᵏ' if size == 'k' else 'ⁿ'}"
            if self.model == EXPONENTIAL
            else f"{scale} × {size}^{rate}"
        )

    def __str__(self) -> str:
        return self.formula()


def fit_growth(sizes: ArrayLike, costs: ArrayLike, model: str = EXPONENTIAL) -> Growth:
    """The least-squares line through log cost against size, or against log size. It takes two sizes or more."""
    from scipy.special import stdtrit

    x, y = np.asarray(sizes, float), np.log(np.asarray(costs, float))
    x = x if model == EXPONENTIAL else np.log(x)
    slope, intercept = np.polyfit(x, y, 1)
    misfit = float(np.sum((y - slope * x - intercept) ** 2))

    def rate(slope: float) -> float:
        return float(np.exp(np.clip(slope, -700, 700)) if model == EXPONENTIAL else slope)

    interval = None
    if len(x) > 2:
        half = stdtrit(len(x) - 2, 0.975) * np.sqrt(misfit / (len(x) - 2) / np.sum((x - x.mean()) ** 2))
        interval = rate(slope - half), rate(slope + half)
    return Growth(model, float(intercept), rate(slope), interval, misfit)
