"""Pure functions from a result to a `Chart`. Each figure is defined once, for the screen and for files.

The command line takes its figures from here, so that they load only if a picture is asked for.
"""

from pifpt.lazy import lazy_names

__getattr__, __dir__ = lazy_names(
    __name__,
    {
        "batches": ["outcome_chart"],
        "boards": ["aim_chart", "skill_charts"],
        "comparison": ["comparison_charts"],
        "hardness": ["chain_chart", "curve_chart"],
        "series": ["terms_chart"],
        "tally": ["tally_chart"],
        "trace": ["trace_chart"],
    },
)
