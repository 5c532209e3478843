"""How kernels are compiled: serial, without the GIL, and cached on disk."""

import hashlib
import inspect
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

import numba


@cache
def _cache_folder(folder: Path) -> str:
    """A folder named after these kernels and all that they import from pifpt: numba misses an edit to another file."""
    kernels = b"".join(path.read_bytes() for path in sorted(folder.glob("*.py")))
    names = sorted(set(re.findall(r"^from pifpt\.([\w.]+) import", kernels.decode(), re.MULTILINE)))
    imported = b"".join(Path(__file__).parent.joinpath(f"{name.replace('.', '/')}.py").read_bytes() for name in names)
    digest = hashlib.sha256(kernels + imported).hexdigest()[:12]
    return str(Path(numba.config.CACHE_DIR or folder / "__pycache__") / digest)


def _compile(function: Callable[..., Any], **options: Any) -> Any:
    dispatcher = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True, **options)(function)
    if options.get("no_cpython_wrapper"):
        return dispatcher
    users_folder = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = _cache_folder(Path(inspect.getfile(function)).parent)
    with suppress(RuntimeError):  # nowhere to write: compile at each start
        dispatcher.enable_caching()
    numba.config.CACHE_DIR = users_folder
    return dispatcher


kernel = _compile
"""A kernel that Python calls. Its floating point is strict, so a seed gives one run on every platform."""

inner = partial(_compile, no_cpython_wrapper=True)
"""A kernel that only other kernels may call. It is cached inside its callers."""

summing_kernel = partial(_compile, fastmath={"reassoc", "contract", "nsz"})
"""A kernel that may reorder its sums. Never for anything that a seed decides."""
