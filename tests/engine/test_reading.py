import io
import math

import pandas as pd
import pytest
from scipy import stats

import pifpt
from pifpt import Ambiguous, InputError, Upload
from pifpt_dash.files.csv_files import runs_csv


def solvers(content, **choices):
    rows = pifpt.compare(Upload("runs.csv", content), **choices).as_dict()["solvers"]
    return [(row["runs"], row["censored"], row["cost_per_success"]) for row in rows]


def workbook(**sheets):
    file = io.BytesIO()
    with pd.ExcelWriter(file) as writer:
        for name, columns in sheets.items():
            pd.DataFrame(columns).to_excel(writer, sheet_name=name, startrow=2, startcol=1, index=False)
    return file.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        "runtime,isCensored\n1.5,0\n2.5,0\n1800,1",
        "Solved;Time (s)\r\n1;1,5\r\n1;2,5\r\n0;1.800,0\r\n",
        "My experiment;;\n;;\nrun;seconds;STATUS\n1;1,5;OK\n;;\n2;2,5;ok\n3;1800;Timed out\nTotal;1804;\n",
        "# a comment\nsteps  success\n1.5   TRUE\n2.5   TRUE\nsteps  success\n1800  FALSE",
        '"time","note","timeout"\n1.5,"a, b",no\n2.5,,no\n"1,800.0",,yes',
        "| cost | result |\n|---|---|\n| 1.5 | solved |\n| 2.5 | solved |\n| 1800 | timeout |",
        'time,solved,note\n1.5,1,"a; b"\n2.5,1,"a; b"\n1800,0,"c; d"',
        "1.5\n2.5\n>1800",
        "time\n1,5\n2,5\n1800+",
        "time,time limit\n1.5,1800\n2.5,1800\ntimeout,1800",
        "time,time limit\n1.5,1800\n2.5,1800\n1800,1800",
        "Größe\tZeit\tcensored\nä\t1,5\t0\nä\t2,5\t0\nä\t1800\t1".encode("utf-16"),
        "Größe;Zeit;censored\nä;1,5;0\nä;2,5;0\nä;1800;1".encode("cp1252"),
        workbook(notes={"about": ["nothing here"]}, runs={"seconds": [1.5, 2.5, 1800], "solved": [True, True, False]}),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(content):
    assert solvers(content) == [(3, 1, 902)]


@pytest.mark.parametrize(
    ("content", "role", "answer", "expected"),
    [
        ("runtime,steps\n1,10\n5,30", "cost", "steps", [(2, 0, 20)]),
        ("time,status\n1,0\n2,0\n9,1", "solved", "0", [(3, 1, 6)]),
        ("time,flagged\n1,0\n2,0\n9,1", "solved", "1", [(3, 2, 12)]),
        ("time,solved,censored\n1,1,0\n2,0,0", "outcome", "censored", [(2, 0, 1.5)]),
        ("1\n2\n9\n9\n9", "limit", "none", [(5, 0, 6)]),
        ("1\n2\n9\n9\n9", "limit", "9", [(5, 3, 15)]),
        ("old,new\n5,1\n7,3\n9,", "cost", "each", [(3, 0, 7), (2, 0, 2)]),
        ("kind,time\na,1\na,3\nb,5\nb,7", "solver", "kind", [(2, 0, 2), (2, 0, 6)]),
    ],
)
def test_what_is_ambiguous_is_asked(content, role, answer, expected):
    with pytest.raises(Ambiguous) as asked:
        solvers(content)
    assert asked.value.role == role and answer in asked.value.choices
    assert solvers(content, **{role: answer}) == expected


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("time\n1\n\n2\nabc\n4", "line 5: “time” is “abc”, not a number"),
        ("time,solved\n1,1\n-2,1", "line 3.*below 0"),
        ("time,solved\n1,1\n,0\n3,1", "line 3.*give the limit"),
        ("timeout\n1\n2\n3", "line 1.*give the limit"),
        ("time,solved\n1,1\n2,1\n3,maybe", "line 4.*neither"),
        ("solver,time\na,1\na,2\na,1,5\na,3", "line 4.*more than 2 cells"),
        ("time\n1,234\n2,500", "decimal mark or a thousands mark"),
        ("time\n#DIV/0!\n1\n2", "line 2.*not a number"),
        ("solver,time\na,about 1\na,2\na,3", "line 2.*not a number"),
        ("solver,time\na,1,5\na,2,5\na,3,5", "line 2.*more than 2 cells"),
        ("", "empty"),
        ("time,solved\n", "no rows"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "neither text"),
        (b"PK\x03\x04 broken", "not a workbook"),
        pytest.param("1\n" * 3_000_001, "3,000,000 lines", id="long"),
        pytest.param(b"1\n" * 25_000_001, "50 MB", id="huge"),
    ],
)
def test_an_error_names_the_row_and_the_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        solvers(content)


def test_too_many_columns_of_costs_are_refused_as_such():
    wide = "\n".join(",".join(f"{cell}{n}" for n in range(201)) for cell in ("c", "7", "5"))
    with pytest.raises(InputError, match="201 solvers, over the limit of 200"):
        pifpt.compare(Upload("wide", wide), cost="each")


def test_a_row_with_an_empty_first_cell_is_never_dropped():
    with pytest.raises(InputError, match=r"line 2.*is empty"):
        pifpt.compare(Upload("runs", "a;5\n;6\na;7\nb;9\nb;8\na;1"), solver="column 1")
    assert pifpt.tally(Upload("class", "A,10,6\n,10,7\nC,10,5"), counts="hits").hits[-1] == 18


def test_every_reader_keeps_to_the_limit_on_lines():
    for read in (pifpt.compare, pifpt.tally, pifpt.dartboard.read_scores):
        with pytest.raises(InputError, match="limit of 3,000,000 lines"):
            read(Upload("long", "1\n" * 3_000_001))


def test_our_own_runs_load_back_whole_and_pool():
    batches = [
        pifpt.batch(solver, 4, criterion, limit=3000, runs=30, replicates=1)
        for solver in ("darts", "needles3")
        for criterion in ("fptC", "fptR")
    ]
    assert solvers(runs_csv(batches)) == [
        (30, each.throws.summary.censored, each.throws.cost_per_success) for each in batches
    ]
    files = [
        Upload("runs.csv", runs_csv([pifpt.batch(cap=452, seed=seed, runs=10, replicates=1)])) for seed in (1, 2, 2)
    ]
    assert len(pifpt.compare(*files[:2]).samples) == 2
    pooled = pifpt.compare(*files)
    assert list(map(len, pooled.samples)) == [30] and "Repeated seeds: 10 runs" in pooled.notes[0]


def test_differing_instances_get_no_advice():
    frame = pifpt.batch(real_throws=0).to_frame()[["throws"]].assign(instance=lambda frame: frame.index % 7)
    assert "7 different instances" in pifpt.compare(frame).advice[0].reason
    assert pifpt.compare(frame, instance="none").advice[0].cap


def counted(text, *arguments, **options):
    return pifpt.tally(Upload("class", text), *arguments, **options).as_dict()


def test_a_short_needle():
    result = counted("Name;Misses;Throws\nA;73;98", "needles1", "7,4", 20.1)
    assert (result["hits"], round(result["estimate"], 3)) == (25, 2.886)
    interval = stats.binomtest(25, 98).proportion_ci()
    assert result["interval"] == pytest.approx([2 * 7.4 / 20.1 / rate for rate in (interval.high, interval.low)])


def test_a_long_needle():
    crossing = sum(min(1, 2.5 * math.sin((i + 0.5) * math.pi / 20_000)) for i in range(20_000)) / 20_000
    assert counted(f"throws,hits\n1000000,{round(1e6 * crossing)}", "needles1", 5, 2)["estimate"] == pytest.approx(
        math.pi, abs=1e-5
    )


def test_counts_are_pooled_and_odd_results_flagged():
    result = counted(
        "name,throws,hits\nA,100,60\nB,2,0\nabsent,0,0\nC,100,20\nD,3.408,1.808\nTotal,3610,1888", "needles1", "5/6"
    )
    assert (result["throws"], result["hits"], result["estimate"]) == (3610, 1888, pytest.approx(5 / 3 * 3610 / 1888))
    assert [(row["flag"] or "")[:8] for row in result["students"]] == ["", "", "too far ", "too good"]
    assert result["students"][1]["estimate"] is None


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("A,100,64\nB,50,30", {}, "hits or misses"),
        ("name,throws,hits\nA,10,11", {}, "line 2.*more than"),
        ("name,throws,hits,misses\nA,10,4,5", {}, "do not add up"),
        ("name,throws,hits\nA,10,2.5", {}, "whole number"),
        ("name,throws,hits\nA,10,5", {"solver": "needles2", "length": 3, "spacing": 2}, "only on needles1"),
        ("name,throws,hits\nA,10,5", {"length": 7.4}, "both"),
    ],
)
def test_a_bad_tally_names_its_cause(text, options, cause):
    with pytest.raises(InputError, match=cause):
        counted(text, **options)
