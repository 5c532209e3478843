"""The paper's tables on a fixed number of throws."""

from math import pi
from typing import Any

import numpy as np
from scipy.special import stdtr, stdtrit

from pifpt.pi.accuracy import at_least, chance_within
from pifpt.pi.batches import Batch
from pifpt.pi.paper import printed
from pifpt.pi.paper.experiments import PLAIN_THROWS, RUNS, Lab
from pifpt.pi.settings import PAPER_SEED
from pifpt.pi.solvers import PI
from pifpt.pi.target import rounded_pi, target, tolerance
from pifpt.text import Rounded, Table, counted
from pifpt.verdicts import Claim, verdict_table

SAMPLES = 4000  # imagined repeats of the paper's experiment, behind each verdict


def table_4(lab: Lab) -> Table:
    reasons = {
        "darts": "For darts, the printed variance is π(4 − π) cut short where it would round up.",
        "needles3": (
            "For needles3, the printed variance is quoted from Perlman and Wichura; the estimate of Eq. 14 has a "
            "slightly larger one."
        ),
    }
    rows, throws = [], 10_000
    for name, text in printed.TABLE_4.items():
        sampled = throws * np.var(lab.plain(name, throws).estimates, ddof=1)
        rows.append(
            Claim(
                f"{name}: throws × variance",
                text,
                sampled,
                target(name, 5).estimator.variance,
                why=reasons.get(name, ""),
            )
        )
    why = "Each printed t95 follows from the printed variance, and carries its rounding."
    designs = [(name, k, str(throws)) for name, k, throws in printed.FIGURE_7] + [
        ("needles1", 5, printed.T95_IN_THE_ABSTRACT)
    ]
    rows += [
        Claim(f"{name}: t95 at k = {k}", text, target(name, k).t95, target(name, k).t95, why=why)
        for name, k, text in designs
    ]
    return verdict_table(
        "Table 4: asymptotic variances and t95", rows, f"{lab}; variances sampled at {throws:,} throws"
    )


def figure_7(lab: Lab) -> Table:
    why = (
        "The paper describes S as the k-th digit being correct, but its numbers match an estimate within Δ of "
        "π. The digit "
        "is right less often, because π does not lie in the middle of the estimates that round to it."
    )
    rng, rows, digit_rows = np.random.default_rng(7), [], []
    for (name, k, throws), texts in printed.FIGURE_7.items():
        estimator, delta, label = target(name, k).estimator, tolerance(k), f"{name}, k = {k}, {throws:,} throws"
        near, right = (chance_within(estimator, throws, centre, delta) for centre in (PI, rounded_pi(k)))
        for printed_seed, text in zip(printed.FIGURE_7_SEEDS, texts.split(), strict=True):
            seed = (printed_seed + lab.seed - PAPER_SEED) % 2**31
            runs = lab.plain(name, throws, k, seed)
            share = np.mean(np.abs(runs.estimates - pi) < float(delta))
            rows.append(
                Claim(
                    f"{label}, seed {seed}: % within Δ of π",
                    text,
                    100 * share,
                    100 * near,
                    rng.binomial(RUNS, near, SAMPLES),
                )
            )
            if printed_seed == PAPER_SEED:
                share = np.mean(np.abs(runs.errors) < float(delta))
                digit_rows.append(
                    Claim(
                        f"{label}: % with the digit right",
                        text,
                        100 * share,
                        100 * right,
                        rng.binomial(RUNS, right, SAMPLES),
                        why=why,
                    )
                )
    return verdict_table("Figure 7: the success experiment", rows + digit_rows, str(lab))


def correct_digits(batches: list[Batch]) -> Any:
    """How many estimates have exactly 0, 1, … 4, and 5 or more digits: an error from π₅ under half a unit there."""
    sizes = np.abs(np.concatenate([each.errors for each in batches]))
    return np.bincount(sum(sizes < float(tolerance(k)) for k in range(1, 6)), minlength=6)


def figure_10(lab: Lab) -> Table:
    rng, rows = np.random.default_rng(10), []
    for name, batches in lab.plain_grid().items():
        chances = [chance_within(target(name, 5).estimator, n, rounded_pi(5), tolerance(5)) for n in PLAIN_THROWS]
        likely = rng.binomial(RUNS, chances, (SAMPLES, len(chances))).sum(1)
        found = correct_digits(batches)[5] / lab.scale
        rows.append(
            Claim(
                f"{name}: errors under 5×10⁻⁶, of 700",
                printed.FIGURE_10_WITHIN_5E6[name],
                found,
                RUNS * sum(chances),
                likely,
            )
        )
    return verdict_table("Figure 10: estimates with five digits", rows, str(lab))


def plain_summary(lab: Lab) -> Table:
    """The numbers behind Figures 9 and 10."""
    rows: list[list[Any]] = [
        [
            name,
            facts["limit"],
            facts["undefined"],
            facts["mean"],
            facts["sd"],
            (each.settings.target.estimator.variance / facts["limit"]) ** 0.5,
        ]
        for name, batches in lab.plain_grid().items()
        for each in batches
        for facts in [each.as_dict()]
    ]
    rows = [[*row[:3], Rounded(row[3], 8) if row[3] else None, *row[4:]] for row in rows]
    return Table(
        "Figure 9: the estimates",
        ("solver", "throws", "undefined", "mean", "sd", "sd in theory"),
        rows,
        source=str(lab),
    )


def _paired(darts: Any, needles: Any) -> list[Any]:
    """Table 10's columns, along the last axis."""
    n, columns = darts.shape[-1], []
    for values in (darts, needles):
        mean, half = values.mean(-1), stdtrit(n - 1, 0.975) * values.std(-1, ddof=1) / n**0.5
        columns += [mean, mean - half, mean + half]
    gap = darts - needles
    return [*columns, gap.mean(-1), 2 * stdtr(n - 1, -np.abs(gap.mean(-1)) * n**0.5 / gap.std(-1, ddof=1))]


def table_10(lab: Lab) -> Table:
    pair, rng, rows = ("darts", "needles3"), np.random.default_rng(110), []
    labels = [f"{name} {part}" for name in pair for part in ("mean", "interval from", "interval to")] + [
        "difference",
        "paired p-value",
    ]
    for throws, texts in printed.TABLE_10.items():
        imagined, means, misses = [], [], np.arange(throws + 1)
        for name in pair:
            estimator = target(name, 5).estimator
            values, q = 1e5 * estimator.roughly(throws, misses), float(estimator.miss_chance)
            masses = at_least(misses, throws, q) - at_least(misses + 1, throws, q)
            imagined.append(values[rng.binomial(throws, q, (SAMPLES, RUNS))])
            means.append(np.average(values, weights=masses))
        found = _paired(*(1e5 * lab.plain(name, throws).estimates for name in pair))
        exact = [means[0], None, None, means[1], None, None, means[0] - means[1], None]
        columns: Any = zip(labels, texts.split(), found, exact, _paired(*imagined), strict=True)
        rows += [Claim(f"{counted(throws, 'throw')}: {label}", text, *rest) for label, text, *rest in columns]
    return verdict_table("Table 10: darts against needles3 under plain (π × 10⁵)", rows, str(lab))
