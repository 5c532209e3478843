"""The solvers. Each is one entry of SOLVERS: a floor to throw on, and an estimate.

With x = misses / throws, each estimates π by a Möbius map (α + βx) / (γ + δx). Targets, leaps and exact laws
follow from those four numbers, and real throws and their pictures from the floor.
"""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import cos, isqrt, lcm, sin, sqrt
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Counts = TypeVar("Counts", int, "NDArray[np.object_]")

_SCALE = 10**90  # irrational numbers are held to 90 decimals; fractions of 15 digits cannot tell the difference
ROOT3 = Fraction(isqrt(3 * _SCALE**2), _SCALE)


def _arccot(x: int) -> Fraction:
    return Fraction(sum((-1) ** n * (_SCALE // ((2 * n + 1) * x ** (2 * n + 1))) for n in range(66)), _SCALE)


PI = 16 * _arccot(5) - 4 * _arccot(239)  # Machin's formula
SINE_60 = sqrt(3) / 2


@dataclass(frozen=True)
class Shape:
    """A floor for darts: a shape in the square from −1 to 1."""

    holds: Callable[[float, float, float], bool]
    """Whether it holds (x, y), on a scale where 1 is the third argument. numba compiles it."""
    outline: Callable[[float], tuple[float, float]]
    """Its edge, as an angle goes once round."""


@dataclass(frozen=True)
class Grid:
    """A floor for needles: families of parallel lines, one spacing apart, each given by its unit normal.

    The floor must cross each family a whole number of times, both across and up.
    """

    normals: tuple[tuple[float, float], ...]
    size: tuple[float, float] = (4, 4)


@dataclass(frozen=True)
class Solver:
    """A way to throw. `mobius` and `formula` take the needle's length."""

    name: str
    title: str
    floor: Shape | Grid
    mobius: Callable[[Fraction], tuple[Fraction | int, ...]]
    formula: Callable[[Fraction], str]
    """The estimate as a student would write it, with {hits} and {throws} in place of those counts."""

    @property
    def families(self) -> int:
        """Its families of parallel lines. Darts have none."""
        return len(self.floor.normals) if isinstance(self.floor, Grid) else 0


def _factor(value: Fraction) -> str:
    return str(value) if value.denominator == 1 else f"({value})"


def _triangles(r: Fraction) -> str:
    root = "√3/2" if r == 1 else f"{_factor(r / 2)}√3"
    weight = "" if r == 1 else f"{_factor(r * r)} × "
    return f"{_factor(3 * r)} × (4 − {root}) × {{throws}} / ({weight}{{throws}} + 2 × {{hits}})"


SOLVERS = {
    solver.name: solver
    for solver in (
        Solver(
            "darts",
            "Darts on a circle",
            Shape(holds=lambda x, y, one: x * x + y * y <= one * one, outline=lambda angle: (cos(angle), sin(angle))),
            mobius=lambda r: (4, -4, 1, 0),
            formula=lambda r: "4 × {hits} / {throws}",
        ),
        Solver(
            "needles1",
            "Needles on lines",
            Grid(((0, 1),)),
            mobius=lambda r: (2 * r, 0, 1, -1),
            formula=lambda r: f"{_factor(2 * r)} × {{throws}} / {{hits}}",
        ),
        Solver(
            "needles2",
            "Needles on squares",
            Grid(((0, 1), (1, 0))),
            mobius=lambda r: (r * (4 - r), 0, 1, -1),
            formula=lambda r: f"{_factor(r * (4 - r))} × {{throws}} / {{hits}}",
        ),
        Solver(
            "needles3",
            "Needles on triangles",
            Grid(((0, 1), (SINE_60, 0.5), (SINE_60, -0.5)), size=(4 / SINE_60, 4)),
            mobius=lambda r: (3 * r * (4 - r * ROOT3 / 2), 0, 2 + r * r, -2),
            formula=_triangles,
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

    @property
    def rational(self) -> bool:
        """Whether its estimates are true fractions. Those that hold √3 have coefficients of some 90 digits."""
        return max(map(abs, self.coefficients)) < _SCALE // 10**20

    def roughly(self, throws: "float | NDArray[np.number]", misses: "NDArray[np.number]") -> "NDArray[np.number]":
        """Estimates in floating point, for arrays of counts."""
        alpha, beta, gamma, delta = self.floats
        return (alpha * throws + beta * misses) / (gamma * throws + delta * misses)

    def ratio(self, throws: Counts, misses: Counts) -> tuple[Counts, Counts]:
        """The estimate's numerator and denominator, for Python integers or object arrays of them."""
        alpha, beta, gamma, delta = self.coefficients
        return alpha * throws + beta * misses, gamma * throws + delta * misses

    def ratios(self, throws: "NDArray[np.int64]", misses: "NDArray[np.int64]", factor: int) -> tuple[Any, Any]:
        """The same for arrays of counts, in a type that stays exact when they are multiplied by up to `factor`.

        That is the machine's integers while a float would hold the products too, and otherwise Python's.
        """
        largest = factor * sum(map(abs, self.coefficients)) * int(throws.max(initial=1))
        exact_type = "int64" if largest < 2**53 else object
        return self.ratio(throws.astype(exact_type), misses.astype(exact_type))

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
    def exact_variance(self) -> Fraction:
        """The asymptotic variance: throws × the variance of the estimate, by the delta method."""
        alpha, beta, gamma, delta = self.coefficients
        q = self.miss_chance
        slope = (beta * gamma - alpha * delta) / (gamma + delta * q) ** 2
        return slope**2 * q * (1 - q)

    @cached_property
    def variance(self) -> float:
        return float(self.exact_variance)

    def deviation(self, throws: int) -> float:
        """The standard deviation of the estimate after so many throws, asymptotically."""
        return sqrt(self.variance / throws)

    @property
    def worth(self) -> float:
        """How many darts make an estimate as precise as one of its throws does."""
        return Estimator(SOLVERS["darts"], Fraction(1)).variance / self.variance
