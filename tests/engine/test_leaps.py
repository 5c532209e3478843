from fractions import Fraction

import numba
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

import naive
import pifpt
from pifpt.pi.kernels.binomial import binomial
from pifpt.pi.kernels.lattice import list_points, window
from pifpt.pi.target import target
from pifpt.stream import new_stream, set_seed


def floor_sum(n, slope, offset, scale):
    """Σ ⌊(slope·i + offset) / scale⌋ for i below n."""
    total = (slope // scale) * n * (n - 1) // 2 + (offset // scale) * n
    top = slope % scale * n + offset % scale
    return total + (floor_sum(top // scale, scale, top % scale, slope % scale) if top >= scale else 0)


@settings(max_examples=400)
@given(
    st.sampled_from(naive.SOLVERS),
    st.integers(1, 15),
    st.fractions(Fraction(1, 100), 1, max_denominator=1000) | st.just(Fraction(1)),
    st.floats(0, 14.9),
)
def test_the_next_target_point_is_exact_and_none_is_skipped(solver, k, length, digits):
    goal, start, rows = target(solver, k, length), int(10**digits), np.zeros((1, 3), np.int64)
    list_points(window(goal), start, rows)
    throws, fewest, most = rows[0].tolist()
    verdicts = [naive.passes(solver, k, throws, misses, length) for misses in (fewest, most, most + 1)]
    assert verdicts == [True, True, False] and (fewest == 0 or not naive.passes(solver, k, throws, fewest - 1, length))
    (a, b), (c, d) = goal.low.as_integer_ratio(), goal.high.as_integer_ratio()
    assert floor_sum(throws - start, c, c * start - 1, d) == floor_sum(throws - start, a, a * start, b)


@numba.njit
def fill_binomial(stream, seed, n, p, out):
    set_seed(stream, seed)
    for i in range(out.size):
        out[i] = binomial(stream, n, p)


@pytest.mark.parametrize(
    ("n", "p"),
    [
        (1, 0.2),
        (7, 0.99),
        (40, 0.215),
        (47, 0.215),
        (300, 0.36),
        (2000, 0.0036),
        (3000, 0.0036),
        (10**6, 0.994),
        (10**10, 0.045),
        (10**14, 0.215),
        (10**14, 1e-13),
    ],
)
def test_the_binomial_sampler_is_right(n, p):
    draws = np.empty(400_000, np.int64)
    fill_binomial(new_stream(), 1, n, p, draws)
    sd = (n * p * (1 - p)) ** 0.5
    edges = np.unique(np.clip(np.floor(n * p + sd * np.linspace(-3.5, 3.5, 50)), 0, n - 1))
    expected = np.diff(np.r_[0, stats.binom.cdf(edges, n, p), 1]) * len(draws)
    assert stats.chisquare(np.bincount(np.searchsorted(edges, draws), minlength=len(expected)), expected).pvalue > 1e-3
    if sd > 1000:  # a run must land on one exact count, so the last digits matter too
        assert stats.chisquare(np.bincount(draws % 60)).pvalue > 1e-3


def assert_follows(throws, law):
    edges = np.unique([q for share in np.linspace(0.04, 0.96, 24) if (q := law.quantile(share))])
    expected = np.diff(np.r_[0, law.cdf(edges), 1]) * len(throws)
    assert stats.chisquare(np.bincount(np.searchsorted(edges, throws), minlength=len(expected)), expected).pvalue > 1e-3


@pytest.mark.parametrize("solver", naive.SOLVERS)
@pytest.mark.parametrize(
    ("options", "runs"),
    [
        ({"k": 2, "real_throws": 0}, 20_000),
        ({"k": 5, "real_throws": 0}, 20_000),
        ({"k": 4, "real_throws": 300, "length": "3/7"}, 10_000),
        ({"k": 3, "cap": 5000, "real_throws": 0, "length": "1/20"}, 10_000),
        ({"k": 11, "cap": "best"}, 2000),
        ({"k": 15}, 1000),
        ({"k": 12, "criterion": "fptR"}, 500),
    ],
)
def test_leaps_follow_the_exact_law(solver, options, runs):
    batch = pifpt.batch(solver, seed=11, runs=runs, replicates=1, **options)
    assert_follows(batch.throws.cost, pifpt.law(batch.settings))
    for run in filter(lambda run: run.passed, map(batch.__getitem__, range(50))):
        assert naive.passes(solver, options["k"], run.attempt_throws, run.misses, run.settings.length)


@pytest.mark.parametrize("solver", naive.SOLVERS)
@pytest.mark.parametrize("criterion", ["plain", "fptC", "fptR"])
def test_leaps_agree_with_real_throws(solver, criterion):
    shared = {"limit": 3000 if criterion == "plain" else 30_000, "runs": 6000, "replicates": 1, "length": "9/10"}
    real, leapt = (pifpt.batch(solver, 3, criterion, seed, real_throws=n, **shared) for seed, n in ((1, 10**7), (2, 0)))
    assert stats.ks_2samp(real.outcome.cost, leapt.outcome.cost).pvalue > 1e-3


@pytest.mark.parametrize("seed", [324900668, 734048780])
def test_the_papers_censored_seeds_finish_with_their_real_throws_unchanged(seed):
    whole, cut = pifpt.record(seed=seed), pifpt.run(seed=seed, limit=10**7)
    assert whole.run.passed and whole.run.leapt and naive.passes("darts", 5, whole.run.throws, whole.run.misses)
    assert whole.frames.misses[whole.frame_at(10**7)] == cut.misses
    assert not whole.thrown[whole.frames.throws > 10**7].any()


@given(
    st.sampled_from(naive.SOLVERS),
    st.integers(1, 12),
    st.sampled_from(["fptC", "fptR"]),
    st.integers(0, 10**9),
    st.sampled_from([0, 100, 10**4]),
)
def test_the_limit_only_censors(solver, k, criterion, seed, real_throws):
    run = pifpt.run(solver, k, criterion, seed, real_throws=real_throws)
    again = pifpt.run(run.settings, limit=run.throws)
    assert (again.throws, again.misses, again.censored) == (run.throws, run.misses, run.censored)
    if run.throws > 1:
        short = pifpt.run(run.settings, limit=run.throws - 1)
        assert short.censored and short.throws == run.throws - 1


def test_an_attempt_that_begins_in_leaps_has_no_seed():
    assert pifpt.run(criterion="fptR", real_throws=2261, limit=2712).last_seed == 783967185
    run = pifpt.run(criterion="fptR", real_throws=2260)
    assert run.last_seed is None and run.restarts >= 5
