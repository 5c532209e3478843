"""A batch repeated at other numbers of digits, to see how its throws grow."""

from pifpt.pi.batches import Batch, batch
from pifpt.pi.settings import settings
from pifpt.progress import Progress, part

MOST_RUNS_A_DIGIT = 1100


def across_digits(done: Batch, best: bool, progress: Progress) -> dict[int, Batch]:
    """Batches like this one at each k up to its own, and at least to 5. Each has its own fewest or best cap."""
    base = done.settings
    cap = "best" if best and base.cap and not base.caps.grows else None
    has_default_real_throws = base == settings(base, real_throws=None)
    real_throws = None if has_default_real_throws else base.real_throws
    ks = range(1, max(base.k, 5) + 1)
    runs = min(len(done), MOST_RUNS_A_DIGIT)
    batches = {}
    for index, k in enumerate(ks):
        step = part(progress, index, len(ks))
        other = settings(base, k, cap=cap, real_throws=real_throws, progress=step)
        batches[k] = done if other == base else batch(other, runs=runs, replicates=1, progress=step)
    return batches
