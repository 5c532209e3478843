import math
from fractions import Fraction

import mpmath
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

import naive
import pifpt
from pifpt.pi.sides import least_work
from pifpt.pi.survey import rivalry, survey
from pifpt.pi.sweep import work


@pytest.mark.parametrize(
    ("solver", "k", "throws", "misses", "mean"),
    [
        ("darts", 1, 9, 2, 29.44719758),
        ("darts", 5, 452, 97, 9898.153332),
        ("darts", 15, 102042328, 21898471, 1060772203000.0),
        ("needles1", 8, 50754, 18443, 13785369.9),
        ("needles2", 4, 244, 11, 1997.356213),
        ("needles2", 15, 26714619, 1204037, 71803325150.0),
        ("needles3", 1, 1, 0, 1.003650633),
        ("needles3", 15, 8408034, 30583, 3679038543.0),
    ],
)
def test_the_fewest_throws_and_their_mean(solver, k, throws, misses, mean):
    answers = pifpt.exact(solver, k, "fptR")
    assert (answers.min_throws, answers.min_misses, answers.mean) == (throws, misses, pytest.approx(mean, rel=1e-8))


@settings(max_examples=25)
@given(st.sampled_from(naive.SOLVERS), st.integers(1, 4), st.fractions(Fraction(1, 10), 1, max_denominator=20))
def test_the_law_matches_the_forward_recursion(solver, k, length):
    horizon = {1: 80, 2: 250}.get(k, 700)
    expected = naive.passage_cdf(solver, k, horizon, length)
    law = pifpt.law(solver, k, length=length, until=horizon)
    np.testing.assert_allclose(law.cdf(np.arange(horizon + 1)), expected, atol=1e-10)
    assert np.isnan(law.cdf(horizon + 1))
    if expected[-1]:
        assert pifpt.exact(solver, k, "fptR", length=length).min_throws == np.argmax(expected > 0)
        mean = np.sum(1 - expected[:-1]) / expected[-1]
        assert pifpt.exact(solver, k, cap=horizon, length=length).mean == pytest.approx(mean, rel=1e-8)


@pytest.mark.parametrize(
    ("solver", "k", "length"), [("darts", 1, 1), ("needles1", 1, "2/3"), ("needles2", 2, 1), ("needles3", 1, 1)]
)
def test_the_law_holds_once_the_sides_are_swept_apart(solver, k, length):
    goal = pifpt.settings(solver, k, length=length).target
    horizon = int(4 / (goal.high - goal.low)) + 100  # they part when the target is three misses wide
    assert least_work(goal, 10**5) < work(goal, 10**5)
    law = pifpt.law(solver, k, length=length, until=10**5)
    expected = naive.passage_cdf(solver, k, horizon, Fraction(length))
    np.testing.assert_allclose(law.cdf(np.arange(horizon + 1)), expected, atol=1e-10)


def test_a_huge_cap_is_as_good_as_none():
    """Two methods meet: the sides swept apart for millions of throws, and Wald's identity."""
    free = pifpt.exact("darts", 1)
    assert abs(pifpt.exact("darts", 1, cap=3 * 10**6).mean - free.mean) < free.mean_error < 0.005 * free.mean


def test_the_law_far_out():
    law = pifpt.law("needles1", 5, until=10**6)
    np.testing.assert_allclose(law.cdf([500, 10**4, 10**6]), [0.0439882237, 0.496127866, 0.956035436], atol=2e-9)
    assert (law.quantile(0.5), law.quantile(0.99)) == (10262, None)


def test_quantiles_with_restarts_are_geometric():
    chance = stats.binom.pmf(97, 452, naive.miss_chance("darts"))
    for share, throws in pifpt.exact(criterion="fptR").quantiles.items():
        assert throws == 452 * stats.geom.ppf(share, chance)


@pytest.mark.parametrize(
    ("solver", "k", "mean"),
    [
        ("darts", 3, 131000),
        ("darts", 5, 2.2e7),
        ("needles1", 5, 3.645e7),
        ("needles2", 3, 39130),
        ("needles3", 5, 571400),
    ],
)
def test_the_uncensored_mean(solver, k, mean):
    assert pifpt.exact(solver, k).mean == pytest.approx(mean, rel=2e-3)


@pytest.mark.parametrize("solver", ["darts", "needles1", "needles2"])
def test_the_uncensored_mean_matches_simulation(solver):
    summary = pifpt.batch(solver, 1, runs=400_000, replicates=1, real_throws=0).throws.summary
    assert abs(summary.mean - pifpt.exact(solver, 1).mean) < 3.5 * summary.se < 0.2 * summary.mean


@pytest.mark.parametrize(
    ("solver", "k", "cap", "mean"),
    [
        ("darts", 1, 17, 26.7394763),
        ("darts", 5, 452, 9898.15333),
        ("darts", 7, 155912, 287495.027),
        ("needles1", 4, 743, 3333.54937),
        ("needles3", 7, 3574, 32449.5217),
    ],
)
def test_the_best_cap(solver, k, cap, mean):
    answers = pifpt.exact(solver, k, cap="best")
    assert (answers.cap, answers.mean) == (cap, pytest.approx(mean, rel=1e-8))


@pytest.mark.parametrize("options", [{"k": 12}, {"k": 2, "cap": 10**12}])
def test_out_of_reach_gives_a_reason(options):
    answers = pifpt.exact(**options)
    assert answers.mean is None and "too long" in answers.reason and "not computed" in repr(answers)


@pytest.mark.parametrize(
    ("solver", "k", "throws", "within", "rounds"),
    [("darts", 1, 4304, 0.955, 0.6316), ("needles2", 2, 74528, 0.9549, 0.9101), ("needles3", 1, 25, 0.9129, 0.9129)],
)
def test_the_chances_under_plain(solver, k, throws, within, rounds):
    answers = pifpt.exact(solver, k, "plain", limit=throws)
    assert (answers.within_delta, answers.rounds_to_target) == pytest.approx((within, rounds), abs=1e-4)


@pytest.mark.parametrize("solver", naive.SOLVERS)
@pytest.mark.parametrize("throws", [1, 6, 90])
def test_the_law_of_the_error_under_plain(solver, throws):
    curve = pifpt.exact(solver, 2, "plain", limit=throws).curve
    sizes = np.array(
        [
            float(abs((naive.estimate(solver, throws, m) or (0 if solver == "darts" else 1e9)) - math.pi))
            for m in range(throws + 1)
        ]
    )
    masses = stats.binom.pmf(range(throws + 1), throws, naive.miss_chance(solver))
    np.testing.assert_allclose(curve.share, [masses[sizes < size].sum() for size in curve.cost], atol=1e-12)


def test_asymptotic_variances():
    variances = [pifpt.settings(solver).target.estimator.variance for solver in naive.SOLVERS]
    assert variances == pytest.approx([2.6967662, 5.6335339, 0.46582116, 0.015974567], rel=1e-7)


def test_darts_and_needles_grow_alike():
    assert "within the scatter" in rivalry(survey())


def test_only_a_close_contest_is_called_an_accident():
    assert "accident" in rivalry(survey())
    short_needles = rivalry(survey(Fraction(1, 100)))
    assert "Darts win at every k" in short_needles and "accident" not in short_needles


def test_t95_is_right_and_shows_only_digits_that_mean_something():
    with mpmath.workdps(60):
        expected = int(mpmath.nint(16 * mpmath.pi * (4 - mpmath.pi) * 100**15))
    far, near = pifpt.exact("darts", 15, "fptR"), pifpt.exact("darts", 1, "fptR")
    assert far.goal.t95 == expected
    assert repr(far.as_dict()["t95"]) == repr(float(expected))
    assert repr(near.as_dict()["t95"]) == "4315"
    assert [answers.table().texts()[-1][1] for answers in (near, far)] == ["4,315", "4.315×10³¹"]
