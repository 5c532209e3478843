"""Growing schedules against a fixed cap, in processor time on one core."""

from functools import partial
from itertools import product
from time import process_time

import numpy as np
from measure import timed

import pifpt
from pifpt.pi.kernels.records import ENDING
from pifpt.pi.kernels.walk import new_walk, rules_of, walk_seeds
from pifpt.pi.schedules import SCHEDULES
from pifpt.pi.solvers import SOLVERS
from pifpt.pi.target import MOST_THROWS
from pifpt.stream import batch_seeds
from pifpt.text import Table

GROWING = [name for name, schedule in SCHEDULES.items() if schedule.grows]


def nanoseconds(settings: pifpt.Settings, runs: int) -> float:
    """What a batch takes for each leap or, if it makes none, for each throw."""
    endings = np.zeros(runs, ENDING)
    endings["seed"] = batch_seeds(1, runs)

    def steps() -> int:
        walk = new_walk()
        walk_seeds(settings, rules_of(settings), endings, walk)
        return int(walk["leaps"] or endings["throws"].sum())

    seconds, count = timed(steps, 3, process_time)
    return 1e9 * seconds / count


def cost_row(step: str, k: int, runs: int) -> list[object]:
    """The range of a fixed cap's cost over the solvers, and each growing schedule's worst ratio to it."""
    real_throws = MOST_THROWS if step == "throw" else 0
    costs = {
        name: np.array(
            [nanoseconds(pifpt.settings(s, k, schedule=name, real_throws=real_throws), runs) for s in SOLVERS]
        )
        for name in SCHEDULES
    }
    fixed = costs["fixed"]
    return [step, k, f"{fixed.min():.1f} to {fixed.max():.1f}", *((costs[name] / fixed).max() for name in GROWING)]


def slowest_exact(schedule: str, cap: int | None) -> float:
    answers = (partial(pifpt.exact, s, k, schedule=schedule, cap=cap) for s, k in product(SOLVERS, range(1, 6)))
    return max(timed(each, clock=process_time)[0] for each in answers)


def main() -> None:
    pifpt.exact(k=2, length="1/2", solver="needles1")  # load the kernels
    pifpt.run()
    rows = [cost_row("throw", k, runs) for k, runs in ((1, 20_000), (3, 10_000), (5, 3000), (7, 20))]
    rows += [cost_row("leap", k, runs) for k, runs in ((3, 20_000), (5, 10_000), (7, 2000), (10, 300), (15, 30))]
    columns = "each", "k", "fixed, ns", *(f"{name} ÷ fixed" for name in GROWING)
    print(Table("A batch from the default cap, for the worst solver", columns, rows))
    rows = [[name, slowest_exact(name, None), slowest_exact(name, 1)] for name in GROWING]
    print(f"\n{Table('Exact answers at k ≤ 5: seconds for the slowest', ('schedule', 'default cap', 'cap 1'), rows)}")


if __name__ == "__main__":
    main()
