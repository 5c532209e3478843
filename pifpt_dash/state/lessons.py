"""Guided lessons, read from `assets/lessons` and from the folder that PIFPT_LESSONS names, and their courses."""

import os
import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pifpt.fields import InputError, choice, quoted, switch, whole
from pifpt_dash.files.assets import ASSETS

COURSES = {
    "school": "A school hour",
    "monte-carlo": "First-year Monte Carlo",
    "algorithms": "Randomised algorithms",
    "own": "Your own lessons",
}
UNKNOWN = "…"
_FACT = re.compile(r"\{([a-zA-Z_]\w{2,})\}")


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
    course: str = "own"
    minutes: int | None = None

    def step(self, number: int) -> Step:
        return self.steps[min(number, len(self.steps)) - 1]

    def view(self, number: int, revealed: bool) -> dict[str, Any]:
        step = self.step(number)
        return step.show | (step.then if revealed else {})


def with_facts(text: str, facts: Mapping[str, str], names: Sequence[str]) -> str:
    """The text with each {name} replaced by what is on screen, or by dots until it is. Other braces stay."""
    return _FACT.sub(lambda found: facts.get(found[1], UNKNOWN) if found[1] in names else found[0], text)


def read_lesson(path: Path) -> Lesson:
    try:
        content = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        steps = tuple(Step(**step) for step in content["step"])
        lesson = Lesson(str(content["title"]), steps, content.get("course", "own"), content.get("minutes"))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise InputError(f"the lesson {path} is not TOML in UTF-8: {error}") from None
    except (KeyError, TypeError):
        raise InputError(
            f"the lesson {path} needs a title, and each [[step]] an ask and a reveal, with only show, then and "
            "choices besides"
        ) from None
    if lesson.course not in list(COURSES):
        raise InputError(f"the course of the lesson {path} must be one of {', '.join(COURSES)}")
    if not all(isinstance(step.choices, list | tuple) and len(step.choices) in (0, *range(2, 7)) for step in steps):
        raise InputError(f"the choices of a step in the lesson {path} must be a list of two to six answers")
    return lesson


def _read_lessons() -> dict[str, Lesson]:
    """By course, and within that by file name. That is the order in which a clicker goes through them."""
    folders = [ASSETS / "lessons", *map(Path, filter(None, [os.environ.get("PIFPT_LESSONS")]))]
    paths = [path for folder in folders for path in sorted(folder.glob("*.toml"))]
    lessons = {re.sub(r"^\d+-", "", path.stem): read_lesson(path) for path in paths}
    return dict(sorted(lessons.items(), key=lambda item: list(COURSES).index(item[1].course)))


def lesson_titles() -> dict[str, dict[str, str]]:
    """For each course that has lessons, their titles by name."""
    courses: dict[str, dict[str, str]] = {}
    for name, lesson in LESSONS.items():
        minutes = f" ({lesson.minutes} min)" if lesson.minutes else ""
        courses.setdefault(COURSES[lesson.course], {})[name] = lesson.title + minutes
    return courses


def lesson_named(name: str) -> Lesson:
    if name not in LESSONS:
        raise InputError(f"there is no lesson {quoted(name)}; the lessons are {', '.join(LESSONS)}")
    return LESSONS[name]


LESSONS = _read_lessons()
LESSON_FIELDS = (
    choice("lesson", "Lesson", "The open lesson.", None, LESSONS),
    whole("step", "Step", "The lesson's step.", 1, 1, 999),
    switch("revealed", "Revealed", "Whether the step's answer shows."),
)
