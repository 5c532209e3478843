"""A page's contents, compressed in pieces. `assets/kept/js/archive.js` opens only those that a scene needs.

Scenes share most of what they hold, and so do charts: a seed's trace is in those of the seeds after it. Each scene,
each large parameter and each large array is therefore a piece of its own, and equal pieces are kept once.
"""

import json
import re
import zlib
from base64 import b64encode
from collections.abc import Iterator, Mapping
from dataclasses import is_dataclass
from typing import Any

from pifpt_dash.files.kept_page.contents import Contents, Part, Scene

_SMALLEST_PIECE = 600  # bytes, under which a piece of its own saves nothing
_ARRAY_PLACE = re.compile(r'\["[fu]([1248])", ?(\d+), ?(\d+)\]')
"""What `Blob.add` returns, in JSON: a type with its width in bytes, an offset and a length."""


def _json(value: Any) -> bytes:
    return json.dumps(value, separators=(",", ":"), default=float).encode()


def _stretches(blob: bytes, described: str) -> Iterator[bytes]:
    """The whole blob, cut around the large arrays that the JSON beside it describes."""
    places = {(int(offset), int(width), int(length)) for width, offset, length in _ARRAY_PLACE.findall(described)}
    done = 0
    for offset, width, length in sorted(places):
        end = offset + width * length
        if done <= offset and offset + _SMALLEST_PIECE <= end <= len(blob):
            yield blob[done:offset]
            yield blob[offset:end]
            done = end
    yield blob[done:]


class _Archive:
    def __init__(self) -> None:
        self.pieces: list[bytes] = []
        self._numbers: dict[bytes, int] = {}

    def add(self, piece: bytes) -> int:
        if piece not in self._numbers:
            self._numbers[piece] = len(self.pieces)
            self.pieces.append(zlib.compress(piece))
        return self._numbers[piece]

    def _parameter(self, value: Any) -> Any:
        if isinstance(value, Mapping) and isinstance(blob := value.get("blob"), bytes):
            rest = {name: each for name, each in value.items() if name != "blob"}
            described = "".join(each if isinstance(each, str) else _json(each).decode() for each in rest.values())
            stretches = [self.add(each) for each in _stretches(blob, described) if each]
            return {"piece": self.add(_json(rest)), "stretches": stretches}
        text = _json(value)
        return {"piece": self.add(text)} if len(text) >= _SMALLEST_PIECE else {"value": value}

    def packed(self, value: Any) -> Any:
        """The value for JSON, with each scene replaced by the number of its piece."""
        if isinstance(value, Part):
            return vars(value) | {"values": {name: self._parameter(each) for name, each in value.values.items()}}
        if isinstance(value, Scene):
            return self.add(_json(self.packed(vars(value))))
        if is_dataclass(value):
            return self.packed(vars(value))
        if isinstance(value, Mapping):
            return {name: self.packed(each) for name, each in value.items()}
        return [self.packed(each) for each in value] if isinstance(value, list) else value


def archived(contents: Contents) -> str:
    """The pieces in base 64, a line each. The last holds the contents themselves. No text in them can be markup."""
    archive = _Archive()
    archive.add(_json(archive.packed(contents)))
    return "\n".join(b64encode(piece).decode() for piece in archive.pieces)
