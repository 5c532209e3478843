"""Jobs and shared computations, with no server."""

from threading import Event

import pytest

from pifpt import InputError
from pifpt_dash.serving.computations import computation
from pifpt_dash.serving.jobs import Job


def started(work):
    """A job that is at work, the list that gets its result or its problem, and an event that is set then."""
    endings, ended = [], Event()

    def end(ending):
        endings.append(ending)
        ended.set()

    job = Job(end)
    job.start("", work, end)
    return job, endings, ended


class SlowSum:
    """It runs until `release` is set, and notes how each attempt ended."""

    def __init__(self):
        self.release, self.begun, self.stopped, self.attempts = Event(), Event(), Event(), 0

    def __call__(self, progress, report):
        self.attempts += 1
        self.begun.set()
        try:
            while not self.release.wait(0.01):
                progress(0.5)
        finally:
            self.stopped.set()
        return 42

    def follow(self, progress):
        return list(computation(self, self).follow(progress))[-1].result


def test_only_the_last_of_a_burst_is_shown():
    gate = Event()
    job, endings, ended = started(lambda _: gate.wait() and "first")
    job.start("", lambda _: "second", lambda result: (endings.append(result), ended.set()))
    gate.set()
    assert ended.wait(30) and endings == ["second"] and not job.running


@pytest.mark.parametrize(
    ("error", "words"), [(InputError("k is wrong"), "k is wrong"), (KeyError("secret"), "its log")]
)
def test_a_failure_is_told_without_its_details(error, words):
    def work(_):
        raise error

    _, endings, ended = started(work)
    assert ended.wait(30) and words in str(endings[0]) and "secret" not in str(endings[0])


def test_the_same_work_is_done_once_and_one_cancel_stops_nobody_else():
    work = SlowSum()
    first, *others = (started(work.follow) for _ in range(5))
    assert work.begun.wait(30)
    first[0].cancel()
    assert not work.stopped.wait(0.6)
    work.release.set()
    assert all(ended.wait(30) and endings == [42] for _, endings, ended in others)
    _, endings, ended = started(work.follow)
    assert ended.wait(30) and (endings, first[1], work.attempts) == ([42], [], 1)


def test_work_stops_when_its_last_follower_leaves_and_starts_again_for_the_next():
    work = SlowSum()
    job, _, _ = started(work.follow)
    assert work.begun.wait(30)
    job.cancel()
    assert work.stopped.wait(30)
    work.release.set()
    _, endings, ended = started(work.follow)
    assert ended.wait(30) and (endings, work.attempts) == ([42], 2)
