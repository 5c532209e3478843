"""The corner in which a tab shows that it is at work."""

from collections.abc import Callable

from pifpt.fields import InputError
from pifpt_dash.page.components.status import Status
from pifpt_dash.serving.jobs import Job


class Busy(Status):
    """It shows the first slow one of its jobs. Cancel stops them all, and offers to call `again`."""

    def __init__(self, again: Callable[[], object]) -> None:
        super().__init__(css_classes=["busy"], sizing_mode=None)
        self._again = again
        self._jobs: list[Job] = []

    def new_job(self, fail: Callable[[InputError], object]) -> Job:
        self._jobs.append(Job(fail, self._follow))
        return self._jobs[-1]

    @property
    def working(self) -> bool:
        return any(job.running for job in self._jobs)

    def stop(self) -> None:
        for job in self._jobs:
            job.cancel()

    def _follow(self) -> None:
        if slow := next((job.slow for job in self._jobs if job.slow), None):
            self.say(slow[0], {"Cancel": self.cancel}, slow[1])
        elif self.visible:
            self.say()

    def cancel(self) -> None:
        self.stop()
        self.say("Cancelled, so what is shown is unfinished.", {"Run again": self._again, "Dismiss": self.say})
