"""The bar that leads a class through a lesson: predict, reveal, next."""

import param

from pifpt.fields import InputError
from pifpt.text import sentence
from pifpt_dash.page.components.browser_component import BrowserComponent, watch
from pifpt_dash.state.facts import ALL_NAMES
from pifpt_dash.state.lessons import LESSONS, with_facts
from pifpt_dash.state.settings import FIELDS, parsed
from pifpt_dash.state.store import SettingsStore


def has_own_seed(store: SettingsStore) -> bool:
    """Whether the seed is not just the one that the open step named."""
    return not store.lesson or store.seed != LESSONS[store.lesson].view(store.step, store.revealed).get("seed")


def go_to(store: SettingsStore, name: str, step: int = 1, revealed: bool = False) -> None:
    """Set the controls as a step asks. A visitor's own seed stays, unless the step names one."""
    place = {"lesson": name, "step": step, "revealed": revealed}
    try:
        store.show(LESSONS[name].view(step, revealed) | place, keeping=["seed"] if has_own_seed(store) else [])
    except InputError:  # the bar says what is wrong with the step
        store.param.update(place)


def turn_over(store: SettingsStore, revealed: bool) -> None:
    """Reveal the open step's answer, or hide it again. Only the settings that the reveal names change."""
    step = LESSONS[store.lesson or ""].step(store.step)
    try:
        changes = parsed(step.then)
        before = {name: FIELDS[name].default for name in changes} | parsed(step.show)
        if not revealed:
            changes = {name: before[name] for name in [*step.then, "at"] if name in before}
    except InputError:
        changes = {}
    store.param.update(changes, revealed=revealed, views_shown=store.views_shown + 1)


def _neighbour(name: str, by: int) -> str | None:
    names = list(LESSONS)
    return names[place] if 0 <= (place := names.index(name) + by) < len(names) else None


class LessonBar(BrowserComponent):
    content = param.Dict({"title": ""})

    def __init__(self, store: SettingsStore) -> None:
        super().__init__()
        self._store = store
        watch(store, ["lesson", "step", "revealed", "facts", "tab", "section"], self._follow)
        self._follow()

    def _follow(self) -> None:
        store = self._store
        if not store.lesson:
            self.param.update(visible=False, content={"title": ""})
            return
        lesson = LESSONS[store.lesson]
        step, number = lesson.step(store.step), min(store.step, len(lesson.steps))
        ask, answer = (with_facts(str(text), store.facts_on_screen(), ALL_NAMES) for text in (step.ask, step.reveal))
        try:
            parsed(lesson.view(number, True)), parsed(step.show)
        except InputError as error:
            ask = f"This step cannot be shown. {sentence(str(error))}"
        onward = "Next" if number < len(lesson.steps) else "Next lesson" if _neighbour(store.lesson, 1) else "Finish"
        content = {
            "title": f"{lesson.title} · step {number} of {len(lesson.steps)}",
            "ask": ask,
            "answer": answer if store.revealed else "",
            "choices": [] if store.revealed else list(map(str, step.choices)),
            "onward": onward if store.revealed else "Reveal",
        }
        self.param.update(visible=True, content=content)

    def on_move(self, by: int) -> None:
        """Half a step on or back: each step is a question and then its answer, and each lesson leads to the next."""
        store, forward = self._store, by > 0
        if not store.lesson:
            return
        steps = len(LESSONS[store.lesson].steps)
        number = min(store.step, steps) + (1 if forward else -1)
        if store.revealed != forward:
            turn_over(store, forward)
        elif 1 <= number <= steps:
            go_to(store, store.lesson, number, not forward)
        elif other := _neighbour(store.lesson, 1 if forward else -1):
            go_to(store, other, 1 if forward else len(LESSONS[other].steps), not forward)
        elif forward:
            self.send({})  # the browser knows the view that the lessons replaced
