"""Thousands of numbers as text at once, which one by one would be most of the work of showing a run."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def _digits(counts: NDArray[np.int64], width: int) -> NDArray[np.str_]:
    """Each count with zeros before it, up to this width."""
    characters = counts[:, None] // 10 ** np.arange(width)[::-1] % 10 + ord("0")
    return characters.astype(np.uint32).view(f"U{width}").ravel()


def whole_texts(counts: NDArray[Any]) -> NDArray[np.str_]:
    """Each different count is written once."""
    different, places = np.unique(counts, return_inverse=True)
    return np.array([str(each) for each in different.tolist()], str)[places]


def decimal_texts(units: NDArray[Any], places: int) -> NDArray[np.str_]:
    """Positive numbers, given as counts of their last decimal place, to 1 to 18 places."""
    scale = 10**places
    whole = np.strings.add(whole_texts(units // scale), ".")
    return np.strings.add(whole, _digits((units % scale).astype(np.int64), places))


def rounded_units(top: NDArray[Any], bottom: NDArray[Any], places: int) -> tuple[NDArray[Any], NDArray[np.bool_]]:
    """Exact ratios as counts of their last decimal place, and which were ties, and so were rounded up."""
    above, below = 2 * 10**places * top + bottom, np.where(bottom == 0, 1, 2 * bottom)
    return above // below, above % below == 0
