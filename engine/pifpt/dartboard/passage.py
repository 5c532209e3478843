"""The search as a stochastic solver: the steps until it first reaches a target difficulty."""

import numpy as np

from pifpt.dartboard.chain import DOUBT, SLICE, Chain
from pifpt.dartboard.hardness import difficulty, goal_name
from pifpt.dartboard.settings import ABOVE, SEARCH_CAP, SEARCH_LIMIT, SEARCH_SEED, SEARCHES, SIGMA, THETA
from pifpt.progress import Progress, part, quiet
from pifpt.runlengths.comparison import Comparison
from pifpt.runlengths.entrants import Entrant
from pifpt.runlengths.sample import Sample
from pifpt.stream import batch_seeds
from pifpt.workers import take_turn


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
    sigma, greed, count = sigma and SIGMA.parse(sigma), THETA.parse(theta), SEARCHES.parse(runs)
    target, short, long = target_difficulty(above, sigma), SEARCH_CAP.parse(cap), SEARCH_LIMIT.parse(limit)
    endings = []
    for index, own in enumerate(batch_seeds(SEARCH_SEED.parse(seed), 2 * count).tolist()):
        chain, step = Chain(sigma, greed, own), part(progress, index, 2 * count)
        endings.append(_first_passage(chain, sigma, target, long if index < count else short, long, step))
    steps, censored = np.transpose(endings).reshape(2, 2, count)
    return list(map(Sample, steps, censored, ("the search without restarts", f"the search with cap {short:,}")))


def compare_restarts(
    above: float, sigma: float | None, cap: int, runs: int, seed: int, theta: float, limit: int, progress: Progress
) -> tuple[Comparison, str]:
    """The two samples of `steps_to_target` compared, and their settings in words."""
    samples = steps_to_target(above, sigma, cap, runs, seed, theta, limit, progress)
    caption = f"steps to {target_text(above, sigma)}, θ = {theta:g}, seed {seed}, limit {limit:,}"
    return Comparison(map(Entrant, samples), "steps"), caption
