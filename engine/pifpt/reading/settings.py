"""The corrections that apply to any table."""

from typing import Any

from pifpt.fields import Field, to_whole

NONE = "none"


def _to_lines(value: Any) -> tuple[int, ...]:
    if str(value).strip().lower() == NONE:
        return ()
    items = str(value).split(",") if isinstance(value, str | int) else value
    return tuple(to_whole(item, 1, 10**9) for item in items)


SKIP = Field(
    "skip",
    "Lines to leave out",
    "Lines to leave out, in place of those that look like totals.",
    None,
    f"line numbers with commas between, or “{NONE}”",
    _to_lines,
)
