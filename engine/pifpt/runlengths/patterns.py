"""What a column's values show of it, whatever its heading."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from pifpt.reading.arrays import Floats, Ints
from pifpt.reading.columns import Column

_MOST_ROWS = 20_000


def joint_codes(codes: Sequence[Ints], rows: int) -> Ints:
    """One code, counted from 0, for each combination of these."""
    joint = np.zeros(rows, np.int64)
    for each in codes:
        joint = pd.factorize(joint * (each.max() + 1) + each)[0] if joint.any() else each.astype(np.int64)
    return joint.astype(np.int32)


def follows(codes: Ints, leading: Ints) -> bool:
    """Whether rows with the same leading code always have the same code."""
    of_leader = np.empty(leading.max() + 1, codes.dtype)
    of_leader[leading] = codes
    return bool(np.array_equal(of_leader[leading], codes))


def is_shared(codes: Ints, solvers: Ints) -> bool:
    """Whether most of its values occur with more than one solver."""
    count = int(solvers.max()) + 1
    pairs = np.unique(codes.astype(np.int64) * count + solvers) // count
    return bool(np.mean(np.bincount(pairs) > 1) >= 0.5)


def names_files(column: Column) -> bool:
    return all(re.search(r"[^\s.]\.[A-Za-z]\w{0,5}$|\w/\w*[A-Za-z]", text) for text in column.sample)


def holds_dates(column: Column) -> bool:
    return all(re.match(r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}\b", text) for text in column.sample)


def looks_planned(column: Column, solvers: Ints) -> bool:
    """Whether its values were set beforehand, not measured: each repeats, evenly or in one stretch, or is a word."""
    counts = np.bincount(column.codes)
    if len(counts) < 2 or np.median(counts) < 2:
        return False
    stretches = 1 + np.count_nonzero(np.diff(column.codes))
    in_stretches = stretches <= len(counts) * (solvers.max() + 1)
    return not column.numeric or in_stretches or bool(np.mean(counts >= 0.8 * counts.max()) >= 0.75)


def separates_costs(codes: Ints, costs: Floats, solvers: Ints) -> bool:
    """Whether rows with different codes surely differ in cost: an F test at 0.1% on the ranks within each solver."""
    from scipy.special import fdtrc

    rows = np.random.default_rng(0).permutation(len(codes))[:_MOST_ROWS]
    groups = pd.factorize(codes[rows])[0]
    ranks = pd.Series(np.nan_to_num(costs[rows], nan=np.inf)).groupby(solvers[rows]).rank(pct=True).to_numpy()
    means = (np.bincount(groups, ranks) / np.bincount(groups))[groups]
    between, within = np.sum((means - ranks.mean()) ** 2), np.sum((ranks - means) ** 2)
    freedom = groups.max(), len(rows) - groups.max() - 1
    return min(freedom) > 0 and fdtrc(*freedom, between / max(within, 1e-12) * freedom[1] / freedom[0]) < 0.001


def is_running_total(column: Column, of: Column) -> bool:
    totals = column.rough_values[:200]
    return len(totals) > 3 and totals[-1] > totals[0] and np.allclose(totals, np.cumsum(of.rough_values[:200]), 5e-3)
