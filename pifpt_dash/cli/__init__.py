"""The `pifpt` command. Each command imports what it needs when it runs, so that `--help` is instant."""

import argparse
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from pifpt.fields import Ambiguous, InputError
from pifpt_dash.cli import board, data, lesson, paper, pi, serve, sheet
from pifpt_dash.serving.process import keep_ctrl_c, tune_for_libraries


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(message)


def _message(error: InputError) -> str:
    if isinstance(error, Ambiguous):
        return f"{error.question} Give --{error.role} {error.answers}"
    return str(error)


def _print_in_utf_8() -> None:
    """Windows would give a pipe or a file its own code page, which has no π."""
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]


def main(arguments: Sequence[str] | None = None) -> int:
    _print_in_utf_8()
    tune_for_libraries()
    keep_ctrl_c()
    parser = _Parser(prog="pifpt", description="How long a random solver takes to hit its target.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for group in (pi, paper, board, data, sheet, lesson, serve):
        group.add_commands(commands)
    try:
        options = parser.parse_args(arguments)
        options.command(options)
        sys.stdout.flush()
    except InputError as error:
        print("pifpt:", *_message(error).split(), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("\npifpt: stopped", file=sys.stderr)
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return 0
