import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from pifpt import InputError, Sample
from pifpt.runlengths.growth import fit_growth
from pifpt.text import AtLeast, number


@given(st.lists(st.integers(1, 10**15), min_size=2, max_size=40))
def test_the_summary_matches_numpy(costs):
    s, x = Sample(costs).summary, np.array(costs, float)
    expected = np.median(x), x.mean(), x.std(ddof=1), stats.sem(x), x.max() / x.mean(), min(costs), max(costs)
    assert (s.median, s.mean, s.sd, s.se, s.max_to_mean, s.min, s.max) == pytest.approx(expected)


def test_censored_runs_leave_only_bounds():
    s = Sample([1, 2, 3, 10, 10], [0, 0, 0, 1, 1]).summary
    assert (s.runs, s.censored, s.median, s.mean, s.se, s.max) == (5, 2, 3, AtLeast(5.2), None, AtLeast(10))
    assert Sample([1, 10, 10], [0, 1, 1]).summary.median == AtLeast(10)
    assert Sample([10, 10], [1, 1]).summary.min == AtLeast(10)


@given(st.lists(st.tuples(st.integers(1, 12), st.booleans()), min_size=1, max_size=30))
def test_the_ecdf_is_kaplan_meier(runs):
    costs, censored = map(np.array, zip(*runs, strict=True))
    ecdf = Sample(costs, censored).ecdf
    expected = stats.ecdf(stats.CensoredData.right_censored(costs, censored)).cdf.evaluate(ecdf.cost)
    np.testing.assert_allclose(ecdf.share, expected)
    assert np.all((ecdf.low <= ecdf.share + 1e-12) & (ecdf.share <= ecdf.high + 1e-12))


def test_the_band_is_wilsons_without_censoring():
    ecdf = Sample(np.arange(40)).ecdf
    for count in (1, 13, 40):
        interval = stats.binomtest(count, 40).proportion_ci(method="wilson")
        assert (ecdf.low[count - 1], ecdf.high[count - 1]) == pytest.approx(tuple(interval))


def test_only_heavy_tails_are_called_heavy():
    rng = np.random.default_rng(1)
    assert sum(Sample(rng.exponential(size=1100)).heavy_tailed for _ in range(300)) <= 2
    assert all(Sample(rng.pareto(0.5, 1100)).heavy_tailed for _ in range(50))


def test_replicates_are_ranked_by_their_means():
    rows = Sample([9, 11, 1, 3, 4, 8]).replicate_rows(3)
    assert [row[1] for row in rows] == [2, 6, 10, 6] and rows[1][2] == pytest.approx(8**0.5)


def test_growth_is_recovered():
    model = fit_growth([1, 2, 3, 4], [15, 75, 375, 1875])
    assert (model.scale, model.rate) == pytest.approx((3, 5))


@pytest.mark.parametrize("arguments", [([],), ([1, -1],), ([1, np.nan],), (["a"],), ([1, 2], [0]), ([1, 2], [0, 2])])
def test_bad_samples_are_refused(arguments):
    with pytest.raises(InputError):
        Sample(*arguments)


def test_numbers_show_the_digits_that_matter():
    values = [10573, 9898.153, 1130961.4, 2.2e7, 0.045071, 9.99996, -1.26e-5, None]
    assert list(map(number, values)) == [
        "10,573",
        "9,898",
        "1,131,000",
        "2.200×10⁷",
        "0.04507",
        "10.00",
        "−1.260×10⁻⁵",
        "–",
    ]
