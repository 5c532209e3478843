"""R's default random generator, bit for bit: a Mersenne Twister filled by `set.seed`.

The 624 words of a block are made together, in loops that LLVM vectorises.
"""

from typing import Any, TypeAlias

import numpy as np
from numba import uint32
from numpy.typing import NDArray

from pifpt.jit import inner, kernel

BLOCK = 624
EARLY_WORDS = 227  # the first words after seeding, each of which depends on the seed alone
STREAM = np.dtype([("state", "u4", BLOCK), ("words", "u4", BLOCK), ("cursor", "i8")], align=True)
Stream: TypeAlias = Any
"""One record of STREAM: a generator's state. Kernels read a record's fields as attributes, which no type describes."""
UNIT = 2.0**-32
SMALLEST = 0.5 / (2**32 - 1)  # what R returns in place of 0

# R steps s → 69069 s + 1 fifty-one times, then once for each word. These tables jump straight to any step.
_POWERS = np.cumprod(np.r_[1, np.full(51 + BLOCK, 69069)].astype(np.uint32), dtype=np.uint32)
_TIMES = _POWERS[52:].copy()
_PLUS = np.cumsum(_POWERS, dtype=np.uint32)[51:-1].copy()


def new_stream() -> Stream:
    """An unseeded generator for a kernel to use."""
    return np.zeros(1, STREAM)[0]


@inner
def _seeded(seed: int, i: int) -> int:
    return uint32(_TIMES[i] * uint32(seed) + _PLUS[i])


@inner
def set_seed(stream: Stream, seed: int) -> None:
    for i in range(BLOCK):
        stream.state[i] = _seeded(seed, i)
    stream.cursor = BLOCK


@inner
def _twist(this: int, following: int, far: int) -> int:
    mixed = uint32((this & uint32(0x80000000)) | (following & uint32(0x7FFFFFFF)))
    odd = uint32(uint32(0) - uint32(following & uint32(1)))
    return uint32(far ^ (mixed >> uint32(1)) ^ (odd & uint32(0x9908B0DF)))


@inner
def _tempered(word: int) -> int:
    word = uint32(word ^ (word >> uint32(11)))
    word = uint32(word ^ ((word << uint32(7)) & uint32(0x9D2C5680)))
    word = uint32(word ^ ((word << uint32(15)) & uint32(0xEFC60000)))
    return uint32(word ^ (word >> uint32(18)))


@inner
def early_word(seed: int, i: int) -> int:
    """One of the EARLY_WORDS that follow `set_seed`, without the cost of a whole block."""
    return _tempered(_twist(_seeded(seed, i), _seeded(seed, i + 1), _seeded(seed, i + 397)))


@inner
def refill(stream: Stream) -> None:
    """Make the next block of words."""
    state = stream.state
    for i in range(227):
        state[i] = _twist(state[i], state[i + 1], state[i + 397])
    for i in range(224):  # two loops, so that neither reads what it wrote and both use the widest vectors
        state[i + 227] = _twist(state[i + 227], state[i + 228], state[i])
    for i in range(172):
        state[i + 451] = _twist(state[i + 451], state[i + 452], state[i + 224])
    state[623] = _twist(state[623], state[0], state[396])
    for i in range(BLOCK):
        stream.words[i] = _tempered(state[i])
    stream.cursor = 0


@inner
def next_word(stream: Stream) -> int:
    if stream.cursor == BLOCK:
        refill(stream)
    stream.cursor += 1
    return stream.words[np.uint64(stream.cursor - 1)]


@inner
def as_uniform(word: int) -> float:
    return max(word * UNIT, SMALLEST)


@inner
def uniform(stream: Stream) -> float:
    """R's `runif(1)`."""
    return as_uniform(next_word(stream))


@inner
def fine_uniform(stream: Stream) -> float:
    """A uniform number strictly inside (0, 1) with 52 random bits, from two words."""
    high = np.int64(next_word(stream))
    return ((high << 20) + (np.int64(next_word(stream)) >> 12) + 0.5) * 2.0**-52


@kernel
def _fill(stream: Stream, seed: int, out: NDArray[np.float64]) -> None:
    set_seed(stream, seed)
    for i in range(out.size):
        out[i] = uniform(stream)


def runif(seed: int, n: int) -> NDArray[np.float64]:
    """R's `set.seed(seed); runif(n)`."""
    out = np.empty(n)
    _fill(new_stream(), seed, out)
    return out


def batch_seeds(seed: int, n: int) -> NDArray[np.int64]:
    """The first n distinct values of R's `set.seed(seed); round(1e9 * runif(...))`."""
    drawn = n
    while True:
        drawn += n // 100 + 10
        seeds = np.rint(1e9 * runif(seed, drawn)).astype(np.int64)
        firsts = np.sort(np.unique(seeds, return_index=True)[1])
        if firsts.size >= n:
            return seeds[firsts[:n]]
