"""Any view that a link can name, as a kept page."""

import json
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import parse_qsl

import panel as pn

from pifpt.fields import InputError
from pifpt.progress import Progress, part, quiet
from pifpt_dash.drawing.axes import View
from pifpt_dash.drawing.screen import screen_chart
from pifpt_dash.files.kept_page.contents import Contents, Scene, Stop
from pifpt_dash.files.kept_page.document import page_html
from pifpt_dash.files.kept_page.rehearsal import rehearsing
from pifpt_dash.files.kept_page.scenes import cards_in, page_title, scene_of, views_of
from pifpt_dash.page.components.cards import ChartCard
from pifpt_dash.state.link import read_query, text_of, write_query
from pifpt_dash.state.settings import parsed
from pifpt_dash.state.store import SettingsStore
from pifpt_dash.state.titles import shows_own_data
from pifpt_dash.state.views import VIEW, read_view


def _query(link: str, settings: Mapping[str, Any]) -> dict[str, str]:
    query = dict(parse_qsl(link.partition("?")[2] if "?" in link or "://" in link else link, keep_blank_values=True))
    if "cap" in settings:
        query.pop("best", None)
    return query | {name: text_of(value) for name, value in parsed(settings).items()}


def _captioned(tab: pn.Column) -> Scene:
    """The tab's scene, over the settings of its first chart."""
    captions = (card.chart.caption for card in cards_in(tab) if isinstance(card, ChartCard))
    return replace(scene_of(tab), caption=next(filter(None, captions), ""))


def _add_detail(tab: pn.Column, views: Mapping[str, Any], progress: Progress) -> None:
    """Give each zoomed plot the points that the dashboard fetches for its zoom."""
    for card in cards_in(tab):
        view = read_view(views.get(card.key, {}))
        if view.x and isinstance(card, ChartCard) and card.chart.detail:
            card.draw(screen_chart(replace(card.seen(view)(progress), view=View())))


def view_page(link: str = "", *, ended: bool = False, progress: Progress = quiet, **settings: Any) -> bytes:
    """A view of the dashboard as one HTML file.

    `link` is what Copy link gives, or only its query. The keywords are settings by their names in a link, and outrank
    it. With `ended`, Live's run counts among the runs so far wherever the playhead stands.
    `progress` is told the fraction done, and stops the work by raising.
    """
    query = _query(link, settings)
    values, notices = read_query(query)
    if notices:
        raise InputError(" ".join(notices[:5]))
    asked = SettingsStore(**values)
    if shows_own_data(asked):
        raise InputError("this view shows data that no link holds; save it from the dashboard, or use chart_page")
    with rehearsing(query) as rehearsal:
        store = rehearsal.store
        rehearsal.settle(part(progress, 0, 2))
        if ended:
            rehearsal.settle(lambda _: progress(0.5), lambda: store.param.update(ended=True))
        views = views_of(rehearsal.tab, json.loads(asked.view or "{}"))
        _add_detail(rehearsal.tab, views, lambda _: progress(0.5))
        store.view = VIEW.parse(views) if views else None
        title, whole_link = page_title(store, rehearsal.page), write_query(store, None)
        seeds = rehearsal.seeds(partial(_captioned, rehearsal.tab), part(progress, 1, 2))
    stop = Stop(seeds, asked.at, asked.play, views, asked.focus)
    return page_html(Contents(title, [stop], whole_link, store.dark, asked.projector))
