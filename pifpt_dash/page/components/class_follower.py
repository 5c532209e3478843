"""Keeps part of the teacher's page in step with the class."""

from collections.abc import Callable
from time import monotonic, sleep
from typing import Any

from pifpt.fields import InputError
from pifpt.progress import Progress
from pifpt_dash.classroom.room import Room, Snapshot
from pifpt_dash.serving.jobs import Job

FRAME = 0.4  # the fewest seconds between two drawings
_POLL = 0.03


class ClassFollower:
    """Snapshots are presented off the page's thread, and those that come too fast are skipped."""

    def __init__(self, show: Callable[[Any], object], fail: Callable[[InputError], object]) -> None:
        self._show, self._job = show, Job(fail)

    def follow(self, room: Room | None, present: Callable[[Snapshot], Any]) -> None:
        """Show the class now, and again whenever it changes. Without a room there is one empty snapshot."""

        def work(progress: Progress) -> None:
            shown, due = None, 0.0
            while room:
                progress(0)
                if room.snapshot is not shown and monotonic() >= due:
                    shown, due = room.snapshot, monotonic() + FRAME
                    self._job.post(self._show, present(shown))
                sleep(_POLL)

        self._job.start("", work if room else lambda _: present(Snapshot()), self._show)

    def stop(self) -> None:
        self._job.cancel()
