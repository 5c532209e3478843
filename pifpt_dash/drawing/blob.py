"""Many arrays as one message. `unpack` in `assets/js/dom.js` takes them out again."""

from typing import Any

import numpy as np


class Blob:
    def __init__(self) -> None:
        self._content = bytearray()
        self._offsets: dict[bytes, int] = {}

    def add(self, values: Any, kind: str) -> list[Any]:
        """Where these values lie, as numbers of a numpy type: [type, offset, length]. Equal arrays are kept once."""
        content = np.asarray(values).astype(f"<{kind}").tobytes()
        if content not in self._offsets:
            self._offsets[content] = len(self._content)
            self._content += content + bytes(-len(content) % 8)
        return [kind, self._offsets[content], len(values)]

    def __bytes__(self) -> bytes:
        return bytes(self._content)
