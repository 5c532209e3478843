"""The numbers that a lesson's text may quote. Each is read off the result on screen, so it is true on any seed."""

from collections.abc import Mapping, Sequence
from math import log10, pi

from pifpt.dartboard.aiming import best_aim
from pifpt.dartboard.board import Board
from pifpt.dartboard.searching import Search
from pifpt.dartboard.settings import Spread
from pifpt.pi.accuracy import coverage
from pifpt.pi.batches import Batch
from pifpt.pi.caps import CapCurve
from pifpt.pi.confidence import decimals_that_matter
from pifpt.pi.exact import Exact
from pifpt.pi.racing import Race
from pifpt.pi.runs import Run
from pifpt.pi.schedules import SCHEDULES
from pifpt.pi.settings import Settings
from pifpt.pi.tables import worth_in_words
from pifpt.pi.target import target
from pifpt.text import cell_text, counted, number

Facts = dict[str, str]
SECONDS_A_YEAR = 365.25 * 86_400
_OF_RUNS = ("runs", "median", "mean", "exact_mean", "slowest", "censored", "finished_mean")
_RULES = ("fptC", "fptR", *SCHEDULES)
NAMES = {
    "Live's run, once it has ended": (
        "throws", "hits", "hit_share", "estimate", "error", "right_decimals", "restarts", "interval", "holds",
    ),
    "Live's runs so far": (
        *_OF_RUNS, "limit", "target", "spread", "exact_spread", "trusted_decimals", "level", "held", "coverage",
    ),
    "Batch's first solver": (*(f"{rule}_{name}" for rule in _RULES for name in _OF_RUNS), "worth"),
    "Theory": (
        "fewest", "fewest_mean", "best_cap", "best_mean", "cap_mean", "cap_ratio",
        "ten_digit_throws", "ten_digit_years", "two_racers", "two_restarting_racers", "from_64_to_256_racers",
    ),
    "Dartboard": ("sigma", "bed", "score", "found", "curtis", "harder"),
}  # fmt: skip
ALL_NAMES = [name for names in NAMES.values() for name in names]


def run_facts(run: Run) -> Facts:
    hits, estimator = run.attempt_throws - run.misses, run.settings.target.estimator
    places = decimals_that_matter(estimator, run.throws) if run.interval else run.settings.k + 1
    facts = {"throws": number(run.throws), "hits": number(hits), "restarts": counted(run.restarts, "restart")}
    facts["hit_share"] = f"{hits / max(run.attempt_throws, 1):.1%}"
    if run.estimate is not None:
        error = abs(run.estimate - pi)
        right = max(int(-log10(2 * error)), 0) if error else 15
        facts |= {"estimate": f"{run.estimate:.{places}f}", "error": number(error, 2)}
        facts["right_decimals"] = counted(right, "decimal")
    if run.interval:
        low, high = run.interval
        facts |= {
            "interval": f"{low:.{places}f} to {high:.{places}f}",
            "holds": "holds" if low <= pi <= high else "misses",
        }
    return facts


def _throws_facts(runs: Batch | None, law: Exact | None) -> Facts:
    facts = {"exact_mean": number(law.mean, 3)} if law and law.mean else {}
    if runs:
        sample, summary = runs.throws, runs.throws.summary
        finished = sample.cost[~sample.censored]
        facts |= {"runs": number(len(runs)), "censored": number(summary.censored), "slowest": cell_text(summary.max)}
        facts |= {"median": cell_text(summary.median), "mean": cell_text(summary.mean)}
        facts |= {"finished_mean": number(finished.mean(dtype=float), 3)} if len(finished) else {}
    return facts


def list_facts(settings: Settings, runs: Batch | None, law: Exact | None, level: float, stacked: int) -> Facts:
    """Of the runs that Live has played. `held` counts the newest `stacked` intervals."""
    facts = _throws_facts(runs, law) | {"limit": number(settings.limit), "target": settings.target.text}
    if settings.criterion != "plain":
        return facts
    estimator = settings.target.estimator
    facts |= {"level": f"{level:g}%", "exact_spread": number(estimator.deviation(settings.limit), 2)}
    trusted = int(-log10(4 * estimator.deviation(settings.limit)))  # two deviations are half a unit of the last
    facts["trusted_decimals"] = counted(max(trusted, 0), "decimal")
    facts["coverage"] = f"{coverage(estimator, settings.limit, level):.1%}"
    if runs:
        newest = Batch(settings, runs.endings[-stacked:], level=level)
        facts |= {"held": f"{round(newest.coverage * len(newest))} of {len(newest)}", "spread": number(runs.spread, 2)}
    return facts


def batch_facts(batches: Sequence[Batch], answers: Mapping[Settings, Exact]) -> Facts:
    facts = {"worth": worth_in_words([each.settings for each in batches])}
    for runs in reversed(batches):
        own = _throws_facts(runs, answers.get(runs.settings))
        rules = filter(None, [runs.settings.criterion, runs.settings.schedule])
        facts |= {f"{rule}_{name}": text for rule in rules for name, text in own.items()}
    return facts


def theory_facts(settings: Settings, curve: CapCurve, at_the_fewest: Exact, own: Exact) -> Facts:
    """The years are at a billion throws a second."""
    throws = float(target(settings.solver, 10, settings.length).t95)
    facts = {"fewest": number(settings.target.min_throws), "fewest_mean": number(at_the_fewest.mean)}
    facts |= {"best_cap": number(curve.cap), "best_mean": number(curve.mean)}
    facts |= {"ten_digit_throws": number(throws, 2), "ten_digit_years": number(throws / 1e9 / SECONDS_A_YEAR, 2)}
    return facts | ({"cap_mean": number(own.mean), "cap_ratio": number(own.mean / curve.mean, 2)} if own.mean else {})


def race_facts(restarted: Race | None, unrestarted: Race | None) -> Facts:
    """Speed-ups. A race that is out of reach has none."""
    facts = {}
    if restarted:
        speedups = dict(zip(restarted.racers, restarted.speedups, strict=True))
        facts["two_restarting_racers"] = number(speedups[2], 3)
    if unrestarted:
        speedups = dict(zip(unrestarted.racers, unrestarted.speedups, strict=True))
        facts["two_racers"] = number(speedups[2], 3)
        facts["from_64_to_256_racers"] = number(speedups[256] / speedups[64], 3)
    return facts


def aim_facts(board: Board, spread: Spread) -> Facts:
    best = best_aim(board, spread)
    return {"sigma": f"{spread.across:g}", "bed": best.bed, "score": f"{best.score:.1f}"}


def search_facts(result: Search) -> Facts:
    harder = "harder than" if result.value < result.curtis - 1e-4 else "no harder than"
    return {"found": f"{result.value:.3f}", "curtis": f"{result.curtis:.3f}", "harder": harder}
