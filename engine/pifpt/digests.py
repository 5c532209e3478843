"""A digest of a module's source and of all that it imports from pifpt, which keys the cache of its kernels."""

import ast
import hashlib
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib.util import resolve_name
from pathlib import Path

_ROOT = Path(__file__).parent.parent
_IMPORT = re.compile(r"^ *((?:from \S+ )?import (?:\([^)]*\)|.*))", re.MULTILINE)


def _import_statements(path: Path) -> Iterator[ast.stmt]:
    """Each is cut out and parsed alone, as parsing whole files would slow every start."""
    for text in _IMPORT.findall(path.read_text(encoding="utf-8")):
        with suppress(SyntaxError):  # a line of prose that begins with "import"
            yield from ast.parse(text).body


def _imported_names(path: Path) -> Iterator[str]:
    """The full name of all that a file imports. `from a import b` gives both a and a.b, since b may be a module."""
    package = ".".join(path.parent.relative_to(_ROOT).parts)
    for statement in _import_statements(path):
        if isinstance(statement, ast.Import):
            yield from (alias.name for alias in statement.names)
        elif isinstance(statement, ast.ImportFrom):
            module = resolve_name("." * statement.level + (statement.module or ""), package)
            yield module
            yield from (f"{module}.{alias.name}" for alias in statement.names)


@cache
def _imported_files(path: Path) -> set[Path]:
    """The files of pifpt that this one imports. A package's lazy imports are in its stub."""
    places = [_ROOT.joinpath(*name.split(".")) for name in _imported_names(path) if name.split(".")[0] == "pifpt"]
    candidates = [Path(f"{place}{end}") for place in places for end in (".py", "/__init__.py", "/__init__.pyi")]
    return {file for file in candidates if file.is_file()}


@cache
def source_digest(path: Path) -> str:
    """It changes with this file, and with any file of pifpt that it imports, directly or through others."""
    found, unread = {path}, [path]
    while unread:
        new = _imported_files(unread.pop()) - found
        found |= new
        unread.extend(new)
    return hashlib.sha256(b"".join(file.read_bytes() for file in sorted(found))).hexdigest()[:12]
