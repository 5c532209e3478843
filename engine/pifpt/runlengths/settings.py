"""The corrections that a person can make to how a table of runs is read."""

from pifpt.fields import Field, choice, real

NONE, EACH = "none", "each"


def _column(name: str, help: str, otherwise: str) -> Field:
    return Field(name, name.title(), help, None, f"a heading, or “{otherwise}”", str, (otherwise,))


CHOICE_FIELDS = (
    _column("solver", "The column that names each run's solver.", NONE),
    _column("cost", f"The column to compare; “{EACH}” if every column is a solver.", EACH),
    _column("outcome", "The column that tells solved from timed out.", NONE),
    _column("instance", "The column that names each run's problem.", NONE),
    Field("solved", "Solved means", "The outcomes that mean solved.", None, "values with commas between", str),
    real("limit", "Limit", "Runs that cost this much timed out.", None, 1e-300, 1e300),
)
POOLING = {"auto": None, "yes": True, "no": False}
POOL = choice(
    "pool", "Pool files", "Joins files of one solver; by default, three or more made by pifpt.", "auto", POOLING
)
