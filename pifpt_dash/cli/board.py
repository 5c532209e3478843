"""`pifpt board …`."""

from dataclasses import replace
from typing import Any

from pifpt import dartboard
from pifpt.dartboard import settings
from pifpt.dartboard.board import as_board, board_name, p1
from pifpt.dartboard.settings import ABOVE, BOARD, RHO, SIGMA, SIGMA_Y, START, STEPS, THETA, as_spread
from pifpt.progress import Progress
from pifpt.reading.settings import SKIP
from pifpt_dash import figures
from pifpt_dash.cli.command import Report, add_command

GOAL = replace(SIGMA, default=None, help="Use f at this σ, in place of its integral.")
SEED = replace(settings.SEARCH_SEED, name="seed")
CAP = replace(settings.SEARCH_CAP, name="cap")
RUNS = replace(settings.SEARCHES, name="runs")
LIMIT = replace(settings.SEARCH_LIMIT, name="limit")
PASSAGE_FIELDS = ABOVE, GOAL, CAP, RUNS, SEED, THETA, LIMIT


def add_commands(commands: Any) -> None:
    about = "Where to aim at a dartboard, and which board is hardest."
    group = commands.add_parser("board", help=about, description=about).add_subparsers(required=True, metavar="COMMAND")
    add_command(group, best, (BOARD, SIGMA, SIGMA_Y, RHO))
    add_command(group, difficulty, (BOARD, SIGMA))
    add_command(group, search, (GOAL, START, SEED, THETA, STEPS))
    add_command(group, fit, (BOARD, SKIP)).add_argument("file", metavar="FILE")
    add_command(group, passage, PASSAGE_FIELDS)


def best(options: Any, _: Progress) -> Report:
    """Find the best aim and its expected score."""
    board, spread = as_board(BOARD.parse(options.board)), as_spread(options.sigma, options.sigma_y, options.rho)
    aim = dartboard.best_aim(board, spread)
    return Report(aim.as_dict(), lambda: [f"{spread}. {aim}"], lambda: figures.pictures_of(aim))


def difficulty(options: Any, _: Progress) -> Report:
    """Integrate the best expected score over σ from 15 to 60."""
    board, sigma = as_board(BOARD.parse(options.board)), SIGMA.parse(options.sigma)
    from pifpt.dartboard.tables import board_table

    integral, f = dartboard.difficulty(board), dartboard.difficulty(board, sigma)
    return Report(
        {"difficulty": integral, "p1": p1(board), "sigma": sigma, "f": f},
        lambda: [board_table({board_name(board): board}, sigma)],
        lambda: figures.board_pictures(board, board_name(board)),
    )


def search(options: Any, progress: Progress) -> Report:
    """Search for a hard board by Metropolis–Hastings."""
    seed = SEED.parse(options.seed)
    result = dartboard.search(options.sigma, options.start, seed, options.theta, options.steps, progress)
    return Report(result.as_dict(), lambda: [result], lambda: figures.pictures_of(result))


def fit(options: Any, _: Progress) -> Report:
    """Estimate σ from the scores of darts aimed at the bull."""
    board = as_board(BOARD.parse(options.board))
    from pifpt.dartboard.scores import read_score_sheet

    sheet = read_score_sheet(options.file, SKIP.parse(options.skip))
    skill = dartboard.fit_skill(sheet.scores(), board)
    return Report(
        skill.as_dict() | sheet.as_dict(),
        lambda: ["\n".join(sheet.sentences()), skill],
        lambda: figures.pictures_of(skill),
    )


def passage(options: Any, progress: Progress) -> Report:
    """Count the search's steps to a target, with restarts and without."""
    values = {field.name: field.parse(getattr(options, field.name)) for field in PASSAGE_FIELDS}
    from pifpt.dartboard.passage import compare_restarts

    result, caption = compare_restarts(**values, progress=progress)
    return Report(result.as_dict(), lambda: [result], lambda: figures.comparison_pictures(result, caption))
