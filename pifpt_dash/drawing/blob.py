"""Many arrays as one message. `unpack` in `assets/js/dom.js` takes them out again."""

import numpy as np
from numpy.typing import ArrayLike, NDArray


def _compressible(values: NDArray[np.generic]) -> bytes:
    """The first byte of every value, then the second, and so on, each as its difference from the byte before.

    Counts that rise steadily then become runs of one byte, which the socket's compression all but removes.
    """
    planes = values.reshape(-1, 1).view(np.uint8).T.ravel()
    return np.diff(planes, prepend=np.uint8(0)).tobytes()


class Blob:
    def __init__(self) -> None:
        self._content = bytearray()
        self._offsets: dict[bytes, int] = {}

    def add(self, values: ArrayLike, precise: bool = True) -> tuple[str, int, int]:
        """Where these values lie: their type, offset and length. Equal arrays are kept once.

        Counts take the smallest type that holds them, and other numbers half the room unless they are `precise`.
        """
        values, kind = np.asarray(values, float), "f8" if precise else "f4"
        if np.all((values >= 0) & (values < 2**32)) and np.all(values % 1 == 0):
            kind = np.min_scalar_type(int(values.max(initial=0))).str[1:]
        content = _compressible(values.astype(f"<{kind}", order="C"))
        if content not in self._offsets:
            self._offsets[content] = len(self._content)
            self._content += content
        return kind, self._offsets[content], values.size

    def __bytes__(self) -> bytes:
        return bytes(self._content)
