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
    return {board_name(each, name): each for each in (*BOARDS.values(), *[board] * bool(board)) if each}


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
        "Difficulty is the integral of f over σ from 15 to 60; lower is harder. P₁ sums the differences "
        "between neighbours."
    )
    return Table(
        "How hard each board is",
        ("board", "difficulty", f"f({sigma:g})", "P₁", "harder than Curtis at σ", "clockwise from the top"),
        rows,
        note,
    )


def decline_table() -> Table:
    early = CURVE_SIGMAS <= 20
    slope = np.polyfit(CURVE_SIGMAS[early], np.log2(score_curve(BOARDS["standard"])[early]), 1)[0]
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

    def answer(claim: bool) -> str:
        return "yes" if claim else "no"

    why = f"The conjecture does not hold. {at_25}"
    claims = [
        (
            "Curtis is harder than standard from σ = 15 to 60",
            harder_ranges(curtis, BOARDS["standard"]) == [(LOW, HIGH)],
        ),
        (
            "standard is harder than linear from σ = 15 to 60",
            harder_ranges(BOARDS["standard"], BOARDS["linear"]) == [(LOW, HIGH)],
        ),
        (
            "Curtis has the largest P₁: twice the top ten less the bottom ten",
            p1(curtis) == 2 * (sum(range(11, 21)) - sum(range(1, 11))),
        ),
        ("a search from Curtis finds no lower integral", from_curtis.board == curtis),
        ("no board is harder than Curtis at σ = 25 (the conjecture)", at_25.value > at_25.curtis - 1e-4),
    ]
    rows = [Claim(claim, "yes", answer(holds), why=why * ("conjecture" in claim)) for claim, holds in claims]
    return verdict_table("Supplement, Figure 3: its claims", rows, f"searches of {steps:,} steps, seed {seed}")
