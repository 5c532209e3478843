"""All the lessons, with an index, as a site that any static host can serve."""

from dataclasses import replace
from html import escape
from urllib.parse import quote

from pifpt.fields import InputError
from pifpt.progress import Progress, part, quiet
from pifpt_dash.files.kept_page.document import index_html, page_html
from pifpt_dash.files.kept_page.lessons import lesson_contents
from pifpt_dash.state.lessons import LESSONS, lesson_titles

INDEX = "index.html"


def _address(name: str) -> str:
    return quote(f"{name}.html")


def _index() -> bytes:
    sections = []
    for course, titles in lesson_titles().items():
        links = (f'<li><a href="{_address(name)}">{escape(title)}</a></li>' for name, title in titles.items())
        sections.append(f"<section><h2>{escape(course)}</h2><ol>{''.join(links)}</ol></section>")
    return index_html("\n".join(sections))


def site_files(*, seed: int | None = None, progress: Progress = quiet) -> dict[str, bytes]:
    """Each file of the site by its name: `index.html`, and a page for each lesson that leads on to the next.

    `seed` and `progress` are as in `lesson_page`.
    """
    if any(f"{name.lower()}.html" == INDEX for name in LESSONS):
        raise InputError(f"a lesson named index would replace {INDEX}; rename its file")
    files = {INDEX: _index()}
    following = [*map(_address, list(LESSONS)[1:]), INDEX]
    for number, (name, next_page) in enumerate(zip(LESSONS, following, strict=True)):
        contents = lesson_contents(name, seed, part(progress, number, len(LESSONS)))
        files[f"{name}.html"] = page_html(replace(contents, index_page=INDEX, next_page=next_page))
    return files
