"""The search as a stochastic solver: the steps until it first reaches a target difficulty."""

from typing import Any

import numpy as np

from pifpt.dartboard.chain import DOUBT, SLICE, Chain
from pifpt.dartboard.hardness import difficulty
from pifpt.dartboard.settings import ABOVE, SEARCH_CAP, SEARCH_LIMIT, SEARCH_SEED, SEARCHES, SIGMA, THETA
from pifpt.runlengths.sample import Sample
from pifpt.stream import batch_seeds
from pifpt.workers import Progress, part, quiet, take_turn


def target_difficulty(above: float | None = None, sigma: float | None = None) -> float:
    """The difficulty that is this many percent above that of Curtis's board."""
    return difficulty("curtis", sigma) * (1 + ABOVE.parse(above) / 100)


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
        progress(0)
    return chain.steps, not passed


def steps_to_target(
    above: float | None = None,
    sigma: float | None = None,
    cap: int | None = None,
    runs: int | None = None,
    seed: int | None = None,
    theta: float | None = None,
    limit: int | None = None,
    progress: Progress = quiet,
) -> list[Sample]:
    """Searches from random boards to `above` percent over Curtis: one sample without restarts, and one with."""
    sigma, cap, limit, runs = (
        sigma and SIGMA.parse(sigma),
        SEARCH_CAP.parse(cap),
        SEARCH_LIMIT.parse(limit),
        SEARCHES.parse(runs),
    )
    target, greed = target_difficulty(above, sigma), THETA.parse(theta)
    counts: Any = runs, cap, limit
    seeds, samples = batch_seeds(SEARCH_SEED.parse(seed), 2 * counts[0]).reshape(2, -1).tolist(), []
    for half, (name, each_cap) in enumerate(
        [("the plain search", counts[2]), (f"the search with cap {cap:,}", counts[1])]
    ):
        endings = []
        for index, own in enumerate(seeds[half]):
            step = part(progress, half * counts[0] + index, 2 * counts[0])
            endings.append(_first_passage(Chain(sigma, greed, own), sigma, target, each_cap, counts[2], step))
        steps, censored = np.transpose(endings)
        samples.append(Sample(steps, censored, name))
    return samples
