"""Guided lessons, read from `assets/lessons` and from the folder that PIFPT_LESSONS names."""

import os
import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pifpt.fields import InputError, choice, switch, whole
from pifpt_dash.files.assets import ASSETS


@dataclass(frozen=True)
class Step:
    """The class sees the settings in `show` and is asked; on the reveal, those in `then` are added."""

    ask: str
    reveal: str
    show: dict[str, Any] = field(default_factory=dict)
    then: dict[str, Any] = field(default_factory=dict)
    choices: Sequence[str] = ()
    """Answers to vote on, if any."""


@dataclass(frozen=True)
class Lesson:
    title: str
    steps: tuple[Step, ...]

    def step(self, number: int) -> Step:
        return self.steps[min(number, len(self.steps)) - 1]

    def view(self, number: int, revealed: bool) -> dict[str, Any]:
        step = self.step(number)
        return step.show | (step.then if revealed else {})


def read_lesson(path: Path) -> Lesson:
    try:
        content = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        steps = tuple(Step(**step) for step in content["step"])
        return Lesson(str(content["title"]), steps)
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise InputError(f"the lesson {path} is not TOML in UTF-8: {error}") from None
    except (KeyError, TypeError):
        raise InputError(
            f"the lesson {path} needs a title, and each [[step]] an ask and a reveal, with only show and then besides"
        ) from None


_FOLDERS = [ASSETS / "lessons", *map(Path, filter(None, [os.environ.get("PIFPT_LESSONS")]))]
LESSONS = {
    re.sub(r"^\d+-", "", path.stem): read_lesson(path) for folder in _FOLDERS for path in sorted(folder.glob("*.toml"))
}
LESSON_FIELDS = (
    choice("lesson", "Lesson", "The open lesson.", None, LESSONS),
    whole("step", "Step", "The lesson's step.", 1, 1, 999),
    switch("revealed", "Revealed", "Whether the step's answer shows."),
)
