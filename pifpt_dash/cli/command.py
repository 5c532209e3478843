"""What a command is: flags from settings, and a function from their values to a report."""

import argparse
import json
import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pifpt.fields import Field, InputError
from pifpt.progress import Progress
from pifpt_dash.cli.progress import progress_line
from pifpt_dash.files import chart_bytes

if TYPE_CHECKING:
    from pifpt_dash.drawing.chart import Chart


@dataclass(frozen=True)
class Report:
    """`facts` are printed under --json, and otherwise the parts that `readable` makes. `chart` serves --plot."""

    facts: dict[str, Any]
    readable: Callable[[], Iterable[Any]]
    chart: Callable[[], "Chart"] | None = None


Command = Callable[[Any, Progress], Report]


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


def add_command(commands: Any, command: Command, fields: Iterable[Field] = (), plot: bool = True) -> Any:
    """A command named and described as its function is. It has a flag for each field."""
    about = command.__doc__
    parser = commands.add_parser(command.__name__, help=about, description=about, allow_abbrev=False)
    parser.set_defaults(command=partial(_carry_out, command), plot=None)
    for field in fields:
        default = "" if field.default in (None, ()) else f" Default: {field.default}."
        help_text = f"{field.help} Takes {field.expects}.{default}".replace("%", "%%")
        parser.add_argument(f"--{field.name.replace('_', '-')}", help=help_text)
    if plot:
        parser.add_argument("--plot", type=_image_path, metavar="FILE", help="Write the picture, as .png or .svg.")
    parser.add_argument("--json", action="store_true", help="Print one JSON object.")
    return parser


def _carry_out(command: Command, options: Any) -> None:
    with progress_line() as progress:
        report = command(options, progress)
        parts = [json.dumps(report.facts, allow_nan=False)] if options.json else report.readable()
        text = "\n\n".join(map(str, filter(None, parts)))
    print(text, flush=True)
    if report.chart and options.plot:
        with progress_line():
            write_file(options.plot, chart_bytes(report.chart(), options.plot.suffix[1:].lower()))


def write_file(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        raise InputError(f"cannot write to {path}: {error.strerror}") from None
