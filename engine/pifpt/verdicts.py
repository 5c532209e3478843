"""A paper's printed values beside recomputed and exact ones, each with a verdict that is computed."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pifpt.text import AtLeast, Rounded, Table

IDENTICAL, WITHIN, DIFFERS = "identical", "within sampling error", "differs"
TAIL = 0.001
_RULE = (
    f"“{WITHIN}” means that the printed value lies in the central {1 - 2 * TAIL:.1%} of what the paper's "
    "own sample size would give."
)
_BOUND = "≥ marks a lower bound: some of the runs were censored."


@dataclass(frozen=True, eq=False)
class Claim:
    """One printed value. If it came from a sample, `likely` holds that statistic from many samples of the same size.

    `why` explains a difference, and is shown only if there is one.
    """

    quantity: str
    printed: str
    recomputed: Any
    """A number, an `AtLeast` or text."""
    exact: Any = None
    likely: NDArray[np.number] | None = None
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
        digits = len(Decimal(self.printed).as_tuple().digits)
        if self.likely is None:
            digits += 1  # enough to see which way it would round
        digits = min(max(digits, 3), 7 if self.likely is None else 6)
        shown = [
            value if isinstance(value, int | AtLeast | None) else Rounded(float(value), digits)
            for value in (self.recomputed, self.exact)
        ]
        return [self.quantity, Rounded.printed(self.printed), *shown, self.verdict]


def verdict_table(title: str, claims: list[Claim], source: str = "", remark: str = "") -> Table:
    """Its note holds the reason for each difference, the remark, and the meaning of any marks that it uses."""
    notes = [each.why for each in claims if each.verdict == DIFFERS]
    notes.append(remark)
    if any(isinstance(each.recomputed, AtLeast) for each in claims):
        notes.append(_BOUND)
    if any(each.likely is not None for each in claims):
        notes.append(_RULE)
    columns = "quantity", "printed", "recomputed", "exact", "verdict"
    return Table(title, columns, [each.row() for each in claims], "\n".join(filter(None, dict.fromkeys(notes))), source)
