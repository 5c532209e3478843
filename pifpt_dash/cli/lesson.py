"""`pifpt lesson` and `pifpt site`."""

import argparse
import os
from pathlib import Path
from typing import Any

from pifpt.fields import InputError
from pifpt.text import counted
from pifpt_dash.cli.command import writable, write_file
from pifpt_dash.cli.progress import progress_line
from pifpt_dash.cli.serve import add_own_lessons
from pifpt_dash.files import kept_page


def _html_path(text: str) -> Path:
    if Path(text).suffix.lower() != ".html":
        raise argparse.ArgumentTypeError(f"{text} must end in .html")
    return writable(text)


def _writable_folder(text: str) -> Path:
    """A folder that is there or can be made, refused before any work if it is neither."""
    folder = Path(text)
    nearest = next(each for each in (folder, *folder.absolute().parents) if os.path.lexists(each))
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        raise argparse.ArgumentTypeError(f"cannot write to the folder {text}")
    return folder


def add_commands(commands: Any) -> None:
    one, every = (
        commands.add_parser(command.__name__, help=command.__doc__, description=command.__doc__, allow_abbrev=False)
        for command in (lesson, site)
    )
    one.set_defaults(command=lesson)
    one.add_argument("name", nargs="?", metavar="NAME", help="The lesson. Without it, the lessons are listed.")
    one.add_argument("--out", type=_html_path, metavar="FILE.html", help="Where to write it.")
    every.set_defaults(command=site)
    every.add_argument("--out", type=_writable_folder, required=True, metavar="DIR", help="Where to write them.")
    for parser in (one, every):
        parser.add_argument("--seed", help="The seed of each step that names none of its own.")
        parser.add_argument("--lessons", type=Path, metavar="DIR", help="A folder of your own lessons.")


def _megabytes(size: int) -> str:
    return f"{size / 10**6:.1f} MB"


def lesson(options: Any) -> None:
    """Write a lesson as one HTML file that needs no server and no network."""
    add_own_lessons(options.lessons)
    from pifpt_dash.state.lessons import LESSONS, lesson_named

    if options.name is None and options.out is None:
        width = max(map(len, LESSONS))
        return print("\n".join(f"{name:{width}}  {each.title}" for name, each in LESSONS.items()))
    if options.name is None:
        raise InputError(f"name a lesson: {', '.join(LESSONS)}")
    title = lesson_named(options.name).title
    if options.out is None:
        raise InputError("give --out FILE.html")
    with progress_line() as progress:
        page = kept_page.lesson_page(options.name, seed=options.seed, progress=progress)
    write_file(options.out, page)
    print(f"Wrote {options.out} ({_megabytes(len(page))}): {title}")


def site(options: Any) -> None:
    """Write all the lessons and an index, as a site that any host can serve."""
    add_own_lessons(options.lessons)
    with progress_line() as progress:
        files = kept_page.site_files(seed=options.seed, progress=progress)
    try:
        options.out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder {options.out}: {error.strerror}") from None
    for name, content in files.items():
        write_file(options.out / name, content)
    lessons, size = counted(len(files) - 1, "lesson"), _megabytes(sum(map(len, files.values())))
    print(f"Wrote {lessons} ({size}). Open {options.out / 'index.html'}, or copy the folder to any host.")
