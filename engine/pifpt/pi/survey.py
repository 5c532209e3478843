"""Exact answers across the solvers and digits, and near one target."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from pifpt.pi.accuracy import at_least
from pifpt.pi.exact import Exact, exact
from pifpt.pi.kernels.lattice import list_points, window
from pifpt.pi.settings import K
from pifpt.pi.solvers import SOLVERS
from pifpt.pi.target import MOST_THROWS, Target, convergents, rounded_pi
from pifpt.progress import Progress, part, quiet, remembered
from pifpt.runlengths.growth import fit_growth
from pifpt.text import Table, number

Survey = Mapping[str, Sequence[Exact]]


@remembered(16)
def survey(length: Fraction = Fraction(1), best: bool = False, progress: Progress = quiet) -> Survey:
    """For each solver, fptR at k = 1 to 15, at the paper's cap or the best one."""
    answers: dict[str, list[Exact]] = {name: [] for name in SOLVERS}
    for place, (k, name) in enumerate((k, name) for k in K.options for name in SOLVERS):
        step = part(progress, place, len(K.options) * len(SOLVERS))
        answers[name].append(exact(name, k, "fptR", length=length, cap="best" if best else None, progress=step))
    return answers


def fewest_table(answers: Survey) -> Table:
    """The paper's Table 5, carried on to k = 15."""
    headings = ["k"]
    columns: list[Sequence[int | str | None]] = [K.options]
    for name, row in answers.items():
        headings += [f"{name} throws", "misses"]
        columns += [[each.min_throws for each in row], [each.min_misses for each in row]]
        if row[0].ratio:
            headings.append("ratio")
            columns.append([each.ratio for each in row])
    rows = list(zip(*columns, strict=True))
    length = answers["needles1"][0].goal.estimator.length
    return Table("Fewest throws that can pass", headings, rows, source=f"needle length {length}")


def rivalry(answers: Survey) -> str:
    """What the exact means say of the paper's open question, darts against needles1."""
    pairs = zip(answers["darts"], answers["needles1"], strict=True)
    known = [(darts.goal.k, darts.mean, needles.mean) for darts, needles in pairs if darts.mean and needles.mean]
    ks, darts, needles = np.transpose(known)
    darts_rate, needles_rate = (number(fit_growth(ks, means).rate, 3) for means in (darts, needles))
    ratio = fit_growth(ks, darts / needles).rate_interval
    if ratio and ratio[0] < 1 < ratio[1]:
        gap = "the same rate within the scatter of the fit"
    else:
        gap = f"and {len(ks)} digits leave a gap between the fits"
    return (
        f"Each further digit multiplies the mean by {darts_rate} for darts and by {needles_rate} for needles1, {gap}. "
        f"{_winners(ks.astype(int), needles / darts)}"
    )


def _winners(ks: NDArray[np.int64], darts_lead: NDArray[np.float64]) -> str:
    """Who wins at each k, given needles1's mean over that of darts. Only a split that a coin might give is luck."""
    darts_wins = ks[darts_lead > 1]
    most_wins = max(len(darts_wins), len(ks) - len(darts_wins))
    if most_wins == len(ks):
        winner, lead = ("Darts win", darts_lead) if len(darts_wins) else ("needles1 wins", 1 / darts_lead)
        return f"{winner} at every k, by a factor of {number(lead.min(), 2)} to {number(lead.max(), 2)}."
    split = f"Darts win at k = {', '.join(map(str, darts_wins))} and needles1 at the other {len(ks) - len(darts_wins)}"
    if 2 * at_least(most_wins, len(ks), 0.5) < 0.05:
        return f"{split}."
    return f"{split}: which one has a lucky fraction near the target is an accident of continued fractions."


def target_points(goal: Target, last: int, most: int) -> NDArray[np.int64]:
    """Rows of throws, fewest misses and most misses that pass: all up to `last` throws, or a spread of `most`."""
    rows = np.empty((most + 1, 3), np.int64)
    list_points(window(goal), 1, rows)
    if rows[-1, 0] <= last:
        for row, start in enumerate(np.geomspace(rows[most // 4, 0], last, most + 1 - most // 4), most // 4):
            list_points(window(goal), int(start), rows[row : row + 1])
    return np.unique(rows[rows[:, 0] <= last], axis=0)


def closest_approach(goal: Target, most: int) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.float64]]:
    """Throws, misses and |error| of the best estimate that each count of throws allows.

    It covers every count up to `most`; beyond that a spread of counts, and the continued fraction's own.
    """
    rate = goal.estimator.miss_rate(rounded_pi(goal.k))
    last = min(max(4 * goal.min_throws, 100), MOST_THROWS)
    special = [throws for _, throws in convergents(rate) if throws <= last]
    spread = np.geomspace(min(most, last), last, most // 2).astype(np.int64)
    throws = np.unique(np.r_[np.arange(1, min(most, last) + 1), spread, special, min(goal.min_throws, last)])
    below = np.array([max(int(count) * rate.numerator // rate.denominator, 0) for count in throws])
    sizes = [np.nan_to_num(np.abs(goal.measure(throws, below + step)[1]), nan=np.inf) for step in (0, 1)]
    return throws, np.where(sizes[1] < sizes[0], below + 1, below), np.minimum(*sizes)
