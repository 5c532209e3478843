"""The runs that Live has played so far, and their ECDF, histogram or intervals."""

from dataclasses import dataclass, replace
from threading import Lock
from typing import Any

import numpy as np
from cachetools import LRUCache

from pifpt.pi.batches import Batch, run_seeds
from pifpt.pi.exact import Exact, exact
from pifpt.pi.recording import record
from pifpt.pi.settings import Settings
from pifpt.progress import Progress, remembered
from pifpt.stream import batch_seeds
from pifpt_dash.figures.batches import so_far_chart
from pifpt_dash.figures.estimates import live_histogram
from pifpt_dash.figures.intervals import STACKED, intervals_chart
from pifpt_dash.page.components.task import no_report
from pifpt_dash.page.tabs.live.played import run_name
from pifpt_dash.serving.computations import Report
from pifpt_dash.state.facts import list_facts
from pifpt_dash.state.pins import read_pin
from pifpt_dash.state.settings import RUN_NAMES
from pifpt_dash.state.store import SettingsStore, resolve, seed_of, within_limits

READS = (*RUN_NAMES, "run", "pinned", "exact")
LOOKS = ("exact", "ended", "intervals", "level", "axis_throws", "keep")
_LISTS: LRUCache[Settings, Batch] = LRUCache(2 * 10**6, getsizeof=lambda runs: max(len(runs), 2000))
_LISTS_LOCK = Lock()


@dataclass(frozen=True, eq=False)
class RunList:
    """A seed's own run and then those of its batch, and their exact law once it is wanted and known."""

    runs: Batch
    law: Exact | None = None

    def first(self, count: int) -> tuple[Settings, Batch | None, Exact | None]:
        base = self.runs.settings
        return base, Batch(base, self.runs.endings[:count]) if count else None, self.law


def _first_runs(base: Settings, count: int, progress: Progress) -> Batch:
    """Only the runs that nobody has asked for lately are computed."""
    with _LISTS_LOCK:
        known = _LISTS.get(base)
    if known is None or len(known) < count:
        seeds = np.r_[base.seed, batch_seeds(base.seed, max(count - 1, 0))][len(known or ()) :]
        new = run_seeds(base, seeds, progress=progress).endings
        known = Batch(base, np.concatenate([known.endings, new]) if known else new)
        with _LISTS_LOCK:
            _LISTS[base] = known
    return Batch(base, known.endings[:count])


@remembered(32)
def _law(settings: Settings, progress: Progress) -> Exact:
    return exact(settings, progress=progress)


def runs_so_far(chosen: SettingsStore, progress: Progress, report: Report[list[RunList]] = no_report) -> list[RunList]:
    """The list that ends with the playing run, and then each pinned one."""
    wanted = [(resolve(chosen, progress), chosen.run + 1)]
    wanted += [(within_limits(pin.base), pin.finished) for pin in map(read_pin, chosen.pinned)]
    lists = [RunList(_first_runs(base, count, progress)) for base, count in wanted]
    if not chosen.exact:
        return lists
    report(lists)
    return [replace(each, law=_law(replace(each.runs.settings, seed=0), progress=progress)) for each in lists]


def so_far_outputs(lists: list[RunList], chosen: SettingsStore, progress: Progress) -> dict[str, Any]:
    """The playing run counts once it has been seen to its end."""
    own, *pinned = lists
    base, runs, law = own.first(len(own.runs) if chosen.ended else len(own.runs) - 1)
    others = [each.first(len(each.runs)) for each in pinned]
    if base.criterion != "plain":
        chart = so_far_chart(base, runs, law, others)
    elif chosen.intervals:
        number = len(own.runs) - 1
        playing = None if chosen.ended else record(replace(base, seed=seed_of(base.seed, number)), progress=progress)
        chart = intervals_chart(base, runs, chosen.level, chosen.exact, chosen.axis_throws, playing)
        chart = replace(chart, run=run_name(base, number, chosen.keep) if playing else "")
    else:
        chart = live_histogram((base, runs, law), chosen.axis_throws, others)
    return {"ecdf": chart, "runs": runs, "quotable": list_facts(base, runs, law, chosen.level, STACKED)}
