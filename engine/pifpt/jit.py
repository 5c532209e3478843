"""How kernels are compiled: serial, without the GIL, and cached on disk."""

import inspect
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import Any

import numba
from numba.extending import overload

from pifpt.digests import source_digest

_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


def _cache_name(function: Callable[..., Any]) -> str:
    return f"{function.__qualname__}-{source_digest(Path(inspect.getfile(function)))}"


def kernel(function: Callable[..., Any], **options: Any) -> Any:
    """A kernel that Python calls. Its floating point is strict, so a seed gives one run on every platform."""
    dispatcher = numba.njit(**_OPTIONS, **options)(function)
    # numba notices an edit only to the kernel's own file. It names the cache's files after the function, in whichever
    # folder it can write to, so a digest in that name keeps every one of those folders from going stale.
    name = function.__qualname__
    function.__qualname__ = _cache_name(function)
    with suppress(RuntimeError):  # nowhere to write: compile at each start
        dispatcher.enable_caching()
    function.__qualname__ = name
    return dispatcher


def awaits_compiling(dispatcher: Any) -> bool:
    """Whether a kernel has a folder for its cache, but is not yet in it."""
    folder, python = dispatcher.stats.cache_path, f"py{sys.version_info.major}{sys.version_info.minor}"
    return bool(folder) and not any(Path(folder).glob(f"*.{_cache_name(dispatcher.py_func)}-*.{python}*.nbc"))


def summing_kernel(function: Callable[..., Any]) -> Any:
    """A kernel that may reorder its sums. Never for anything that a seed decides."""
    return kernel(function, fastmath={"reassoc", "contract", "nsz"})


def inner(function: Callable[..., Any], **options: Any) -> Any:
    """A kernel that other kernels call, and that is cached inside them.

    An entry point for Python is slow to compile, so it gets one only when Python does call it, as a test might.
    """

    @wraps(function)
    def call(*args: Any, **keywords: Any) -> Any:
        return for_python(*args, **keywords)

    for_python = numba.njit(**_OPTIONS, boundscheck=True)(function)
    overload(call, jit_options=_OPTIONS | options, strict=False)(lambda *args: function)
    return call
