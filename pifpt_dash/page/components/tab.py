"""What every tab is: a sidebar and a view, kept in step with the settings while it is open."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, ClassVar

import panel as pn

from pifpt.fields import InputError
from pifpt.text import sentence
from pifpt_dash.page.components.browser_component import Output, watch
from pifpt_dash.page.components.busy import Busy
from pifpt_dash.page.components.layout import stack
from pifpt_dash.page.components.status import Status
from pifpt_dash.page.components.task import Task
from pifpt_dash.serving.jobs import Job
from pifpt_dash.state.store import SettingsStore


class Tab:
    place: ClassVar[dict[str, str]]
    """The settings under which it is open."""

    sidebar: Any
    view: pn.Column

    def __init__(self, store: SettingsStore) -> None:
        self.store = store
        watch(store, self.place, self.catch_up)

    @property
    def is_open(self) -> bool:
        return all(getattr(self.store, name) == value for name, value in self.place.items())

    def catch_up(self) -> None:
        """Show what belongs to the settings in force. It is called once the tab is built, and on each change."""
        raise NotImplementedError


class ComputingTab(Tab):
    """`status` holds its words and problems, and `busy` shows its slow work."""

    def __init__(self, store: SettingsStore) -> None:
        super().__init__(store)
        self.status, self.busy = Status(css_classes=["headline"]), Busy(self.run_again)
        self.tasks: list[Task[Any]] = []

    def lay_out(self, *parts: Any) -> None:
        self.view = stack(*parts, self.busy, look="tab", sizing_mode="stretch_both")

    def new_job(self) -> Job:
        return self.busy.new_job(self.refuse)

    def computes(self, label: str, into: Sequence[Output] = (), **steps: Any) -> Task[Any]:
        """Declare a `Task`. Its outputs are those `into` which it draws, by default all in the view."""
        outputs: Callable[[], Iterable[Output]] = (lambda: into) if into else self._outputs
        quote = partial(self._quote, len(self.tasks))
        task: Task[Any] = Task(label, outputs=outputs, job=self.new_job(), quote=quote, **steps)
        self.tasks.append(task)
        watch(self.store, [*task.reads, *task.looks], self.catch_up)
        return task

    def _quote(self, task: int, facts: dict[str, str]) -> None:
        self.store.facts = self.store.facts | {(tuple(self.place.items()), task): facts}

    def _outputs(self) -> list[Any]:
        return [each for each in self.view.select(Output) if each is not self.busy]

    def catch_up(self) -> None:
        started = [task.follow(self.store, self.is_open) for task in self.tasks]
        if any(started) and self.status.problem:
            self.status.say()
        if any(started):
            self.view.css_classes = ["tab"]

    def run_again(self) -> None:
        for task in self.tasks:
            task.forget()
        self.catch_up()

    def refuse(self, error: InputError) -> None:
        """Show a problem in place of the results."""
        self.busy.stop()
        self.view.css_classes = ["tab", "refused"]
        name = error.setting
        mend = {f"Use the default {name.replace('_', ' ')}": partial(self.store.choose, name, None)} if name else {}
        self.status.say(problem=sentence(str(error)), actions=mend)


class OwnDataTab(ComputingTab):
    """A tab that works on a visitor's own data, which is never shared or kept. `refresh` starts its `job`."""

    reads: ClassVar[tuple[str, ...]]

    def __init__(self, store: SettingsStore) -> None:
        super().__init__(store)
        self.job = self.new_job()
        self._read_values: list[Any] | None = None
        watch(store, self.reads, self.catch_up)

    def catch_up(self) -> None:
        if self.is_open and self._read_values != [getattr(self.store, name) for name in self.reads]:
            self.run_again()

    def run_again(self) -> None:
        self._read_values = [getattr(self.store, name) for name in self.reads]
        self.busy.stop()
        self.view.css_classes = ["tab"]
        for output in self._outputs():
            output.expire()
        self.refresh()

    def refresh(self) -> None:
        raise NotImplementedError
