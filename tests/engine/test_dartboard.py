import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import optimize, special, stats

import pifpt
from pifpt import InputError, Upload
from pifpt.dartboard import (
    BOARDS,
    best_aim,
    best_score,
    difficulty,
    expected_score,
    fit_skill,
    p1,
    read_scores,
    score_map,
    search,
    steps_to_target,
    uniform_mean,
)
from pifpt.dartboard.aiming import aim_path, throw_darts
from pifpt.dartboard.beds import score
from pifpt.dartboard.board import as_board, swapped
from pifpt.dartboard.chain import DOUBT, Chain
from pifpt.dartboard.hardness import ROUGH_ERRORS, integral, reaches
from pifpt.dartboard.settings import Spread

boards = st.permutations(range(1, 21)).map(tuple)


def along_rays(board, x, y, across, up=None, rho=0.0):
    """The expected score by another road: the Gaussian's closed form along rays from the bull, summed over angles."""
    up = up or across
    precision = np.linalg.inv([[across**2, rho * across * up], [rho * across * up, up**2]])
    places, weights = np.polynomial.legendre.leggauss(int(12 + 250 / min(across, up) / math.sqrt(1 - rho**2)))
    angles = np.radians(18 * np.arange(20)[:, None] + 9 * places)
    rays, aim = np.stack([np.sin(angles), np.cos(angles)], -1), np.array([x, y])
    a, b = np.einsum("...i,ij,...j", rays, precision, rays), rays @ precision @ aim
    z = np.sqrt(a) * (np.array([0, 6.35, 15.9, 99, 107, 162, 170])[:, None, None] - b / a)
    inside = np.exp((b * b / a - aim @ precision @ aim) / 2) * (
        b / a * np.sqrt(2 * np.pi / a) * special.ndtr(z) - np.exp(-z * z / 2) / a
    )
    beds = np.diff(inside, axis=0) @ weights * np.radians(9) * np.sqrt(np.linalg.det(precision)) / (2 * np.pi)
    return np.sum(beds * (np.array([50, 25, 0, 0, 0, 0])[:, None] + np.outer([0, 0, 1, 3, 1, 2], board)))


@given(
    boards,
    st.integers(-170, 170),
    st.integers(-170, 170),
    st.floats(0, 2),
    st.none() | st.tuples(st.floats(3, 100), st.floats(-0.9, 0.9)),
)
def test_expected_scores_and_maps_are_exact(board, x, y, log_sigma, shape):
    spread = (10**log_sigma,) if shape is None else (max(10**log_sigma, 4), *shape)
    expected = along_rays(board, x, y, *spread)
    assert expected_score(board, x, y, *spread) == pytest.approx(expected, abs=1e-4)
    assert score_map(board, *spread)[y + 170, x + 170] == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    ("board", "sigma", "f", "bed"),
    [
        ("standard", 1, 59.997467, "treble 20"),
        ("standard", 26.9, 15.299192, "treble 19"),
        ("standard", 100, 9.652079, "outer bull"),
        ("curtis", 40, 12.322397, "inner single 12"),
        ("linear", 15, 27.307195, "treble 19"),
    ],
)
def test_the_best_aim(board, sigma, f, bed):
    aim = best_aim(board, sigma)
    assert (aim.score, aim.bed) == (pytest.approx(f, abs=1e-4), bed)


@settings(max_examples=150)
@given(boards, st.floats(5, 70))
def test_no_point_of_the_map_beats_the_best_aim(board, sigma):
    assert -1e-5 < best_aim(board, sigma).score - score_map(board, sigma).max() < 0.2


def test_the_integral_and_its_symmetry():
    assert [difficulty(name) for name in BOARDS] == pytest.approx([656.334603, 610.547175, 925.307198], abs=2e-4)
    board = BOARDS["standard"]
    turned = (board[7:] + board[:7])[::-1]
    assert difficulty(turned) == difficulty(board) and best_aim(turned, 25).score == pytest.approx(
        best_score(board, 25), abs=1e-5
    )
    assert (best_score(board, 0), p1(BOARDS["curtis"]), p1(BOARDS["linear"]), uniform_mean()) == (
        60,
        200,
        38,
        pytest.approx(12.824215),
    )


@settings(max_examples=6)
@given(boards)
def test_the_integral_of_any_board(board):
    sigmas = np.linspace(15, 60, 1501)
    assert difficulty(board) == pytest.approx(np.trapezoid([best_score(board, s) for s in sigmas], sigmas), abs=1e-3)


def test_the_best_aim_jumps():
    assert aim_path(BOARDS["standard"]).jumps == pytest.approx([16.90692], abs=2e-3)
    assert aim_path(BOARDS["curtis"]).jumps == pytest.approx([39.658325, 41.854574], abs=2e-3)


def test_thrown_darts_average_the_exact_value():
    board, spread = BOARDS["standard"], Spread(18, 40, -0.5)
    scores = throw_darts(board, -35, -95, spread, 200_000, 1)[2]
    assert abs(scores.mean() - expected_score(board, -35, -95, spread)) < 3.5 * stats.sem(scores)
    assert score(board, np.array([0, 166, 0, 0, 171]), np.array([103, 0, -50, 10, 0])).tolist() == [60, 12, 3, 25, 0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,2,3", "missing: 4, 5"),
        (",".join(map(str, [*range(1, 20), 7])), "missing: 20; repeated: 7"),
        ("curtiss", "curtiss"),
        ("21 " + " ".join(map(str, range(1, 21))), "out of range: 21"),
    ],
)
def test_a_bad_board_is_told_what_is_wrong(text, cause):
    with pytest.raises(InputError, match=cause):
        as_board(text)


def test_a_spread_too_thin_is_refused():
    with pytest.raises(InputError, match="narrowest"):
        best_aim("standard", 2, 2, 0.95)


@pytest.mark.parametrize("sigma", [None, 25])
def test_the_chain_tracks_its_board_and_stays_near_the_exact_value(sigma):
    chain = Chain(sigma, 0.7, 5)
    for _ in range(15):
        chain.advance(chain.steps + 2000)
        assert chain.value == Chain(sigma, 1, 0, chain.board).value
        assert -1 < chain.value - chain.scale * difficulty(chain.board, sigma) < DOUBT / 2


def test_a_step_of_the_chain_is_metropolis_hastings():
    start, theta, trials = BOARDS["standard"], 0.1, 20_000
    value = Chain(25, theta, 0, start).value
    moves = {swapped(start, i, j) for i in range(20) for j in range(i)}
    chances = {board: min(1, math.exp(-theta * (Chain(25, theta, 0, board).value - value))) / 190 for board in moves}
    chances[start] = 1 - sum(chances.values())
    seen = Counter()
    for seed in pifpt.stream.batch_seeds(1, trials).tolist():
        chain = Chain(25, theta, seed, start)
        chain.advance(1)
        seen[chain.board] += 1
    common = [board for board in chances if chances[board] * trials > 5]
    assert (
        stats.chisquare([seen[b] for b in common], [chances[b] * trials for b in common], sum_check=False).pvalue > 1e-3
    )


def test_the_search_reaches_curtis_and_refutes_the_conjecture():
    assert search(seed=6, steps=2e6).value == pytest.approx(610.547175, abs=1e-3)
    harder = search(25, steps=3e5)
    x, y = (getattr(best_aim(harder.board, 25), axis) for axis in "xy")
    assert harder.value == pytest.approx(along_rays(harder.board, x, y, 25), abs=1e-4) and harder.value < 14.3
    assert "refutes" in str(harder) and search(25, steps=3e5).board == harder.board


def test_rough_integrals_decide_as_the_exact_one_does():
    for seed in range(15):
        chain = Chain(None, 2, seed)
        chain.advance(10 * seed**2)
        exact = difficulty(chain.board)
        assert all(abs(integral(chain.board, n) - exact) < error / 2 for n, error in enumerate(ROUGH_ERRORS))
        for gap in (-0.5, -0.1, -0.02, -1e-6, 0, 0.02, 0.1, 0.5):
            assert reaches(chain.board, None, exact + gap) == (gap >= 0)


def test_a_seed_keeps_its_searches_to_a_target():
    assert steps_to_target(runs=4)[0].cost.tolist() == [4646, 341, 8944, 12816]


def test_steps_to_a_target_are_first_passages():
    free, restarted = steps_to_target(above=2.5, runs=3, cap=300, seed=3)
    for seed, steps in zip(pifpt.stream.batch_seeds(3, 3).tolist(), free.cost.tolist(), strict=True):
        chain, visited = Chain(None, 2, seed), set()
        while chain.steps < steps:
            visited.add(chain.board)
            chain.advance(chain.steps + 1)
        assert difficulty(chain.board) <= 1.025 * 610.547175 < min(map(difficulty, visited))
    assert not restarted.censored.any() and steps_to_target(above=0, runs=2, limit=50)[1].cost.tolist() == [50, 50]


def test_the_fit_recovers_a_spread():
    scores = throw_darts(BOARDS["standard"], 0, 0, Spread(20, 45, 0.4), 20_000, 2)[2]
    skill = fit_skill(scores)
    assert (skill.general.across, skill.general.up, skill.general.rho) == pytest.approx(
        (20, 45, 0.4), rel=0.06
    ) and skill.p_round < 1e-9


def test_sigma_maximises_the_likelihood_and_its_interval_covers():
    # Scores of 50, 25 and 19 each come from rings alone, whose chances are Rayleigh's.
    def surprise(sigma):
        rings = np.diff(stats.rayleigh.cdf([0, 6.35, 15.9, 99, 107, 162], scale=sigma))
        return -np.log([rings[0], rings[1], rings[2] + rings[4]]) @ [1, 3, 6]

    assert fit_skill([50] + [25] * 3 + [19] * 6).sigma == pytest.approx(
        optimize.minimize_scalar(surprise, bounds=(5, 50)).x, abs=1e-3
    )
    intervals = [
        fit_skill(throw_darts(BOARDS["standard"], 0, 0, Spread(12, 12), 12, seed)[2]).interval for seed in range(100)
    ]
    assert 89 <= sum(low < 12 < high for low, high in intervals) <= 99


@pytest.mark.parametrize(
    "text",
    [
        "60,10,50,25,0,7",
        "T20 d5 Bull outer bull miss S7",
        "My darts, 3 May\n\nscore\n60\n10\n\n50\n25\n0\n7\n",
        "60,0\n10,0\n50,0\n25,0\n0,0\n7,0",
        "dart;score\n1;treble 20\n2;double 5\n3;bull\n4;25\n5;0\n6;7",
        "dart 1,dart 2,dart 3\n60,10,50\n25,0,7",
    ],
)
def test_scores_are_read_as_people_type_them(text):
    assert read_scores(Upload("scores", text)).tolist() == [60, 10, 50, 25, 0, 7]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("5,1,20\n3,23,4,1,1", r"score 5 \(line 2\) is 23"),
        ("T21\n5\n6", "t21"),
        ("26 41 85 60 45 100 7", "three-dart totals"),
        ("", "no scores"),
        ("score\nNaN\n5\n6", "line 2"),
        ("50 50", "too small"),
    ],
)
def test_bad_scores_are_named(text, cause):
    with pytest.raises(InputError, match=cause):
        fit_skill(read_scores(Upload("scores", text)))
