"""Sentences that the phones and the projector share."""

from pifpt.pi.runs import Run
from pifpt.pi.settings import Settings
from pifpt.pi.solvers import SOLVERS
from pifpt.text import counted


def task_text(settings: Settings) -> str:
    """What each seed is asked to do."""
    what = SOLVERS[settings.solver].title
    if settings.criterion == "plain":
        return f"{what}: {counted(settings.limit, 'throw')} each."
    restarts = ", with restarts" if settings.cap else ""
    return f"{what}: stop when the estimate rounds to {settings.target.text}{restarts}."


def result_text(run: Run) -> str:
    if run.settings.criterion == "plain":
        return "no estimate" if run.estimate is None else f"π ≈ {run.estimate:.4f}"
    throws = counted(run.throws, "throw")
    return f"more than {throws}" if run.censored else throws
