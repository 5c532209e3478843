"""How long a random solver takes to hit its target.

Three subjects: estimating π (`pifpt.pi`), run-length statistics (`pifpt.runlengths`) and the dartboard
(`pifpt.dartboard`).
"""

from pifpt.lazy import lazy_names

__getattr__, __dir__ = lazy_names(
    __name__,
    {
        "fields": ["Ambiguous", "InputError", "NotComputed"],
        "pi.settings": ["Settings", "settings"],
        "pi.runs": ["Run", "run"],
        "pi.batches": ["Batch", "batch"],
        "pi.recording": ["Recording", "record"],
        "pi.exact": ["Exact", "exact", "law"],
        "pi.series": ["run_series"],
        "runlengths.sample": ["Sample"],
        "comparing": ["compare"],
        "pi.tallies.reading": ["tally"],
        "reading.sources": ["Upload"],
        "dartboard": ["dartboard"],
    },
)
