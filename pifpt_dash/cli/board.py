"""`pifpt board …`."""

from dataclasses import asdict, replace
from importlib import import_module
from typing import Any

from pifpt import dartboard
from pifpt.dartboard import settings
from pifpt.dartboard.board import as_board, board_name, p1
from pifpt.dartboard.settings import BOARD, RHO, SIGMA, SIGMA_Y, START, STEPS, THETA, as_spread
from pifpt_dash.cli.terminal import add_command, progress_line, report

GOAL = replace(SIGMA, default=None, help="Use f at this σ, in place of its integral.")
SEED = replace(settings.SEARCH_SEED, name="seed")
RUN_FIELDS = [
    replace(field, name=name)
    for field, name in ((settings.SEARCH_CAP, "cap"), (settings.SEARCHES, "runs"), (settings.SEARCH_LIMIT, "limit"))
]


def add_commands(commands: Any) -> None:
    help_text = "Where to aim at a dartboard, and which board is hardest."
    group = commands.add_parser("board", help=help_text, description=help_text).add_subparsers(
        required=True, metavar="COMMAND"
    )
    add_command(group, "best", best, (BOARD, SIGMA, SIGMA_Y, RHO))
    add_command(group, "difficulty", difficulty, (BOARD, SIGMA))
    add_command(group, "search", search, (GOAL, START, SEED, THETA, STEPS))
    add_command(group, "fit", fit, (BOARD,)).add_argument("file", metavar="FILE")
    add_command(group, "passage", passage, (settings.ABOVE, GOAL, *RUN_FIELDS, SEED, THETA))


def _figures() -> Any:
    return import_module("pifpt_dash.figures.boards")


def best(options: Any) -> None:
    """Find the best aim and its expected score."""
    board, spread = as_board(BOARD.parse(options.board)), as_spread(options.sigma, options.sigma_y, options.rho)
    aim = dartboard.best_aim(board, spread)
    report(options, asdict(aim), f"{spread}. {aim}", chart=lambda: _figures().aim_chart(board, spread))


def difficulty(options: Any) -> None:
    """Integrate the best expected score over σ from 15 to 60."""
    from pifpt.dartboard.tables import board_table, with_classics

    board, sigma = as_board(BOARD.parse(options.board)), SIGMA.parse(options.sigma)
    facts = {
        "difficulty": dartboard.difficulty(board),
        "p1": p1(board),
        "sigma": sigma,
        "f": dartboard.difficulty(board, sigma),
    }
    table = None if options.json else board_table({board_name(board): board}, sigma)
    report(options, facts, table, chart=lambda: _figures().curve_chart(with_classics(board)))


def search(options: Any) -> None:
    """Search for a hard board by Metropolis–Hastings."""
    with progress_line() as progress:
        result = dartboard.search(
            options.sigma, options.start, SEED.parse(options.seed), options.theta, options.steps, progress
        )
    report(options, result.as_dict(), result, chart=lambda: _figures().chain_chart(result))


def fit(options: Any) -> None:
    """Estimate σ from the scores of darts aimed at the bull."""
    board = as_board(BOARD.parse(options.board))
    skill = dartboard.fit_skill(dartboard.read_scores(options.file), board)
    report(options, skill.as_dict(), skill, chart=lambda: _figures().skill_charts(skill, board)[0])


def passage(options: Any) -> None:
    """Count the search's steps to a target, with restarts and without."""
    from pifpt.runlengths.comparison import Comparison

    cap, runs, limit = (field.parse(getattr(options, field.name)) for field in RUN_FIELDS)
    above, seed = settings.ABOVE.parse(options.above), SEED.parse(options.seed)
    with progress_line() as progress:
        result = Comparison(
            dartboard.steps_to_target(above, options.sigma, cap, runs, seed, options.theta, limit, progress), "steps"
        )
    caption = f"steps to {above:g}% above Curtis, seed {seed}, limit {limit:,}"
    report(
        options,
        result.as_dict(),
        result,
        chart=lambda: import_module("pifpt_dash.figures.comparison").comparison_outputs(result, caption)[0],
    )
