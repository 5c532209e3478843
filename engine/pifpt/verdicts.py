"""A paper's printed values beside recomputed and exact ones, each with a verdict that is computed."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import numpy as np

from pifpt.text import AtLeast, Rounded, Table

IDENTICAL, WITHIN, DIFFERS = "identical", "within sampling error", "differs"
TAIL = 0.001
_RULE = (
    f"“{WITHIN}” means that the printed value lies in the central {1 - 2 * TAIL:.1%} of what the paper's "
    "own sample size "
    "would give."
)


@dataclass(frozen=True, eq=False)
class Claim:
    """One printed value. If it came from a sample, `likely` holds that statistic from many samples of the same size.

    `why` explains a difference, and is shown only if there is one.
    """

    quantity: str
    printed: str
    recomputed: Any
    exact: Any = None
    likely: Any = None
    why: str = ""

    @property
    def verdict(self) -> str:
        if isinstance(self.recomputed, str):
            return IDENTICAL if self.recomputed == self.printed else DIFFERS
        printed, half = float(self.printed), 0.5 * 10.0 ** int(Decimal(self.printed).as_tuple().exponent) * (1 + 1e-9)
        if self.likely is not None:
            low, high = np.nanquantile(self.likely, [TAIL, 1 - TAIL])
            if low - half > printed or high + half < printed:
                return DIFFERS
            # Two samples may agree by luck, which says no more than that they are close.
            return IDENTICAL if low == high == self.recomputed else WITHIN
        value = self.recomputed if self.exact is None else self.exact
        return IDENTICAL if abs(value - printed) <= half else DIFFERS

    def row(self) -> list[Any]:
        if isinstance(self.recomputed, str):
            return [self.quantity, self.printed, self.recomputed, self.exact, self.verdict]
        digits = min(
            max(len(Decimal(self.printed).as_tuple().digits) + (self.likely is None), 3),
            7 if self.likely is None else 6,
        )
        shown = [
            value if isinstance(value, int | AtLeast | None) else Rounded(float(value), digits)
            for value in (self.recomputed, self.exact)
        ]
        return [self.quantity, Rounded.printed(self.printed), *shown, self.verdict]


def verdict_table(title: str, claims: list[Claim], source: str = "") -> Table:
    reasons = [each.why for each in claims if each.verdict == DIFFERS]
    rule = [_RULE] * any(each.likely is not None for each in claims)
    note = "\n".join(filter(None, dict.fromkeys(reasons + rule)))
    return Table(
        title,
        ("quantity", "printed", "recomputed", "exact", "verdict"),
        [each.row() for each in claims],
        note,
        source,
    )
