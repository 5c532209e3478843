"""The server's side of a chart's export dialog, which is `assets/js/export_dialog.js`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Any, NamedTuple

from pifpt.fields import InputError, choice
from pifpt.progress import Progress
from pifpt.text import sentence
from pifpt_dash.drawing.animation import Animation
from pifpt_dash.drawing.chart import Chart
from pifpt_dash.files import STILL_KINDS
from pifpt_dash.files.choices import BACKGROUNDS, LONGEST_WORDS, SHAPES, Choices, read_choices
from pifpt_dash.files.export_process import exported, in_export_process
from pifpt_dash.files.gif_slices import exported_gif
from pifpt_dash.files.names import file_name, picture_name
from pifpt_dash.files.previews import preview
from pifpt_dash.serving.jobs import Job
from pifpt_dash.state.views import read_view

if TYPE_CHECKING:
    from pifpt_dash.page.components.cards import ChartCard

Subject = Callable[[Progress], Chart | Animation]


class GifOffer(NamedTuple):
    """`make` is given the chart of each of `cards`, as the visitor sees it. `name` replaces the chart's file name."""

    make: Callable[..., Animation]
    cards: Sequence["ChartCard"] = ()
    name: str = ""


def _words_of(subject: Chart | Animation) -> dict[str, str]:
    """Its own title, and the labels of its last plot if that has axes."""
    chart = subject if isinstance(subject, Chart) else subject.charts[-1]
    labels = {} if chart.spatial else {"x_label": chart.x.label, "y_label": chart.y.label}
    return {"title": subject.title, **labels}


def _about(subject: Chart | Animation, choices: Choices) -> str:
    if isinstance(subject, Chart):
        return ""
    zoomed = " It keeps the zoom on screen." if any(chart.view.x or chart.view.y for chart in subject.charts) else ""
    seconds = sum(seconds for _, seconds in subject.frames(choices.speed))
    return f"It plays for {seconds:.0f} seconds, and repeats.{zoomed}"


class ExportDialog:
    """A request is {kind, choices, views, throws}, where `views` holds each plot's view under its card's key."""

    def __init__(self, card: "ChartCard", saving: Job) -> None:
        self._card, self._saving, self._previewing = card, saving, Job(self._refuse)

    def _refuse(self, error: InputError) -> None:
        self._card.send({"refusal": sentence(str(error))})

    def _kinds(self) -> tuple[str, ...]:
        return (*STILL_KINDS, "gif") if self._card.gif else STILL_KINDS

    def offer(self) -> None:
        shapes = [{"name": name, "title": each.title, "gif": bool(each.gif_dpi)} for name, each in SHAPES.items()]
        options = {"kinds": self._kinds(), "shapes": shapes, "backgrounds": BACKGROUNDS}
        self._card.send({"offer": options | {"longest": LONGEST_WORDS}})

    def _read(
        self, kind: str, choices: Mapping[str, Any], views: Mapping[str, Any], throws: float | None
    ) -> tuple[str, Choices, Subject]:
        """What is asked for, as of this moment. The subject is made later, off the page's thread."""
        card, kind = self._card, choice("kind", "", "", "png", self._kinds()).parse(kind)
        gif = card.gif if kind == "gif" else None
        if not all(each.is_ready for each in (card, *(gif.cards if gif else ()))):
            raise InputError("not ready yet; try again in a moment")
        if not gif:
            return kind, read_choices(choices), card.still(read_view(views.get(card.key, {})), throws)
        seen = [each.seen(read_view(views.get(each.key, {}))) for each in gif.cards]
        return kind, read_choices(choices), lambda progress: gif.make(*(each(progress) for each in seen))

    def preview(self, **request: Any) -> None:
        def work(progress: Progress) -> dict[str, Any]:
            subject = make(progress)
            png = in_export_process(preview, subject, choices)
            return {"preview": png, "words": _words_of(subject), "about": _about(subject, choices)}

        try:
            _, choices, make = self._read(**request)
        except InputError as error:
            self._previewing.cancel()
            return self._refuse(error)
        self._previewing.start("", work, self._card.send)

    def save(self, **request: Any) -> None:
        def pieces(progress: Progress) -> Iterable[bytes]:
            subject = make(progress)
            if isinstance(subject, Animation):
                return exported_gif(subject, choices, progress)
            return [exported(subject, kind, **asdict(choices))]

        try:
            kind, choices, make = self._read(**request)
        except InputError as error:
            return self._card.send({"error": sentence(str(error))})
        name = picture_name(self._card.chart, choices.title)
        if kind == "gif" and self._card.gif and self._card.gif.name:
            name = file_name(choices.title or self._card.gif.name)
        self._card.download(self._saving, f"{name}.{kind}", pieces)
