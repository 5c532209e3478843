"""Names for downloaded files."""

import re
import unicodedata
from typing import Any


def file_name(*words: Any) -> str:
    """Letters, digits and hyphens only."""
    text = unicodedata.normalize(
        "NFKD", " ".join(map(str, words)).replace("π", "pi").replace("σ", "sigma").replace("'", "")
    )
    return "-".join(re.findall("[A-Za-z0-9]+", text))[:90]
