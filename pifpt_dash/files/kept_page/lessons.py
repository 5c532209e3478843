"""A whole lesson as a kept page."""

import json
from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import urlencode

from pifpt.fields import InputError, quoted
from pifpt.progress import Progress, part, quiet
from pifpt_dash.files.kept_page.contents import Box, Contents, Scene, Stop
from pifpt_dash.files.kept_page.document import page_html
from pifpt_dash.files.kept_page.rehearsal import Rehearsal, rehearsing
from pifpt_dash.files.kept_page.scenes import narrowed, scene_of, views_of, with_words
from pifpt_dash.page.components.lesson_bar import LessonBar
from pifpt_dash.state.lessons import LESSONS, lesson_named
from pifpt_dash.state.settings import FIELDS, parsed
from pifpt_dash.state.titles import shows_own_data, view_title


def _scene(rehearsal: Rehearsal) -> Scene:
    """The cards that the step is about, and its words. The other cards could give its answer away."""
    store = rehearsal.store
    if shows_own_data(store):
        scene = with_words(Scene(Box(["tab"], []), {}), f"This step needs the dashboard's {view_title(store)} tab.")
    else:
        scene = narrowed(scene_of(rehearsal.tab), store.focus)
    bar: Any = rehearsal.page.select(LessonBar)[0]
    title = f"Step {store.step} of {len(LESSONS[store.lesson or ''].steps)}"  # the page's header names the lesson
    return replace(scene, lesson=bar.content | {"title": title})


def _stop(rehearsal: Rehearsal, name: str, number: int, revealed: bool, seed: int, progress: Progress) -> Stop:
    lesson = LESSONS[name]
    view: dict[str, Any] = {"seed": seed} | parsed(lesson.view(number, revealed))
    place = {"lesson": name, "step": number, "revealed": revealed}
    rehearsal.settle(part(progress, 0, 2), partial(rehearsal.store.show, view | place))
    views = views_of(rehearsal.tab, json.loads(view.get("view") or "{}"))
    seeds = rehearsal.seeds(partial(_scene, rehearsal), part(progress, 1, 2))
    changed = lesson.step(number).then.keys()
    return Stop(
        seeds,
        at=view.get("at", 0),
        play=view.get("play", False),
        views=views,
        keeps_seed=revealed and not changed & {"seed", "run"},
        keeps_throw=revealed and "at" not in changed,
    )


def lesson_contents(name: str, seed: int | None, progress: Progress) -> Contents:
    lesson, stops = lesson_named(name), []
    query = {"lesson": name} if seed is None else {"lesson": name, "seed": str(FIELDS["seed"].parse(seed))}
    first_seed = FIELDS["seed"].parse(query.get("seed"))
    places = [(number, revealed) for number in range(1, len(lesson.steps) + 1) for revealed in (False, True)]
    with rehearsing({"tab": "class", "class_section": "floors"}) as rehearsal:  # which computes nothing
        for index, (number, revealed) in enumerate(places):
            try:
                stops.append(_stop(rehearsal, name, number, revealed, first_seed, part(progress, index, len(places))))
            except InputError as error:
                raise InputError(f"step {number} of the lesson {quoted(name)} cannot be shown: {error}") from None
    return Contents(lesson.title, stops, urlencode(query))


def lesson_page(name: str, *, seed: int | None = None, progress: Progress = quiet) -> bytes:
    """A lesson as one HTML file.

    `name` is the lesson's name in a link. `seed` serves each step that names none of its own. `progress` is told the
    fraction done, and stops the work by raising.
    """
    return page_html(lesson_contents(name, seed, progress))
