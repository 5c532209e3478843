"""Real throws on one core, against C, numpy and R; then two threads against one."""

import shutil
import subprocess
import tempfile
from functools import partial

import numpy as np
from measure import HERE, peak_megabytes, timed

import pifpt
from pifpt.pi.solvers import SOLVERS
from pifpt.text import Table


def numpy_rate(settings: pifpt.Settings, chunks: int = 200, size: int = 2**15) -> float:
    """Throws a second by chunks, with the same geometry and stopping rule, on numpy's own faster generator."""
    goal, grids, rng = settings.target, SOLVERS[settings.solver].families, np.random.default_rng(1)

    def throw() -> int:
        throws = misses = 0
        for _ in range(chunks):
            u, v = rng.uniform(-1, 1, (2, size))
            norm = u * u + v * v
            hit = norm <= 1
            if grids:
                (x, y), u, v, norm = 4 * rng.random((2, hit.sum())), u[hit], v[hit], norm[hit]
                families = [(y, v)] + [(x, u)] * (grids == 2)
                families += [(x + s * y / 2, 0.75**0.5 * u + s * v / 2) for s in (1, -1)] if grids == 3 else []
                hit = np.any([4 * (c - np.rint(c)) ** 2 * norm < reach**2 for c, reach in families], axis=0)
            counts = misses + np.cumsum(~hit)
            rate = counts / np.arange(throws + 1, throws + len(hit) + 1)
            np.any((rate > float(goal.low)) & (rate < float(goal.high)))
            throws, misses = throws + len(hit), counts[-1]
        return throws

    seconds, throws = timed(throw, 2)
    return throws / seconds


def r_rate() -> float:
    """Throws a second in R, or NaN where R is not installed."""
    if not shutil.which("Rscript"):
        return float("nan")
    throws, seconds = map(float, subprocess.check_output(["Rscript", HERE / "template.R"]).split())
    return throws / seconds


def main() -> None:
    rows, in_r = [], r_rate()
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["cc", "-O3", "-march=native", HERE / "obvious.c", "-o", f"{folder}/obvious", "-lm"], check=True)
        for solver in SOLVERS:
            for criterion, runs in (("fptC", 600), ("fptR", 4000)):
                settings = pifpt.settings(solver, 5, criterion, 77, limit=10**7)
                work = partial(pifpt.batch, settings, runs=runs, replicates=1, threads=1)
                seconds, batch = timed(work, 3)
                goal, total = settings.target, int(batch.throws.cost.sum())
                flags = SOLVERS[solver].families, float(goal.low), float(goal.high), settings.cap or -1, settings.limit
                command = [f"{folder}/obvious", *map(str, (*flags, *batch.endings["seed"]))]
                throws_in_c, seconds_in_c = map(float, subprocess.check_output(command).split())
                assert throws_in_c == total, "the baseline must make the very same runs"
                rate = total / seconds
                others = (
                    (rate / numpy_rate(settings), rate / in_r if solver == "darts" else None)
                    if criterion == "fptC"
                    else (None, None)
                )
                rows.append(
                    [f"{solver} {criterion}", rate / 1e6, total / seconds_in_c / 1e6, seconds_in_c / seconds, *others]
                )
    print(Table("Million throws a second on one core, k = 5", ("runs", "pifpt", "C", "× C", "× numpy", "× R"), rows))
    one, two = (timed(partial(pifpt.batch, "needles2", runs=500, limit=10**7, threads=n), 2)[0] for n in (1, 2))
    print(f"\nTwo threads: {one / two:.2f}× one")
    for throws in (10**5, 10**9):
        pifpt.record(criterion="plain", limit=throws, real_throws=throws)
        print(f"Peak memory after recording {throws:,} real throws: {peak_megabytes():.0f} MB")


if __name__ == "__main__":
    main()
