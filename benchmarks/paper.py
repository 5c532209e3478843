"""Every number of the π paper, against its R templates for the same throws; then every file."""

import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor

from measure import timed
from throws import r_rate

import pifpt
from pifpt.pi.paper.experiments import Lab
from pifpt.pi.solvers import SOLVERS
from pifpt_dash.figures.paper import compute
from pifpt_dash.state.paper_index import ENTRIES


def main() -> None:
    pifpt.exact(k=1), pifpt.run()  # load the kernels
    keys = [key for key in ENTRIES if not key.startswith("board")]
    with ThreadPoolExecutor(2) as computing:
        seconds, _ = timed(lambda: list(computing.map(compute, keys)))
    lab = Lab()
    batches = [each for row in lab.plain_grid().values() for each in row]
    batches += [each for sweep in lab.sweeps(SOLVERS, ("fptC", "fptR")) for each in sweep.values()]
    throws = sum(int(each.throws.cost.sum()) for each in batches)
    print(f"All the numbers: {seconds:.1f} s for {throws:,} throws, {throws / r_rate() / seconds:,.0f}× the R template")
    print(f"Again, from the cache: {1000 * timed(lambda: list(map(compute, keys)))[0]:.2f} ms")
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "pifpt_dash", "paper", "--out", folder]
        print(
            "pifpt paper, with every file of both papers: "
            f"{timed(lambda: subprocess.run(command, check=True))[0]:.1f} s"
        )


if __name__ == "__main__":
    main()
