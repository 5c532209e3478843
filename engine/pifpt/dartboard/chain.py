"""The supplement's Markov chain over boards.

It proposes to swap two numbers, and accepts with probability exp(−θ × the rise in difficulty), on tabulated scores. For
one σ the difficulty is taken as 45 × f(σ), the integral of a flat f, so that the same θ suits both goals.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from pifpt.dartboard.board import BOARDS, SECTORS, Board
from pifpt.dartboard.hardness import HIGH, LOW
from pifpt.dartboard.kernels.chain import CHAIN, advance, begin
from pifpt.dartboard.settings import Spread
from pifpt.dartboard.surface import surface
from pifpt.stream import new_stream

SLICE = 50_000  # steps
_UNIT = 2.0**-20
DOUBT = 0.4  # the tabulated difficulty never exceeded the exact one by half of this; `benchmarks/dartboard.py` checks


@dataclass(frozen=True, eq=False)
class _Tables:
    """For each σ and aim: the top sector's weight, the bulls' score, and that σ's share of the integral."""

    sector: NDArray[np.int32]
    bull: NDArray[np.int32]
    widths: NDArray[np.float64]
    radii: int


def _in_units(rows: list[NDArray[np.float64]]) -> NDArray[np.int32]:
    return np.rint(np.array(rows) / _UNIT).astype(np.int32)


@lru_cache(maxsize=8)
def _tables(sigma: float | None) -> _Tables:
    nodes, widths = np.polynomial.legendre.leggauss(1 if sigma else 9)
    sigmas = [sigma] if sigma else LOW + (HIGH - LOW) * (nodes + 1) / 2
    angles, radii = (12 * SECTORS, 48) if sigma else (6 * SECTORS, 24)
    turn = 2 * np.pi * np.arange(angles) / angles
    sector, bull = [], []
    for each in sigmas:
        # No board's best aim lies outside these radii: near the treble ring for a good player, inside it otherwise.
        near, far = (103 - 1.2 * each, 103 + 1.2 * each) if each < 24 else (0, min(122, 185 - 1.1 * each))
        places = np.linspace(near, far, radii)
        top = surface((1, *[0] * (SECTORS - 1)), Spread(each, each), bulls=False)
        flat = surface((0,) * SECTORS, Spread(each, each))
        half = [[top.at(r * np.sin(a), r * np.cos(a)) for r in places] for a in turn[: angles // 2 + 1]]
        sector.append(np.tile(np.ravel(half + half[-2:0:-1]), 2))
        bull.append(np.tile([flat.at(0, r) for r in places], angles))
    return _Tables(_in_units(sector), _in_units(bull), widths * (HIGH - LOW) / 2 * _UNIT, radii)


class Chain:
    """A seeded chain, from `start` or from a random board."""

    def __init__(self, sigma: float | None, theta: float, seed: int, start: Board | None = None) -> None:
        self._tables, self._theta, self._stream = _tables(sigma), float(theta), new_stream()
        self._scores, self._peaks = np.empty_like(self._tables.bull), np.zeros(len(self._tables.widths), np.int64)
        self._state = np.zeros(1, CHAIN)[0]
        self._state["board"] = start or BOARDS["linear"]
        self.scale = HIGH - LOW if sigma else 1.0
        self._begin(seed, start is None)

    def _begin(self, seed: int, shuffle: bool) -> None:
        tables = self._tables
        scored = tables.sector, tables.bull, tables.widths, self._scores, self._peaks
        begin(self._state, self._stream, seed, shuffle, *scored)

    def restart(self) -> None:
        """Go on from a fresh random board."""
        self._begin(-1, True)

    def advance(self, until: int, wanted: float = -np.inf) -> bool:
        """Go to step `until`, or stop on moving to a board whose `value` is at most `wanted`, and say which."""
        tables = self._tables
        scored = tables.sector, tables.widths, self._scores, self._peaks, tables.radii
        return advance(self._state, self._stream, *scored, self._theta, until, wanted)

    @property
    def board(self) -> Board:
        return tuple(self._state["board"].tolist())

    @property
    def value(self) -> float:
        """The tabulated difficulty, which is about `scale` × the exact one."""
        return float(self._state["value"])

    @property
    def steps(self) -> int:
        return int(self._state["steps"])
