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
from pifpt_dash.files import PICTURE_KINDS, kind_of, picture_bytes
from pifpt_dash.files.choices import PICTURE_FIELDS, read_choices

if TYPE_CHECKING:
    from pifpt_dash.figures.results import Pictures


@dataclass(frozen=True)
class Report:
    """`facts` are printed under --json, and otherwise the parts that `readable` makes. `pictures` serve --plot."""

    facts: dict[str, Any]
    readable: Callable[[], Iterable[Any]]
    pictures: Callable[[], "Pictures"] | None = None


Command = Callable[[Any, Progress], Report]


def writable(text: str) -> Path:
    """A file's path, refused before any work if it cannot be written."""
    path = Path(text)
    if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK) or not path.parent.is_dir():
        raise argparse.ArgumentTypeError(f"cannot write to {text}")
    return path


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def add_flags(parser: Any, fields: Iterable[Field]) -> None:
    for field in fields:
        default = int(field.default) if isinstance(field.default, bool) else field.default
        ending = "" if default in (None, ()) else f" Default: {default}."
        parser.add_argument(_flag(field.name), help=f"{field.help} Takes {field.expects}.{ending}".replace("%", "%%"))


def _add_plot_flags(parser: Any) -> None:
    group = parser.add_argument_group("a picture")
    endings = ", ".join(f".{kind}" for kind in PICTURE_KINDS)
    group.add_argument("--plot", type=writable, metavar="FILE", help=f"Write a chart, as one of {endings}.")
    group.add_argument("--chart", metavar="NAME", help="Which chart. An unknown name, such as ?, lists them.")
    add_flags(group, PICTURE_FIELDS)


def _picture_choices(options: Any) -> dict[str, Any]:
    """The flags that say how the picture is to look, refused before any work if they are wrong."""
    given = {field.name: getattr(options, field.name) for field in PICTURE_FIELDS}
    choices = read_choices(given)
    if not options.plot:
        for name, value in (given | {"chart": options.chart}).items():
            if value is not None:
                raise InputError(f"{_flag(name)} is for a picture; give --plot FILE too")
    elif kind_of(options.plot) == "gif":
        choices.gif_shape()
    return given


def add_command(commands: Any, command: Command, fields: Iterable[Field] = (), plot: bool = True) -> Any:
    """A command named and described as its function is. It has a flag for each field."""
    about = command.__doc__
    parser = commands.add_parser(command.__name__, help=about, description=about, allow_abbrev=False)
    parser.set_defaults(command=partial(_carry_out, command, plot))
    add_flags(parser, fields)
    if plot:
        _add_plot_flags(parser)
    parser.add_argument("--json", action="store_true", help="Print one JSON object.")
    return parser


def _carry_out(command: Command, can_plot: bool, options: Any) -> None:
    choices = _picture_choices(options) if can_plot else {}
    with progress_line() as progress:
        report = command(options, progress)
        parts = [json.dumps(report.facts, allow_nan=False)] if options.json else report.readable()
        text = "\n\n".join(map(str, filter(None, parts)))
    print(text, flush=True)
    if report.pictures and options.plot:
        with progress_line() as progress:
            picture = picture_bytes(report.pictures(), options.chart, kind_of(options.plot), progress, **choices)
        write_file(options.plot, picture)


def write_file(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        raise InputError(f"cannot write to {path}: {error.strerror}") from None
