"""A batch repeated at other numbers of digits, to see how its throws grow."""

from pifpt.pi.batches import Batch, batch
from pifpt.pi.settings import as_settings
from pifpt.progress import Progress, part

MOST_RUNS_A_DIGIT = 1100


def across_digits(done: Batch, best: bool, progress: Progress) -> dict[int, Batch]:
    """Batches like this one at each k up to its own, and at least to 5. Each has its own fewest or best cap."""
    settings, ks = done.settings, range(1, max(done.settings.k, 5) + 1)
    cap, runs = "best" if best and settings.cap else None, min(len(done), MOST_RUNS_A_DIGIT)
    real_throws = None if settings == as_settings(settings, real_throws=None) else settings.real_throws
    batches = {}
    for index, k in enumerate(ks):
        step = part(progress, index, len(ks))
        other = as_settings(settings, k=k, cap=cap, real_throws=real_throws, progress=step)
        batches[k] = done if other == settings else batch(other, runs=runs, replicates=1, progress=step)
    return batches
