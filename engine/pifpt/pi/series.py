"""Two series for π as solvers: they stop at the first partial sum in the target, and count terms in place of throws."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, count
from typing import Any

from pifpt.fields import choice, whole
from pifpt.keywords import checks_keywords
from pifpt.pi.solvers import ROOT3
from pifpt.pi.target import decimals, rounded_pi, tolerance
from pifpt.results import Result
from pifpt.text import Table, counted


def _newton() -> Iterator[Fraction]:
    """3√3/4 plus 24 times the area under √(x − x²) from 0 to ¼, by the binomial series."""
    yield 3 * ROOT3 / 4
    coefficient = Fraction(1)
    for n in count():
        yield 24 * coefficient / (2 ** (2 * n + 3) * (n + Fraction(3, 2)))
        coefficient *= (n - Fraction(1, 2)) / (n + 1)


def _bbp() -> Iterator[Fraction]:
    """Bailey, Borwein and Plouffe's series, which the paper calls BPP."""
    for n in count():
        yield sum((Fraction(top, 8 * n + j) for top, j in ((4, 1), (-2, 4), (-1, 5), (-1, 6))), Fraction(0)) / 16**n


SERIES = {"newton": _newton, "bbp": _bbp, "bpp": _bbp}
_NAME = choice("solver", "Series", "Which series.", "bbp", SERIES)
_K = whole("k", "Digits k", "Decimals of π to match.", 5, 0, 15)


@dataclass(frozen=True, repr=False)
class SeriesRun(Result):
    solver: str
    k: int
    terms: int
    estimate: Fraction

    @property
    def error(self) -> float:
        return float(self.estimate - rounded_pi(self.k))

    def as_dict(self) -> dict[str, Any]:
        return vars(self) | {"estimate": float(self.estimate), "error": self.error, "censored": False}

    def _shown(self) -> list[Table | str]:
        row = self.k, self.terms, decimals(self.estimate, self.k + 3), self.error
        return [Table(f"The series {self.solver}", ("k", "terms", "estimate", "error"), [row]), repr(self)]

    def __repr__(self) -> str:
        return f"{self.solver} reaches {decimals(self.estimate, self.k)} with {counted(self.terms, 'term')}."


def partial_sums(name: str) -> Iterator[Fraction]:
    return accumulate(SERIES[name]())


@checks_keywords
def run_series(name: str = "bbp", k: int = _K.default) -> SeriesRun:
    """Sum a series for π until it first rounds to the target.

    Parameters
    ----------
    name : str, default "bbp"
        "newton" or "bbp".
    k : int, default 5
        Decimals of π to match, from 0 to 15.

    Returns
    -------
    SeriesRun
        The `terms` that it took, and its `estimate` and `error`.

    Examples
    --------
    >>> pifpt.run_series("newton", k=5)
    newton reaches 3.14159 with 8 terms.
    """
    name, k = _NAME.parse(name), _K.parse(k)
    runs = (SeriesRun(name, k, terms, total) for terms, total in enumerate(partial_sums(name), 1))
    return next(run for run in runs if abs(run.estimate - rounded_pi(k)) < tolerance(k))
