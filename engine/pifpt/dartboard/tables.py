"""Boards side by side, and the supplement's claims beside what is computed."""

from collections.abc import Mapping

import numpy as np

from pifpt.dartboard.board import BOARDS, Board, board_name, p1
from pifpt.dartboard.hardness import CURVE_SIGMAS, HIGH, LOW, difficulty, harder_ranges, ranges_text, score_curve
from pifpt.dartboard.searching import search
from pifpt.progress import Progress, part
from pifpt.text import Rounded, Table
from pifpt.verdicts import Claim, verdict_table


def with_classics(board: Board | None = None, name: str = "your board") -> dict[str, Board]:
    """The three named boards, and this one if it is another."""
    boards = {board_name(each): each for each in BOARDS.values()}
    if board:
        boards[board_name(board, name)] = board
    return boards


def board_table(boards: Mapping[str, Board], sigma: float) -> Table:
    rows = [
        [
            name,
            Rounded(difficulty(board), 6),
            Rounded(difficulty(board, sigma), 5),
            p1(board),
            ranges_text(board),
            " ".join(map(str, board)),
        ]
        for name, board in boards.items()
    ]
    note = (
        f"Difficulty is the integral of f over σ from {LOW:g} to {HIGH:g}; lower is harder. Boards are compared with "
        "Curtis's in that range only. P₁ sums the differences between neighbours."
    )
    return Table(
        "How hard each board is",
        ("board", "difficulty", f"f({sigma:g})", "P₁", "harder than Curtis at σ", "clockwise from the top"),
        rows,
        note,
    )


def decline_table() -> Table:
    from scipy.stats import linregress

    early = CURVE_SIGMAS <= 20
    slope = linregress(CURVE_SIGMAS[early], np.log2(score_curve(BOARDS["standard"])[early])).slope
    why = (
        f"“Behaves like 2^−σ” is meant loosely: f falls about exponentially, but halves in {-1 / slope:.0f} "
        "mm, not in 1."
    )
    return verdict_table(
        "Supplement, Figure 1: the early decline",
        [Claim("slope of log₂ f for σ up to 20", "-1", slope, slope, why=why)],
    )


def claims_table(seed: int, steps: int, progress: Progress) -> Table:
    curtis = BOARDS["curtis"]
    from_curtis = search(None, curtis, seed, steps=steps, progress=part(progress, 0, 2))
    at_25 = search(25, None, seed, steps=steps, progress=part(progress, 1, 2))

    def claim(text: str, holds: bool, why: str = "") -> Claim:
        return Claim(text, "yes", "yes" if holds else "no", why=why)

    everywhere = [(LOW, HIGH)]
    rows = [
        claim(
            "Curtis is harder than standard from σ = 15 to 60", harder_ranges(curtis, BOARDS["standard"]) == everywhere
        ),
        claim(
            "standard is harder than linear from σ = 15 to 60",
            harder_ranges(BOARDS["standard"], BOARDS["linear"]) == everywhere,
        ),
        claim(
            "Curtis has the largest P₁: twice the top ten less the bottom ten",
            p1(curtis) == 2 * (sum(range(11, 21)) - sum(range(1, 11))),
        ),
        claim("a search from Curtis finds no lower integral", from_curtis.board == curtis),
        claim(
            "no board is harder than Curtis at σ = 25 (the conjecture)",
            at_25.value > at_25.curtis - 1e-4,
            f"The conjecture does not hold. {at_25}",
        ),
    ]
    return verdict_table("Supplement, Figure 3: its claims", rows, f"searches of {steps:,} steps, seed {seed}")
