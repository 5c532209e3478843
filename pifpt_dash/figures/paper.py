"""What each item computes: charts, then tables."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from math import nan

from pifpt.dartboard.board import BOARDS
from pifpt.dartboard.tables import claims_table, decline_table, with_classics
from pifpt.pi.batches import Batch
from pifpt.pi.paper import exact_tables, passage_tables, plain_tables, printed
from pifpt.pi.paper.experiments import PAPER_SOLVERS, Lab
from pifpt.pi.recording import record
from pifpt.pi.settings import PAPER_LIMIT, PAPER_SEED
from pifpt.pi.solvers import SOLVERS
from pifpt.pi.tables import describe
from pifpt.progress import Progress, quiet, remembered
from pifpt.stream import batch_seeds
from pifpt.text import counted, power_text
from pifpt_dash.drawing.chart import Chart, Outputs, line
from pifpt_dash.figures import plain, series
from pifpt_dash.figures.batches import batch_series, passage_chart
from pifpt_dash.figures.boards import board_chart
from pifpt_dash.figures.digits import digits_table
from pifpt_dash.figures.floor import floor_chart
from pifpt_dash.figures.growth import sampled_growth_chart
from pifpt_dash.figures.hardness import curve_chart
from pifpt_dash.figures.trace import comparison_chart
from pifpt_dash.state.paper_index import ENTRIES

NEEDLES = PAPER_SOLVERS[1:]
MOST_EXTRA_RUNS = 3  # in Figure 11, beyond the paper's, so that each has its own colour


def _geometries(lab: Lab) -> Outputs:
    charts = []
    for figure, name in enumerate(PAPER_SOLVERS, 3):
        solver = SOLVERS[name]
        recording = record(name, criterion="plain", seed=lab.seed, limit=(100 if solver.families else 400) * lab.scale)
        chart, run = floor_chart(recording).at(), recording.run
        formula = solver.formula(run.settings.length).format(
            hits=f"{run.throws - run.misses:,}", throws=f"{run.throws:,}"
        )
        layers = [layer for layer in chart.layers if layer.label != "newest"]
        layers.append(line(nan, nan, alpha=0, label=f"{formula} = {run.estimate:.3f}", guide=True))
        title = f"Figure {figure}: {solver.title.lower()}"
        shown = sum(len(layer) for layer in layers if not layer.guide)
        note = f"; the last {shown:,} throws are shown" if shown < run.throws else ""
        charts.append(replace(chart, title=title, layers=layers, caption=chart.caption + note))
    return charts


def _figure_11(lab: Lab) -> Outputs:
    charts = []
    for criterion in ("fptC", "fptR"):
        seeds = [seed for used, seed in printed.FIGURE_11 if used == criterion]
        printed_runs = len(seeds)
        wanted = printed_runs + min(lab.scale - 1, MOST_EXTRA_RUNS)
        if lab.seed != PAPER_SEED:
            seeds, note = [], f", drawn from seed {lab.seed}"
        elif wanted > len(seeds):
            note = f", of which the first {len(seeds)} are the paper's own"
        else:
            note = ", the paper's own"
        seeds = seeds or batch_seeds(lab.seed, printed_runs).tolist()
        seeds += batch_seeds(lab.seed + 1, wanted - printed_runs).tolist()
        recordings = [record("darts", 5, criterion, seed, limit=PAPER_LIMIT) for seed in seeds]
        charts.append(comparison_chart(recordings, f"Figure 11: darts under {criterion}", note))
    return [*charts, exact_tables.figure_11()]


def _sweeps_caption(sweeps: Sequence[Mapping[int, Batch]]) -> str:
    """The seed, limit and number of runs behind the means that are shown."""
    batches = [batch for sweep in sweeps for batch in sweep.values()]
    parts = [f"seed {each.settings.seed}, limit {power_text(each.settings.limit)}" for each in batches]
    parts += [f"{each.settings.criterion}: means of {counted(len(each), 'run')}" for each in batches]
    return "; ".join([*dict.fromkeys(parts), "the fewest throws as cap at each k"])


def _passage(lab: Lab, solvers: Sequence[str], criteria: Sequence[str], name: str) -> list[Chart]:
    """An ECDF at k = 5 and the asymptotic model, as in Figures 12 to 14."""
    sweeps = lab.sweeps(solvers, criteria)
    last = [sweep[5] for sweep in sweeps]
    caption = "; ".join(
        describe([each for each in last if each.settings.criterion == criterion]) for criterion in criteria
    )
    ecdf = passage_chart(batch_series(last), caption, f"{name}: ECDF at k = 5")
    growth = sampled_growth_chart(sweeps, _sweeps_caption(sweeps), replicates=len(solvers) == 1)
    return [ecdf, replace(growth, title=f"{name}: mean throws against k")]


def _nothing_to_compute(_: Lab) -> Outputs:
    return []


_ITEMS: dict[str, Callable[[Lab], Outputs]] = {
    "figure-1": lambda _: [digits_table()],
    "table-1": lambda _: [exact_tables.table_1()],
    "table-2": lambda _: [exact_tables.table_2()],
    "table-3": _nothing_to_compute,
    "figure-2": lambda _: [series.terms_chart(), series.error_chart(), exact_tables.figure_2()],
    "figures-3-6": _geometries,
    "table-4": lambda lab: [plain_tables.table_4(lab)],
    "figure-7": lambda lab: [plain.t95_chart(), plain_tables.figure_7(lab)],
    "table-5": lambda _: [exact_tables.table_5()],
    "figure-8": lambda _: [exact_tables.figure_8()],
    "figure-9": lambda lab: [*plain.mean_charts(lab.plain_grid(), str(lab)), plain_tables.plain_summary(lab)],
    "figure-10": lambda lab: [*plain.spread_charts(lab.plain_grid(), str(lab)), plain_tables.figure_10(lab)],
    "figure-11": _figure_11,
    "figure-12": lambda lab: [
        *_passage(lab, ["darts"], ["fptC", "fptR"], "Figure 12, darts"),
        passage_tables.means_by_k(lab, ("darts",)),
    ],
    "table-6": lambda lab: [passage_tables.table_6(lab)],
    "figure-13": lambda lab: [
        *(chart for name in NEEDLES for chart in _passage(lab, [name], ["fptC", "fptR"], f"Figure 13, {name}")),
        passage_tables.means_by_k(lab, NEEDLES),
    ],
    "table-7": lambda lab: [passage_tables.table_7(lab)],
    "figure-14": lambda lab: _passage(lab, PAPER_SOLVERS, ["fptR"], "Figure 14"),
    "table-8": _nothing_to_compute,
    "table-9": _nothing_to_compute,
    "table-10": lambda lab: [plain_tables.table_10(lab)],
    "table-11": lambda lab: [passage_tables.table_11(lab)],
    "board-figure-1": lambda _: [
        curve_chart({"standard": BOARDS["standard"]}, "Supplement, Figure 1: best expected score"),
        decline_table(),
    ],
    "board-figure-2": lambda _: [
        board_chart(board, f"Supplement, Figure 2: {name}")
        for name, board in with_classics((20, *BOARDS["curtis"][:0:-1]), "Curtis mirrored").items()
    ],
    "board-figure-3": lambda lab: [
        curve_chart(with_classics(), "Supplement, Figure 3: three boards", span=(15, 60)),
        claims_table(lab.seed, 500_000 * lab.scale, lab.progress),
    ],
}


@remembered(64)
def _compute(key: str, seed: int, scale: int, progress: Progress) -> Outputs:
    return tuple(_ITEMS[key](Lab(seed, scale, progress)))


def compute(key: str, seed: int = PAPER_SEED, scale: int = 1, progress: Progress = quiet) -> Outputs:
    """An item's charts and tables, from the cache if anyone has asked before."""
    return _compute(key, *((seed, scale) if ENTRIES[key].random else (PAPER_SEED, 1)), progress=progress)
