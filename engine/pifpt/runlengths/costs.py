"""What each run is charged: its cost, but never more than the limit, and the limit if it gave up on its instance."""

from dataclasses import dataclass, replace
from math import floor, log10

import numpy as np
import pandas as pd

from pifpt.fields import Ambiguous, quoted
from pifpt.reading.arrays import Flags, Floats, Ints
from pifpt.reading.columns import Column
from pifpt.reading.numerals import LOWER_BOUND
from pifpt.reading.settings import NONE
from pifpt.runlengths.headings import PENALISED, matches
from pifpt.runlengths.outcomes import FAILED, SOLVED, TIMED_OUT, UNSOLVED, ending_in
from pifpt.text import counted, number
from pifpt.typed import as_typed

_OVERSHOOT = 1.05  # how far past its limit a run may be stopped


@dataclass(frozen=True, eq=False)
class Runs:
    """For each run: its row of the table, its solver's and instance's codes, its cost, ending, and limit or NaN."""

    row: Ints
    solver: Ints
    instance: Ints
    cost: Floats
    ending: Ints
    limit: Floats

    @classmethod
    def joined(cls, parts: "list[Runs]") -> "Runs":
        if len(parts) == 1:
            return parts[0]
        return cls(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))

    def take(self, chosen: Flags | Ints) -> "Runs":
        return Runs(*(values[chosen] for values in vars(self).values()))


def limit_question(question: str, suggested: float | None, may_be_none: str = "") -> Ambiguous:
    labels = {as_typed(suggested): f"The limit was {number(suggested, 9)}"} if suggested else {}
    labels |= {NONE: may_be_none} if may_be_none else {}
    return Ambiguous(question, "limit", list(labels), labels, otherwise="another number" if suggested else "a number")


def read_costs(column: Column, endings: Ints, limits: Floats, factor: tuple[int, int]) -> tuple[Floats, Ints]:
    """Costs times a fraction, and endings. A cell may itself say that its run did not finish: “>1800” or “timeout”."""
    cost, endings = column.values().copy(), endings.copy()
    if (odd := ~np.isfinite(cost)).any():
        words = column.rows(odd)
        bare = pd.Series(words.texts, dtype=object).str.replace(LOWER_BOUND, "", regex=True).to_numpy()
        cost[odd] = replace(words, cells=bare[words.codes]).values()
        said = np.array([ending_in(text) or SOLVED for text in bare])[words.codes]
        endings[odd] = np.maximum(endings[odd], np.where(np.isfinite(cost[odd]), TIMED_OUT, said))
    cost = cost * factor[0] / factor[1]
    uncosted = (endings != SOLVED) & ~(np.isfinite(cost) & (cost >= 0))
    cost[uncosted] = limits[uncosted]
    if np.any(lacking := uncosted & np.isnan(limits)):
        raise limit_question(f"{column.where(lacking)}, but an unsolved run needs its cost, so give the limit.", None)
    column.refuse(~np.isfinite(cost), "not a number")
    column.refuse(cost < 0, "below 0")
    return cost, endings


def _round_below(cost: float) -> float:
    """The roundest number, of at most three digits, that this cost is at or just past. Else the cost itself."""
    for digits in (1, 2, 3):
        step = 10.0 ** (floor(log10(cost)) - digits + 1)
        if cost <= _OVERSHOOT * (limit := float(f"{floor(cost / step + 1e-9) * step:.{digits}g}")):
            return limit
    return cost


def _is_a_pile(runs: Runs, limit: float) -> bool:
    """Whether far more runs lie at or just past a limit than just below it, and not for being one solver's habit."""
    from scipy.special import bdtrc

    cost = runs.cost
    piled, below = cost >= 0.995 * limit, cost < 0.8 * limit
    step, fewest = (0, 2) if np.any(cost % 1) else (1, 3)  # whole costs tie more easily
    width = max(cost.max() - 0.995 * limit, step)
    count, near = piled.sum(), np.sum(cost >= 0.6 * limit)
    if count < fewest or bdtrc(count - 1, near, width / (width + 0.395 * limit)) > 0.001:
        return False
    cells = runs.solver.astype(np.int64) * (runs.instance.max() + 1) + runs.instance
    return bool(np.isin(cells[below], cells[piled]).any() or (below.any() and len(np.unique(cells[piled])) > 2))


def ask_about_a_pile(table: str, runs: Runs, binned: bool) -> None:
    """With no word on any outcome, runs that gather at the largest cost may have been stopped there.

    Runs that were `binned` gather at every cost, so there the last bin must also outnumber the one before it.
    """
    most, counts = runs.cost.max(), np.unique(runs.cost, return_counts=True)[1]
    if binned and (len(counts) == 1 or counts[-1] <= counts[-2]):
        return
    if len(counts) > 1 and counts[-1] > 2 * counts[:-1].max():
        question = f"{table}: {counts[-1]:,} runs share the largest cost. Did they time out?"
        raise limit_question(question, most, "No, they were solved")
    if most > 0 and _is_a_pile(runs, limit := _round_below(most)):
        piled = counted(int(np.sum(runs.cost >= 0.995 * limit)), "run")
        question = f"{table}: {piled} pile up at or just past {as_typed(limit)}. Was that the limit?"
        raise limit_question(question, limit, "No, they were solved")


def ask_about_a_penalty(table: str, heading: str, runs: Runs) -> None:
    """Benchmarks write a multiple of the limit, or a row of nines, as the cost of an unsolved run."""
    solved, stopped = runs.cost[runs.ending == SOLVED], np.unique(runs.cost[runs.ending != SOLVED])
    question = f"{table}: {quoted(heading)} may hold a penalty for unsolved runs, not time spent. What was the limit?"
    as_spent = "It is what they cost"
    if matches(PENALISED, heading):
        factor = int("".join(filter(str.isdigit, heading)) or 0)
        if len(stopped) or runs.cost.max() > (factor or 1) * np.max(runs.cost[runs.cost < runs.cost.max()], initial=0):
            raise limit_question(question, runs.cost.max() / factor if factor else None, as_spent)
    if len(stopped) != 1 or not len(solved):
        return
    if stopped[0] >= 9999 and set(as_typed(stopped[0])) <= set("9."):
        raise limit_question(question, None, as_spent)
    for factor, reach, fewest in ((10, 0.7, 5), (2, 0.9, 20)):
        if len(solved) >= fewest and reach < solved.max() / (stopped[0] / factor or np.inf) <= 1:
            raise limit_question(question, stopped[0] / factor, as_spent)


def ask_about_a_marker(table: str, runs: Runs) -> None:
    """With no word on any outcome, a row of nines or a power of ten far above all other costs may mean unsolved."""
    most = runs.cost.max()
    next_most, digits = np.max(runs.cost[runs.cost < most], initial=0), as_typed(most)
    nines = most >= 999 and set(digits) <= set("9.") and most > (2 if most >= 9999 else 10) * next_most
    power = most >= 10**4 and log10(most).is_integer() and most > 100 * next_most
    if next_most and (nines or power):
        question = f"{table}: {digits} lies far above all other costs. If it marks an unsolved run, what was the limit?"
        raise limit_question(question, None, "It is a real cost")


def fits_its_limits(runs: Runs, with_outcomes: bool) -> bool:
    """Whether a column of limits can be in the cost's units: no finished run lies far past it, but for a penalty."""
    times = runs.cost[runs.ending == SOLVED] / runs.limit[runs.ending == SOLVED]
    return not np.any((times > 1.5) & (with_outcomes | ~np.isin(times, (2, 10))))


def ask_about_early_failures(table: str, runs: Runs) -> None:
    """Across instances, a solver that gives up early must not look cheap for it."""
    early = (runs.ending == FAILED) | ((runs.ending == UNSOLVED) & (runs.cost < runs.cost.max() / 2))
    if early.any():
        timeouts = runs.cost[(runs.ending != SOLVED) & ~early]
        raise limit_question(
            f"{table}: {counted(int(early.sum()), 'run')} failed without timing out. Across instances such a run is "
            "charged the limit; what was it?",
            _round_below(timeouts.max()) if timeouts.any() else None,
            "Charge only what they took",
        )


def charged(runs: Runs, limit_decides: bool) -> Runs:
    """The runs under their limits. If the limit decides, a run that reached it timed out whatever else is said."""
    ending, limit = runs.ending.copy(), runs.limit
    if limit_decides:
        ending[(ending == SOLVED) & (runs.cost >= limit)] = TIMED_OUT
    ending[(ending == UNSOLVED) & (runs.cost < 0.9 * limit)] = FAILED
    ending[(ending == UNSOLVED) & np.isfinite(limit)] = TIMED_OUT
    cost = np.fmin(runs.cost, limit)
    if runs.instance.any():
        cost = np.where((ending == FAILED) & np.isfinite(limit), limit, cost)
    return replace(runs, cost=cost, ending=ending)
