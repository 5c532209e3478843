"""Sixty students on one server, on loopback. Usage: classroom.py [WAVES]"""

import asyncio
import random
import sys
import tempfile
from time import perf_counter
from typing import Any

import measure  # noqa: F401
import numpy as np
import psutil
from scipy.stats import spearmanr
from student import Student

from driver import PANEL, PIFPT, serving
from pifpt.text import Table, cell_text

CLASS = 60
SEES_PLOTS = "exact mean"


async def join_cost(address: str, process: Any, seed: int, until: str) -> float:
    """Server CPU seconds for a visitor with a seed of their own."""
    server, student = psutil.Process(process.pid), Student()
    before = sum(server.cpu_times()[:2])
    await student.join(address, f"seed={seed}", until)
    await asyncio.sleep(0.3)
    student.leave()
    return sum(server.cpu_times()[:2]) - before


async def join_costs(address: str, process: Any) -> Any:
    """The mean cost for us and for the baseline, once both are warm. They take turns, as the machine's speed drifts."""
    with serving([part.replace("app.py", "benchmarks/page_app.py") for part in PANEL]) as (page, other):
        servers = (address, process, SEES_PLOTS), (page.replace("/app", "/page_app"), other, "")
        costs = [[await join_cost(a, p, seed, until) for a, p, until in servers] for seed in range(18)]
    return np.mean(costs[3:], axis=0)


async def attend(address: str, place: int, all_in: asyncio.Barrier) -> tuple[float, list[float], int]:
    """One student's lesson: when they saw plots, each wait for a new seed, and how much went wrong."""
    rng, student, began = random.Random(place), Student(), perf_counter()
    seeds = [rng.randrange(10**9) for _ in range(6)]
    await asyncio.sleep(10 * (place % CLASS) / CLASS)
    await student.join(address, f"seed={seeds[0]}", SEES_PLOTS)
    arrived, waits = perf_counter() - began, []
    await all_in.wait()
    chores = ["change"] * 4 + ["export", "batch"]
    for chore in rng.sample(chores, len(chores)):
        await asyncio.sleep(rng.uniform(4, 20))  # watching the run, which costs the server nothing
        if chore == "change":
            seed = seeds[len(waits) + 1]
            waits.append(await student.type("Seed", str(seed), f"Run 1, seed {seed}"))
        elif chore == "export":
            await student.tell("ChartCard", ".png", "trace", action="download", kind="PNG")
        else:
            await student.tell("Header", "with the fitted model", action="set", name="tab", value="batch")
            await student.tell("Header", action="set", name="tab", value="live")
    student.leave()
    return arrived, waits, len(student.errors) + len(student.seeds_seen - set(seeds))


async def wave(address: str, process: Any, number: int) -> list[Any]:
    all_in, server = asyncio.Barrier(CLASS), psutil.Process(process.pid)
    arrived, waits, faults = zip(
        *await asyncio.gather(*(attend(address, CLASS * number + place, all_in) for place in range(CLASS))), strict=True
    )
    await asyncio.sleep(47)  # the server keeps a page for 30 s, in case it reconnects
    middle, slow = 1000 * np.quantile(np.concatenate(waits), [0.5, 0.95])
    return [
        number + 1,
        max(arrived),
        spearmanr(range(CLASS), arrived)[0],
        middle,
        slow,
        sum(faults),
        sum(each.memory_info().rss for each in (server, *server.children())) / 2**20,
        server.cpu_percent(2),
    ]


async def beside_a_hog(address: str) -> float:
    """The worst wait in Live, in ms, while someone runs the largest batch in six tabs."""
    hogs, student = [Student() for _ in range(6)], Student()
    for hog in hogs:
        await hog.join(address, "tab=batch&solvers=needles3,needles2&runs=100000&replicates=10", "95% band")
    await student.join(address, "", SEES_PLOTS)
    waits = [
        await student.type("Seed", str(seed), f"Run 1, seed {seed}") + (await asyncio.sleep(0.3) or 0)
        for seed in range(20)
    ]
    for each in (*hogs, student):
        each.leave()
    return 1000 * max(waits)


async def main(waves: int, log: Any) -> None:
    with serving(PIFPT, log=log) as (address, process):
        ours, baseline = await join_costs(address, process)
        print(
            f"Server CPU a join: {1000 * ours:.0f} ms, {ours / baseline:.2f} of the baseline's "
            f"{1000 * baseline:.0f} ms",
            flush=True,
        )
        rows = []
        for number in range(waves):
            rows.append(await wave(address, process, number))
            print(*map(cell_text, rows[-1]), file=sys.stderr, flush=True)
        columns = (
            "wave",
            "all see plots (s)",
            "in order (rank correlation)",
            "change: median (ms)",
            "95% (ms)",
            "faults",
            "then: MB",
            "CPU %",
        )
        print(Table(f"{CLASS} students", columns, rows), flush=True)
        print(f"Worst wait in Live beside six of the largest batches: {await beside_a_hog(address):.0f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryFile("w+") as server_log:
        asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 5, server_log))
        server_log.seek(0)
        print(f"Tracebacks in the server's log: {server_log.read().count('Traceback')}")
