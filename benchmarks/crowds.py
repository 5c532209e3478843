"""Many visitors at once, on loopback. Usage: crowds.py [join] [cold] [batch] [search] [meeting] [lecture]

The visitors fetch the page's files and speak Bokeh's protocol, without browsers. `servers.py` says how to measure
another checkout.
"""

import asyncio
import random
import sys
from time import perf_counter

import numpy as np
from scipy.stats import spearmanr
from servers import Server, started
from student import PATIENCE, Student

SEES_PLOTS = "exact mean"
SEES_RUN = "Run 1, seed"


async def arrive(server: Server, queries: list[str], until: str, over: float = 0) -> tuple[list[Student], list[float]]:
    """Visitors who come evenly `over` some seconds, and when each saw this text: infinity if that took minutes."""
    students, began = [Student() for _ in queries], perf_counter()

    async def join(place: int) -> float:
        await asyncio.sleep(over * place / len(queries))
        try:
            await students[place].join(server.address, queries[place], until)
        except TimeoutError:
            return np.inf
        return perf_counter() - began

    return students, await asyncio.gather(*map(join, range(len(queries))))


async def cost(server: Server, queries: list[str], until: str) -> tuple[float, float]:
    """The seconds until all of these visitors see this text, and the server's CPU seconds."""
    before = server.cpu_seconds()
    students, times = await arrive(server, queries, until)
    await asyncio.sleep(0.3)
    for student in students:
        student.leave()
    return max(times), server.cpu_seconds() - before


async def one_join() -> str:
    """Each visitor has a seed of their own. The servers take turns, as the machine's speed drifts."""
    with started("pifpt serve") as ours, started("baseline") as baseline:
        turns = (ours, SEES_PLOTS), (baseline, "")
        costs = [[(await cost(each, [f"seed={n}"], until))[1] for each, until in turns] for n in range(18)]
    mine, theirs = 1000 * np.mean(costs[3:], axis=0)
    return f"Server CPU for a join: {mine:.0f} ms, {mine / theirs:.2f} of the baseline's {theirs:.0f} ms"


async def cold_start() -> str:
    with started("panel serve", compiled=False) as server:
        _, times = await arrive(server, [""] * 60, SEES_RUN, over=3)
    return (
        f"Sixty come in 3 s to a panel serve that has never run: the first sees plots after {times[0]:.1f} s, half by "
        f"{np.median(times):.1f} s and all by {max(times):.1f} s; in order to {spearmanr(range(60), times)[0]:.2f}"
    )


async def _thirty_alike(what: str, place: dict[str, str], seed: str, until: str) -> str:
    """They have Live open, and turn to the same work at once. One visitor does so first, with another seed."""

    async def turn(count: int, number: int) -> tuple[float, float]:
        query = "&".join(f"{name}={value}" for name, value in (place | {seed: number, "tab": "live"}).items())
        students, _ = await arrive(server, [query] * count, SEES_PLOTS)
        await asyncio.sleep(1)
        before = server.cpu_seconds()
        waits = await asyncio.gather(*(each.set("tab", place["tab"], until) for each in students))
        for student in students:
            student.leave()
        return max(waits), server.cpu_seconds() - before

    with started("pifpt serve") as server:
        await turn(1, 101)
        one, one_cpu = await turn(1, 102)
        try:
            thirty, cpu = await turn(30, 103)
        except TimeoutError:
            return f"{what}: one takes {one:.1f} s; thirty had not finished after {PATIENCE} s"
    return f"{what}: one takes {one:.1f} s, and thirty {thirty:.1f} s with {cpu / one_cpu:.1f} times the CPU"


async def same_batch() -> str:
    return await _thirty_alike("The same Batch", {"tab": "batch"}, "seed", "with the fitted model")


async def same_search() -> str:
    place = {"tab": "dartboard", "section": "search"}
    return await _thirty_alike("The same search", place, "search_seed", "Best after 20,000,000 steps")


async def meeting() -> str:
    query = "tab=dartboard&section=meeting"
    with started("pifpt serve") as server:
        await cost(server, [f"{query}&searches=2&search_seed=2"], "Verdict")
        await asyncio.sleep(5)  # for the process that draws exports to finish starting
        seconds, cpu = await cost(server, [query], "Verdict")
    return f"The two papers meet, at its defaults: {seconds:.1f} s, and {cpu:.1f} s of CPU"


async def lecture() -> str:
    async def change_seeds(place: int, student: Student) -> list[float]:
        rng, waits = random.Random(place), []
        for _ in range(3):
            await asyncio.sleep(rng.uniform(4, 20))
            seed = rng.randrange(10**9)
            waits.append(await student.set("seed", seed, f"{SEES_RUN} {seed}"))
        return waits

    with started("pifpt serve") as server:
        await cost(server, [""], SEES_PLOTS)
        await asyncio.sleep(5)
        before = server.cpu_seconds()
        students, times = await arrive(server, [f"seed={n}" for n in range(150)], SEES_PLOTS, over=10)
        cpu = server.cpu_seconds() - before
        waits = await asyncio.gather(*(change_seeds(*each) for each in enumerate(students)))
    middle, slow = 1000 * np.quantile(waits, [0.5, 0.95])
    return (
        f"150 come in 10 s, each with a seed of their own: all see plots by {max(times):.1f} s, "
        f"for {cpu:.1f} s of CPU; then a change takes {middle:.0f} ms, and 95% are within {slow:.0f} ms"
    )


PARTS = {
    "join": one_join,
    "cold": cold_start,
    "batch": same_batch,
    "search": same_search,
    "meeting": meeting,
    "lecture": lecture,
}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        print(asyncio.run(PARTS[part]()), flush=True)
