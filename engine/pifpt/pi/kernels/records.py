"""The records that describe a run to the kernels."""

from typing import Any, TypeAlias

import numpy as np

from pifpt.stream import BLOCK

RULES = np.dtype(
    [(name, "i8") for name in ("solver", "words", "plain", "cap", "repeats", "growth")]
    + [(name, "i8") for name in ("limit", "real_throws", "until", "stop")]
    + [(name, "f8") for name in ("length", "alpha", "beta", "gamma", "delta", "aim")]
)
Rules: TypeAlias = Any
"""One record of RULES: the settings, as kernels read them."""

# `spent` counts the throws of earlier attempts; `throws` and `misses` are of this one.
# `cap`, `shortest` and `span` are its place in the schedule. `leaps` counts those of every run that it has walked.
# `points` holds the throws of the first `listed` target points, and this attempt has got to the one at index `point`.
MOST_LISTED = 4096
WALK = np.dtype(
    [(name, "i8") for name in ("spent", "throws", "misses", "restarts", "cap", "shortest", "span")]
    + [(name, "i8") for name in ("slot", "block_sum", "leaps", "point", "listed")]
    + [("outcomes", "i4", BLOCK // 2), ("points", "i8", MOST_LISTED)]
)
Walk: TypeAlias = Any
"""One record of WALK: where a run has got to."""

# It has no padding, and seeds take four bytes, since a page may hold twelve million of these.
ENDING = np.dtype(
    [("seed", "i4"), ("throws", "i8"), ("misses", "i8"), ("restarts", "i8"), ("last_seed", "i4"), ("censored", "?")]
)
NO_SEED = -1  # the `last_seed` of an attempt that began in leaps
