"""Metropolis–Hastings over boards, on a table of integer weights.

The expected score at each tabulated aim is linear in the board's numbers, so a swap changes it by a multiple of the
difference of two sectors' weights. The uniform draw comes first, and most swaps are then refused on the evidence of
two aims at each σ.
"""

from math import log
from typing import Any, TypeAlias

import numpy as np
from numba import int32
from numpy.typing import NDArray

from pifpt.dartboard.board import SECTORS
from pifpt.jit import inner, kernel
from pifpt.stream import Stream, set_seed, uniform

CHAIN = np.dtype([("board", "i8", SECTORS), ("value", "f8"), ("steps", "i8")])
ChainState: TypeAlias = Any
"""One record of CHAIN: a chain's board, its tabulated difficulty, and the steps so far."""


@inner
def _weights(table: NDArray[np.int32], node: int, sector: int) -> NDArray[np.int32]:
    """A sector's weight at every aim: the top sector's, turned. The table holds two whole turns."""
    aims = table.shape[1] // 2
    start = aims - sector * (aims // SECTORS)
    return table[node, start : start + aims]


@inner
def _highest(scores: NDArray[np.int32], gaining: NDArray[np.int32], losing: NDArray[np.int32], change: int) -> int:
    top = int32(0)
    for aim in range(len(scores)):
        top = max(top, int32(scores[aim] + int32(change) * int32(gaining[aim] - losing[aim])))
    return top


@inner
def _add(
    scores: NDArray[np.int32], gaining: NDArray[np.int32], losing: NDArray[np.int32], change: int, top: int
) -> int:
    """Apply a swap, and return the first aim that reaches `top`."""
    for aim in range(len(scores)):
        scores[aim] += int32(change) * int32(gaining[aim] - losing[aim])
    for aim in range(len(scores)):
        if scores[aim] == top:
            return aim
    return 0


@kernel
def begin(
    chain: ChainState,
    stream: Stream,
    seed: int,
    shuffle: bool,
    table: NDArray[np.int32],
    bull: NDArray[np.int32],
    widths: NDArray[np.float64],
    scores: NDArray[np.int32],
    peaks: NDArray[np.int64],
) -> None:
    """Seed the stream, unless the seed is negative; shuffle the board if asked; and score it afresh."""
    if seed >= 0:
        set_seed(stream, seed)
    if shuffle:
        for last in range(SECTORS - 1, 0, -1):
            other = int(uniform(stream) * (last + 1))
            chain.board[last], chain.board[other] = chain.board[other], chain.board[last]
    chain.value = 0.0
    for node in range(len(widths)):
        for aim in range(scores.shape[1]):
            scores[node, aim] = bull[node, aim]
        for sector in range(SECTORS):
            weights = _weights(table, node, sector)
            for aim in range(scores.shape[1]):
                scores[node, aim] += int32(chain.board[sector]) * weights[aim]
        peaks[node] = np.argmax(scores[node])
        chain.value += widths[node] * scores[node, peaks[node]]


@kernel
def advance(
    chain: ChainState,
    stream: Stream,
    table: NDArray[np.int32],
    widths: NDArray[np.float64],
    scores: NDArray[np.int32],
    peaks: NDArray[np.int64],
    radii: int,
    theta: float,
    until: int,
    wanted: float,
) -> bool:
    """Propose swaps until step `until`. Stop early, and return True, on moving to a board of value at most `wanted`."""
    nodes, a_sector = len(widths), scores.shape[1] // SECTORS
    tops = np.empty(nodes, np.int64)
    while chain.steps < until:
        chain.steps += 1
        first = int(uniform(stream) * SECTORS)
        second = (first + 1 + int(uniform(stream) * (SECTORS - 1))) % SECTORS
        ceiling = chain.value - log(uniform(stream)) / theta
        if chain.board[first] > chain.board[second]:
            first, second = second, first
        change, bound = chain.board[second] - chain.board[first], 0.0
        gaining, losing = (SECTORS - first) * a_sector, (SECTORS - second) * a_sector
        for node in range(nodes):  # the old best aim, and the middle of the sector that gains
            tops[node] = 0
            for aim in (peaks[node], first * a_sector + peaks[node] % radii):
                gain = table[node, gaining + aim] - table[node, losing + aim]
                tops[node] = max(tops[node], scores[node, aim] + change * gain)
            bound += widths[node] * tops[node]
        node = 0
        while node < nodes and bound <= ceiling:
            top = _highest(scores[node], _weights(table, node, first), _weights(table, node, second), change)
            bound, tops[node] = bound + widths[node] * (top - tops[node]), top
            node += 1
        if bound <= ceiling:
            chain.board[first], chain.board[second] = chain.board[second], chain.board[first]
            chain.value = 0.0
            for node in range(nodes):
                peaks[node] = _add(
                    scores[node], _weights(table, node, first), _weights(table, node, second), change, tops[node]
                )
                chain.value += widths[node] * tops[node]
            if chain.value <= wanted:
                return True
    return False
