"""The bar that leads a class through a lesson: predict, reveal, next."""

import param

from pifpt.fields import InputError
from pifpt.text import sentence
from pifpt_dash.page.components.browser_component import BrowserComponent, watch
from pifpt_dash.state.lessons import LESSONS
from pifpt_dash.state.settings import parsed
from pifpt_dash.state.store import SettingsStore


def go_to(store: SettingsStore, name: str, step: int = 1, revealed: bool = False) -> None:
    """Set the controls as a step asks."""
    place = {"lesson": name, "step": step, "revealed": revealed}
    try:
        store.show(LESSONS[name].view(step, revealed) | place)
    except InputError:  # the bar says what is wrong with the step
        store.param.update(place)


class LessonBar(BrowserComponent):
    content = param.Dict({"title": ""})

    def __init__(self, store: SettingsStore) -> None:
        super().__init__()
        self._store = store
        watch(store, ["lesson", "step", "revealed"], self._follow)
        self._follow()

    def _follow(self) -> None:
        store, lesson = self._store, LESSONS.get(self._store.lesson or "")
        if not lesson:
            self.param.update(visible=False, content={"title": ""})
            return
        step, number = lesson.step(store.step), min(store.step, len(lesson.steps))
        text = str(step.reveal if store.revealed else step.ask)
        try:
            parsed(lesson.view(number, True)), parsed(step.show)
        except InputError as error:
            text = f"This step cannot be shown. {sentence(str(error))}"
        onward = "Reveal" if not store.revealed else "Next" if number < len(lesson.steps) else "Finish"
        title = f"{lesson.title} · step {number} of {len(lesson.steps)}"
        self.param.update(
            visible=True, content={"title": title, "text": text, "asking": not store.revealed, "onward": onward}
        )

    def on_move(self, by: int) -> None:
        """Half a step on or back: each step is a question and then its answer."""
        store = self._store
        if store.lesson and (lesson := LESSONS[store.lesson]):
            index, revealed = divmod(max(2 * min(store.step, len(lesson.steps)) - 2 + store.revealed + by, 0), 2)
            if index < len(lesson.steps):
                go_to(store, store.lesson, index + 1, bool(revealed))
            else:
                self.send({})  # the browser knows the view that the lesson replaced
