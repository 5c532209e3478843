"""What a kept page holds, and the commands that write one."""

import json
import re

import pytest

import pifpt
from kept import Kept
from pifpt.fields import InputError
from pifpt.stream import batch_seeds
from pifpt_dash.cli import main
from pifpt_dash.files.kept_page import document, lesson_page, view_page
from pifpt_dash.files.kept_page.rehearsal import rehearsing
from pifpt_dash.page.components.busy import Busy
from pifpt_dash.state.lessons import LESSONS, UNKNOWN, Lesson, Step

FIXED = {"criterion": "plain", "limit": 50}


def test_a_lesson_quotes_each_seed_and_a_question_holds_only_its_own_plots(monkeypatch):
    steps = (
        Step("How many?", "{hits} hits.", FIXED | {"focus": "floor"}, {"play": True, "focus": "floor,trace"}),
        Step("And yours?", "So.", {"tab": "data"}),
    )
    monkeypatch.setitem(LESSONS, "bell", Lesson("Mine", steps))
    page = Kept(lesson_page("bell", seed=7))
    runs = [pifpt.run(seed=seed, **FIXED) for seed in [7, *batch_seeds(7, 4).tolist()]]
    answers = [page.scene(1, seed)["lesson"]["answer"] for seed in range(5)]
    assert answers == [f"{run.throws - run.misses} hits." for run in runs]
    assert list(page.scene(0)["parts"]) == ["Playhead 0", "floor"] and not page.scene(0)["lesson"]["answer"]
    assert page.scene(2)["parts"]["words"]["text"] == "This step needs the dashboard's Your data tab."


def test_the_largest_lesson_fits_with_several_seeds_and_with_its_licence():
    html = lesson_page("lazzarini")
    page = Kept(html)
    assert len(html) < 4 * 10**6 and all(len(stop["seeds"]) >= 3 for stop in page.contents["stops"])
    assert all(UNKNOWN not in page.scene(stop)["lesson"]["answer"] for stop in range(len(page.contents["stops"])))
    assert b"Copyright (c) Anaconda, Inc., and Bokeh Contributors" in html


def test_a_page_gives_up_seeds_to_stay_under_the_limit(monkeypatch):
    whole = len(view_page(**FIXED))
    monkeypatch.setattr(document, "MOST_BYTES", whole)
    assert len(Kept(view_page(**FIXED)).contents["stops"][0]["seeds"]) == 4


@pytest.mark.parametrize(
    ("link", "title", "card"),
    [
        ("tab=batch&k=2&runs=5&replicates=2", "Batch", "batch-throws"),
        ("http://localhost:5006/app?tab=theory&k=2", "Theory", "racing"),
        ("tab=paper", "Figure 11: single runs", "paper-table-0"),
        ("tab=dartboard&x=0&y=100", "Dartboard: Aim", "aim-map"),
    ],
)
def test_every_tab_is_kept_whole_and_offers_nothing_that_needs_the_server(link, title, card):
    page = Kept(view_page(link))
    parts = page.scene()["parts"]
    assert page.contents["title"] == title and card in parts
    for part in parts.values():
        assert not any(part.get(name) for name in ("files", "clickable", "buttons", "stale"))
        assert not part.get("content", {}).get("buttons")
        assert not re.search("Click|sidebar|change the seed", part.get("text", ""))


def test_a_zoom_takes_its_detail_and_the_views_of_other_tabs_stay_behind():
    views = {"trace": {"x": [5000, 5040], "hidden": ["target", "gone"]}, "runs-0": {"hidden": ["secret"]}}
    zoomed, whole = Kept(view_page(view=views)), Kept(view_page())
    assert zoomed.contents["stops"][0]["views"] == {"trace": {"x": [5000, 5040], "hidden": ["target"]}}
    assert b"secret" not in b"".join(zoomed.pieces)
    layers = [json.loads(each.scene()["parts"]["trace"]["content"]["chart"])["layers"] for each in (zoomed, whole)]
    assert layers[0] != layers[1]


def test_cancelling_stops_the_work():
    def cancel(fraction):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), rehearsing({"tab": "batch", "runs": "90000"}) as rehearsal:
        (busy,) = rehearsal.page.select(Busy)
        assert busy.working
        rehearsal.settle(cancel)
    assert not busy.working


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"link": "k=99"}, "99"),
        ({"link": "bell"}, "bell. is not a setting"),
        ({"colour": "red"}, "colour. is not a setting"),
        ({"tab": "data"}, "no link holds"),
        ({"real_throws": 10**9}, "limit"),
    ],
)
def test_a_view_that_cannot_be_kept_is_refused(settings, cause):
    with pytest.raises(InputError, match=cause):
        view_page(**settings)


def test_the_commands_refuse_what_they_cannot_write(refusal, tmp_path, monkeypatch):
    out = tmp_path / "lesson.html"
    assert "there is no lesson" in refusal("lesson", "bells", "--out", out)
    assert "--out" in refusal("lesson", "bell")
    assert "must end in .html" in refusal("lesson", "bell", "--out", tmp_path / "lesson.pdf")
    assert "seed" in refusal("lesson", "bell", "--out", out, "--seed", "x")
    assert "cannot write to the folder" in refusal("site", "--out", f"{__file__}/site")
    monkeypatch.setitem(LESSONS, "bell", Lesson("Mine", (Step("?", "!", FIXED), Step("?", "!", {"colour": 1}))))
    assert re.search("step 2 .*colour.* is not a setting", refusal("lesson", "bell", "--out", out))
    assert not out.exists()


def test_the_site_has_an_index_and_each_lesson_leads_to_the_next(tmp_path, monkeypatch):
    names = list(LESSONS)
    lessons = {name: Lesson(f"<b>{name}</b>", (Step("?", "!", FIXED),)) for name in names[:2]}
    monkeypatch.setattr("pifpt_dash.state.lessons.LESSONS", lessons)
    monkeypatch.setattr("pifpt_dash.files.kept_page.site.LESSONS", lessons)
    for name, lesson in lessons.items():
        monkeypatch.setitem(LESSONS, name, lesson)
    folder = tmp_path / "new/site"
    assert main(["site", "--out", str(folder)]) == 0
    index = (folder / "index.html").read_text(encoding="utf-8")
    links = re.findall('<a href="(.*?)"', index)
    assert links == [f"{name}.html" for name in lessons] and "<b>" not in index
    assert [Kept((folder / link).read_bytes()).contents["next_page"] for link in links] == [links[1], "index.html"]


def test_a_run_that_was_seen_to_its_end_counts_wherever_the_playhead_stands():
    page = Kept(view_page(at=10, ended=True, **FIXED))
    assert json.loads(page.scene(0, 0)["parts"]["ecdf"]["content"]["chart"])["title"] == "1 estimate of π"
