"""What the commands share: flags from settings, progress, and output."""

import argparse
import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Any

from pifpt.fields import Field, InputError
from pifpt.progress import Progress
from pifpt_dash.files import chart_bytes

if TYPE_CHECKING:
    from pifpt_dash.drawing.chart import Chart


def writable(text: str) -> Path:
    """A file's path, refused before any work if it cannot be written."""
    path = Path(text)
    if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK) or not path.parent.is_dir():
        raise argparse.ArgumentTypeError(f"cannot write to {text}")
    return path


def _image_path(text: str) -> Path:
    if Path(text).suffix.lower() not in (".png", ".svg"):
        raise argparse.ArgumentTypeError(f"{text} must end in .png or .svg")
    return writable(text)


def add_command(
    commands: Any, name: str, command: Callable[[Any], None], fields: Iterable[Field] = (), plot: bool = True
) -> Any:
    """A command with a flag for each field, described by its function's docstring."""
    parser = commands.add_parser(name, help=command.__doc__, description=command.__doc__, allow_abbrev=False)
    parser.set_defaults(command=command)
    for field in fields:
        default = "" if field.default in (None, ()) else f" Default: {field.default}."
        parser.add_argument(
            f"--{field.name.replace('_', '-')}", help=f"{field.help} Takes {field.expects}.{default}".replace("%", "%%")
        )
    if plot:
        parser.add_argument("--plot", type=_image_path, metavar="FILE", help="Write the picture, as .png or .svg.")
    parser.add_argument("--json", action="store_true", help="Print one JSON object.")
    return parser


@contextmanager
def progress_line() -> Iterator[Progress]:
    """Progress on a terminal, once the work has taken long enough to need it."""
    due, shown = monotonic() + 0.3, False

    def progress(fraction: float) -> None:
        nonlocal due, shown
        if monotonic() > due and sys.stderr.isatty():
            due, shown = monotonic() + 0.1, True
            print(f"\r[{'#' * int(30 * fraction):30}] {fraction:4.0%}", end="", file=sys.stderr, flush=True)

    try:
        yield progress
    finally:
        if shown:
            print("\r" + " " * 40 + "\r", end="", file=sys.stderr)


def write_file(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        raise InputError(f"cannot write to {path}: {error.strerror}") from None


def report(options: Any, facts: dict[str, Any], *readable: Any, chart: Callable[[], "Chart"] | None = None) -> None:
    """Print a result, and draw it if asked."""
    print(json.dumps(facts, allow_nan=False) if options.json else "\n\n".join(map(str, filter(None, readable))))
    if chart and options.plot:
        write_file(options.plot, chart_bytes(chart(), options.plot.suffix[1:].lower()))
