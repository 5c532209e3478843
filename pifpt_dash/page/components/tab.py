"""What every tab is: a sidebar, a view, and a refresh that runs when its settings change while it is open."""

from functools import partial
from typing import Any, ClassVar

import panel as pn

from pifpt.fields import InputError
from pifpt.text import sentence
from pifpt_dash.page.components.busy import Busy
from pifpt_dash.page.components.layout import stack
from pifpt_dash.page.components.status import Status
from pifpt_dash.serving.jobs import Job
from pifpt_dash.state.store import SettingsStore


class Pane:
    """A sidebar and a view, kept in step with the store."""

    place: ClassVar[dict[str, str]]
    """The settings under which it is open."""
    depends: ClassVar[tuple[str, ...]]
    """The settings whose change calls for a refresh."""

    sidebar: list[Any]
    view: pn.Column

    def __init__(self, store: SettingsStore) -> None:
        self.store = store
        self._stale = True
        store.param.watch(self._changed, [*self.depends, *self.place])

    def _changed(self, *events: Any) -> None:
        self._stale |= any(event.name in self.depends for event in events)
        self.catch_up()

    def catch_up(self) -> None:
        """Refresh, if it is open and out of date."""
        is_open = all(getattr(self.store, name) == value for name, value in self.place.items())
        if self._stale and is_open:
            self._stale = False
            self.refresh()

    def refresh(self) -> None:
        raise NotImplementedError


class Tab(Pane):
    """A pane that computes. `status` holds its words and problems, and `job` does its main work."""

    def __init__(self, store: SettingsStore) -> None:
        super().__init__(store)
        self.status, self.busy = Status(), Busy(self.refresh)
        self.job = self.new_job()

    def new_job(self) -> Job:
        return self.busy.new_job(self.refuse)

    def lay_out(self, *parts: Any) -> None:
        self.view = stack(*parts, self.busy, look="tab", sizing_mode="stretch_both")

    def snapshot(self) -> dict[str, Any]:
        """Its settings as they are now, for a job to use."""
        return {name: getattr(self.store, name) for name in self.depends}

    def refuse(self, error: InputError) -> None:
        """Show a problem in place of the results."""
        self.busy.stop()
        self.withdraw()
        name = error.setting
        mend = {f"Use the default {name.replace('_', ' ')}": partial(self.store.choose, name, None)} if name else {}
        self.status.say(problem=sentence(str(error)), actions=mend)

    def withdraw(self) -> None:
        """Hide any results that `refresh` leaves on screen while it works."""
