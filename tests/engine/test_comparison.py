import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pifpt
from pifpt import Sample
from pifpt.runlengths.intervals import cost_interval, ratio_interval
from pifpt.runlengths.restarts import advise_cap, cap_curve


def limited(costs, limit):
    return Sample(np.minimum(costs, limit), costs > limit)


@pytest.mark.parametrize(
    ("law", "sizes", "limit"),
    [
        ("exponential", (30, 30), np.inf),
        ("exponential", (15, 60), 1.0),
        ("heavy", (40, 40), np.inf),
        ("heavy", (40, 25), 30.0),
    ],
)
def test_two_samples_of_one_solver_cannot_be_told_apart(law, sizes, limit):
    rng = np.random.default_rng(1)
    draw = (lambda n: rng.pareto(0.5, n)) if law == "heavy" else (lambda n: rng.exponential(size=n))
    intervals = [ratio_interval(*(limited(draw(n), limit) for n in sizes)) for _ in range(800)]
    assert 0.925 <= np.mean([low <= 1 <= high for low, high in intervals]) < 1


def test_a_real_difference_is_found_and_measured():
    rng = np.random.default_rng(2)
    duel = pifpt.compare({"slow": 2 * rng.exponential(size=3000), "quick": rng.exponential(size=200)}).duels[0]
    assert (duel.name, duel.decided) == ("slow", True) and 1.5 < duel.interval[0] < 2 < duel.interval[1] < 2.6


@settings(max_examples=40)
@given(
    st.lists(st.floats(0.1, 12), min_size=1, max_size=12),
    st.lists(st.floats(0.1, 12), min_size=1, max_size=12),
    st.integers(0, 11),
)
def test_a_time_out_in_place_of_a_success_never_helps(ours, theirs, index):
    worse = np.array(ours)
    worse[index % len(ours)] = 11
    before, after = (
        ratio_interval(limited(np.array(costs), 10), limited(np.array(theirs), 10)) for costs in (ours, worse)
    )
    assert after[0] >= before[0] * (1 - 1e-12) and after[1] >= before[1] * (1 - 1e-12)


@pytest.mark.parametrize(("n", "limit"), [(6, np.inf), (40, np.inf), (60, 0.7)])
def test_the_interval_of_a_cost_per_success_covers(n, limit):
    rng = np.random.default_rng(3)
    intervals = [cost_interval(limited(rng.exponential(size=n), limit)) for _ in range(400)]
    assert 0.92 <= np.mean([low < 1 < high for low, high in intervals]) <= 0.98


def test_the_cap_curve_is_what_restarting_would_cost():
    costs = np.random.default_rng(4).lognormal(size=50)
    for cap, cost in zip(*cap_curve(Sample(costs)), strict=True):
        assert cost == pytest.approx(np.minimum(costs, cap).sum() / np.sum(costs <= cap))


@pytest.mark.parametrize(("n", "step"), [(30, 0), (100, 0), (225, 0), (1100, 0), (5000, 0.2)])
def test_exponential_runs_are_seldom_advised_a_cap(n, step):
    samples = np.random.default_rng(5).exponential(size=(300, n))
    assert (
        np.mean([advise_cap(Sample(step * np.round(c / step) if step else c)).cap is not None for c in samples]) <= 0.05
    )


@pytest.mark.parametrize("limit", [10**7, 10**15])
def test_heavy_tailed_darts_are_advised_a_cap_that_works(limit):
    runs = pifpt.batch(runs=1100, replicates=40, real_throws=0, limit=limit).throws
    caps = [
        advise_cap(Sample(*pair)).cap
        for pair in zip(runs.cost.reshape(40, -1), runs.censored.reshape(40, -1), strict=True)
    ]
    assert None not in caps and pifpt.exact(cap=max(caps)).mean < 15_000


@pytest.mark.parametrize(("n", "sigma", "least"), [(40, 2, 0.7), (100, 1.5, 0.7), (200, 2, 0.97)])
def test_a_large_gain_is_found_in_a_small_sample(n, sigma, least):
    samples = np.random.default_rng(6).lognormal(0, sigma, (100, n))
    assert np.mean([advise_cap(Sample(costs)).cap is not None for costs in samples]) >= least


def test_arrays_and_data_frames_agree():
    frame = pd.DataFrame(
        {"solver": list("aaabbb"), "steps": [1, 2, 9, 4, 5, 6], "solved": [True, True, False, True, True, True]}
    )
    arrays = pifpt.compare({"a": ([1, 2, 9], [0, 0, 1]), "b": [4, 5, 6]}, cost="steps")
    assert pifpt.compare(frame).as_dict() | {"tables": []} == arrays.as_dict()
    assert [row["cost_per_success"] for row in arrays.as_dict()["solvers"]] == [6, 5]


def test_a_solver_with_no_success_has_no_cost():
    result = pifpt.compare({"never": ([9] * 20, [1] * 20), "always": np.arange(1, 21) / 3})
    assert result.as_dict()["solvers"][0]["cost_per_success"] is None and result.verdict.startswith("always is cheaper")
