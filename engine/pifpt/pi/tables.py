"""Batches as tables and sentences."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from pifpt.pi.batch_statistics import BatchStatistics
from pifpt.pi.settings import Settings
from pifpt.pi.solvers import SOLVERS
from pifpt.runlengths.sample import CENSORING_NOTE, SUMMARY_COLUMNS
from pifpt.text import AtLeast, Rounded, Table, counted, number, percent, power_text

ExactMeans = Mapping[Settings, float | None]


def _any_censored(batches: Sequence[BatchStatistics]) -> bool:
    return any(batch.throws.censored.any() for batch in batches)


def passage_table(batches: Sequence[BatchStatistics], exact_means: ExactMeans | None = None) -> Table:
    """The statistics of the paper's Table 6, with each exact mean beside the sampled one if they are given."""
    columns, rows = ["solver", "count of", *SUMMARY_COLUMNS], []
    beside = columns.index("mean") + 1
    for batch in batches:
        cap, exact = batch.settings.cap, (exact_means or {}).get(batch.settings)
        counts = [("throws", batch.throws, exact)]
        if cap:
            # Every attempt but the last takes the whole cap; at the fewest throws the last does too.
            all_alike = cap == batch.settings.target.min_throws and not batch.settings.caps.grows
            exact_restarts = exact / cap - 1 if exact and all_alike else None
            counts.append(("restarts", batch.restarts, exact_restarts))
        for counted_thing, sample, mean in counts:
            row = [batch.name, counted_thing, *sample.summary.row()]
            rows.append(row if exact_means is None else [*row[:beside], mean, *row[beside:]])
    if exact_means is not None:
        columns.insert(beside, "exact mean")
    note = ""
    if _any_censored(batches):
        note = CENSORING_NOTE if exact_means is None else f"{CENSORING_NOTE} An exact mean is of runs with no limit."
    return Table("Throws to first passage", columns, rows, note)


def replicate_table(batches: Sequence[BatchStatistics]) -> Table:
    """The paper's Table 7, one row a batch."""
    labels = [row[0] for row in batches[0].throws.replicate_rows(batches[0].replicates)]
    columns = [
        "solver",
        *(f"{label}: {name}" if name == "mean" else name for label in labels for name in ("mean", "sd")),
    ]
    rows = [[b.name, *(value for row in b.throws.replicate_rows(b.replicates) for value in row[1:])] for b in batches]
    note = f"{CENSORING_NOTE} A replicate with censored runs is ranked by its bound." if _any_censored(batches) else ""
    return Table("Replicates, ranked by their mean throws", columns, rows, note)


def estimate_table(batches: Sequence[BatchStatistics]) -> Table:
    """What batches under plain say of the estimate."""
    rows: list[list[Any]] = []
    for batch in batches:
        facts, goal = batch.as_dict(), batch.settings.target
        theory = goal.estimator.deviation(batch.settings.limit)
        digits = min(max(3 - int(np.log10(theory / len(batch) ** 0.5)), 4), 16)
        centre = [None if facts[key] is None else Rounded(facts[key], digits) for key in ("median", "mean")]
        spread = facts["sd"], theory, facts["se"]
        rows.append([batch.name, len(batch), facts["undefined"], *centre, *spread, percent(batch.coverage)])
    columns = (
        "solver",
        "runs",
        "undefined",
        "median",
        "mean",
        "sd",
        "sd in theory",
        "SE",
        f"{batches[0].level:g}% intervals that hold π",
    )
    note = "An estimate with no hits is undefined, and then so is the mean." if any(row[2] for row in rows) else ""
    limits = " or ".join(dict.fromkeys(counted(batch.settings.limit, "throw") for batch in batches))
    return Table(f"Estimates of π after {limits}", columns, rows, note)


def worth_in_words(plan: Sequence[Settings]) -> str:
    """What a throw of each solver but darts is worth, in the darts that give an estimate as precise."""
    estimators = dict.fromkeys(each.target.estimator for each in plan if each.solver != "darts")
    return " ".join(
        f"One {each.solver.title.lower().replace('needles', 'needle', 1).replace('darts', 'dart', 1)} is worth "
        f"{number(each.worth, 3 if each.worth > 10 else 2)} darts."
        for each in estimators
    )


class BatchTables(NamedTuple):
    """Each is None where it does not apply."""

    passage: Table | None
    estimates: Table | None
    replicates: Table | None


def batch_tables(batches: Sequence[BatchStatistics], exact_means: ExactMeans | None = None) -> BatchTables:
    plain, passage = [b for b in batches if b.plain], [b for b in batches if not b.plain]
    tables = (
        passage_table(passage, exact_means) if passage else None,
        estimate_table(plain) if plain else None,
        replicate_table(passage) if passage and passage[0].replicates > 1 else None,
    )
    return BatchTables(*(table and replace(table, source=describe(batches, in_full=True)) for table in tables))


def _size(batch: BatchStatistics) -> str:
    return f"{counted(len(batch) // batch.replicates, 'run')} × {counted(batch.replicates, 'replicate')}"


def _cap_text(own: Settings) -> str:
    return f"{own.schedule} from cap {own.cap:,}" if own.caps.grows else f"cap {own.cap:,}"


def describe(batches: Sequence[BatchStatistics], in_full: bool = False) -> str:
    """The settings of some batches: each in full, or what they share once and then their caps and limits."""
    each = [batch.settings for batch in batches]
    sizes = list(dict.fromkeys(map(_size, batches)))
    if len(sizes) > 1:
        sizes = [f"{batch.name} {_size(batch)}" for batch in batches]
    if in_full or len(batches) == 1:
        return "; ".join([*map(str, each), *sizes])
    prefixes = ["plain " if batch.plain else "" for batch in batches]
    parts = [f"k = {own.k}" for own in each]
    parts += [f"seed {own.seed}" for own in each]
    parts += sizes
    parts += [f"{own.solver} {_cap_text(own)}" for own in each if own.cap]
    parts += [f"length {own.length}" for own in each if SOLVERS[own.solver].families]
    parts += [f"{prefix}limit {power_text(own.limit)}" for prefix, own in zip(prefixes, each, strict=True)]
    parts += [f"{prefix}real throws {power_text(own.real_throws)}" for prefix, own in zip(prefixes, each, strict=True)]
    return ", ".join(dict.fromkeys(parts))


def caution(batch: BatchStatistics, exact_mean: float | None = None) -> str:
    """A plain sentence if this batch's mean should not be trusted, or else nothing."""
    if batch.plain:
        return ""
    summary = batch.throws.summary
    truth = f" The exact mean is {number(exact_mean)}." if exact_mean else ""
    if isinstance(summary.mean, AtLeast):
        return (
            f"{batch.name}: {summary.censored:,} of {counted(len(batch), 'run')} hit the limit, so the mean is only a "
            f"lower bound.{truth}"
        )
    # First passage without restarts has a heavy tail even when a small sample shows none of it.
    far_off = exact_mean and summary.se and abs(exact_mean - summary.mean) > 4 * summary.se
    if not (batch.heavy_tailed or (batch.settings.criterion == "fptC" and far_off)):
        return ""
    share = percent(batch.throws.cost.max() / batch.throws.cost.sum(dtype=float))
    return (
        f"{batch.name} has a heavy tail: the slowest run took {share} of all throws, so the sample mean and its SE "
        f"are unreliable.{truth}"
    )
