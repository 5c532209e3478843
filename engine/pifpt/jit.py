"""How kernels are compiled: serial, without the GIL, and cached on disk."""

import hashlib
import inspect
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

import numba


@cache
def _cache_folder(folder: Path) -> str:
    """A folder named after the sources, because numba misses an edit to a helper in another file."""
    sources = [*sorted(folder.glob("*.py")), Path(__file__), Path(__file__).with_name("stream.py")]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]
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
