from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import naive
import pifpt
from pifpt.stream import batch_seeds, runif

seeds = st.integers(0, 2**31 - 1)
lengths = st.just(Fraction(1)) | st.fractions(Fraction(1, 100), 1, max_denominator=100)


def ending(run):
    return run.throws, run.misses, run.restarts, run.last_seed, run.censored


def test_the_stream_is_that_of_r():
    assert runif(2624, 4).tolist() == [0.14684224058873951, 0.8729095449671149, 0.3745588918682188, 0.6323865568265319]
    assert batch_seeds(1215, 5).tolist() == [622841486, 761384261, 212757857, 646977421, 589545482]


def test_batch_seeds_skip_repeats():
    drawn = np.rint(1e9 * runif(1, 200_100)).astype(int).tolist()
    assert len(set(drawn)) < len(drawn)
    assert batch_seeds(1, 200_000).tolist() == list(dict.fromkeys(drawn))[:200_000]


@pytest.mark.parametrize(
    ("criterion", "seed", "expected"),
    [
        ("fptC", 2624, (10573, 2269, 0, 2624, False)),
        ("fptC", 117691204, (3654750, 784323, 0, 117691204, False)),
        ("fptC", 892288677, (452, 97, 0, 892288677, False)),
        ("fptC", 324900668, (10**7, 2147124, 0, 324900668, True)),
        ("fptC", 734048780, (10**7, 2145122, 0, 734048780, True)),
        ("fptR", 2624, (2712, 97, 5, 783967185, False)),
        ("fptR", 783967185, (452, 97, 0, 783967185, False)),
    ],
)
def test_figure_11_replays(criterion, seed, expected):
    assert ending(pifpt.run("darts", 5, criterion, seed, limit=10**7)) == expected


@pytest.mark.parametrize("solver", naive.SOLVERS)
@given(
    k=st.integers(1, 4),
    criterion=st.sampled_from(["plain", "fptC", "fptR"]),
    seed=seeds,
    limit=st.integers(1, 1500),
    extra=st.integers(0, 400),
    length=lengths,
)
def test_runs_match_the_obvious_solver_throw_for_throw(solver, k, criterion, seed, limit, extra, length):
    cap = pifpt.settings(solver, k, "fptR", length=length).cap + extra if criterion == "fptR" else None
    settings = pifpt.settings(solver, k, criterion, seed, limit=limit, cap=cap, length=length)
    expected, history = naive.run(solver, k, criterion, seed, limit, cap, length)
    assert ending(pifpt.run(settings)) == expected
    recording = pifpt.record(settings)
    frames = recording.frames
    seen = np.c_[frames.attempt_throws, frames.misses, frames.restarts, recording.hit, recording.landing[:, :2]]
    np.testing.assert_allclose(seen[1:], np.array(history, float), rtol=0, atol=1e-12)


@pytest.mark.parametrize("solver", naive.SOLVERS)
def test_a_long_recording_is_bounded_true_and_keeps_its_dips(solver):
    _, history = naive.run(solver, 9, "plain", 7, 40_000)
    recording = pifpt.record(solver, 9, "plain", 7, limit=40_000, around=20_001)
    frames, table = recording.frames, np.array(history, float)
    assert len(frames) < 6500 and len(recording.trace) < 1250
    assert set(range(20_001, 20_900)) <= set(frames.throws.tolist())
    np.testing.assert_allclose(
        np.c_[frames.misses, recording.hit, recording.landing[:, :2]][1:], table[frames.throws[1:] - 1][:, [1, 3, 4, 5]]
    )
    sizes = [abs(float((naive.estimate(solver, t, m) or 9) - naive.pi_k(9))) for t, m, *_ in history]
    for start in (100, 3000, 20_000):
        assert np.nanmin(np.abs(recording.trace.error[recording.trace.throws > start * 0.95])) <= min(sizes[start:])


def test_keep_throwing_continues_the_passing_attempt():
    frames = pifpt.record(criterion="fptR", keep_throwing=True).frames
    assert frames.attempt_throws[-1] == 4520
    assert frames.misses[-1] == naive.run("darts", 5, "plain", 783967185, 4520)[0][1]


def test_an_exact_tie_is_no_pass():
    assert naive.estimate("darts", 80, 17) == Fraction(315, 100)
    goal = pifpt.settings("darts", 1).target
    assert not goal.low < Fraction(17, 80) < goal.high


def test_no_hits_is_undefined():
    run = next(run for seed in range(50) if (run := pifpt.run("needles1", 1, "plain", seed, limit=2)).misses == 2)
    assert run.estimate is None and "undefined" in str(run)
    facts = pifpt.batch("needles1", 1, "plain", limit=2).as_dict()
    assert facts["undefined"] > 0 and facts["mean"] is None and facts["censored"] == 0


@pytest.mark.parametrize(
    "options",
    [{"criterion": "fptR"}, {"k": 9, "solver": "needles2"}, {"criterion": "plain", "limit": 10**9, "real_throws": 50}],
)
def test_a_seed_names_one_run_whatever_the_batch(options):
    large, small = (
        pifpt.batch(runs=60, replicates=5, **options),
        pifpt.batch(runs=7, replicates=1, threads=1, **options),
    )
    assert [ending(large[i]) for i in range(7)] == [ending(small[i]) for i in range(7)]
    assert ending(pifpt.run(large[299].settings)) == ending(large[299]) == ending(pifpt.record(large[299].settings).run)


def test_a_cancelled_batch_stops():
    def cancel(fraction):
        raise TimeoutError

    with pytest.raises(TimeoutError):
        pifpt.batch(runs=1000, replicates=1000, progress=cancel)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"k": 16}, "1 to 15"),
        ({"k": 2.5}, "whole number"),
        ({"seed": -1}, "seed"),
        ({"seed": "nan"}, "seed"),
        ({"limit": "1e999999999"}, "10¹⁵"),
        ({"solver": "pins"}, "needles3"),
        ({"solver": "needles1", "length": "3/2"}, "1/100 to 1"),
        ({"solver": "needles1", "length": "1/0"}, "1/100 to 1"),
        ({"cap": 451}, "at least 452"),
        ({"cap": 500, "criterion": "fptC"}, "belongs to fptR"),
        ({"runs": 10**6, "replicates": 2}, "1,000,000 runs in a batch"),
    ],
)
def test_bad_settings_name_their_cause(options, cause):
    with pytest.raises(pifpt.InputError, match=cause):
        pifpt.batch(**options)


def test_settings_take_numbers_as_people_type_them():
    typed = pifpt.settings("Needles1", " 6", "FPTR", limit="10^7", real_throws="1,000", length="0,8333")
    assert (typed.limit, typed.real_throws, typed.length, typed.cap) == (10**7, 1000, Fraction(8333, 10000), 3312)
    assert pifpt.settings("needles1", 6, "fptR", length="5/6").cap == 213
    assert pifpt.settings(**typed.as_dict()) == typed


def test_a_long_run_reports_its_progress_and_stops_when_told():
    told = []

    def progress(fraction):
        told.append(fraction)
        if len(set(told)) == 3:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        pifpt.run(criterion="plain", limit=1e13, real_throws=1e13, progress=progress)
    assert told == sorted(told) and 0 < told[-1] < 0.01
