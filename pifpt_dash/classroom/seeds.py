"""Run my seed. Student n has the n-th seed of the teacher's batch, so a run is never stored: it is made again."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from math import pi
from threading import Event, Thread
from typing import Any

import numpy as np

import pifpt
from pifpt.fields import InputError
from pifpt.pi.batches import Batch, run_seeds
from pifpt.pi.exact import Exact, exact
from pifpt.pi.kernels.records import ENDING
from pifpt.pi.runs import Run
from pifpt.pi.settings import Settings
from pifpt.reading.arrays import Floats
from pifpt.stream import batch_seeds
from pifpt_dash.classroom.record import MOST_PHONES
from pifpt_dash.serving.jobs import Cancelled


@dataclass(frozen=True, eq=False)
class Standings:
    """The runs of the students with these `numbers`, and their exact law once it is known."""

    numbers: Sequence[int]
    runs: Batch
    law: Exact | None

    @cached_property
    def _scores(self) -> Floats:
        """Lower is better: throws, or under plain the distance from π. An unfinished or undefined run comes last."""
        if not len(self.runs):
            return np.empty(0)
        if self.runs.plain:
            return np.nan_to_num(np.abs(self.runs.estimates - pi), nan=np.inf)
        return np.where(self.runs.endings["censored"], np.inf, self.runs.endings["throws"])

    @cached_property
    def places(self) -> dict[int, int]:
        """Each student's place, from 1. Those who tie share the better one."""
        better = np.searchsorted(np.sort(self._scores), self._scores)
        return dict(zip(self.numbers, (better + 1).tolist(), strict=True))

    @property
    def best(self) -> Run:
        return self.runs[int(np.argmin(self._scores))]

    @property
    def worst(self) -> Run:
        return self.runs[int(np.argmax(self._scores))]


def runs_of_round(run: Mapping[str, Any], numbers: Sequence[int]) -> dict[int, Run]:
    """An earlier round's runs, by their students' numbers."""
    settings = pifpt.settings(**run)
    seeds = batch_seeds(settings.seed, MOST_PHONES)[np.array(numbers) - 1]
    runs = run_seeds(settings, seeds)
    return {number: runs[index] for index, number in enumerate(numbers)}


class SeedRuns:
    """One round's runs and their law. They are made in the background, and `made` counts each time that more are in."""

    def __init__(self, settings: Settings) -> None:
        self.settings, self.made = settings, 0
        self._seeds = batch_seeds(settings.seed, MOST_PHONES)
        self._endings: dict[int, np.void] = {}
        self._law: Exact | None = None
        self._stopped = Event()
        self._runner: Thread | None = None
        Thread(target=self._find_law, daemon=True).start()

    def seed(self, number: int) -> int:
        return int(self._seeds[number - 1])

    def run(self, number: int) -> Run | None:
        if number not in self._endings:
            return None
        return Run.of(replace(self.settings, seed=self.seed(number)), self._endings[number])

    def standings(self, numbers: Iterable[int]) -> Standings:
        """Of those among these students whose runs are in."""
        done = [number for number in numbers if number in self._endings]
        endings = np.array([self._endings[number] for number in done], ENDING)
        return Standings(done, Batch(self.settings, endings), self._law)

    def ask_for(self, numbers: Iterable[int]) -> None:
        """Start on those that are missing, unless some are under way."""
        missing = [number for number in numbers if number not in self._endings]
        if missing and not (self._runner and self._runner.is_alive()):
            self._runner = Thread(target=self._make_runs, args=[missing], daemon=True)
            self._runner.start()

    def stop(self) -> None:
        self._stopped.set()

    def _progress(self, fraction: float) -> None:
        if self._stopped.is_set():
            raise Cancelled

    def _find_law(self) -> None:
        with suppress(Cancelled, InputError):  # the runs are shown without a law that is out of reach
            self._law = exact(self.settings, progress=self._progress)
            self.made += 1

    def _make_runs(self, numbers: list[int]) -> None:
        def take(so_far: Batch) -> None:
            self._endings = self._endings | dict(zip(numbers, so_far.endings, strict=False))
            self.made += 1

        with suppress(Cancelled):
            run_seeds(self.settings, self._seeds[np.array(numbers) - 1], progress=self._progress, watch=take)
