"""The charts and animations of each result, by the names that `--chart`, `plot` and `save` take."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial, singledispatch
from typing import TypeVar

from pifpt.dartboard.aiming import Aim
from pifpt.dartboard.board import Board
from pifpt.dartboard.passage import Passages
from pifpt.dartboard.searching import Search
from pifpt.dartboard.skill import Skill
from pifpt.dartboard.tables import with_classics
from pifpt.fields import InputError, choice
from pifpt.pi.batches import Batch
from pifpt.pi.exact import Exact, exact
from pifpt.pi.growing import GrowingLaw
from pifpt.pi.laws import Law
from pifpt.pi.recording import Recording, record
from pifpt.pi.runs import Run
from pifpt.pi.series import SeriesRun
from pifpt.pi.solvers import SOLVERS
from pifpt.pi.tables import describe
from pifpt.pi.tallies.pooling import Tally
from pifpt.runlengths.comparison import Comparison
from pifpt.runlengths.entrants import Entrant
from pifpt.runlengths.sample import Sample
from pifpt_dash.drawing.animation import Animation
from pifpt_dash.drawing.chart import Chart
from pifpt_dash.figures.animations import aim_animation, histogram_animation, run_animation
from pifpt_dash.figures.batches import batch_charts, outcome_chart, passage_chart
from pifpt_dash.figures.boards import aim_chart, board_chart, skill_charts
from pifpt_dash.figures.comparison import named_comparison_charts
from pifpt_dash.figures.distributions import Series, survival_chart
from pifpt_dash.figures.estimates import live_histogram
from pifpt_dash.figures.floor import floor_chart
from pifpt_dash.figures.hardness import aim_curve_chart, chain_chart, curve_chart, gap_chart
from pifpt_dash.figures.intervals import intervals_chart
from pifpt_dash.figures.series import error_chart, terms_chart
from pifpt_dash.figures.tally import tally_chart
from pifpt_dash.figures.theory import approach_chart, lattice_chart
from pifpt_dash.figures.trace import trace_chart

T = TypeVar("T")


def _made(makers: Mapping[str, Callable[[], T]], name: str | None, called: str) -> T:
    return makers[choice(called, "", "", next(iter(makers)), makers).parse(name)]()


@dataclass(frozen=True)
class Pictures:
    """How to make each chart, and the animations of those that move. The first of each is the default."""

    charts: Mapping[str, Callable[[], Chart]]
    animations: Mapping[str, Callable[[], Animation]] = field(default_factory=dict)

    @classmethod
    def of_charts(cls, charts: Mapping[str, Chart]) -> "Pictures":
        return cls({name: partial(charts.__getitem__, name) for name in charts})

    def chart(self, name: str | None = None) -> Chart:
        return _made(self.charts, name, "chart")

    def animation(self, name: str | None = None) -> Animation:
        if not self.animations:
            raise InputError("nothing here moves; a GIF shows a run, the histogram of a plain batch, or the best aim")
        return _made(self.animations, name, "the chart of a GIF")


@singledispatch
def pictures_of(result: object) -> Pictures:
    raise TypeError(f"a {type(result).__name__} has no charts")


def _run_pictures(run: Run, recorded: Callable[[], Recording]) -> Pictures:
    """The run is recorded only once a picture is chosen, since that means running it again."""
    level = run.level if run.settings.criterion == "plain" else None
    charts: dict[str, Callable[[], Chart]] = {
        "trace": lambda: trace_chart(recorded()),
        "estimate": lambda: trace_chart(recorded(), estimate=True, level=level),
        "floor": lambda: floor_chart(recorded()),
        "lattice": lambda: lattice_chart(recorded()),
    }
    together = {"trace": ("floor", "trace"), "estimate": ("floor", "estimate"), "floor": ("floor",)}
    if SOLVERS[run.settings.solver].families == 1:
        charts["angles"] = lambda: floor_chart(recorded(), angles=True)
        together["angles"] = ("angles", "trace")

    def animation(names: tuple[str, ...]) -> Animation:
        return run_animation(recorded(), *(charts[name]() for name in names))

    return Pictures(charts, {name: partial(animation, names) for name, names in together.items()})


@pictures_of.register
def _of_run(run: Run) -> Pictures:
    return _run_pictures(run, partial(record, run.settings))


@pictures_of.register
def _of_recording(recording: Recording) -> Pictures:
    return _run_pictures(recording.run, lambda: recording)


@pictures_of.register
def _of_series(_: SeriesRun) -> Pictures:
    return Pictures({"terms": terms_chart, "error": error_chart})


@pictures_of.register
def _of_batch(runs: Batch) -> Pictures:
    settings, caption = runs.settings, describe([runs])

    def outcome() -> Chart:
        return outcome_chart(settings, runs, exact(settings))

    def as_on_batch(name: str) -> Chart:
        return batch_charts([settings], [runs], {settings: exact(settings)}, whole=True)[name]

    def histogram() -> Chart:
        return replace(live_histogram((settings, runs, exact(settings))), caption=caption)

    def intervals() -> Chart:
        return replace(intervals_chart(settings, runs, runs.level), caption=f"{caption}; level {runs.level:g}%")

    if runs.plain:
        charts = {"errors": outcome, "histogram": histogram, "intervals": intervals}
        return Pictures(charts, {"histogram": lambda: histogram_animation(runs, histogram())})
    others = {name: partial(as_on_batch, name) for name in ("tail", "running", "replicates")}
    return Pictures({"ecdf": outcome, **others})


@pictures_of.register
def _of_exact(answers: Exact) -> Pictures:
    assert answers.settings
    settings = answers.settings
    outcome, approach = partial(outcome_chart, settings, None, answers), partial(approach_chart, answers.goal)
    if settings.criterion == "plain":
        return Pictures({"errors": outcome, "approach": approach})
    series = [Series(f"{settings.solver} {settings.rule}", None, settings.solver, exact=answers.curve)]
    return Pictures(
        {"ecdf": outcome, "tail": partial(survival_chart, series, caption=str(settings)), "approach": approach}
    )


@pictures_of.register
def _of_law(law: Law | GrowingLaw) -> Pictures:
    series, caption = [Series("throws to pass", None, 0, exact=law.curve())], "the exact law of the throws to pass"
    return Pictures(
        {"ecdf": partial(passage_chart, series, caption), "tail": partial(survival_chart, series, caption=caption)}
    )


def comparison_pictures(result: Comparison, caption: str) -> Pictures:
    return Pictures.of_charts(named_comparison_charts(result, caption))


@pictures_of.register
def _of_comparison(result: Comparison) -> Pictures:
    return comparison_pictures(result, result.source)


@pictures_of.register
def _of_sample(sample: Sample) -> Pictures:
    return comparison_pictures(Comparison([Entrant(sample)]), sample.name)


@pictures_of.register
def _of_passages(passages: Passages) -> Pictures:
    return comparison_pictures(passages.compared(), passages.settings)


@pictures_of.register
def _of_tally(result: Tally) -> Pictures:
    return Pictures({"intervals": partial(tally_chart, result)})


@pictures_of.register
def _of_aim(aim: Aim) -> Pictures:
    board, spread = aim.board, aim.spread
    curve = partial(aim_curve_chart, board, spread)
    return Pictures({"map": partial(aim_chart, board, spread), "curve": curve}, {"map": partial(aim_animation, board)})


@pictures_of.register
def _of_skill(skill: Skill) -> Pictures:
    return Pictures.of_charts(dict(zip(("round", "shape"), skill_charts(skill, skill.board), strict=False)))


def board_pictures(board: Board, name: str) -> Pictures:
    return Pictures(
        {
            "curves": partial(curve_chart, with_classics(board)),
            "gap": partial(gap_chart, board, name),
            "board": partial(board_chart, board, f"The numbers of {name}"),
        }
    )


@pictures_of.register
def _of_search(result: Search) -> Pictures:
    return Pictures({"chain": partial(chain_chart, result), **board_pictures(result.board, "the best board").charts})
