"""Seeded inputs that nothing was tuned to."""

import numpy as np

_RNG = np.random.default_rng(2027)


def fresh_board() -> tuple[int, ...]:
    """One that no cache has seen."""
    return tuple((_RNG.permutation(20) + 1).tolist())


def board_text() -> str:
    return ",".join(map(str, fresh_board()))


def table_of_runs(rows: int, separator: str = ",", decimal: str = ".") -> bytes:
    rng = np.random.default_rng(rows)
    runs = zip(rng.choice(["old", "new"], rows), np.minimum(rng.lognormal(3, 1.5, rows), 600).round(3), strict=True)
    lines = (f"{name},{seconds},{'solved' if seconds < 600 else 'timeout'}" for name, seconds in runs)
    return "\n".join(["solver,seconds,status", *lines]).replace(",", separator).replace(".", decimal).encode()


def benchmark_table(solvers: int, instances: int, seeds: int) -> bytes:
    rng = np.random.default_rng(solvers)
    means = np.outer(rng.lognormal(0, 0.4, solvers), rng.lognormal(3, 2, instances))
    costs = np.minimum(means[..., None] * rng.exponential(size=(*means.shape, seeds)), 600).round(3)
    lines = (
        f"s{s},p{i}.cnf,{n},{cost},{'ok' if cost < 600 else 'timeout'}" for (s, i, n), cost in np.ndenumerate(costs)
    )
    return "\n".join(["solver,instance,seed,seconds,status", *lines]).encode()


def class_tally(students: int) -> str:
    return "name,throws,hits\n" + "".join(f"{n},{100 + n % 7},{60 + n % 9}\n" for n in range(students))


def dart_scores(darts: int) -> str:
    return " ".join(map(str, _RNG.choice([20, 1, 5, 25, 3, 19, 7, 12, 50, 2, 57, 16], darts)))
