"""Small invented tables, each shaped like one that people have, with results worked out by hand."""

import io
import shlex

import openpyxl
import pytest

import pifpt
from driver import ROOT
from pifpt import Ambiguous, InputError, Upload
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


def table(rows, name="table.csv"):
    return Upload(name, rows.replace(" / ", "\n"))


def costs(*tables, **choices):
    files = [table(rows, f"file{n}.csv") for n, rows in enumerate(tables)]
    return {each.name: pytest.approx(each.cost_per_success) for each in pifpt.compare(*files, **choices).samples}


@pytest.mark.parametrize(
    ("rows", "choices", "expected"),
    [
        ("solver;steps / A;1.200 / A;950 / A;2.350 / B;870", {}, {"A": 1500, "B": 870}),
        ("A steps;B steps / 1.200;950 / 2.400;850", {"cost": "each"}, {"A": 1800, "B": 900}),
        ("flips / 12.000 / 1.500", {}, {"file0": 6750}),
        ("solver,time / A,1.234 / A,2.766 / B,600", {}, {"A": 2, "B": 600}),
        ("solver;time / A;1.234 / A;2.766 / B;5.125", {}, {"A": 2, "B": 5.125}),
        ("solver,steps / A,12.000 / A,950.000", {}, {"A": 481}),
        ("instance,A (ms),B (s) / p,12500,22 / q,7500,48", {"cost": "each"}, {"A": 10, "B": 35}),
        ("A_ms,B_s / 12500,22 / 7500,48", {"cost": "each", "limit": 30}, {"A": 10, "B": 52}),
        ("instance,A,B / ,ms,min / p,12500,1 / q,7500,2", {"cost": "each"}, {"A": 10, "B": 90}),
        ("A (ms),B (s) / 12500 ms,22 / 7.5 s,48", {"cost": "each"}, {"A (ms)": 10, "B (s)": 35}),
        ("net_s,net_h / 1,20 / 3,40", {"cost": "each"}, {"net_s": 2, "net_h": 30}),
        ("time (s),timeout (ms) / 10,60000 / 60,60000 / 20,60000", {}, {"file0": 45}),
        ("timeMs,timeout_s / 1000,6 / 6000,6 / 2000,6", {}, {"file0": 4500}),
        ("instance,2022,2023 / p0.cnf,12.5,22 / p1.cnf,7.5,48", {"cost": "each"}, {"2022": 10, "2023": 35}),
        ("Fall,2022,2023 / ab,12.5,22 / cd,7.5,48", {"cost": "each"}, {"2022": 10, "2023": 35}),
        (",0,1 / 0,12.5,22 / 1,7.5,48", {"cost": "each"}, {"0": 10, "1": 35}),
        ("solver,1,2,3,4 / A,12,15,19,10 / B,30,41,28,37", {}, {"A": 14, "B": 34}),
        ("solver,run1,run2,mean / A,12,16,14 / B,30,38,34", {"cost": "each"}, {"A": 14, "B": 34}),
        ("Löser,Seed 1,Seed 2 / A,12,16 / B,30,timeout", {"limit": 50}, {"A": 14, "B": 80}),
        ("solver,p.cnf,q.cnf / A,12,16 / B,30,38", {"cost": "each", "solver": "solver"}, {"A": 14, "B": 34}),
        ("program,gcc,clang / sort,12,16 / grep,30,38", {"cost": "each", "solver": "none"}, {"gcc": 21, "clang": 27}),
        ("solver,metric,value / A,time,1 / A,memory,90 / A,time,3 / A,memory,70", {}, {"A": 2}),
        ("solver,metric,value / A,time,1 / A,steps,90 / A,time,3 / A,steps,70", {"cost": "steps"}, {"A": 80}),
        ("instance,vars,clauses,A,B,speedup / p,9,40,2,1,2 / q,7,30,6,2,3", {"cost": "each"}, {"A": 4, "B": 1.5}),
        ("steps,count / 10,50 / 20,30 / 30,0", {}, {"file0": 13.75}),
        ("steps,count / 20,30 / 10,50", {"count": "count"}, {"file0": 13.75}),
        ("steps,count / 20,30 / 10,50", {"count": "none"}, {"file0": 15}),
        ("10 / 20 / 30", {}, {"file0": 20}),
        ("solver,time / A,10 / A,20 / B,30 / B,40 / C,50 / C,90", {}, {"A": 15, "B": 35, "C": 70}),
        (
            "solver,instance,time / A,p1,12 / A,p2,25 / A,p3,31 / A,p4,8 / A,alle,76 / "
            "B,p1,7 / B,p2,9 / B,p3,21 / B,p4,3 / B,alle,40",
            {},
            {"A": 19, "B": 10},
        ),
    ],
)
def test_costs_of_tables_as_people_lay_them_out(rows, choices, expected):
    assert costs(rows, **choices) == expected


def test_files_in_different_units_are_compared_in_seconds():
    files = "time (ms) / 12500 / 7500 / 40000", "time_s / 22 / 48"
    assert costs(*files) == {"file0": 20, "file1": 35}
    assert costs(*files, limit=30) == {"file0": 25, "file1": 52}
    assert "Converted from ms to s" in repr(pifpt.compare(*map(table, files)))


@pytest.mark.parametrize(
    ("rows", "headline"),
    [
        ("time,result,expected / 1,sat,SATISFIABLE / 2,unsat,sat / 3,unsat,unknown", "2 solved, 1 failed"),
        ("time,verdict,expected / 1,true,true / 2,false,false / 3,true,false", "2 solved, 1 failed"),
        ("time,status,expected / 1,ok,sat / 2,ok,unsat / 9,timeout,sat", "2 solved, 1 timed out"),
        ("time,error / 1, / 2,Segmentation fault / 9,Time limit exceeded", "1 solved, 1 timed out, 1 failed"),
        ("time,error / 1,0.1 / 2,0.5 / 3,0.2", "3 solved, 0 timed out"),
        ("time,error,time limit / 1,,9 / 2,bad_alloc,9 / 9,,9", "1 solved, 1 timed out, 1 failed"),
        ("time,result,verified / 1,SAT,True / 2,SAT,False / 9,timeout,False", "1 solved, 1 timed out, 1 failed"),
        ("time,error / 1,0 / 2,1 / 3,0", "2 solved, 1 failed"),
        ("time,failed / 1,0 / 2,1 / 3,0", "2 solved, 1 unsolved"),
        ("time,exit code / 1,0 / 2,139 / 9,124", "1 solved, 1 timed out, 1 failed"),
    ],
)
def test_how_runs_ended(rows, headline):
    assert pifpt.compare(table(rows)).accounts[0].headline == f"3 runs, {headline}"


@pytest.mark.parametrize(
    ("rows", "choices", "role"),
    [
        ("time / 12.5 / 99999 / 71.3", {}, "limit"),
        ("time,exit code / 1,10 / 2,20 / 9,0", {}, "solved"),
        ("steps,count / 20,30 / 10,50", {}, "count"),
        ("solver,p.cnf,q.cnf / A,12,16 / B,30,38", {"cost": "each"}, "solver"),
        ("solver,metric,value / A,time,1 / A,steps,90", {}, "cost"),
        ("command,mean,stddev,min,max / a,2,1,1,3 / b,5,1,4,7", {"cost": "each"}, "cost"),
        ("gates,A,B / 90,1.5,2 / 70,3.5,4.1 / 45,2,2 / 81,1,7 / 66,2,1", {"cost": "each"}, "cost"),
    ],
)
def test_a_doubtful_layout_is_a_question_that_each_answer_settles(rows, choices, role):
    with pytest.raises(Ambiguous) as asked:
        costs(rows, **choices)
    assert asked.value.role == role and "each" not in asked.value.choices
    for answer in asked.value.choices:
        assert costs(rows, **choices | {role: answer})


@pytest.mark.parametrize(
    ("read", "rows", "cause"),
    [
        (pifpt.compare, "solver;Zeit / A;1.200 / A;950 / B;870", "line 2.*decimal mark or a thousands mark"),
        (pifpt.compare, "seed,metric,value / 1,time,5 / 1,solved,0", "“solved” in rows of its own"),
        (pifpt.tally, "Name,Throws,% crossed / Ann,110,64", "“% crossed” holds rates"),
        (pifpt.tally, "Name,Throws,Hits (%) / Ann,110,64", "holds rates"),
        (pifpt.tally, "Name,Throws,hit_rate / Ann,110,64", "holds rates"),
        (pifpt.tally, "Name,Throws,No hits / Ann,110,44", "does “No hits” count hits or misses"),
        (pifpt.tally, "Name,Throws so far,Hits / Ann,10,6 / Bo,20,7 / Cy,30,5", "is a running total"),
        (pifpt.tally, "Name,Throws,Hits / Ann,100,64 / Bo,50,30 / Pair,150,94 / Cy,80,52", "line 4.*may sum up"),
        (read_scores, "Ann,Bo / 25,0 / 50,40", "“Ann”, “Bo”"),
        (read_scores, "Ann Bo / 25 0 / 50 40", "“Ann”, “Bo”"),
        (read_scores, "Ann score,Bo score / 25,0 / 50,40", "one player's"),
        (read_scores, "20 1 5 26 / 18 4 2 24 / 7 3 12 21", "line 3 does not add up"),
    ],
)
def test_a_layout_that_cannot_be_trusted_is_refused_by_name(read, rows, cause):
    with pytest.raises(InputError, match=cause):
        read(table(rows))


FIRST, SECOND = "Ann,100,64 / Bo,50,30 / Ed,70,47", "Cy,100,61 / Di,80,52 / Fay,60,35"


@pytest.mark.parametrize(
    ("rows", "hits", "throws"),
    [
        (f"Name,Throws,Hits / {FIRST} / Table 1,220,141 / {SECOND} / Table 2,240,148 / Class,460,289", 289, 460),
        (f"Name,Throws,Hits / Red,220,141 / {FIRST} / Blue,240,148 / {SECOND} / Class,460,289", 289, 460),
        ("Name,Throws,Hits / A,100,64 / B,50,30 / Red,150,94 / C,100,61 / D,80,52 / Blue,180,113", 207, 330),
        ("Name,Throws,Hits,Hits (%) / Ann,200,128,64", 128, 200),
        ("Name,Throws,Crossed no line / Ann,100,36", 64, 100),
        ("Name,Cross,No cross / Ann,64,36", 64, 100),
        ("Name,No. of throws,No. of hits / Ann,100,64", 64, 100),
        ("Name,Cumulative throws,Cumulative hits / Ann,100,64 / Bo,200,125", 125, 200),
        ("Name,Throws 1,Hits 1,Throws 2,Hits 2,Total hits / Ann,50,31,50,35,66 / Bo,50,30,,,30", 96, 150),
        ("Name,Throws,Hits,,Name,Throws,Hits / Ann,50,31,,Cy,50,35 / Bo,50,30,,Total,50,35", 96, 150),
        ("Ann throws,Ann hits,Bo throws,Bo hits / 50,31,40,25", 56, 90),
        ("Name,Throws,Hits,Expected hits / Ann,100,60,64", 60, 100),
        ("Name;Throws;Hits / Ann;1.000;640 / Bo;500;318", 958, 1500),
    ],
)
def test_counts_of_classes_as_people_lay_them_out(rows, hits, throws):
    result = pifpt.tally(table(rows))
    assert (result.hits[-1], result.throws[-1]) == (hits, throws)


@pytest.mark.parametrize(
    ("headings", "sizes", "ratio", "note"),
    [
        ("Length (mm),Spacing (cm)", "65,10", 0.65, "from mm to cm"),
        ("length_in,spacing_cm", "2.5,6.35", 1, "from in to cm"),
        ("L,d", "6,8", 0.75, "length from “L”"),
        ("Age,Year", "12,7", 1, "as long as the spacing"),
    ],
)
def test_the_needles_length_is_read_or_said_to_be_assumed(headings, sizes, ratio, note):
    result = pifpt.tally(table(f"Name,Throws,Hits,{headings} / Ann,100,50,{sizes}"))
    assert float(result.ratio) == ratio and note in repr(result)


def test_a_form_sent_twice_is_flagged_and_kept():
    result = pifpt.tally(table("Name,Throws,Hits / Ann,100,64 / Bo,100,64 / ann,100,64"))
    assert (result.account.flagged, result.throws[-1]) == ([4], 300) and "lines 2, 4" in repr(result)


@pytest.mark.parametrize(
    ("rows", "scores"),
    [
        ("number,times hit / 20,2 / 1,3 / 5,0", [20, 20, 1, 1, 1]),
        ("score count / 20 2 / 25 1", [20, 20, 25]),
        ("sector,multiplier / 20,1 / 1,3 / bull,2 / 18,double", [20, 3, 50, 36]),
        ("score,multiplier / 60,3 / 10,2 / 5,1", [60, 10, 5]),
        ("20 1 5 26 / 18 4 2 24", [20, 1, 5, 18, 4, 2]),
        ("1 20 1 5 26 / 2 18 4 2 24 / 3 T20 3 12 75", [20, 1, 5, 18, 4, 2, 60, 3, 12]),
        ("20 1 5 26 / 18 4 2 7", [20, 1, 5, 26, 18, 4, 2, 7]),
        ("turn,d1,d2,d3 / 1,20,1,5 / 2,D1,D2,D3", [20, 1, 5, 2, 4, 6]),
        ("Pfeil 1;Pfeil 2;Pfeil 3 / 20;1;5 / 18;4;2", [20, 1, 5, 18, 4, 2]),
        ("My dart scores / 20 1 5 / 18 4 2", [20, 1, 5, 18, 4, 2]),
    ],
)
def test_darts_as_people_lay_them_out(rows, scores):
    assert read_scores(table(rows)).tolist() == scores


def test_a_formula_with_no_saved_value_is_no_absence():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in (["Name", "Throws", "Hits"], ["Ann", 100, 64], ["Bo", 50, "=15+15"]):
        book.active.append(row)
    book.save(file)
    with pytest.raises(InputError, match=r"line 3 \(Bo\).*uncalculated formula"):
        pifpt.tally(Upload("class.xlsx", file.getvalue()))


def test_equal_costs_are_worded_as_such():
    assert "costs as much per success" in pifpt.compare([1, 2, 6], [2, 3, 4]).verdict


def test_an_unknown_keyword_names_the_right_ones():
    with pytest.raises(TypeError, match=r"timeout.*limit.*baseline"):
        pifpt.compare([1, 2], timeout=5)
