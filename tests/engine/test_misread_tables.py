"""Small invented tables, each shaped like one that people have, with results worked out by hand."""

import shlex

import pytest

import pifpt
from driver import ROOT
from pifpt import Ambiguous, InputError
from pifpt.dartboard import read_scores

TABLES = ROOT / "tests/fixtures/tables"


def compare(line, **more):
    name, *words = shlex.split(line)
    return pifpt.compare(TABLES / name, **dict(word.split("=") for word in words), **more)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("penalty.csv limit=100", {"ant": (4, 3, 160 / 3), "bee": (4, 4, 75)}),
        ("penalty.arff limit=100", {"ant": (4, 3, 160 / 3), "bee": (4, 4, 75)}),
        ("wide-words.csv cost=each limit=100", {"ant": (6, 6, 236 / 6), "bee": (6, 5, 73.4), "cat": (6, 2, 208)}),
        ("mostly-timed-out.csv cost=each", {"ant": (5, 5, 30), "bee": (5, 2, 600)}),
        ("wide-truth.csv cost=each limit=100", {"ant": (6, 3, 400 / 3), "bee": (6, 4, 83.75)}),
        ("blank-cells.csv cost=each blank=missing", {"ant": (5, 5, 30), "bee": (2, 2, 5.5)}),
        ("blank-cells.csv cost=each blank=timeout limit=60", {"ant": (5, 5, 30), "bee": (5, 2, 95.5)}),
        ("footer.csv cost=each", {"ant": (4, 4, 25), "bee": (4, 4, 55)}),
        ("odd-names.csv", {"ant": (2, 2, 15), "#2 tuned": (2, 2, 35), "median": (2, 2, 55)}),
        ("memory-limit.csv", {"ant": (5, 5, 150)}),
        ("timeout-column.csv", {"ant": (5, 3, 300)}),
        ("overshoot.dat limit=100", {"overshoot": (10, 3, 829.9 / 3)}),
        ("three-outcomes.csv", {"ant": (4, 3, 160 / 3)}),
        ("three-outcomes.csv solved=SAT,UNSAT", {"ant": (4, 3, 160 / 3)}),
        ("units-and-marks.csv", {"ant": (3, 2, 45)}),
        ("at-least.csv", {"ant": (20, 15, 710)}),
        ("duration.csv", {"duration": (5, 5, 30)}),
        ("durations.xlsx", {"ant": (3, 3, 50)}),
        ("timings.json", {"ant": (3, 3, 2), "bee": (3, 3, 5)}),
        ("crash.csv limit=100", {"steady": (10, 10, 50.5), "fragile": (10, 2, 414.5)}),
        ("two-tools.tsv cost=each", {"ant": (5, 4, 20), "bee": (5, 4, 21)}),
    ],
)
def test_runs_successes_and_cost_per_success(line, expected):
    found = compare(line).as_dict()["solvers"]
    assert {
        s["name"]: (s["runs"], s["runs"] - s["censored"], pytest.approx(s["cost_per_success"])) for s in found
    } == expected


QUESTIONS = [
    ("penalty.csv", "limit", "100"),
    ("blank-cells.csv cost=each", "blank", "missing"),
    ("overshoot.dat", "limit", "100"),
    ("wide-truth.csv cost=each", "limit", "200"),
    ("wide-words.csv", "cost", "each"),
    ("two-tools.tsv", "cost", "each"),
    ("crash.csv", "limit", "none"),
    ("sizes.csv", "size", "n"),
]


@pytest.mark.parametrize(("line", "role", "likely"), QUESTIONS)
def test_each_answer_that_a_question_offers_settles_it(line, role, likely):
    with pytest.raises(Ambiguous) as asked:
        compare(line)
    assert asked.value.role == role and likely in asked.value.choices
    for answer in asked.value.choices:
        try:
            compare(line, **{role: answer})
        except Ambiguous as next_question:
            assert next_question.role != role


@pytest.mark.parametrize(
    ("name", "cause"), [("error-cells.xlsx", "line 3: “time” is “#N/A”"), ("trace.dat", "log of progress within runs")]
)
def test_refusals_name_their_cause(name, cause):
    with pytest.raises(InputError, match=cause):
        compare(name)


def test_a_footer_is_listed():
    assert [(each["line"], each["reason"][1:5]) for each in compare("footer.csv cost=each").left_out] == [
        (6, "Tota"),
        (7, "Mean"),
        (8, "Std "),
    ]


def test_only_shared_instances_are_compared():
    result = compare("unequal-sets.csv cost=each blank=missing")
    (duel,) = result.duels
    assert (duel.name, duel.ratio) == ("ant", 2) and "5 shared instances" in result.verdict
    assert result.as_dict()["instances"]["not_shared"] == [f"i{n}" for n in range(5, 12)]


def test_thirteen_solvers_are_ranked():
    ranking = compare("thirteen.csv cost=each").as_dict()["ranking"]
    assert [(each["name"], each["par2"]) for each in ranking] == [(f"s{n}", 30 + 4 * n) for n in range(13)]


def test_pairing_finds_a_steady_gap_and_seeds_are_not_instances():
    (duel,) = compare("paired.csv").duels
    assert (duel.name, duel.ratio, duel.decided) == ("bee", 2, True)
    (duel,) = compare("many-seeds.csv").duels
    assert not duel.decided and [(name, each.winner) for name, each in duel.by_instance] == [
        ("i0", "ant"),
        ("i1", "bee"),
    ]


def test_no_curve_credits_a_crash():
    for limit in ("100", "none"):
        assert compare("crash.csv", limit=limit).samples[1].ecdf.share[-1] == pytest.approx(0.2)


@pytest.mark.parametrize("line", ["unnamed-instance.csv", "summary.csv cost=mean", "sizes.csv size=none"])
def test_differing_problems_get_no_advice_unless_said_to_be_one(line):
    assert compare(line).advice[0].cap is None
    assert compare(line, instance="none").advice[0].cap


def test_cost_by_size():
    (growth,) = compare("sizes.csv size=n").as_dict()["growth"]
    assert [(each["size"], each["cost_per_success"]) for each in growth["sizes"]] == [(10, 19.5), (500, 67_500)]
    assert growth["model"] is None and compare("sizes.csv size=n").advice[0].cap is None


@pytest.mark.parametrize(
    ("name", "options", "hits", "throws", "left_out"),
    [
        ("cumulative.csv", {"rows": "running"}, 6, 10, list(range(2, 11))),
        ("hits-only.csv", {"throws": 10}, 32, 50, []),
        ("class-total.csv", {}, 189, 300, [5]),
        ("class-form.csv", {}, 102, 200, [3]),
    ],
)
def test_tallies(name, options, hits, throws, left_out):
    facts = pifpt.tally(TABLES / name, **options).as_dict()
    assert (facts["hits"], facts["throws"], [each["line"] for each in facts["left_out"]]) == (hits, throws, left_out)


def test_a_form_gives_names_sizes_and_the_absent():
    facts = pifpt.tally(TABLES / "class-form.csv").as_dict()
    assert [each["name"] for each in facts["students"]] == ["A", "C"] and "“B” is absent" in facts["left_out"][0][
        "reason"
    ]
    assert facts["estimate"] == pytest.approx(2 * 6.5 / 8 * 200 / 102)


@pytest.mark.parametrize(("name", "role"), [("cumulative.csv", "rows"), ("hits-only.csv", "throws")])
def test_tallies_that_ask(name, role):
    with pytest.raises(Ambiguous) as asked:
        pifpt.tally(TABLES / name)
    assert asked.value.role == role


@pytest.mark.parametrize("name", ["rounds.tsv", "numbered-darts.txt"])
def test_numbering_is_no_score(name):
    assert read_scores(TABLES / name).tolist() == [16, 9, 7, 17, 19, 25, 3, 15, 20, 1, 12, 5]
