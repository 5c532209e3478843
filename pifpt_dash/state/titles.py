"""What the open view is called, and whose data it shows."""

from pifpt_dash.state.paper_index import ENTRIES
from pifpt_dash.state.settings import TABS
from pifpt_dash.state.store import SettingsStore


def view_title(store: SettingsStore) -> str:
    return ENTRIES[store.item].title if store.tab == "paper" else TABS[store.tab]


def shows_own_data(store: SettingsStore) -> bool:
    """Whether the view is made of uploads or of a class's answers, which no link holds."""
    return store.tab in ("class", "data") or (store.tab, store.section) == ("dartboard", "skill")
