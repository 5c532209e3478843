"""`pifpt sheet`."""

from typing import Any

from pifpt.fields import InputError
from pifpt_dash.cli.command import writable, write_file
from pifpt_dash.files.floor_sheet import SHEET_FIELDS, sheet_pdf


def add_commands(commands: Any) -> None:
    parser = commands.add_parser("sheet", help=sheet.__doc__, description=sheet.__doc__, allow_abbrev=False)
    parser.set_defaults(command=sheet)
    for field in SHEET_FIELDS:
        parser.add_argument(f"--{field.name}", help=f"{field.help} Takes {field.expects}. Default: {field.default}.")
    parser.add_argument("--out", type=writable, required=True, metavar="FILE.pdf", help="Where to write it.")


def sheet(options: Any) -> None:
    """Write a floor to print, at true scale for a toothpick."""
    solver, length, paper = (field.parse(getattr(options, field.name)) for field in SHEET_FIELDS)
    if options.out.suffix.lower() != ".pdf":
        raise InputError(f"{options.out} must end in .pdf")
    write_file(options.out, sheet_pdf(solver, length, paper))
    print(f"Wrote {options.out}, with lines {length:g} mm apart. Print it at 100% (“Actual size”).")
