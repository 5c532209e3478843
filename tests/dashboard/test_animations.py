"""GIFs, opened frame by frame."""

import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageColor

import pifpt
from pictures import collisions, gif_frames
from pifpt_dash.cli import main
from pifpt_dash.drawing.animation import CLOSING_HOLD, FRAME_SECONDS, OPENING_HOLD
from pifpt_dash.drawing.palette import color
from pifpt_dash.drawing.playback import playback_clock
from pifpt_dash.figures.results import pictures_of
from pifpt_dash.files import gif_slices
from pifpt_dash.files.choices import Choices
from pifpt_dash.files.pictures.frames import Stage
from pifpt_dash.files.pictures.gif_writer import END, GifWriter


def inked(pixels, ink):
    """How many pixels have nearly this colour."""
    return int((np.abs(pixels[..., :3].astype(int) - ImageColor.getrgb(ink)).max(axis=2) < 12).sum())


def test_a_runs_gif_plays_to_the_pass_and_holds_it(tmp_path):
    assert main(["run", "--k", "1", "--speed", "4", "--plot", str(tmp_path / "run.gif")]) == 0
    gif = (tmp_path / "run.gif").read_bytes()
    pictures, seconds = zip(*gif_frames(gif), strict=True)
    info = Image.open(io.BytesIO(gif)).info
    assert pictures[0].shape == (720, 1280, 3) and info["loop"] == 0 and b"seed 2624" in info["comment"]
    on_screen = playback_clock(pifpt.record(k=1))[-1]
    assert sum(seconds) == pytest.approx(OPENING_HOLD + on_screen / 4 + CLOSING_HOLD, abs=0.1)
    assert seconds[-1] >= CLOSING_HOLD
    first, last = pictures[0], pictures[-1]
    assert (last[0, 0] == 255).all()
    assert inked(first[50:100], color("target", True)) == 0 < inked(last[50:100], color("target", True))  # the digits
    assert inked(first[130:600, :520], color("alert")) == 0 < inked(last[130:600, :520], color("alert"))  # the floor
    assert inked(first[130:560, 620:], color("darts")) == 0 < inked(last[130:560, 620:], color("darts"))  # the trace


def test_an_estimate_with_no_right_digit_stands_after_its_formula():
    recording = pifpt.record(k=2)
    words = Stage(pictures_of(recording).animation(), Choices()).set_scene(3)
    formula, estimate = (each.get_window_extent() for each in words[:2])
    assert words[1].get_text() == "2.67" and estimate.x0 >= formula.x1 - 1


def test_a_gif_shows_each_frame_as_it_was_drawn():
    rng = np.random.default_rng(1)
    inks = np.c_[rng.integers(0, 256, (12, 3)), np.full(12, 255)].astype(np.uint8)
    frames = [inks[rng.integers(0, 12, (20, 30))]]
    for corner in (0, 15, 15, 3):  # the third changes nothing
        frames.append(frames[-1].copy())
        frames[-1][corner : corner + 5, corner : corner + 9] = inks[corner % 12]
    writer = GifWriter(frames[:1])
    gif = b"".join([writer.header("é" * 300), *(writer.frame(each, 0.08) for each in frames), END])
    for drawn, (shown, seconds) in zip(frames, gif_frames(gif), strict=True):
        assert (shown == drawn[..., :3]).all() and seconds == 0.08


def test_the_formula_follows_the_run_and_the_pass_is_held_even_if_it_throws_on():
    animation = pictures_of(pifpt.record(criterion="fptR", keep_throwing=True)).animation()
    assert animation.scene(0).headline == ("π ≈ 4 × hits / throws", "", "")
    assert animation.scene(300).headline == ("π ≈ 4 × 231 hits / 300 throws ≈ ", "3.", "08000")
    assert animation.scene(500).note == "Throw 500 · attempt 2"
    passing = animation.scene(2712)
    assert passing.headline == ("π ≈ 4 × 355 hits / 452 throws ≈ ", "3.14159", "") and "Passed" in passing.note
    frames = dict(animation.frames())
    assert frames[2712] >= CLOSING_HOLD and max(frames) > 2712 and min(frames.values()) == FRAME_SECONDS


@pytest.mark.parametrize("shape", ["4:3", "square"])
def test_a_frame_keeps_nothing_of_the_one_before_and_its_words_have_room(shape):
    animation = pictures_of(pifpt.run("needles3", 3, schedule="luby", cap=5)).animation()
    stage = Stage(animation, Choices(shape))
    early = stage.pixels_at(20)
    assert inked(stage.pixels_at(animation.poster), color("needles3")) > inked(early, color("needles3"))
    assert (stage.pixels_at(20) == early).all() and collisions(stage.canvas.figure) == []


def test_a_histogram_fills_in_proportion_to_its_runs():
    animation = pictures_of(pifpt.batch(criterion="plain", limit=1000, runs=300, replicates=1)).animation()
    stage = Stage(animation, Choices())
    empty, third, full = (inked(stage.pixels_at(count), color("darts")) for count in (0, 100, 300))
    assert empty == 0 and third / full == pytest.approx(1 / 3, abs=0.04)
    assert animation.frames()[-1][0] == 300 and animation.scene(100.5).headline.before.startswith("100 estimates")


def test_the_best_aim_jumps_from_the_20_to_the_19_and_rests_there():
    animation = pictures_of(pifpt.dartboard.best_aim()).animation()
    (jump,) = (sigma for sigma, seconds in animation.frames()[1:-1] if seconds > 0.5)
    assert jump == pytest.approx(16.9, abs=0.05)
    assert [animation.scene(sigma).headline.marked for sigma in (10, jump)] == ["treble 20", "treble 19"]
    stage = Stage(animation, Choices())
    narrow, wide = (stage.pixels_at(sigma)[130:620, :560] for sigma in (5, 60))
    assert inked(narrow, "#e11d48") + 50 < inked(wide, "#e11d48")  # the path
    assert narrow[..., 1].mean() + 20 < wide[..., 1].mean()  # the map brightens as aim matters less


def test_a_cancelled_gif_frees_its_place_and_a_sliced_one_is_whole(monkeypatch):
    def cancel(fraction):
        raise InterruptedError

    monkeypatch.setattr(gif_slices, "in_export_process", lambda make, *args: make(*args))
    monkeypatch.setattr(gif_slices, "SLICE_SECONDS", 0.05)
    monkeypatch.setattr(gif_slices, "_PLACES", gif_slices.Semaphore(1))
    animation = pictures_of(pifpt.run(criterion="plain", limit=4)).animation("floor")
    choices, told = replace(Choices(), speed=4), []
    with pytest.raises(InterruptedError):
        list(gif_slices.exported_gif(animation, choices, cancel))
    assert not gif_slices._UNDER_WAY and gif_slices._PLACES.acquire(blocking=False)
    gif_slices._PLACES.release()
    gif = b"".join(gif_slices.exported_gif(animation, choices, told.append))
    assert len(list(gif_frames(gif))) == 5 and told == sorted(told) and told[0] < told[-1] == 1
