"""A fixed number of throws: confidence intervals, their coverage, a throw's worth, and a histogram's bins."""

from math import pi

import numpy as np
import pytest
from scipy import stats

import naive
import pifpt
from pifpt.pi.lattice_bins import estimate_bins
from pifpt.pi.tables import worth_in_words


@pytest.mark.parametrize(("throws", "level", "coverage"), [(100, 95, 0.9616652), (37, 90, 0.9319333)])
def test_the_exact_coverage_of_darts(throws, level, coverage):
    assert pifpt.exact(criterion="plain", limit=throws, level=level).coverage == pytest.approx(coverage, abs=1e-7)


@pytest.mark.parametrize("solver", naive.SOLVERS)
def test_an_interval_is_scipys_put_through_the_estimate(solver):
    run = pifpt.run(solver, criterion="plain", limit=700, level=80)
    chances = stats.binomtest(run.misses, 700).proportion_ci(0.8)
    ends = sorted(float(naive.estimate(solver, 10**12, round(10**12 * chance))) for chance in chances)
    assert run.interval == pytest.approx(ends)


@pytest.mark.parametrize("solver", naive.SOLVERS)
def test_a_batchs_intervals_hold_pi_as_often_as_the_exact_coverage_says(solver):
    chosen = {"criterion": "plain", "limit": 300, "level": 85}
    exact = pifpt.exact(solver, **chosen).coverage
    assert exact >= 0.85
    assert pifpt.batch(solver, runs=20_000, replicates=1, **chosen).coverage == pytest.approx(exact, abs=0.01)


def test_a_needle_on_triangles_is_worth_169_darts():
    plan = [pifpt.settings(solver, criterion="plain") for solver in ("darts", "needles3")]
    assert worth_in_words(plan) == "One needle on triangles is worth 169 darts."
    darts, needles = (pifpt.batch(each, runs=4000, replicates=1, real_throws=0).estimates.var() for each in plan)
    assert darts / needles == pytest.approx(169, rel=0.1)


@pytest.mark.parametrize("solver", naive.SOLVERS)
@pytest.mark.parametrize("throws", [10, 100, 2500, 10**6])
def test_a_histograms_exact_law_is_binomial_and_grows_no_comb(solver, throws):
    bins = estimate_bins(pifpt.settings(solver).target.estimator, throws)
    assert len(set(np.diff(bins.starts))) == 1
    expected = np.diff(stats.binom.cdf(bins.starts - 1, throws, naive.miss_chance(solver)))
    np.testing.assert_allclose(bins.chances, expected, atol=1e-9)
    assert expected.sum() > 0.999


def test_the_error_is_from_pi_whatever_k_is():
    first, second = (pifpt.run(k=k, criterion="plain", limit=50) for k in (2, 9))
    assert str(first) == str(second)
    assert f"{abs(first.estimate - pi):.2g}" in str(first)


@pytest.mark.parametrize("k", [1, 5, 9, 15])
@pytest.mark.parametrize("most", [10**3, 10**8, 10**9, 10**15])
@pytest.mark.parametrize("solver", ["darts", "needles2"])
def test_estimates_and_errors_are_rounded_once_however_large_the_counts(solver, most, k):
    throws = np.random.default_rng(k).integers(most // 2, most, 50)
    misses = (throws * naive.miss_chance(solver)).astype(np.int64)
    exact = [naive.estimate(solver, *counts) for counts in zip(throws.tolist(), misses.tolist(), strict=True)]
    estimates, errors = pifpt.settings(solver, k).target.measure(throws, misses)
    assert estimates.tolist() == list(map(float, exact))
    assert errors.tolist() == [float(each - naive.pi_k(k)) for each in exact]
