"""The search for a hard board. The chain proposes; every value that is reported is then scored exactly."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from pifpt.dartboard.board import BOARDS, Board, BoardLike, as_board, canonical
from pifpt.dartboard.chain import SLICE, Chain
from pifpt.dartboard.hardness import difficulty, goal_name, harder_ranges, ranges_text
from pifpt.dartboard.settings import SEARCH_SEED, SIGMA, STEPS, THETA
from pifpt.keywords import checks_keywords
from pifpt.progress import Progress, quiet
from pifpt.results import Result
from pifpt.text import Rounded, Table, counted
from pifpt.workers import take_turn

if TYPE_CHECKING:
    import pandas as pd

FINALISTS = 30
_MARGIN = 0.8  # boards this close to the best tabulated value may be better in truth


@dataclass(frozen=True, eq=False, repr=False)
class Search(Result):
    """The hardest board so far.

    `visits` and `records` are rows of (step, difficulty): of the chain, and of each new best.
    """

    board: Board
    value: float
    curtis: float
    sigma: float | None
    steps: int
    visits: NDArray[np.float64]
    records: NDArray[np.float64]
    settings: str

    def as_dict(self) -> dict[str, Any]:
        facts = {key: getattr(self, key) for key in ("value", "curtis", "sigma", "steps")}
        return {"board": list(self.board), **facts, "found_at": int(self.records[-1, 0])}

    def to_frame(self) -> "pd.DataFrame":
        """One row for each sampled step of the chain and each new `record`, with the exact value of its board."""
        import pandas as pd

        steps, values = np.r_[self.visits, self.records].T
        frame = pd.DataFrame({"step": steps.astype(int), "value": values})
        frame["record"] = frame.index >= len(self.visits)
        return frame.drop_duplicates(["step", "value"], keep="last").sort_values("step", ignore_index=True)

    def _shown(self) -> list[Table | str]:
        boards = {"best found": (self.board, self.value), "Curtis": (BOARDS["curtis"], self.curtis)}
        rows = [(name, ", ".join(map(str, board)), Rounded(value, 6)) for name, (board, value) in boards.items()]
        return [Table(self.settings, ("board", "clockwise from the top", goal_name(self.sigma)), rows), repr(self)]

    def __repr__(self) -> str:
        ours, theirs = (f"{value:.{4 if self.sigma else 3}f}" for value in (self.value, self.curtis))
        found = (
            f"Best after {counted(self.steps, 'step')}: {', '.join(map(str, self.board))}, with "
            f"{goal_name(self.sigma)} = {ours}."
        )
        if self.board == BOARDS["curtis"]:
            return f"{found} That is Curtis's board."
        if self.value > self.curtis - 1e-4:
            return f"{found} Curtis's board has {theirs}."
        harder = f"{found} That is harder than Curtis's {theirs}."
        if not harder_ranges(self.board, BOARDS["curtis"]):
            return harder
        return f"{harder} It is the harder for σ from {ranges_text(self.board)}, which refutes the conjecture."


@checks_keywords
def search(
    sigma: float | None = None,
    start: BoardLike | None = None,
    seed: int = SEARCH_SEED.default,
    theta: float = THETA.default,
    steps: int = STEPS.default,
    progress: Progress = quiet,
    watch: Callable[[Search], None] | None = None,
) -> Search:
    """Search for a hard board by Metropolis–Hastings, swapping two numbers at each step.

    Parameters
    ----------
    sigma : float, optional
        A spread in mm at which to take f, the best expected score; by default its integral is taken.
    start : str or sequence of int, optional
        The first board, by name or by its numbers; by default a random one.
    seed : int, default 1
        One seed, one search.
    theta : float, default 2
        The higher, the fewer swaps to an easier board are taken.
    steps : int, default 2×10⁷
        Swaps to propose.
    progress : callable, optional
        Told the fraction done. It stops the work by raising.
    watch : callable, optional
        Shown the `Search` so far, from time to time.

    Returns
    -------
    Search
        The hardest `board` that was found, its exact `value`, and that of Curtis's board as `curtis`.

    Examples
    --------
    >>> found = pifpt.dartboard.search(sigma=25, steps=300_000)
    >>> found.value < found.curtis
    True
    """
    goal = None if sigma is None else SIGMA.parse(sigma)
    first = None if start is None else as_board(start)
    total, seed, theta = STEPS.parse(steps), SEARCH_SEED.parse(seed), THETA.parse(theta)
    chain = Chain(goal, theta, seed, first)
    origin = "a random board" if first is None else ",".join(map(str, first))
    settings = f"{goal_name(goal)}, θ = {theta:g}, {counted(total, 'step')}, seed {seed}, from {origin}"
    finalists = {canonical(chain.board): (chain.value, 0)}
    scored: dict[Board, tuple[int, float]] = {}
    visits: list[tuple[int, float]] = []

    def run_to(until: int) -> None:
        while True:
            values = [value for value, _ in finalists.values()]
            full = max(values) - 1e-6 if len(values) == FINALISTS else np.inf
            if not chain.advance(until, min(min(values) + _MARGIN, full)):
                return
            finalists.setdefault(canonical(chain.board), (chain.value, chain.steps))
            if len(finalists) > FINALISTS:
                del finalists[max(finalists, key=finalists.__getitem__)]

    def rescore(board: Board, step: int) -> float:
        if board not in scored:
            scored[board] = step, take_turn(difficulty, board, goal)
        return scored[board][1]

    def so_far() -> Search:
        history = np.array(sorted(scored.values()))
        records = history[np.r_[True, history[1:, 1] < np.minimum.accumulate(history[:-1, 1])]]
        best = min(scored, key=lambda board: scored[board][::-1])
        return Search(
            best, scored[best][1], difficulty("curtis", goal), goal, chain.steps, np.array(visits), records, settings
        )

    for stop in np.unique(np.r_[0, np.geomspace(1, total, 50), np.linspace(0, total, 25)].round().astype(int)).tolist():
        while chain.steps < stop:
            take_turn(run_to, min(chain.steps + SLICE, stop))
            progress(chain.steps / total)
        lowest = min(finalists.values())[0]
        margin = _MARGIN if stop == total else 0
        for board, (value, step) in finalists.items():
            if value <= lowest + margin:
                rescore(board, step)
        visits.append((stop, rescore(canonical(chain.board), stop)))
        if watch:
            watch(so_far())
    return so_far()
