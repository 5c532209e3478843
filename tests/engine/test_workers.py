"""The pool of workers."""

import subprocess
import sys

import pytest

from pifpt.workers import side_by_side

EXIT_IN_MID_JOB = """
import atexit, threading, time
from pifpt.workers import take_turn

def job():
    while True:
        take_turn(time.sleep, 0.01)

thread = threading.Thread(target=job, daemon=True)
thread.start()
atexit.register(thread.join)
"""


def count_down(slices):
    for done in range(slices):
        yield done / slices
    return 10 // slices


def test_tasks_side_by_side_return_in_their_own_order():
    fractions = []
    assert side_by_side(map(count_down, [10, 1, 5, 2]), 4, fractions.append) == [1, 10, 2, 5]
    assert fractions == sorted(fractions) and fractions[-1] == 1


def test_a_tasks_error_reaches_its_caller():
    with pytest.raises(ZeroDivisionError):
        side_by_side(map(count_down, [3, 0]), 2, lambda _: None)


def test_a_job_that_outlives_the_program_ends_quietly():
    ended = subprocess.run([sys.executable, "-c", EXIT_IN_MID_JOB], capture_output=True, text=True, timeout=60)
    assert (ended.returncode, ended.stderr) == (0, "")
