"""The dartboard against the authors' method: an FFT convolution on a 1 mm grid, written with scipy."""

from functools import partial

import numpy as np
from inputs import fresh_board
from measure import peak_megabytes, timed

from pifpt.dartboard import BOARDS, best_score, difficulty, score_map, search
from pifpt.dartboard.beds import score
from pifpt.dartboard.chain import Chain
from pifpt.dartboard.hardness import ROUGH_ERRORS, integral
from pifpt.dartboard.settings import Spread
from pifpt.dartboard.tables import with_classics
from pifpt.text import Table
from pifpt_dash.figures.boards import aim_chart
from pifpt_dash.figures.hardness import curve_chart

PIXELS, OFFSETS = np.arange(-170, 171), np.arange(-340, 341)


def fft_maps(sigmas: range | list[float]) -> list[float]:
    from scipy.signal import fftconvolve  # late, so that its memory is not counted as ours

    pixels = score(fresh_board(), PIXELS, PIXELS[:, None]).astype(float)
    bells = (np.exp(-0.5 * (OFFSETS / sigma) ** 2) for sigma in sigmas)
    return [fftconvolve(pixels, np.outer(bell, bell) / bell.sum() ** 2, "same").max() for bell in bells]


def main() -> None:
    rows = []
    for theta in (0.1, 1, 2):
        chain, errors = Chain(None, theta, 1), []
        chain.advance(10)
        seconds = timed(partial(chain.advance, 10**6))[0]
        for _ in range(200):
            chain.advance(chain.steps + 2000)
            errors.append(chain.value - difficulty(chain.board))
        for _ in range(300):  # random boards, where the error is largest
            chain.restart()
            errors.append(chain.value - difficulty(chain.board))
        rows.append([theta, round(1e6 / seconds), min(errors), max(errors)])
    print(
        Table(
            "The chain on one core, and its error in the integral", ("θ", "swaps a second", "lowest", "highest"), rows
        )
    )
    boards = [fresh_board() for _ in range(500)]
    for halvings, allowed in enumerate(ROUGH_ERRORS):
        worst = max(abs(integral(board, halvings) - integral(board)) for board in boards)
        print(f"The integral after {halvings} halvings is off by at most {worst:.3f}; {allowed} is allowed for")
    seconds, found = timed(lambda: [search(seed=seed) for seed in range(101, 106)])
    reached = [int(each.records[-1, 0]) for each in found if each.board == BOARDS["curtis"]]
    print(
        f"\nDefault searches: {len(reached)} of 5 reach Curtis, the slowest by step {max(reached):,}; "
        f"{seconds / 5:.1f} s each"
    )
    aim_chart(fresh_board(), Spread(1, 1)), curve_chart(with_classics(fresh_board()))
    print(f"Peak memory, with every level of map: {peak_megabytes():.0f} MB\n")
    rows = []
    for sigma in (1, 2, 5, 26.9, 100):
        ours, theirs = timed(lambda s=sigma: score_map(fresh_board(), s), 7)[0], timed(partial(fft_maps, [sigma]), 7)[0]  # type: ignore[misc]
        rows.append([f"1 mm map, σ = {sigma}", 1000 * ours, 1000 * theirs, theirs / ours])
    curve = lambda: list(map(partial(best_score, fresh_board()), range(15, 61)))  # noqa: E731
    ours, theirs = timed(curve, 7)[0], timed(partial(fft_maps, range(15, 61)), 2)[0]
    rows.append(["f at 46 values of σ", 1000 * ours, 1000 * theirs, theirs / ours])
    print(Table("Each on a new board", ("job", "pifpt (ms)", "FFT (ms)", "× FFT"), rows))


if __name__ == "__main__":
    main()
