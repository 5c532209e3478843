"""Ways to build the columns of a layer's `values`."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from pifpt_dash.drawing.chart import Coded, Floats

_SAFE_IN_WORDING = str.maketrans("{}[]:!", "()()  ")


def coded(words: ArrayLike) -> Coded:
    """One word for each row, with each different word held once."""
    names, codes = np.unique(np.array(words, str), return_inverse=True)
    return Coded(codes, names.tolist())


def with_breaks(parts: Iterable[ArrayLike]) -> Floats:
    """One column of values for the curves of a `lines` layer, which ends each curve with a row of NaN."""
    return np.concatenate([np.empty(0), *(np.append(part, np.nan) for part in parts)])


def as_heading(text: str) -> str:
    """A user's words, without the characters that would break a `wording` that names them."""
    return " ".join(text.translate(_SAFE_IN_WORDING).split()) or "cost"
