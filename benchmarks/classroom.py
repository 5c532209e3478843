"""Waves of sixty students on one server, and its memory once each has left. Usage: classroom.py [WAVES]

`servers.py` says how to measure another checkout.
"""

import asyncio
import random
import sys
from typing import Any

import numpy as np
from crowds import SEES_PLOTS, SEES_RUN, arrive, cost
from servers import Server, started
from student import Student

from pifpt.text import Table, cell_text

CLASS = 60
COLUMNS = ("wave", "all see plots (s)", "change: median (ms)", "95% (ms)", "faults", "MB", "once gone: MB", "CPU %")


async def attend(student: Student, first_seed: int) -> tuple[list[float], int]:
    """One student's lesson: each wait for a new seed, and how much went wrong."""
    rng, seeds, waits = random.Random(first_seed), [first_seed], []
    chores = ["change"] * 4 + ["export", "batch"]
    for chore in rng.sample(chores, len(chores)):
        await asyncio.sleep(rng.uniform(4, 20))  # watching the run, which costs the server nothing
        if chore == "change":
            seeds.append(rng.randrange(10**9))
            waits.append(await student.set("seed", seeds[-1], f"{SEES_RUN} {seeds[-1]}"))
        elif chore == "export":
            await student.tell("ChartCard", ".png", place=1, action="download", kind="PNG")
        else:
            await student.set("tab", "batch", "with the fitted model")
            await student.set("tab", "live")
    return waits, len(student.errors) + len(student.seeds_seen - set(seeds))


async def wave(server: Server, number: int) -> list[Any]:
    seeds = range(CLASS * number, CLASS * (number + 1))
    students, arrived = await arrive(server, [f"seed={seed}" for seed in seeds], SEES_PLOTS, over=10)
    waits, faults = zip(*await asyncio.gather(*map(attend, students, seeds)), strict=True)
    in_class = server.megabytes()
    for student in students:
        student.leave()
    await asyncio.sleep(47)  # the server keeps a page for 30 s, in case it reconnects
    middle, slow = 1000 * np.quantile(waits, [0.5, 0.95])
    idle = server.megabytes(), server.process.cpu_percent(2)
    return [number + 1, max(arrived), middle, slow, sum(faults), in_class, *idle]


async def beside_a_hog(server: Server) -> float:
    """The worst wait in Live, in ms, while someone runs a batch of two million runs in six tabs."""
    large = "tab=batch&solvers=needles3,needles2&runs=100000&replicates=10"
    hogs, _ = await arrive(server, [f"{large}&seed={seed}" for seed in range(6)], "95% band")
    (student,), _ = await arrive(server, [""], SEES_PLOTS)
    waits = []
    for seed in range(20):
        waits.append(await student.set("seed", seed, f"{SEES_RUN} {seed}"))
        await asyncio.sleep(0.3)
    for each in (*hogs, student):
        each.leave()
    return 1000 * max(waits)


async def main(waves: int) -> None:
    with started("pifpt serve") as server:
        await cost(server, [""], SEES_PLOTS)
        rows = []
        for number in range(waves):
            rows.append(await wave(server, number))
            print(*map(cell_text, rows[-1]), file=sys.stderr, flush=True)
        print(Table(f"{CLASS} students", COLUMNS, rows), flush=True)
        print(f"Worst wait in Live beside six large batches: {await beside_a_hog(server):.0f} ms")


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 5))
