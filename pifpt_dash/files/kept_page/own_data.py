"""A view of someone's own data, as a kept page. It holds the plots on their screen, and nothing that names more."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import panel as pn

from pifpt.fields import InputError
from pifpt_dash.files.kept_page.contents import Contents, Seed, Stop
from pifpt_dash.files.kept_page.document import page_html
from pifpt_dash.files.kept_page.scenes import cards_in, open_tab, page_title, scene_of, shown_in, views_of, with_words
from pifpt_dash.page.components.busy import Busy
from pifpt_dash.page.components.cards import ChartCard
from pifpt_dash.page.tabs.classroom.console import ClassConsole
from pifpt_dash.state.store import SettingsStore


def _class_result(store: SettingsStore, tab: pn.Column) -> str:
    """What the whole class found, which names nobody."""
    for each in shown_in(tab) if store.tab == "class" else ():
        if isinstance(each, ClassConsole):
            return "\n".join([each.headline["large"], *each.headline["lines"]])
        if isinstance(each, ChartCard) and each.shown:
            return each.shown.chart.summary
    return ""


def own_data_page(
    store: SettingsStore, page: pn.Column, views: Mapping[str, Any], focus: Sequence[str]
) -> Callable[[], bytes]:
    """Copy what a visitor's page shows now. The function that is returned writes the file, off the page's thread.

    Sentences and captions name files, and the tables beside private plots name rows and solvers that are not plotted.
    """
    tab = open_tab(page)
    if any(busy.working for busy in tab.select(Busy)):
        raise InputError("the plots are still being drawn; try again in a moment")
    cards = cards_in(tab)
    if any(card.private for card in cards):
        cards = [card for card in cards if isinstance(card, ChartCard)]
    cards = [card for card in cards if card.key in focus] or cards
    if not cards:
        raise InputError("this view has no plots to keep")
    scene = with_words(scene_of(tab, cards.__contains__), _class_result(store, tab))
    stop = Stop([Seed(scene)], views=views_of(tab, views), focus=tuple(key for key in focus if key in scene.parts))
    contents = Contents(page_title(store, page), [stop], dark=store.dark, projector=store.projector)
    return partial(page_html, contents)
