"""How tables were read: their first rows under a control for each column's role, and all that was left out."""

from collections.abc import Mapping, Sequence
from typing import Any

import param

from pifpt.fields import Field
from pifpt.reading.accounts import Account
from pifpt.text import counted, shortened
from pifpt_dash.page.components.browser_component import BrowserComponent
from pifpt_dash.state.link import text_of

FIRST_ROWS, MOST_SENTENCES = 4, 1000


def _sentences(accounts: Sequence[Account]) -> list[str]:
    if len(accounts) == 1:
        return accounts[0].sentences()
    return [
        f"{each.table.name}: {' '.join([each.headline + '.' if each.headline else '', *each.sentences()])}"
        for each in accounts
    ]


def reading_form(
    accounts: Sequence[Account], roles: Sequence[str], extras: Mapping[Field, Any], corrected: bool
) -> dict[str, Any]:
    """Tables with the same columns, shown by the first. `extras` are the other choices, with what was chosen."""
    first, table = accounts[0], accounts[0].table
    title = f"How {table.name} was read" if len(accounts) == 1 else f"How {counted(len(accounts), 'table')} were read"
    rows = range(min(len(table), FIRST_ROWS))
    sentences = _sentences(accounts)
    if len(sentences) > MOST_SENTENCES:
        sentences[MOST_SENTENCES:] = [
            f"And {len(sentences) - MOST_SENTENCES:,} more; `pifpt compare --json` lists all."
        ]
    return {
        "title": title,
        "headline": first.headline if len(accounts) == 1 else f"the rows shown are from {table.name}",
        "roles": list(roles),
        "columns": [[name, first.roles.get(name, ""), first.unused.get(name, "")] for name in table.columns],
        "line_word": table.line_word,
        "rows": [
            [int(table.lines[row]), [shortened(each.text(row)) for each in table.columns.values()]] for row in rows
        ],
        "extras": [
            [field.name, field.label, field.help, list(field.options), "none" if value == () else text_of(value)]
            for field, value in extras.items()
        ],
        "sentences": sentences,
        "corrected": corrected,
    }


class ReadingView(BrowserComponent):
    """Its controls are native, so that people's headings stay text. Each message names its form by its index."""

    forms = param.List([])

    def draw(self, forms: list[dict[str, Any]]) -> None:
        self.param.update(forms=forms, visible=bool(forms))
