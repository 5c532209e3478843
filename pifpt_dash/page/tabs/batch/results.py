"""What Batch computes, and its charts, tables and sentences."""

from dataclasses import dataclass, field, replace
from time import monotonic
from typing import Any

from pifpt.pi.batches import Batch, batch
from pifpt.pi.digits import MOST_RUNS_A_DIGIT, across_digits
from pifpt.pi.exact import Exact, exact
from pifpt.pi.settings import Settings, batch_size
from pifpt.pi.tables import batch_tables, caution, describe, worth_in_words
from pifpt.progress import Progress, part
from pifpt.text import Table, counted
from pifpt_dash.drawing.chart import Chart
from pifpt_dash.drawing.plain_words import in_plain_words
from pifpt_dash.figures.batches import batch_charts
from pifpt_dash.figures.estimates import histogram_chart
from pifpt_dash.figures.growth import sampled_growth_chart
from pifpt_dash.page.components.task import no_report
from pifpt_dash.page.tabs.batch.plan import caps_in_words, plan_of
from pifpt_dash.serving.computations import Report
from pifpt_dash.state.facts import batch_facts
from pifpt_dash.state.store import SettingsStore

READS = ("solvers", "criteria", "k", "seed", "cap", "schedules", "limit", "length", "real_throws", "runs", "replicates")
LOOKS = ("exact", "level", "more_statistics")
FURTHER_COLUMNS = ("cVar", "max/mean")


@dataclass(frozen=True, eq=False)
class Batches:
    """The batches of a `plan` as far as they have got, then their exact answers, and last the growth with k."""

    plan: list[Settings]
    total: int
    caps: str
    batches: list[Batch]
    whole: bool = False
    answers: dict[Settings, Exact] = field(default_factory=dict)
    growth: Chart | None = None

    @property
    def done(self) -> int:
        return sum(map(len, self.batches))


def _growth_chart(batches: list[Batch], best: bool, progress: Progress) -> Chart:
    sweeps = [across_digits(each, best, part(progress, i, len(batches))) for i, each in enumerate(batches)]
    caps = f"the {'best cap' if best else 'fewest throws as cap'} at each k"
    if best and any(each.settings.caps.grows for each in batches):
        caps += ", but growing caps from the fewest throws"
    runs = counted(min(len(batches[0]), MOST_RUNS_A_DIGIT), "run")
    return sampled_growth_chart(sweeps, f"{describe(batches)}; other k: {runs}; {caps}")


def run_batches(chosen: SettingsStore, progress: Progress, report: Report[Batches] = no_report) -> Batches:
    runs, replicates = batch_size(chosen.runs, chosen.replicates)
    plan = plan_of(chosen, progress)
    result = Batches(plan, runs * replicates * len(plan), caps_in_words(plan, chosen.cap), [])
    due = monotonic() + 0.4

    def watch(so_far: Batch) -> None:
        nonlocal due
        if monotonic() > due:
            report(replace(result, batches=[*result.batches, so_far]))
            due = monotonic() + min(0.7 + len(so_far) / 10**5, 3)

    def running(fraction: float) -> None:
        progress(0.8 * fraction)

    for index, settings in enumerate(plan):
        done = batch(settings, runs=runs, replicates=replicates, progress=part(running, index, len(plan)), watch=watch)
        result = replace(result, batches=[*result.batches, done])
    report(result := replace(result, whole=True))
    result = replace(result, answers={each: exact(each, progress=part(progress, 8, 10)) for each in plan})
    if not (passage := [each for each in result.batches if not each.plain]):
        return result
    report(result)
    return replace(result, growth=_growth_chart(passage, chosen.cap == "best", part(progress, 9, 10)))


def _fewer_statistics(table: Table) -> Table:
    kept = [place for place, name in enumerate(table.columns) if name not in FURTHER_COLUMNS]
    rows = [[row[place] for place in kept] for row in table.rows]
    return replace(table, columns=[table.columns[place] for place in kept], rows=rows)


def _tables(
    batches: list[Batch], means: dict[Settings, float | None], chosen: SettingsStore
) -> dict[str, Table | None]:
    at_level = [
        replace(each, level=chosen.level) if each.plain and each.level != chosen.level else each for each in batches
    ]
    tables = batch_tables(at_level, means or None)
    if not chosen.more_statistics:
        tables = tables._replace(passage=tables.passage and _fewer_statistics(tables.passage), replicates=None)
    return {f"{name}-table": table for name, table in tables._asdict().items()}


def batch_outputs(result: Batches, chosen: SettingsStore, progress: Progress) -> dict[str, Any]:
    """By name. What does not apply is None, and what is still to come is absent."""
    batches, answers = result.batches, result.answers if chosen.exact else {}
    whole = result.whole
    outputs: dict[str, Any] = {"whole": whole, "warnings": ""}
    if all(each.criterion == "plain" for each in result.plan):
        outputs |= dict.fromkeys(("ecdf", "tail", "running", "replicates", "growth"))
    if all(each.criterion != "plain" for each in result.plan):
        outputs |= dict.fromkeys(("histograms", "errors"))
    if fixed := [each for each in batches if each.plain]:
        outputs["histograms"] = histogram_chart([(each.settings, each, answers.get(each.settings)) for each in fixed])
    outputs |= batch_charts(result.plan, batches, answers, whole)
    if not whole:
        so_far = f"The plots show {result.done:,} of {counted(result.total, 'run')}.{result.caps}"
        return outputs | {"status": in_plain_words(so_far)}
    means = {settings: each.mean for settings, each in answers.items()}
    outputs |= _tables(batches, means, chosen)
    outputs |= {"growth": result.growth} if result.growth else {}
    leapt = sum(int(each.leapt.sum()) for each in batches)
    leaps = f", of which {leapt:,} went on by leaps" if leapt else ""
    censored = sum(int(each.endings["censored"].sum()) for each in batches)
    at_the_limit = f"; {censored:,} hit the limit" if censored else ""
    sentences = [
        f"Finished {counted(result.done, 'run')}{leaps}{at_the_limit}.{result.caps}",
        worth_in_words([each.settings for each in fixed]),
        "Click a curve to replay that run.",
    ]
    warnings = (caution(each, means.get(each.settings)) for each in batches)
    return outputs | {
        "status": in_plain_words(" ".join(filter(None, sentences))),
        "warnings": in_plain_words("\n".join(filter(None, warnings))),
        "quotable": batch_facts(batches, result.answers),
    }
