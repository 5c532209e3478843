"""`pifpt paper`."""

import tempfile
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace
from pathlib import Path
from threading import Event
from typing import Any

from pifpt.fields import InputError, choice, several
from pifpt.progress import Progress
from pifpt.text import Table
from pifpt_dash.cli.command import Report, add_command, write_file
from pifpt_dash.files import STILL_KINDS, chart_bytes
from pifpt_dash.files.choices import BACKGROUND, FOOTER, SHAPE
from pifpt_dash.files.csv_files import table_csv
from pifpt_dash.files.names import file_name
from pifpt_dash.state.paper_index import ENTRIES, ITEM, PAPER_SEED, SCALE

ONLY = several("only", "Items", "Just these items.", (), ITEM, len(ENTRIES))
SEED = replace(PAPER_SEED, name="seed")
FORMAT = choice("format", "Format", "The figures' kind of file.", "png", STILL_KINDS)
LOOKS = SHAPE, BACKGROUND, FOOTER


def add_commands(commands: Any) -> None:
    parser = add_command(commands, paper, (SEED, SCALE, ONLY, FORMAT, *LOOKS), plot=False)
    parser.add_argument("--out", required=True, type=Path, metavar="DIR", help="The folder to write into.")


def paper(options: Any, progress: Progress) -> Report:
    """Write every figure of both papers as a picture, and every table as CSV."""
    seed, scale, keys = SEED.parse(options.seed), SCALE.parse(options.scale), ONLY.parse(options.only) or tuple(ENTRIES)
    kind = FORMAT.parse(options.format)
    looks = {field.name: field.parse(getattr(options, field.name)) for field in LOOKS}
    try:
        options.out.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=options.out).close()
    except OSError as error:
        raise InputError(f"cannot write to the folder {options.out}: {error.strerror}") from None
    from pifpt_dash.figures.paper import compute

    stopped, files, notes = Event(), {}, {}

    def check(_: float) -> None:
        if stopped.is_set():
            raise KeyboardInterrupt

    # Items are computed on two threads while this one draws those that are ready.
    with ThreadPoolExecutor(2) as computing:
        try:
            futures = {computing.submit(compute, key, seed, scale, check): key for key in keys}
            for future in as_completed(futures):
                key, outputs = futures[future], future.result()
                files[key] = [_write(options.out, key, output, kind, looks) for output in outputs]
                notes[key] = [output.note for output in outputs if isinstance(output, Table) and output.note]
                progress(len(files) / len(keys))
        finally:
            stopped.set()
            computing.shutdown(cancel_futures=True)
    captions = ("\n".join([ENTRIES[key].title, ENTRIES[key].caption, *notes[key], *files[key]]) for key in keys)
    write_file(options.out / "captions.txt", "\n\n".join(captions).encode() + b"\n")
    written = [name for key in keys for name in files[key]] + ["captions.txt"]
    return Report({"out": str(options.out), "files": written}, lambda: [f"Wrote {len(written)} files to {options.out}"])


def _write(folder: Path, key: str, output: Any, picture_kind: str, looks: dict[str, Any]) -> str:
    kind = "csv" if isinstance(output, Table) else picture_kind
    name = file_name(output.title).lower()
    name = f"{name if name.startswith(('figure', 'table', 'supplement')) else f'{key}-{name}'}.{kind}"
    write_file(folder / name, table_csv(output) if kind == "csv" else chart_bytes(output, kind, **looks))
    return name
