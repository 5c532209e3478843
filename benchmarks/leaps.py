"""Leaps and exact answers, each also against throwing every throw with our own kernel."""

from functools import partial
from itertools import product

from measure import peak_megabytes, timed

import pifpt
from pifpt.pi.solvers import SOLVERS
from pifpt.text import Table
from pifpt.workers import CORES


def main() -> None:
    pifpt.exact(k=2, length="1/2", solver="needles1")  # load the kernels
    rates = {
        name: 1e8 / timed(partial(pifpt.run, name, 15, "plain", limit=1e8, real_throws=1e8), 2)[0] for name in SOLVERS
    }

    def row(label: str, plans: list[pifpt.Settings], runs: int, threads: int = CORES) -> list[object]:
        seconds, batches = timed(
            lambda: [pifpt.batch(plan, runs=runs, replicates=1, threads=threads) for plan in plans]
        )
        thrown = sum(each.throws.cost.sum(dtype=float) / rates[each.settings.solver] for each in batches) / threads
        return [label, seconds, round(runs * len(plans) / seconds), thrown / seconds]

    rows = [
        row(
            "fptR, 4 solvers × k = 1…15 × 1,100",
            [pifpt.settings(s, k, "fptR") for s, k in product(SOLVERS, range(1, 16))],
            1100,
        )
    ]
    rows += [row(f"{name} fptC, k = 15 × 1,100", [pifpt.settings(name, 15)], 1100) for name in SOLVERS]
    rows += [
        row(f"{name} fptC, k = 5, leaps only, one core", [pifpt.settings(name, real_throws=0)], 50_000, 1)
        for name in SOLVERS
    ]
    print(Table("Leaps", ("job", "seconds", "runs a second", "× real throws"), rows))
    kinds = {
        "fptC": {},
        "best cap": {"cap": "best"},
        "cap 100,000": {"cap": 10**5},
        "cap 5,000,000": {"cap": 5 * 10**6},
        "plain": {"criterion": "plain", "limit": 10**7},
    }
    bands = {"k ≤ 5": range(1, 6), "k = 6": [6], "k = 7": [7], "k = 8": [8], "k = 15": [15]}
    rows = [
        [
            kind,
            *(
                max(timed(partial(pifpt.exact, s, k, **options))[0] for s, k in product(SOLVERS, ks))
                if not kind.startswith("cap") or ks[0] < 9
                else None
                for ks in bands.values()
            ),
        ]
        for kind, options in kinds.items()
    ]
    print(f"\n{Table('Exact answers: seconds for the slowest solver', ('answer', *bands), rows)}")
    print(f"\nPeak memory: {peak_megabytes():.0f} MB")


if __name__ == "__main__":
    main()
