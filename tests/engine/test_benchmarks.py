"""Comparisons across instances and sizes."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import pifpt
from pifpt import Sample
from pifpt.progress import quiet
from pifpt.runlengths.entrants import Entrant
from pifpt.runlengths.ranking import Ranking


def duels(rng, solvers=2, instances=20, seeds=25, gap=1.0, limit=np.inf, knack=0.7):
    """Solvers that are equal but for `gap`, though each has its own knack for each instance."""
    hardness, entrants = rng.lognormal(0, 1.5, instances), []
    names = np.repeat(np.array([f"i{n}" for n in range(instances)], object), seeds)
    for index in range(solvers):
        means = hardness * rng.lognormal(0, knack, instances) * (gap if index else 1)
        cost = np.repeat(means, seeds) * rng.exponential(size=instances * seeds)
        entrants.append(Entrant(Sample(np.minimum(cost, limit), cost > limit, f"s{index}"), instances=names))
    return Ranking(entrants, None, quiet).duels


@pytest.mark.parametrize(
    "design",
    [
        {},
        {"limit": 2.0},
        {"instances": 7, "seeds": 3},
        {"instances": 60, "seeds": 1, "limit": 0.5},
        {"solvers": 25, "seeds": 1},
    ],
    ids=str,
)
def test_equal_solvers_seldom_get_a_winner(design):
    rng, trials = np.random.default_rng(1), 150 if "solvers" in design else 500
    assert np.mean([any(each.decided for each in duels(rng, **design)) for _ in range(trials)]) <= 0.07


def test_a_steady_gap_is_found_and_its_interval_covers():
    rng = np.random.default_rng(2)
    found = [duels(rng, gap=1.5, knack=0)[0] for _ in range(300)]
    assert np.mean([each.winner == "s0" for each in found]) > 0.9
    assert 0.92 < np.mean([each.interval[0] < 1.5 < each.interval[1] for each in found]) < 0.99


def test_the_verdict_is_that_of_the_exact_test_by_swaps():
    rng, agreed = np.random.default_rng(3), []
    for _ in range(60):
        ours, theirs = rng.lognormal(0, 1, 9), rng.lognormal(0.8, 1, 9)
        test = stats.permutation_test(
            (ours, theirs), lambda a, b, axis: np.sum(a - b, axis), permutation_type="samples"
        )
        frame = pd.DataFrame({"instance": list("abcdefghi"), "ant": ours, "bee": theirs})
        assert pifpt.compare(frame, cost="each", limit="none").duels[0].decided == (test.pvalue <= 0.05)
        agreed.append(test.pvalue <= 0.05)
    assert 10 < sum(agreed) < 50


def benchmark(solvers, instances=10):
    times = {f"s{n}": (n + 1) * 2.0 ** np.arange(instances) for n in range(solvers)}
    return pd.DataFrame(times, pd.Index([f"i{n}" for n in range(instances)], name="instance"))


@pytest.mark.parametrize("solvers", [2, 13, 200])
def test_twice_as_slow_on_all_of_ten_loses_among_any_number(solvers):
    result = pifpt.compare(benchmark(solvers), cost="each")
    assert len(result.duels) == solvers - 1 and all(each.winner == "s0" for each in result.duels)


def test_a_baseline_par2_and_a_choice_of_solvers():
    result = pifpt.compare(benchmark(5, 8), cost="each", limit=200, baseline="S1", only="s0,s1,s3")
    assert [(each.name, each.against, each.word) for each in result.duels] == [
        ("s0", "s1", "cheaper"),
        ("s3", "s1", "dearer"),
    ]
    par2 = [(each["solved"], each["par2"]) for each in result.as_dict()["ranking"]]
    assert par2 == [(8, 255 / 8), (7, (254 + 400) / 8), (6, (252 + 800) / 8)]
    assert result.unused_columns == ["s2", "s4"]


def test_an_instance_with_many_runs_weighs_no_more():
    rows = [(f"i{n}", "ant", 10.0**n) for n in range(6)] + [(f"i{n}", "bee", 2 * 10.0**n) for n in range(6)]
    frame = pd.DataFrame(rows + [("i0", "bee", 2.0)] * 50, columns=["instance", "solver", "time"])
    (duel,) = pifpt.compare(frame).duels
    assert (duel.name, duel.ratio, duel.decided) == ("bee", pytest.approx(2), True)


def test_solvers_with_no_instance_in_common_get_no_verdict():
    frame = pd.DataFrame({"instance": list("abcd"), "solver": list("xxyy"), "time": [1, 2, 50, 60]})
    assert pifpt.compare(frame).verdict.startswith("No verdict")


def test_growth_is_fitted_told_apart_and_crossed():
    rng, sizes = np.random.default_rng(4), np.repeat(np.arange(10, 61, 5), 200)
    laws = {"tree": 2 * 1.25**sizes, "cubic": 0.5 * sizes**3.0}
    runs = [
        pd.DataFrame({"solver": name, "n": sizes, "steps": mean * rng.exponential(size=len(sizes))})
        for name, mean in laws.items()
    ]
    facts = pifpt.compare(pd.concat(runs), size="n").as_dict()
    tree, cubic = facts["growth"]
    assert (tree["model"], cubic["model"]) == ("exponential", "power") and tree["clear"] and cubic["clear"]
    assert tree["interval"][0] < 1.25 < tree["interval"][1] and cubic["interval"][0] < 3 < cubic["interval"][1]
    means = runs[1].groupby("n").steps.mean()
    line = stats.linregress(np.log(means.index), np.log(means))
    assert cubic["interval"] == pytest.approx(stats.t.interval(0.95, len(means) - 2, line.slope, line.stderr))
    (crossing,) = facts["crossings"]  # 2 × 1.25ⁿ = n³ / 2 at n = 44.96
    assert (crossing["cheaper_below"], crossing["size"]) == ("tree", pytest.approx(44.96, abs=1))
