"""Many arrays as one message. `unpack` in `assets/js/dom.js` takes them out again."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray


def _compressible(values: NDArray[np.generic]) -> bytes:
    """The first byte of every value, then the second, and so on, each as its difference from the byte before.

    Counts that rise steadily then become runs of one byte, which the socket's compression all but removes.
    """
    planes = values.reshape(-1, 1).view(np.uint8).T.ravel()
    return planes[:1].tobytes() + (planes[1:] - planes[:-1]).tobytes()


def _kind(values: NDArray[Any], precise: bool) -> str:
    """Counts take the smallest type that holds them, and other numbers half the room unless they are `precise`."""
    least, most = values.min(), values.max()
    if least >= 0 and most < 2**32 and (values.dtype.kind in "iu" or (np.floor(values) == values).all()):
        return np.min_scalar_type(int(most)).str[1:]
    return "f8" if precise else "f4"


class Blob:
    def __init__(self) -> None:
        self._content = bytearray()
        self._offsets: dict[bytes, int] = {}

    def add(self, values: ArrayLike, precise: bool = True) -> tuple[str, int, int]:
        """Where these values lie: their type, offset and length. Equal arrays are kept once."""
        values = np.asarray(values)
        if not values.size:
            return "u1", 0, 0
        if values.dtype.kind not in "iu":
            values = values.astype(float, copy=False)
        kind = _kind(values, precise)
        content = _compressible(values.astype(f"<{kind}", order="C"))
        if content not in self._offsets:
            self._offsets[content] = len(self._content)
            self._content += content
        return kind, self._offsets[content], values.size

    def __bytes__(self) -> bytes:
        return bytes(self._content)
