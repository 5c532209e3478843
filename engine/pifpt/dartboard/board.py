"""A dartboard: its rings, and the order of its numbers."""

import re
from collections import Counter
from collections.abc import Iterable

from pifpt.fields import InputError, quoted
from pifpt.keywords import checks_keywords

SECTORS = 20
RADII = (0.0, 6.35, 15.9, 99.0, 107.0, 162.0, 170.0)  # wires have no width
RADIUS = RADII[-1]
# For each ring, and then for the outside: its name, its flat score, and what it multiplies the sector's number by.
RING_NAMES = ("bull", "outer bull", "inner single", "treble", "outer single", "double", "off the board")
FLAT = (50, 25, 0, 0, 0, 0, 0)
TIMES = (0, 0, 1, 3, 1, 2, 0)

Board = tuple[int, ...]
BoardLike = str | Iterable[int]
"""A board's name, or its numbers in a sequence or in text."""
BOARDS: dict[str, Board] = {
    "standard": (20, 1, 18, 4, 13, 6, 10, 15, 2, 17, 3, 19, 7, 16, 8, 11, 14, 9, 12, 5),
    "curtis": (20, 1, 19, 3, 17, 5, 15, 7, 13, 9, 11, 10, 12, 8, 14, 6, 16, 4, 18, 2),
    "linear": tuple(range(20, 0, -1)),
}


def as_board(value: BoardLike) -> Board:
    """A board from its name, or from the numbers 1 to 20 in a sequence or in text."""
    if isinstance(value, str) and value.strip().lower() in BOARDS:
        return BOARDS[value.strip().lower()]
    is_listed = isinstance(value, Iterable) and not isinstance(value, str)
    words = list(map(str, value)) if is_listed else re.findall(r"[^\s,;()\[\]]+", str(value))
    for word in words:
        if not re.fullmatch("[0-9]{1,9}", word):
            raise InputError(f"a board is {', '.join(BOARDS)} or the numbers 1 to 20; {quoted(word)} is none of these")
    counts, wanted = Counter(map(int, words)), range(1, SECTORS + 1)
    faults = {
        "missing": [n for n in wanted if n not in counts],
        "repeated": sorted(n for n in counts if counts[n] > 1),
        "out of range": sorted(n for n in counts if n not in wanted),
    }
    if found := [f"{fault}: {', '.join(map(str, numbers[:20]))}" for fault, numbers in faults.items() if numbers]:
        raise InputError(f"a board needs 1 to 20 once each; {'; '.join(found)}")
    return tuple(map(int, words))


def canonical(board: Board) -> Board:
    """The one of a board's 40 rotations and mirror images with 20 on top and its smaller neighbour next."""
    top = board.index(SECTORS)
    rest = board[top + 1 :] + board[:top]
    return (SECTORS, *min(rest, rest[::-1]))


def board_text(board: Board) -> str:
    """The text that `as_board` reads back."""
    return next((name for name, known in BOARDS.items() if known == board), ",".join(map(str, board)))


def board_name(board: Board, otherwise: str = "your board") -> str:
    name = board_text(board)
    return "Curtis" if name == "curtis" else name if name in BOARDS else otherwise


def swapped(board: Board, first: int, second: int) -> Board:
    """The board with two sectors' numbers exchanged."""
    numbers = list(board)
    numbers[first], numbers[second] = numbers[second], numbers[first]
    return tuple(numbers)


@checks_keywords
def p1(board: BoardLike) -> int:
    """P₁, the sum of the absolute differences between neighbours.

    Parameters
    ----------
    board : str or sequence of int
        "standard", "curtis", "linear", or the numbers 1 to 20 clockwise from the top.

    Returns
    -------
    int
        From 38 to 200.

    Examples
    --------
    >>> pifpt.dartboard.p1("standard")
    198
    """
    numbers = as_board(board)
    return sum(abs(numbers[i] - numbers[i - 1]) for i in range(SECTORS))
