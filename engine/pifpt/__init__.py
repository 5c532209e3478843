"""How long a random solver takes to hit its target.

Three subjects: estimating π (`pifpt.pi`), run-length statistics (`pifpt.runlengths`) and the dartboard
(`pifpt.dartboard`). The names below load on first use, so that `import pifpt` is instant.
"""

from importlib import import_module
from typing import Any

_HOMES = {
    "InputError": "fields",
    "Settings": "pi.settings",
    "settings": "pi.settings",
    "Run": "pi.runs",
    "run": "pi.runs",
    "Batch": "pi.batches",
    "batch": "pi.batches",
    "Recording": "pi.recording",
    "record": "pi.recording",
    "Exact": "pi.exact",
    "exact": "pi.exact",
    "law": "pi.exact",
    "NotComputed": "fields",
    "run_series": "pi.series",
    "Sample": "runlengths.sample",
}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'pifpt' has no attribute {name!r}")
    return getattr(import_module(f"pifpt.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
