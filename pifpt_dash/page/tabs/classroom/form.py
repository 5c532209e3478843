"""A few fields that belong to the class or to a file, and not to the page's settings, which a lesson resets."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import param

from pifpt.fields import Field, InputError
from pifpt.text import sentence
from pifpt_dash.files.assets import asset
from pifpt_dash.page.components.controls import Control
from pifpt_dash.page.components.downloads import Downloader
from pifpt_dash.state.link import text_of


class ClassForm(Downloader):
    """Its button calls `submit` with the checked values as keywords. `labels` word the options of its menus."""

    fields = param.List()
    button = param.String()
    values = param.Dict()
    problem = param.String()
    pending = param.String(doc="What it says while its entries differ from `values`.")

    def __init__(
        self,
        fields: Sequence[Field],
        labels: Mapping[str, str],
        button: str,
        submit: Callable[..., object],
        **params: Any,
    ) -> None:
        described = [Control(each, labels).wording() | {"name": each.name, "help": each.help} for each in fields]
        super().__init__(fields=described, button=button, stylesheets=[asset("css/class.css")], **params)
        self._fields, self._submit = fields, submit
        self.fill({field.name: field.default for field in fields})

    def fill(self, values: Mapping[str, Any]) -> None:
        self.values = {field.name: text_of(values[field.name]) for field in self._fields}

    def refuse(self, error: InputError) -> None:
        self.problem = sentence(str(error))

    def on_submit(self, values: Mapping[str, str]) -> None:
        self.problem = ""
        try:
            checked = {each.name: each.parse_entry(values.get(each.name)) for each in self._fields}
            self._submit(**checked)
        except InputError as error:
            self.refuse(error)
