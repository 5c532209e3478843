"""A question about someone's data, with a control for each kind of answer."""

from collections.abc import Callable
from typing import Any

import param

from pifpt.fields import Ambiguous
from pifpt_dash.page.components.browser_component import BrowserComponent


class Question(BrowserComponent):
    content = param.Dict({})

    def __init__(self) -> None:
        super().__init__(visible=False)
        self._answered: Callable[[Any], object] = lambda _: None

    def ask(self, doubt: Ambiguous, answered: Callable[[Any], object]) -> None:
        """`answered` gets a choice, typed text, or a list of choices if several may be right."""
        self._answered = answered
        choices = [[choice, doubt.labels.get(choice, choice)] for choice in doubt.choices]
        content = {"text": doubt.question, "choices": choices, "several": doubt.several, "otherwise": doubt.otherwise}
        self.param.update(content=content, visible=True)

    def withdraw(self) -> None:
        self.param.update(content={}, visible=False)

    def on_answer(self, value: str | list[str]) -> None:
        if self.content:
            self._answered(value)
