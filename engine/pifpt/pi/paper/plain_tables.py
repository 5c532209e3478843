"""The paper's tables on a fixed number of throws."""

from math import pi

import numpy as np
from numpy.typing import NDArray

from pifpt.pi.accuracy import chance_within
from pifpt.pi.batches import Batch
from pifpt.pi.paper import printed
from pifpt.pi.paper.experiments import PLAIN_THROWS, RUNS, Lab
from pifpt.pi.settings import PAPER_SEED
from pifpt.pi.solvers import PI
from pifpt.pi.target import rounded_pi, target, tolerance
from pifpt.text import Rounded, Table, counted
from pifpt.verdicts import Claim, verdict_table

SAMPLES = 4000  # simulated repeats of the paper's experiment, behind each verdict


def table_4(lab: Lab) -> Table:
    reasons = {
        "darts": "For darts, the printed variance is π(4 − π) cut short where it would round up.",
        "needles3": (
            "For needles3, the printed variance is quoted from Perlman and Wichura; the estimate of Eq. 14 has a "
            "slightly larger one."
        ),
    }
    rows, throws = [], 10_000
    batches = {name: lab.plain(name, throws) for name in printed.TABLE_4}
    for name, text in printed.TABLE_4.items():
        sampled = throws * np.var(batches[name].estimates, ddof=1)
        variance = target(name, 5).estimator.variance
        rows.append(Claim(f"{name}: throws × variance", text, sampled, variance, why=reasons.get(name, "")))
    why = "Each printed t95 follows from the printed variance, and carries its rounding."
    designs = [(name, k, str(t95)) for name, k, t95 in printed.FIGURE_7]
    designs.append(("needles1", 5, printed.T95_IN_THE_ABSTRACT))
    for name, k, text in designs:
        t95 = target(name, k).t95
        rows.append(Claim(f"{name}: t95 at k = {k}", text, t95, t95, why=why))
    source = f"{lab.describe(batches.values())}; variances sampled at {throws:,} throws"
    return verdict_table("Table 4: asymptotic variances and t95", rows, source)


def figure_7(lab: Lab) -> Table:
    why = (
        "The paper describes S as the k-th digit being correct, but its numbers match an estimate within Δ of π. "
        "The digit is right less often, because π does not lie in the middle of the estimates that round to it."
    )
    rng = np.random.default_rng(7)

    def claim(label: str, text: str, successes: NDArray[np.bool_], chance: float, why: str = "") -> Claim:
        return Claim(label, text, 100 * successes.mean(), 100 * chance, rng.binomial(RUNS, chance, SAMPLES), why)

    rows, digit_rows, batches = [], [], []
    for (name, k, throws), texts in printed.FIGURE_7.items():
        estimator, delta, label = target(name, k).estimator, tolerance(k), f"{name}, k = {k}, {throws:,} throws"
        near, right = (chance_within(estimator, throws, centre, delta) for centre in (PI, rounded_pi(k)))
        for printed_seed, text in zip(printed.FIGURE_7_SEEDS, texts.split(), strict=True):
            seed = (printed_seed + lab.seed - PAPER_SEED) % 2**31
            runs = lab.plain(name, throws, k, seed)
            batches.append(runs)
            is_near = np.abs(runs.estimates - pi) < float(delta)
            rows.append(claim(f"{label}, seed {seed}: % within Δ of π", text, is_near, near))
            if printed_seed == PAPER_SEED:
                is_right = np.abs(runs.errors) < float(delta)
                digit_rows.append(claim(f"{label}: % with the digit right", text, is_right, right, why))
    return verdict_table("Figure 7: the success experiment", rows + digit_rows, lab.describe(batches))


def correct_digits(batches: list[Batch]) -> NDArray[np.int64]:
    """How many estimates have exactly 0, 1, … 4, and 5 or more digits: an error from π₅ under half a unit there."""
    sizes = np.abs(np.concatenate([each.errors for each in batches]))
    digits = np.count_nonzero([sizes < float(tolerance(k)) for k in range(1, 6)], axis=0)
    return np.bincount(digits, minlength=6)


def figure_10(lab: Lab) -> Table:
    rng, rows, size = np.random.default_rng(10), [], RUNS * len(PLAIN_THROWS)
    for name, batches in lab.plain_grid().items():
        chances = [chance_within(target(name, 5).estimator, n, rounded_pi(5), tolerance(5)) for n in PLAIN_THROWS]
        likely = rng.binomial(RUNS, chances, (SAMPLES, len(chances))).sum(1)
        found = correct_digits(batches)[5] / lab.scale
        label = f"{name}: errors under 5×10⁻⁶, of {size}"
        rows.append(Claim(label, printed.FIGURE_10_WITHIN_5E6[name], found, RUNS * sum(chances), likely))
    return verdict_table("Figure 10: estimates with five digits", rows, str(lab), lab.averaging_note("Counts", size))


def plain_summary(lab: Lab) -> Table:
    """The numbers behind Figures 9 and 10."""
    rows = []
    for name, batches in lab.plain_grid().items():
        for each in batches:
            facts, throws = each.as_dict(), each.settings.limit
            mean = None if facts["mean"] is None else Rounded(facts["mean"], 8)
            theory = (each.settings.target.estimator.variance / throws) ** 0.5
            rows.append([name, throws, facts["undefined"], mean, facts["sd"], theory])
    columns = "solver", "throws", "undefined", "mean", "sd", "sd in theory"
    return Table("Figure 9: the estimates", columns, rows, source=str(lab))


def _paired(darts: NDArray[np.number], needles: NDArray[np.number]) -> dict[str, NDArray[np.float64]]:
    """Table 10's columns, for each row of estimates."""
    from scipy import stats

    columns = {}
    for name, values in (("darts", darts), ("needles3", needles)):
        runs, mean = values.shape[1], values.mean(1)
        half = stats.t.ppf(0.975, runs - 1) * values.std(1, ddof=1) / runs**0.5
        columns[f"{name} mean"] = mean
        columns[f"{name} interval from"] = mean - half
        columns[f"{name} interval to"] = mean + half
    columns["difference"] = (darts - needles).mean(1)
    columns["paired p-value"] = stats.ttest_rel(darts, needles, axis=1).pvalue
    return columns


def table_10(lab: Lab) -> Table:
    from scipy import stats

    rng, rows, batches = np.random.default_rng(110), [], []
    for throws, texts in printed.TABLE_10.items():
        misses = np.arange(throws + 1)
        sampled, simulated, known = [], [], {}
        for name in ("darts", "needles3"):
            estimator = target(name, 5).estimator
            values, q = 1e5 * estimator.roughly(throws, misses), float(estimator.miss_chance)
            batches.append(lab.plain(name, throws))
            sampled.append(lab.paper_sized(1e5 * batches[-1].estimates))
            simulated.append(values[rng.binomial(throws, q, (SAMPLES, RUNS))])
            known[f"{name} mean"] = np.average(values, weights=stats.binom.pmf(misses, throws, q))
        known["difference"] = known["darts mean"] - known["needles3 mean"]
        found, likely = _paired(*sampled), _paired(*simulated)
        for name, text in zip(found, texts.split(), strict=True):
            label = f"{counted(throws, 'throw')}: {name}"
            rows.append(Claim(label, text, found[name].mean(), known.get(name), likely[name]))
    title = "Table 10: darts against needles3 under plain (π × 10⁵)"
    return verdict_table(title, rows, lab.describe(batches), lab.averaging_note("Intervals and p-values", RUNS))
