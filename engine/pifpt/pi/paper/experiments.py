"""The paper's random experiments at its sample sizes, or `scale` times them, and its limit of 10⁷ throws."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray

from pifpt.pi.batches import Batch, batch
from pifpt.pi.settings import PAPER_LIMIT, PAPER_SEED, Settings, settings
from pifpt.progress import Progress, part, quiet, remembered
from pifpt.text import counted, power_text

PAPER_SOLVERS = "darts", "needles1", "needles2", "needles3"
PLAIN_THROWS = tuple(10**power for power in range(1, 8))
RUNS, REPLICATES = 100, 11


@remembered(200)
def _batch(chosen: Settings, runs: int, replicates: int, progress: Progress) -> Batch:
    return batch(chosen, runs=runs, replicates=replicates, progress=progress)


@dataclass(frozen=True)
class Lab:
    """Runs experiments for one seed and sample size. Their results are cached for every visitor."""

    seed: int = PAPER_SEED
    scale: int = 1
    progress: Progress = quiet

    @property
    def runs(self) -> int:
        return RUNS * self.scale

    def __str__(self) -> str:
        """The settings of one sample. A batch may hold several, which `describe` counts."""
        return f"seed {self.seed}, {counted(self.runs, 'run')} a sample, limit {power_text(PAPER_LIMIT)}"

    def describe(self, batches: Iterable[Batch]) -> str:
        """The seed, and the runs that these batches hold, as in "seed 1215, 1,100 runs under fptR, limit 10⁷"."""
        sizes, limits = [], []
        for each in batches:
            sizes.append(f"{counted(len(each), 'run')} under {each.settings.criterion}")
            if not each.plain:
                limits.append(f"limit {power_text(each.settings.limit)}")
        return ", ".join(dict.fromkeys([f"seed {self.seed}", *sizes, *limits]))

    def paper_sized(self, values: NDArray[np.number]) -> NDArray[np.number]:
        """A batch's values cut into rows, each as large as the paper's own experiment."""
        return values.reshape(self.scale, -1)

    def averaging_note(self, what: str, printed_runs: int) -> str:
        """Says that these statistics, which depend on the size of a sample, were averaged over `paper_sized` rows."""
        if self.scale == 1:
            return ""
        return (
            f"{what} depend on the number of runs, so each is averaged over {self.scale} samples of the paper's "
            f"{printed_runs:,} runs."
        )

    def plain(self, solver: str, throws: int, k: int = 5, seed: int | None = None, progress: Progress = quiet) -> Batch:
        return _batch(
            settings(solver, k, "plain", self.seed if seed is None else seed, limit=throws),
            self.runs,
            1,
            progress=progress,
        )

    def plain_grid(self) -> dict[str, list[Batch]]:
        """For each solver, the same seeds stopped at 10, 100, … 10⁷ throws."""
        grid = {}
        for index, name in enumerate(PAPER_SOLVERS):
            *quick, slow = PLAIN_THROWS
            grid[name] = [self.plain(name, throws) for throws in quick]
            grid[name].append(self.plain(name, slow, progress=part(self.progress, index, len(PAPER_SOLVERS))))
        return grid

    def passage(
        self, solver: str, criterion: str, k: int = 5, replicates: int | None = None, progress: Progress = quiet
    ) -> Batch:
        """By default one sample under fptC and eleven under fptR, as in the paper."""
        replicates = replicates or (REPLICATES if criterion == "fptR" else 1)
        return _batch(
            settings(solver, k, criterion, self.seed, limit=PAPER_LIMIT), self.runs, replicates, progress=progress
        )

    def sweeps(self, solvers: Iterable[str], criteria: Iterable[str]) -> list[dict[int, Batch]]:
        """For each solver and criterion, its batches at k = 1 to 5."""
        pairs = list(product(solvers, criteria))
        return [
            {
                k: self.passage(*pair, k, progress=part(self.progress, 5 * i + k - 1, 5 * len(pairs)))
                for k in range(1, 6)
            }
            for i, pair in enumerate(pairs)
        ]
