"""The types of the arrays in a table and in what is worked out from it."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]
Labels = NDArray[np.object_]
Numbers = NDArray[np.integer[Any] | np.floating[Any]]
Cells = NDArray[Any]
"""Text from a file, or whatever a DataFrame held."""
