"""The paper's tables on first passage."""

from functools import cache
from math import exp

import numpy as np
from numpy.typing import NDArray

from pifpt.pi.batches import batch
from pifpt.pi.exact import exact
from pifpt.pi.laws import Law, passage_law
from pifpt.pi.paper import printed
from pifpt.pi.paper.experiments import REPLICATES, RUNS, Lab
from pifpt.pi.settings import PAPER_LIMIT
from pifpt.pi.target import target
from pifpt.progress import part
from pifpt.runlengths.sample import Sample
from pifpt.text import Table, number
from pifpt.verdicts import Claim, verdict_table

SAMPLES = 2000  # simulated repeats of the paper's experiment, behind each verdict
_SIZE_DEPENDENT = "SE", "max/mean", "min", "max"
_THREE_MEANS = (
    "The needles3 mean is printed three ways: 748.8 in the abstract, 784.8 in Table 7 and 587.7 in Table 11. "
    "The first two differ by a swap of digits, and the third is Table 7's standard deviation."
)


def _fptr_law(solver: str, k: int) -> Law:
    """At the paper's cap, the fewest throws."""
    goal = target(solver, k)
    return passage_law(goal, goal.min_throws, restarts=True)


def _simulated_fptr(solver: str, k: int, *shape: int) -> NDArray[np.float64]:
    """Throws under fptR at the fewest throws: the cap times a geometric count of attempts."""
    whole = _fptr_law(solver, k)
    draws = np.random.default_rng(k).standard_exponential((SAMPLES, *shape))
    return whole.horizon * np.ceil(draws / -np.log1p(-whole.chance))


def _finished(sample: Sample) -> NDArray[np.float64]:
    """Its costs, with NaN for each censored run."""
    return np.where(sample.censored, np.nan, sample.cost)


@cache
def _simulated_fptc(solver: str) -> NDArray[np.float64]:
    """Throws under fptC, resampled from many runs of leaps; NaN where the paper's limit would censor."""
    pool = batch(solver, 5, "fptC", 6, limit=PAPER_LIMIT, real_throws=0, runs=10_000, replicates=1).throws
    return np.random.default_rng(6).choice(_finished(pool), (SAMPLES, RUNS))


def _exact_sd(solver: str) -> float:
    """That of the throws under fptR at k = 5, whose attempts are geometric."""
    whole = _fptr_law(solver, 5)
    return whole.horizon * (1 - whole.chance) ** 0.5 / whole.chance


def _statistics(values: NDArray[np.number]) -> dict[str, NDArray[np.float64]]:
    """Table 6's columns along the last axis, leaving out NaN as the paper leaves out censored runs."""
    mean, sd, most = np.nanmean(values, -1), np.nanstd(values, -1, ddof=1), np.nanmax(values, -1)
    return {
        "median": np.nanmedian(values, -1),
        "mean": mean,
        "sd": sd,
        "SE": sd / np.sqrt(np.sum(~np.isnan(values), -1)),
        "cVar": sd / mean,
        "max/mean": most / mean,
        "min": np.nanmin(values, -1),
        "max": most,
    }


def _recomputed(lab: Lab, sample: Sample) -> dict[str, float]:
    """The statistics of a sample, with those that depend on its size taken at the paper's size."""
    pooled = _statistics(_finished(sample))
    paper_sized = _statistics(lab.paper_sized(_finished(sample)))
    return {name: float(paper_sized[name].mean() if name in _SIZE_DEPENDENT else pooled[name]) for name in pooled}


def _table_6_fptr(lab: Lab, solver: str, counted: str) -> list[Claim]:
    sample = getattr(lab.passage(solver, "fptR", replicates=1), counted)
    whole = _fptr_law(solver, 5)
    cap = whole.horizon
    # Throws are cap × attempts, and restarts are attempts − 1.
    unit, shift = (cap, 0) if counted == "throws" else (1, 1)
    likely = _statistics(_simulated_fptr(solver, 5, RUNS) / cap * unit - shift)
    mean, sd = unit / whole.chance - shift, _exact_sd(solver) / cap * unit
    median = (whole.quantile(0.5) or 0) // cap * unit - shift
    known = {"median": median, "mean": mean, "sd": sd, "SE": sd / RUNS**0.5, "cVar": sd / mean, "min": unit - shift}
    texts = printed.TABLE_6[solver, "fptR", counted].split()
    return [
        Claim(f"{solver} fptR {counted}: {name}", text, value, known.get(name), likely[name])
        for (name, value), text in zip(_recomputed(lab, sample).items(), texts, strict=True)
    ]


def _table_6_fptc(lab: Lab, solver: str) -> list[Claim]:
    sample, answers = lab.passage(solver, "fptC").throws, exact(solver, 5, "fptC")
    label, texts = f"{solver} fptC throws", printed.TABLE_6[solver, "fptC", "throws"].split()
    simulated = _simulated_fptc(solver)
    why = (
        "The printed fptC means leave out the runs censored at 10⁷. Those few runs hold nearly all of the true mean, "
        "which is why it is so much larger, and why even an uncensored sample of 1,100 usually falls far short of it."
    )
    of_all = Claim(f"{label}: mean, read as that of all runs", texts[1], sample.summary.mean, answers.mean, why=why)
    censored = Claim(
        f"{label}: censored, of {RUNS}",
        printed.TABLE_6_CENSORED[solver],
        sample.summary.censored / lab.scale,
        likely=np.isnan(simulated).sum(1),
    )
    known, likely = {"min": answers.min_throws}, _statistics(simulated)
    of_finished = [
        Claim(f"{label}: {name} of the finished runs", text, value, known.get(name), likely[name])
        for (name, value), text in zip(_recomputed(lab, sample).items(), texts, strict=True)
    ]
    return [of_all, censored, *of_finished]


def _table_6_notes() -> list[Claim]:
    """What the note under the table says."""
    sd, se = printed.TABLE_6["darts", "fptC", "throws"].split()[2:4]
    finished = RUNS - int(printed.TABLE_6_CENSORED["darts"])
    chance = (1 - exp(-10)) ** RUNS
    return [
        Claim(
            "darts fptC: SE from the printed sd, by the note's rule",
            se,
            float(sd) / (finished - 1) ** 0.5,
            why="The table's note divides by √(N − 1) for the SE, while its numbers divide by √N, which is the usual "
            "rule and ours.",
        ),
        Claim(
            "chance that the max is under 10 × the true mean",
            printed.CHANCE_THAT_MAX_IS_UNDER_TEN_MEANS,
            chance,
            chance,
            why="The note's 0.99995 is the chance that one exponential run stays under ten means; for the slowest of "
            f"{RUNS} it is lower.",
        ),
    ]


def table_6(lab: Lab) -> Table:
    rows = []
    for index, (solver, criterion, counted) in enumerate(printed.TABLE_6):
        rows += _table_6_fptc(lab, solver) if criterion == "fptC" else _table_6_fptr(lab, solver, counted)
        part(lab.progress, index, len(printed.TABLE_6))(1)
    remark = lab.averaging_note("The censored count, SE, max/mean, min and max", RUNS)
    return verdict_table(f"Table 6: {lab.runs:,} runs at k = 5", rows + _table_6_notes(), str(lab), remark)


def _ranked_replicates(experiments: NDArray[np.number]) -> dict[str, NDArray[np.float64]]:
    """For each row of runs, the mean and sd of its replicates with the lowest, middle and highest mean."""
    replicates = experiments.reshape(-1, REPLICATES, RUNS)
    means, sds = replicates.mean(2), replicates.std(2, ddof=1)
    order, every = np.argsort(means, kind="stable"), np.arange(len(means))
    columns = {}
    for label, rank in (("lowest", 0), ("middle", REPLICATES // 2), ("highest", -1)):
        columns[f"{label} replicate: mean"] = means[every, order[:, rank]]
        columns[f"{label} replicate: sd"] = sds[every, order[:, rank]]
    return columns


def table_7(lab: Lab) -> Table:
    rows, batches = [], []
    for solver, texts in printed.TABLE_7.items():
        runs, simulated = lab.passage(solver, "fptR"), _simulated_fptr(solver, 5, REPLICATES * RUNS)
        *ranked_texts, mean_text, sd_text = texts.split()
        found, likely = _ranked_replicates(lab.paper_sized(runs.throws.cost)), _ranked_replicates(simulated)
        for label, text in zip(found, ranked_texts, strict=True):
            rows.append(Claim(f"{solver}, {label}", text, found[label].mean(), likely=likely[label]))
        rows.append(_mean(lab, solver, 5, mean_text, f"{solver}, all: mean"))
        sd = runs.throws.summary.sd
        rows.append(Claim(f"{solver}, all: sd", sd_text, sd, _exact_sd(solver), simulated.std(1, ddof=1)))
        batches.append(runs)
    title = f"Table 7: {REPLICATES * lab.scale} replicates under fptR at k = 5"
    remark = lab.averaging_note("The lowest, middle and highest replicates", REPLICATES * RUNS)
    return verdict_table(title, rows, lab.describe(batches), remark)


def _mean(lab: Lab, solver: str, k: int, text: str, label: str, why: str = "") -> Claim:
    found = lab.passage(solver, "fptR", k).throws.summary.mean
    likely = _simulated_fptr(solver, k, REPLICATES * RUNS).mean(1)
    return Claim(label, text, found, exact(solver, k, "fptR").mean, likely, why)


def means_by_k(lab: Lab, solvers: tuple[str, ...]) -> Table:
    rows = []
    for solver in solvers:
        borrowed = exact(solver, 4, cap=exact(solver, 5, "fptR").cap)
        reasons = {
            4: f"The printed {solver} mean at k = 4 fits the cap for k = 5, {borrowed.cap}, which gives "
            f"{number(borrowed.mean)} and was probably the one used."
        }
        for k, text in enumerate(printed.MEANS_FOR_K_3_TO_5[solver].split(), 3):
            rows.append(_mean(lab, solver, k, text, f"{solver}, k = {k}", reasons.get(k, "")))
    source = lab.describe(lab.passage(solver, "fptR") for solver in solvers)
    return verdict_table("Mean throws under fptR (the table of Section III.4)", rows, source)


def table_11(lab: Lab) -> Table:
    rows, batches, size = [], [], REPLICATES * RUNS
    for solver, texts in printed.TABLE_11.items():
        mean_text, se_text = texts.split()
        runs = lab.passage(solver, "fptR")
        se = _recomputed(lab, runs.throws)["SE"]
        likely = _simulated_fptr(solver, 5, size).std(1, ddof=1) / size**0.5
        rows.append(_mean(lab, solver, 5, mean_text, f"{solver}: mean", _THREE_MEANS))
        rows.append(Claim(f"{solver}: SE", se_text, se, _exact_sd(solver) / size**0.5, likely))
        batches.append(runs)
    rows.append(_mean(lab, "needles3", 5, printed.NEEDLES3_MEAN_IN_THE_ABSTRACT, "needles3: mean, in the abstract"))
    title = f"Table 11: {len(batches[0]):,} runs under fptR at k = 5"
    return verdict_table(title, rows, lab.describe(batches), lab.averaging_note("The SEs", size))
