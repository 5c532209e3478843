"""The search as a stochastic solver: the steps until it first reaches a target difficulty."""

from typing import TYPE_CHECKING

import numpy as np

from pifpt.dartboard.chain import DOUBT, SLICE, Chain
from pifpt.dartboard.hardness import difficulty, goal_name
from pifpt.dartboard.settings import ABOVE, SEARCH_CAP, SEARCH_LIMIT, SEARCH_SEED, SEARCHES, SIGMA, THETA
from pifpt.keywords import checks_keywords
from pifpt.progress import Progress, part, quiet
from pifpt.results import Result
from pifpt.runlengths.comparison import Comparison
from pifpt.runlengths.entrants import Entrant
from pifpt.runlengths.sample import Sample
from pifpt.stream import batch_seeds
from pifpt.text import Table
from pifpt.workers import take_turn

if TYPE_CHECKING:
    import pandas as pd


class Passages(list[Sample], Result):
    """The steps of searches without restarts, and of those with them. `settings` says in words what they sought."""

    def __init__(self, samples: list[Sample], settings: str) -> None:
        super().__init__(samples)
        self.settings = settings

    def compared(self) -> Comparison:
        return Comparison(map(Entrant, self), "steps")

    def to_frame(self) -> "pd.DataFrame":
        """One row a search."""
        import pandas as pd

        return pd.concat([sample.to_frame() for sample in self], ignore_index=True)

    def _shown(self) -> list[Table | str]:
        return [self.settings, *(sample.table() for sample in self)]


def target_difficulty(above: float | None = None, sigma: float | None = None) -> float:
    """The difficulty that is this many percent above that of Curtis's board."""
    return difficulty("curtis", sigma) * (1 + ABOVE.parse(above) / 100)


def target_text(above: float, sigma: float | None) -> str:
    return f"{goal_name(sigma)} ≤ {target_difficulty(above, sigma):.3f}"


def _first_passage(
    chain: Chain, sigma: float | None, target: float, cap: int, limit: int, progress: Progress
) -> tuple[int, bool]:
    """The steps, and whether the limit came first. The exact difficulty decides each close call."""
    near = chain.scale * target + DOUBT

    def there() -> bool:
        return chain.value <= near and difficulty(chain.board, sigma) <= target

    def run_to(until: int) -> bool:
        while chain.steps < until:
            if chain.advance(min(until, (chain.steps // cap + 1) * cap), near) and there():
                return True
            if chain.steps % cap == 0 and chain.steps < limit:
                chain.restart()
                if there():
                    return True
        return False

    passed = there()
    while not passed and chain.steps < limit:
        passed = take_turn(run_to, min(chain.steps + min(SLICE, 100 * cap), limit))
        progress(chain.steps / limit)
    return chain.steps, not passed


@checks_keywords
def steps_to_target(
    above: float = ABOVE.default,
    sigma: float | None = None,
    cap: int = SEARCH_CAP.default,
    runs: int = SEARCHES.default,
    seed: int = SEARCH_SEED.default,
    theta: float = THETA.default,
    limit: int = SEARCH_LIMIT.default,
    progress: Progress = quiet,
) -> Passages:
    """The steps that searches from random boards take to reach a target difficulty.

    Parameters
    ----------
    above : float, default 1
        The target, in percent above the difficulty of Curtis's board.
    sigma : float, optional
        A spread in mm at which to take f, the best expected score; by default its integral is taken.
    cap : int, default 5000
        Steps before a search with restarts takes a fresh random board.
    runs : int, default 100
        Searches without restarts, and as many with.
    seed : int, default 1
        What the searches' seeds are drawn from.
    theta : float, default 2
        The higher, the fewer swaps to an easier board are taken.
    limit : int, default 10⁶
        The steps at which a search is censored.
    progress : callable, optional
        Told the fraction done. It stops the work by raising.

    Returns
    -------
    Passages
        A list of two samples: the steps without restarts, and then with them.

    Examples
    --------
    >>> without, restarted = pifpt.dartboard.steps_to_target(above=5, sigma=25, cap=300, runs=3)
    >>> restarted.name, len(restarted)
    ('the search with cap 300', 3)
    """
    if sigma is not None:
        sigma = SIGMA.parse(sigma)
    theta, runs = THETA.parse(theta), SEARCHES.parse(runs)
    cap, limit = SEARCH_CAP.parse(cap), SEARCH_LIMIT.parse(limit)
    target = target_difficulty(above, sigma)
    endings = []
    for index, own_seed in enumerate(batch_seeds(SEARCH_SEED.parse(seed), 2 * runs).tolist()):
        chain = Chain(sigma, theta, own_seed)
        own_cap = limit if index < runs else cap
        endings.append(_first_passage(chain, sigma, target, own_cap, limit, part(progress, index, 2 * runs)))
    steps, censored = np.transpose(endings)
    samples = [
        Sample(steps[:runs], censored[:runs], "the search without restarts"),
        Sample(steps[runs:], censored[runs:], f"the search with cap {cap:,}"),
    ]
    return Passages(samples, f"steps to {target_text(above, sigma)}, θ = {theta:g}, seed {seed}, limit {limit:,}")


def compare_restarts(
    above: float, sigma: float | None, cap: int, runs: int, seed: int, theta: float, limit: int, progress: Progress
) -> tuple[Comparison, str]:
    """The two samples of `steps_to_target` compared, and their settings in words."""
    passages = steps_to_target(above, sigma, cap, runs, seed, theta, limit, progress)
    return passages.compared(), passages.settings
