"""The class's vote on a lesson's step, under the lesson's bar. Only the teacher's page has anything in it."""

from functools import partial
from typing import Any

import param

from pifpt.fields import InputError
from pifpt.text import counted, sentence
from pifpt_dash.classroom.record import Poll
from pifpt_dash.classroom.room import Snapshot
from pifpt_dash.files.assets import asset
from pifpt_dash.page.components.browser_component import BrowserComponent, watch
from pifpt_dash.page.components.class_follower import ClassFollower
from pifpt_dash.state.facts import ALL_NAMES
from pifpt_dash.state.lessons import LESSONS, with_facts
from pifpt_dash.state.store import SettingsStore


def open_poll(store: SettingsStore) -> Poll | None:
    """The question of the open step, if it has choices."""
    if not (lesson := LESSONS.get(store.lesson or "")):
        return None
    step, number = lesson.step(store.step), min(store.step, len(lesson.steps))
    choices = [str(each) for each in step.choices]
    question = with_facts(str(step.ask), {}, ALL_NAMES)  # the numbers are on the projector
    return Poll(f"{store.lesson} {number}", question, choices, store.revealed) if choices else None


def vote_content(poll: Poll | None, snapshot: Snapshot) -> dict[str, Any]:
    """Before the reveal the browser is not even sent how the votes fall."""
    record = snapshot.record
    if not (record and poll):
        return {}
    votes, on_phones = record.votes(poll), record.plan.activity == "vote" and record.plan.poll == poll
    if poll.revealed:
        bars = [[text, count, count / max(sum(votes), 1)] for text, count in zip(poll.choices, votes, strict=True)]
        return {"text": counted(sum(votes), "vote"), "bars": bars} if any(votes) else {}
    if not on_phones:
        return {"text": "The class can vote on this.", "offer": True}
    paused = " The class is paused." if record.plan.paused else ""
    return {"text": f"{counted(sum(votes), 'vote')} in, from {counted(record.phones, 'phone')}.{paused}"}


class VoteBars(BrowserComponent):
    """Of several pages of the teacher's, the last to open a step leads the phones."""

    content = param.Dict({})

    def __init__(self, store: SettingsStore) -> None:
        super().__init__(stylesheets=[asset("css/class.css")])
        self._store = store
        self._follower = ClassFollower(lambda content: self.param.update(content=content), self._fail)
        watch(store, ["lesson", "step", "revealed", "teaching"], self._follow)
        self._follow()

    def _fail(self, error: InputError) -> None:
        self.content = {"text": sentence(str(error))}

    def _follow(self, **changes: Any) -> None:
        room, poll = self._store.own_room, open_poll(self._store)
        self._follower.follow(room if poll else None, partial(vote_content, poll))
        try:
            if room and room.plan:
                room.ask(poll, **changes)
        except InputError as error:
            self._follower.stop()
            self._fail(error)

    def on_ask(self) -> None:
        self._follow(activity="vote")
