"""The address at which phones join, and what stands in their way."""

from collections.abc import Sequence
from functools import lru_cache
from urllib.parse import urljoin, urlsplit

import segno

_THIS_COMPUTER = ("localhost", "127.0.0.1", "::1", None)
_OUT_OF_REACH = "Only this computer can open it. For phones, restart with “pifpt serve --classroom”; the class is kept."


@lru_cache(8)
def _qr_code(address: str) -> str:
    return segno.make(address, micro=False).svg_data_uri(light="white", omitsize=True)


def invitation(page: str, known: Sequence[str]) -> dict[str, str]:
    """The address beside the teacher's own `page`, unless that works only here and the server knows a better one."""
    address = urljoin(page, "join")
    local = urlsplit(address).hostname in _THIS_COMPUTER
    if local and known:
        address = known[0]
    note = _OUT_OF_REACH if local and not known else ""
    return {"address": address.removeprefix("http://"), "code": _qr_code(address), "note": note}
