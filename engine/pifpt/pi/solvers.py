"""The four solvers.

With x = misses / throws, each estimates π by a Möbius map (α + βx) / (γ + δx). Everything but the geometry of a
throw follows from those four numbers.
"""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import isqrt, lcm
from typing import Any

_SCALE = 10**90  # irrational numbers are held to 90 decimals; fractions of 15 digits cannot tell the difference
ROOT3 = Fraction(isqrt(3 * _SCALE**2), _SCALE)


def _arccot(x: int) -> Fraction:
    return Fraction(sum((-1) ** n * (_SCALE // ((2 * n + 1) * x ** (2 * n + 1))) for n in range(66)), _SCALE)


PI = 16 * _arccot(5) - 4 * _arccot(239)  # Machin's formula
FLOOR = 4  # needles land on a floor this many line spacings across


@dataclass(frozen=True)
class Solver:
    """A way to throw. `grids` counts its families of parallel lines; darts have none."""

    name: str
    title: str
    grids: int
    mobius: Callable[[Fraction], tuple[Any, Any, Any, Any]]
    formula: Callable[[Fraction], str]
    """The estimate as text, with {x} in place of misses / throws."""


def _factor(value: Fraction) -> str:
    return str(value) if value.denominator == 1 else f"({value})"


def _triangles(r: Fraction) -> str:
    root = "√3/2" if r == 1 else f"{_factor(r / 2)}√3"
    return f"{_factor(3 * r)} × (4 − {root}) / ({2 + r * r} − 2 × {{x}})"


SOLVERS = {
    solver.name: solver
    for solver in (
        Solver("darts", "Darts on a circle", 0, lambda r: (4, -4, 1, 0), lambda r: "4 × (1 − {x})"),
        Solver(
            "needles1",
            "Needles on parallel lines",
            1,
            lambda r: (2 * r, 0, 1, -1),
            lambda r: f"{_factor(2 * r)} / (1 − {{x}})",
        ),
        Solver(
            "needles2",
            "Needles on squares",
            2,
            lambda r: (r * (4 - r), 0, 1, -1),
            lambda r: f"{_factor(r * (4 - r))} / (1 − {{x}})",
        ),
        Solver(
            "needles3", "Needles on triangles", 3, lambda r: (3 * r * (4 - r * ROOT3 / 2), 0, 2 + r * r, -2), _triangles
        ),
    )
}


@dataclass(frozen=True)
class Estimator:
    """A solver at one needle length."""

    solver: Solver
    length: Fraction

    @cached_property
    def coefficients(self) -> tuple[int, ...]:
        """α, β, γ and δ, scaled to integers."""
        terms = [Fraction(term) for term in self.solver.mobius(self.length)]
        scale = lcm(*(term.denominator for term in terms))
        return tuple(int(term * scale) for term in terms)

    @cached_property
    def floats(self) -> tuple[float, ...]:
        """α, β, γ and δ."""
        return tuple(map(float, self.solver.mobius(self.length)))

    def ratio(self, throws: Any, misses: Any) -> tuple[Any, Any]:
        """The estimate's numerator and denominator, for Python integers or object arrays of them."""
        alpha, beta, gamma, delta = self.coefficients
        return alpha * throws + beta * misses, gamma * throws + delta * misses

    def estimate(self, throws: int, misses: int) -> Fraction | None:
        """The estimate of π, or None where it would divide by zero hits."""
        top, bottom = self.ratio(throws, misses)
        return Fraction(top, bottom) if bottom else None

    def miss_rate(self, estimate: Fraction) -> Fraction:
        """The misses / throws that gives this estimate."""
        alpha, beta, gamma, delta = self.coefficients
        return (alpha - gamma * estimate) / (delta * estimate - beta)

    @cached_property
    def miss_chance(self) -> Fraction:
        """The probability of a miss. Leaps and exact laws use it; a real throw never does."""
        return self.miss_rate(PI)

    @cached_property
    def variance(self) -> float:
        """The asymptotic variance: throws × the variance of the estimate, by the delta method."""
        alpha, beta, gamma, delta = self.coefficients
        q = self.miss_chance
        slope = (beta * gamma - alpha * delta) / (gamma + delta * q) ** 2
        return float(slope**2 * q * (1 - q))
