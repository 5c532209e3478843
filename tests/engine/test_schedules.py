"""Growing caps: runs against the naive solver, laws against naive sums, and each against the other."""

from functools import cache
from itertools import accumulate, count

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import naive
import pifpt
from pifpt.pi.growing import GrowingLaw, mean_bounds
from pifpt.pi.kernels.lattice import next_point, window
from pifpt.pi.kernels.walk import _next_listed_point, new_walk
from pifpt.pi.racing import RACERS, restarted_race, unrestarted_race
from pifpt.pi.schedules import SCHEDULES

GROWING = ["luby", "doubling"]
passage_cdf = cache(naive.passage_cdf)


def naive_survival(attempt_cdf, schedule, cap, throws):
    """P(more than t throws) for t = 0 … throws − 1, one attempt after another."""
    survival, reached = [], 1.0
    for attempt in count(1):
        length = cap * naive.MULTIPLES[schedule](attempt)
        survival += list(reached * (1 - attempt_cdf[:length]))
        if len(survival) >= throws:
            return np.array(survival[:throws])
        reached *= 1 - attempt_cdf[length]


@pytest.mark.parametrize("name", SCHEDULES)
def test_a_schedule_gives_its_caps(name):
    caps = [3 * naive.MULTIPLES[name](attempt) for attempt in range(1, 300)]
    assert [SCHEDULES[name].cap_of(3, attempt) for attempt in range(1, 300)] == caps
    assert [SCHEDULES[name].spent(3, attempts) for attempts in range(300)] == [0, *accumulate(caps)]


@pytest.mark.parametrize("schedule", GROWING)
@given(
    solver=st.sampled_from(naive.SOLVERS),
    k=st.integers(1, 4),
    seed=st.integers(0, 2**31 - 1),
    limit=st.integers(1, 700),
    cap=st.integers(1, 4) | st.integers(1, 300),
)
def test_runs_match_the_obvious_solver_throw_for_throw(schedule, solver, k, seed, limit, cap):
    expected, history = naive.run(solver, k, "fptR", seed, limit, cap, schedule=schedule)
    recording = pifpt.record(solver, k, seed=seed, limit=limit, cap=cap, schedule=schedule)
    run, frames = recording.run, recording.frames
    assert (run.throws, run.misses, run.restarts, run.last_seed, run.censored) == expected
    assert run.attempt_throws == history[-1][0]
    seen = np.c_[frames.attempt_throws, frames.misses, frames.restarts, recording.hit, recording.landing[:, :2]]
    np.testing.assert_allclose(seen[1:], np.array(history, float), rtol=0, atol=1e-12)


@pytest.mark.parametrize("schedule", GROWING)
@given(cap=st.integers(1, 9), limit=st.integers(1, 3000), real_throws=st.integers(0, 200))
def test_skipping_hopeless_attempts_keeps_the_count(schedule, cap, limit, real_throws):
    run = pifpt.run(k=9, cap=cap, schedule=schedule, limit=limit, real_throws=real_throws)
    ends = accumulate(cap * naive.MULTIPLES[schedule](attempt) for attempt in count(1))
    restarts = next(index for index, end in enumerate(ends) if end >= limit)
    assert (run.throws, run.restarts, run.censored) == (limit, restarts, True)
    assert 0 <= run.misses <= run.attempt_throws
    assert (run.last_seed is None) == (restarts > 0 and limit - run.attempt_throws >= real_throws)


@pytest.mark.parametrize("schedule", GROWING)
@pytest.mark.parametrize("cap", [1, None])
def test_a_run_at_15_digits_truly_passes_and_replays_under_any_limit(schedule, cap):
    done = pifpt.batch(k=15, cap=cap, schedule=schedule, runs=4, replicates=1)
    for index in range(len(done)):
        run = done[index]
        assert naive.passes("darts", 15, run.attempt_throws, run.misses)
        assert run.attempt_throws <= run.settings.cap * naive.MULTIPLES[schedule](run.restarts + 1)
        assert run.estimate == done.estimates[index]
        assert pifpt.record(run.settings).run == run
        again = pifpt.run(run.settings, limit=run.throws)
        assert (again.throws, again.misses, again.censored) == (run.throws, run.misses, False)
        assert pifpt.run(run.settings, limit=run.throws - 1).censored


@pytest.mark.parametrize("k", [2, 6, 12])
def test_the_list_of_target_points_changes_no_leap(k):
    goal, walk = pifpt.settings(k=k).target, new_walk()
    for start in np.geomspace(1, 1000 * goal.min_throws, 60).astype(int).tolist():
        assert _next_listed_point(walk, window(goal), start) == next_point(window(goal), start)


@pytest.mark.parametrize(
    ("k", "cap", "luby", "doubling"),
    [
        (3, 219, 1447.134, 1166.641),
        (3, 1, 6751.582, 1367.928),
        (5, 452, 10611.497, 11756.395),
        (5, 1, 44635.34, 12563.69),
    ],
)
def test_exact_means(k, cap, luby, doubling):
    for schedule, mean in (("luby", luby), ("doubling", doubling)):
        answers = pifpt.exact(k=k, cap=cap, schedule=schedule)
        assert answers.mean == pytest.approx(mean, rel=4e-7) and answers.mean_error < 1e-6 * mean
        assert answers.as_dict()["schedule"] == schedule


@pytest.mark.parametrize("schedule", GROWING)
@pytest.mark.parametrize(("solver", "cap"), [("darts", 1), ("needles2", 37)])
def test_the_law_is_that_of_one_attempt_after_another(solver, cap, schedule):
    survival = naive_survival(passage_cdf(solver, 2, 1500), schedule, cap, 1500)
    law = pifpt.law(solver, 2, cap=cap, schedule=schedule)
    np.testing.assert_allclose(law.cdf(np.arange(1500)), 1 - survival, atol=1e-10)
    for share in (0.05, 0.5, 0.95):
        assert law.quantile(share) == np.argmax(1 - survival >= share)


@pytest.mark.parametrize("schedule", GROWING)
@pytest.mark.parametrize(
    "options", [{"k": 2, "cap": 3}, {"k": 4, "cap": 1, "real_throws": 100}, {"k": 5, "real_throws": 0}], ids=str
)
def test_batches_follow_the_exact_law(schedule, options):
    throws = pifpt.batch(schedule=schedule, runs=4000, replicates=1, **options).throws
    answers = pifpt.exact(schedule=schedule, **options)
    assert abs(throws.summary.mean - answers.mean) < 4 * throws.summary.se
    sampled = np.searchsorted(np.sort(throws.cost), answers.curve.cost, "right") / len(throws)
    assert np.abs(sampled - answers.curve.share).max() < 1.95 / len(throws) ** 0.5  # Kolmogorov's test at 0.1%


@pytest.mark.parametrize("schedule", GROWING)
def test_a_short_law_bounds_the_mean_and_ends(schedule):
    whole, short = pifpt.law(k=3, schedule=schedule), GrowingLaw(pifpt.law(k=3, until=500), SCHEDULES[schedule], 219)
    assert short.bounds[0] < whole.mean < short.bounds[1] and short.mean is None
    assert short.cdf(short.horizon) == pytest.approx(whole.cdf(short.horizon))
    assert np.isnan(short.cdf(short.horizon + 1)) and short.quantile(0.999) is None


def test_a_first_cap_out_of_reach_keeps_the_quantiles_and_explains_the_mean():
    answers = pifpt.exact(k=3, cap=10**9, schedule="luby")
    assert answers.mean is None and "would take too long" in answers.reason and "not computed" in repr(answers)
    assert answers.quantiles == pifpt.exact(k=3).quantiles and answers.curve.ends


def test_the_fixed_schedule_is_the_usual_formula():
    least, most = mean_bounds(pifpt.law(k=3, until=1000), SCHEDULES["fixed"], [1, 219, 555])
    assert least.tolist() == most.tolist() == pytest.approx([np.inf, 3341.491, 895.96], abs=1e-3)


def test_a_schedule_comes_and_goes_with_the_criterion():
    luby = pifpt.settings(schedule="Luby")
    assert (luby.criterion, luby.cap, luby.schedule) == ("fptR", 452, "luby")
    assert pifpt.settings(**luby.as_dict()) == luby == pifpt.settings(pifpt.settings(), schedule="luby")
    assert pifpt.settings(luby, criterion="fptC") == pifpt.settings(criterion="fptC", schedule="fixed")
    assert pifpt.settings(luby, schedule=None) == pifpt.settings(criterion="fptR")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"schedule": "luby", "cap": "best"}, "belongs to fixed caps"),
        ({"schedule": "doubling", "criterion": "fptC"}, "belongs to fptR"),
        ({"schedule": "fixed", "cap": 1}, "can never pass"),
        ({"schedule": "tripling"}, "one of fixed, luby, doubling"),
    ],
)
def test_refusals(options, cause):
    with pytest.raises(pifpt.InputError, match=cause):
        pifpt.settings(**options)


@pytest.mark.parametrize("schedule", SCHEDULES)
def test_a_restarted_race_is_the_sum_of_powers_of_the_survival(schedule):
    survival = naive_survival(passage_cdf("darts", 2, 1500), schedule, 20, 1500)
    race = restarted_race(pifpt.law(k=2, cap=20, schedule=schedule), (3, 8))
    assert race.means.tolist() == pytest.approx([np.sum(survival**3), np.sum(survival**8)])


@pytest.mark.parametrize(("solver", "k"), [("darts", 1), ("needles2", 3), ("darts", 5)])
def test_the_tail_of_a_race_gives_back_the_mean_of_one_run(solver, k):
    alone, barely_more = unrestarted_race(pifpt.settings(solver, k).target, (1, 1 + 1e-9)).means
    assert barely_more == pytest.approx(alone, rel=1e-4)


def test_an_unrestarted_race_matches_simulated_races_and_beats_m():
    race = unrestarted_race(pifpt.settings(k=3).target, RACERS)
    throws = pifpt.batch(k=3, real_throws=0, runs=48_000, replicates=1).throws.cost
    for racers in (2, 4, 16):
        winners = throws.reshape(-1, racers).min(axis=1)
        assert abs(winners.mean() - race.means[RACERS.index(racers)]) < 4 * winners.std() / len(winners) ** 0.5
        assert race.speedups[RACERS.index(racers)] > 10 * racers
