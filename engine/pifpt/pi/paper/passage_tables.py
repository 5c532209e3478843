"""The paper's tables on first passage."""

from functools import cache
from math import exp
from typing import Any

import numpy as np

from pifpt.pi.batches import batch
from pifpt.pi.exact import exact, law
from pifpt.pi.paper import printed
from pifpt.pi.paper.experiments import REPLICATES, RUNS, Lab
from pifpt.pi.settings import PAPER_LIMIT
from pifpt.progress import part
from pifpt.text import Table, number
from pifpt.verdicts import Claim, verdict_table

SAMPLES = 2000  # imagined repeats of the paper's experiment, behind each verdict
_STATISTICS = "median", "mean", "sd", "SE", "cVar", "max/mean", "min", "max"
_THREE_MEANS = (
    "The needles3 mean is printed three ways: 748.8 in the abstract, 784.8 in Table 7 and 587.7 in Table 11. "
    "The first two "
    "differ by a swap of digits, and the third is Table 7's standard deviation."
)


def _imagined_restarted(solver: str, k: int, *shape: int) -> Any:
    """Throws under fptR at the fewest throws: the cap times a geometric count of attempts."""
    whole = law(solver, k, "fptR")
    return whole.horizon * np.ceil(
        np.random.default_rng(k).standard_exponential((SAMPLES, *shape)) / -np.log1p(-whole.chance)
    )


@cache
def _imagined_unrestarted(solver: str) -> Any:
    """Throws under fptC, resampled from many runs of leaps; NaN where the paper's limit would censor."""
    pool = batch(solver, 5, "fptC", 6, limit=PAPER_LIMIT, real_throws=0, runs=10_000, replicates=1).throws
    return np.random.default_rng(6).choice(np.where(pool.censored, np.nan, pool.cost), (SAMPLES, RUNS))


def _of_finished_runs(values: Any) -> list[Any]:
    """Table 6's statistics along the last axis, leaving out NaN as the paper leaves out censored runs."""
    mean, sd, most = np.nanmean(values, -1), np.nanstd(values, -1, ddof=1), np.nanmax(values, -1)
    se = sd / np.sqrt(np.sum(~np.isnan(values), -1))
    return [np.nanmedian(values, -1), mean, sd, se, sd / mean, most / mean, np.nanmin(values, -1), most]


def _table_6_rows(lab: Lab, solver: str, criterion: str, counted: str) -> list[Claim]:
    runs, answers, label = (
        lab.passage(solver, criterion, replicates=1),
        exact(solver, 5, criterion),
        f"{solver} {criterion} {counted}",
    )
    sample, texts = getattr(runs, counted), printed.TABLE_6[solver, criterion, counted].split()
    found = _of_finished_runs(np.where(sample.censored, np.nan, sample.cost))
    if criterion == "fptR":
        cap, chance = answers.min_throws, law(runs.settings).chance
        unit, shift = (cap, 0) if counted == "throws" else (1, 1)
        likely = _imagined_restarted(solver, 5, RUNS) / cap * unit - shift
        mean, sd = unit / chance - shift, unit * (1 - chance) ** 0.5 / chance
        known = [
            (answers.quantiles[0.5] or 0) // cap * unit - shift,
            mean,
            sd,
            sd / RUNS**0.5,
            sd / mean,
            None,
            unit - shift,
            None,
        ]
        return [
            Claim(f"{label}: {name}", text, value, truth, spread)
            for name, text, value, truth, spread in zip(
                _STATISTICS, texts, found, known, _of_finished_runs(likely), strict=True
            )
        ]
    likely, known = _imagined_unrestarted(solver), [None] * 6 + [answers.min_throws, None]
    rows = [
        Claim(f"{label}: {name} of the finished runs", text, value, truth, spread)
        for name, text, value, truth, spread in zip(
            _STATISTICS, texts, found, known, _of_finished_runs(likely), strict=True
        )
    ]
    why = (
        "The printed fptC means leave out the runs censored at 10⁷. Those few runs hold nearly all of the true "
        "mean, which is "
        "why it is so much larger, and why even an uncensored sample of 1,100 usually falls far short of it."
    )
    beyond = np.isnan(likely).sum(1)
    return [
        Claim(f"{label}: mean, read as that of all runs", texts[1], sample.summary.mean, answers.mean, why=why),
        Claim(
            f"{label}: censored, of 100",
            printed.TABLE_6_CENSORED[solver],
            sample.summary.censored / lab.scale,
            None,
            beyond,
        ),
        *rows,
    ]


def table_6(lab: Lab) -> Table:
    rows = []
    for index, key in enumerate(printed.TABLE_6):
        rows += _table_6_rows(lab, *key)
        part(lab.progress, index, len(printed.TABLE_6))(1)
    sd, se = printed.TABLE_6["darts", "fptC", "throws"].split()[2:4]
    finished = RUNS - int(printed.TABLE_6_CENSORED["darts"])
    why = (
        "The table's note divides by √(N − 1) for the SE, while its numbers divide by √N, which is the usual "
        "rule and ours."
    )
    rows.append(
        Claim("darts fptC: SE from the printed sd, by the note's rule", se, float(sd) / (finished - 1) ** 0.5, why=why)
    )
    why = (
        "The note's 0.99995 is the chance that one exponential run stays under ten means; for the slowest of "
        "100 it is lower."
    )
    chance = (1 - exp(-10)) ** RUNS
    rows.append(
        Claim(
            "chance that the max is under 10 × the true mean",
            printed.CHANCE_THAT_MAX_IS_UNDER_TEN_MEANS,
            chance,
            chance,
            why=why,
        )
    )
    return verdict_table("Table 6: 100 runs at k = 5", rows, str(lab))


def table_7(lab: Lab) -> Table:
    rows = []
    for solver, texts in printed.TABLE_7.items():
        imagined, whole = _imagined_restarted(solver, 5, REPLICATES, RUNS), law(solver, 5, "fptR")
        means, sds, every = imagined.mean(2), imagined.std(2, ddof=1), np.arange(SAMPLES)
        ranks = np.argsort(means)[:, [0, REPLICATES // 2, -1]].T
        likely = [values[every, rank] for rank in ranks for values in (means, sds)] + [
            means.mean(1),
            imagined.std((1, 2), ddof=1),
        ]
        found = [
            (f"{row[0]}{' replicate' * (row[0] != 'all')}: {name}", value)
            for row in lab.passage(solver, "fptR").throws.replicate_rows(REPLICATES)
            for name, value in zip(("mean", "sd"), row[1:], strict=True)
        ]
        known = [None] * 6 + [whole.mean, whole.horizon * (1 - whole.chance) ** 0.5 / whole.chance]
        rows += [
            Claim(f"{solver}, {label}", text, value, truth, spread)
            for (label, value), text, truth, spread in zip(found, texts.split(), known, likely, strict=True)
        ]
    return verdict_table("Table 7: 11 replicates under fptR at k = 5", rows, str(lab))


def _mean(lab: Lab, solver: str, k: int, text: str, label: str, **explanation: Any) -> Claim:
    likely = _imagined_restarted(solver, k, REPLICATES * RUNS).mean(1)
    return Claim(
        label,
        text,
        lab.passage(solver, "fptR", k).throws.summary.mean,
        exact(solver, k, "fptR").mean,
        likely,
        **explanation,
    )


def means_by_k(lab: Lab, solvers: tuple[str, ...]) -> Table:
    rows = []
    for solver in solvers:
        borrowed = exact(solver, 4, cap=exact(solver, 5, "fptR").cap)
        why = (
            f"The printed {solver} mean at k = 4 fits the cap for k = 5, {borrowed.cap}, which gives "
            f"{number(borrowed.mean)} and was probably the one used."
        )
        texts = enumerate(printed.MEANS_FOR_K_3_TO_5[solver].split(), 3)
        rows += [_mean(lab, solver, k, text, f"{solver}, k = {k}", why=why * (k == 4)) for k, text in texts]
    return verdict_table("Mean throws under fptR (the table of Section III.4)", rows, str(lab))


def table_11(lab: Lab) -> Table:
    rows, n = [], REPLICATES * RUNS
    for solver, texts in printed.TABLE_11.items():
        (mean, se), whole = texts.split(), law(solver, 5, "fptR")
        likely = _imagined_restarted(solver, 5, n).std(1, ddof=1) / n**0.5
        known = whole.horizon * ((1 - whole.chance) / n) ** 0.5 / whole.chance
        rows.append(_mean(lab, solver, 5, mean, f"{solver}: mean", why=_THREE_MEANS))
        rows.append(Claim(f"{solver}: SE", se, lab.passage(solver, "fptR").throws.summary.se, known, likely))
    rows.append(_mean(lab, "needles3", 5, printed.NEEDLES3_MEAN_IN_THE_ABSTRACT, "needles3: mean, in the abstract"))
    return verdict_table("Table 11: 1,100 runs under fptR at k = 5", rows, str(lab))
