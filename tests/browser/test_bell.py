"""Live and Batch with a fixed number of throws, and the words that explain them."""

import re

import pytest
from playwright.sync_api import expect

import pifpt
from pifpt.stream import batch_seeds


def spread(me):
    return float(re.search(r"spread ([\d.]+)", me.text("100 estimates of π").inner_text())[1])


def test_four_times_the_throws_halves_the_bell_on_an_axis_that_holds_still(visit):
    me = visit("criterion=plain&limit=100", reduced_motion="reduce")
    me.see("Each finished run's estimate drops in here")
    expect(me.page.get_by_role("combobox", name="Decimals")).to_have_count(0)
    me.press("+100 runs")
    wide, place = spread(me), me.place("ecdf", 3, 0)[0]
    me.page.get_by_role("slider", name="Slide Throws").fill("5")
    expect(me.field("Throws")).to_have_value("400")
    me.see("throw 400")
    expect(me.page.locator(".card[stale]")).to_have_count(0)
    assert spread(me) == pytest.approx(wide / 2, rel=0.25)
    assert me.place("ecdf", 3, 0)[0] == pytest.approx(place, abs=8)


def test_the_stack_counts_the_intervals_that_hold_pi(visit):
    me = visit("criterion=plain&limit=100&intervals=1")
    me.see("throw 0")
    me.press("+100 runs")
    me.see("(exact coverage 96.2%)")
    me.type("Confidence level (%)", "80")
    runs = [pifpt.run(criterion="plain", limit=100, seed=seed, level=80) for seed in [2624, *batch_seeds(2624, 99)]]
    held = sum(low <= 3.14159265 <= high for low, high in (each.interval for each in runs))
    me.see(f"{held} of 100 hold π: 80% confidence intervals")


@pytest.mark.parametrize("query", ["", "criterion=plain&solver=needles3&intervals=1"])
def test_live_fits_a_short_screen_and_says_what_play_will_do(visit, query):
    me = visit(query, height=600)
    me.see(re.compile("^Play throws"))
    for key in ("floor", "trace", "ecdf"):
        me.place(key, 1, 1)
    for card in me.page.locator(".card").all():
        expect(card).to_be_in_viewport(ratio=0.99)


def test_a_touch_defines_a_term(visit):
    me = visit(width=390, height=800, has_touch=True)
    me.page.locator(".term", has_text="ECDF").first.tap()
    expect(me.page.get_by_role("tooltip")).to_contain_text("ECDF: ")
    expect(me.page.get_by_role("tooltip")).to_be_in_viewport(ratio=1)


def test_batch_leads_with_histograms_and_what_a_throw_is_worth(visit):
    me = visit("tab=batch&criteria=plain&solvers=darts,needles3&limit=1000")
    me.see("One needle on triangles is worth 169 darts.")
    expect(me.text("Estimates of π after 1,000 throws")).to_be_in_viewport()
