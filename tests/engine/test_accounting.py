"""Every row and column is used or listed, whatever kind of table it is in."""

import io
import json

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pifpt
from pifpt import Ambiguous, InputError, Upload
from pifpt.dartboard import read_scores
from pifpt.reading.durations import duration
from pifpt.runlengths.settings import checked_choices
from pifpt.text import number
from pifpt.typed import as_typed, typed_number
from pifpt_dash.files.csv_files import runs_csv


def read(content, **choices):
    return pifpt.compare(Upload("runs.csv", content) if isinstance(content, str | bytes) else content, **choices)


def costs(content, **choices):
    return {each.name: pytest.approx(each.cost_per_success) for each in read(content, **choices).samples}


def question(content, **choices):
    with pytest.raises(Ambiguous) as asked:
        read(content, **choices)
    return asked.value


LABELS = st.sampled_from(["ant", "bee", "#2 tuned", "median", "Total", "max-cut", "# note", "Mean"])
CELLS = st.integers(1, 60).map(str) | st.sampled_from(["", "timeout", ">50", "NA"])
LINES = st.tuples(LABELS, CELLS).map(",".join) | st.sampled_from(["", ",", "solver,time", "# a comment", "-----"])


@settings(max_examples=300)
@given(st.lists(LINES, max_size=12), st.sampled_from(["", "My results\n"]), st.booleans())
def test_the_rows_in_equal_the_runs_and_the_rows_listed(lines, title, narrowed):
    text = title + "\n".join(["solver,time", "ant,3", "ant,4", "ant,5", "ant,6", *lines])
    choices = {"limit": 100, "only": "ant" if narrowed else None}
    while True:
        try:
            result = read(text, **choices)
            break
        except Ambiguous as doubt:
            assert doubt.role not in choices
            choices[doubt.role] = doubt.choices[0]
    rows = {n for n, line in enumerate(text.split("\n"), 1) if line.strip(",")} - {1 + bool(title)}
    listed, used = [each["line"] for each in result.left_out], result.accounts[0].table.lines.tolist()
    assert sum(map(len, result.samples)) + len(listed) == len(rows)
    assert sorted(listed + used) == sorted(rows)


@given(st.lists(st.lists(CELLS, min_size=3, max_size=3), max_size=8))
def test_every_cell_of_a_wide_table_is_a_run_or_blank(rows):
    rows = [["11", "12", "13"], ["14", "19", "16"], *rows]
    text = "\n".join(["instance,ant,bee,cat", *(f"i{n},{','.join(row)}" for n, row in enumerate(rows))])
    result = read(text, cost="each", limit=100, blank="missing", skip="none")
    assert list(map(len, result.samples)) == [
        sum(cell not in ("", "NA") for cell in column) for column in zip(*rows, strict=True)
    ]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("solver,time\nant,12\nant,25\nant,31\nant total,68\nbee,7\nbee,9\nbee total,16", [5, 8]),
        ("solver,run,time\nant,a,12\nant,b,24\nbee,a,7\nbee,b,9\nant,mean,18\nbee,mean,8", [6, 7]),
        ("instance,time,steps\nTotal,68,21\na,12,5\nb,25,7\nc,31,9", [2]),
        ("instance,time,steps\na,12,5\nb,25,7\nc,31,9\nYhteensä,68,21", [5]),
        ("run,time\n1,12\n2,25\n3,31\n,68\nSource: the lab's cluster,", [5, 6]),
        ("solver,time\nant,12\n#ant,99\nant,31\nant,43", [3]),
        ("solver,time\nant,10\nant,20\nant,30\nant,60", []),
        ('solver,time,note\nant,1,"two\nlines"\nant,2,\nTotal,3,', [5]),
    ],
)
def test_totals_are_known_by_label_and_arithmetic(text, lines):
    assert [each["line"] for each in read(text, cost="time").left_out] == lines


@pytest.mark.parametrize("text", ["12\n25\n31\n8\n76", "solver,time\nant,12\nbee,25\nmedian,31"])
def test_a_doubtful_total_is_a_question(text):
    leave_out, keep = question(text).choices
    assert sum(map(len, read(text, skip=keep).samples)) == 1 + sum(map(len, read(text, skip=leave_out).samples))


@pytest.mark.parametrize(
    ("text", "role"),
    [
        ("solver,seed\nant,11\nant,15", "cost"),
        ("run,cumulative time\n1,5\n2,9\n3,20", "cost"),
        ("solver,time\nant,1\nant,\nant,3", "blank"),
        ("solver,config,time\nant,a,1\nant,b,5\nbee,a,3\nbee,b,4", "solver"),
        ("time,timeout\n1500,60\n2700,60\n9000,60", "limit"),
        ("time,status\n1,ok\n2,ok\n99999,timeout", "limit"),
        ("time,status\n" + "".join(f"{n},ok\n" for n in (5, 20, 31, 44, 57)) + "600,timeout", "limit"),
        ("time\n12\n700\n1800.3\n55\n1801.2\n1800.9", "limit"),
        ("time,result\n1,true\n2,false\n9,TIMEOUT", "solved"),
        ("L,flips\n" + "".join(f"{n},{n**3 + s}\n" for s in range(8) for n in (5, 7, 9)), "size"),
    ],
)
def test_where_two_readings_differ_it_asks(text, role):
    assert question(text).role == role


@pytest.mark.parametrize(
    "text",
    [
        "run,iteration,best\n1,1,9\n1,5,4\n1,9,2\n2,1,8\n2,3,5\n2,20,1",
        "seconds,loss\n1,0.9\n2,0.5\n3,0.4\n4,0.4\n5,0.1\n6,0.05",
    ],
)
def test_a_log_of_progress_is_refused(text):
    with pytest.raises(InputError, match="log of progress"):
        read(text, cost=text.split(",")[text.startswith("run")])


def test_no_solver_vanishes_for_its_name_or_its_time_outs():
    text = "file,hybrid,speedy,rep-ls,never,best\na.cnf,1,2,3,TO,1\nb.cnf,5,4,6,TO,4\nc.cnf,9,9,3,TO,3"
    result = read(text, cost="each", limit=10)
    assert [each.name for each in result.samples] == ["hybrid", "speedy", "rep-ls", "never"]
    assert result.unused_columns == ["best"]


def test_several_values_are_taken_where_several_are_right():
    text = "solver,config,time,timeout,memout\nant,a,1,0,0\nant,a,9,1,0\nant,b,4,0,1\nant,b,2,0,0"
    assert costs(text, solver="solver,config") == {"ant a": 10, "ant b": 6}
    assert costs("a,b,c\n1,20,7\n5,40,2", cost="a,c") == {"a": 3, "c": 4.5}
    assert costs("id,a_time,a_status,b_time,b_status\n1,2,ok,9,timeout\n2,4,ok,3,ok", cost="each") == {"a": 3, "b": 12}


def test_a_column_that_is_not_understood_stands_in_the_way_of_advice():
    runs = pd.DataFrame({"time": np.random.default_rng(0).lognormal(0, 3, 200), "seed": range(5, 205)})
    assert read(runs).advice[0].cap
    advice = read(runs.assign(alpha=np.random.default_rng(1).random(200))).advice[0]
    assert advice.cap is None and "“alpha”" in advice.reason


def test_frames_and_arrays_go_in_as_they_are():
    values = np.array([0.1 + 0.2, 1.234, 7.0])
    assert read(pd.DataFrame(values)).samples[0].cost.tolist() == values.tolist()
    assert read(values[:, None]).samples[0].cost.tolist() == values.tolist()
    frame = pd.DataFrame(
        {"solver": ["# a", "# a", "b"], "time": pd.to_timedelta([1, 3, 5], "s"), "solved": [True, False, True]}
    )
    assert costs(frame.set_index("solver")) == costs(frame) == {"# a": 4, "b": 5}
    assert costs(pd.Series([1, 3, 5], pd.Index(list("aab"), name="solver"), name="steps")) == {"a": 2, "b": 5}
    assert costs(pd.DataFrame({"time": [1.234, "timeout", 2]}), limit=9) == {"table 1": 12.234 / 2}
    assert question(pd.DataFrame({"time": [1, np.nan, 2]})).role == "blank"
    with pytest.raises(InputError, match="masked"):
        pifpt.compare(np.ma.array([1, 2, 3], mask=[0, 1, 0]))


def test_a_pivot_table_and_labelled_series_are_paired():
    times = pd.Series(2.0 ** np.arange(10), [f"i{n}" for n in range(10)])
    wide = pd.DataFrame({"ant": times, "bee": 2 * times})
    assert read(wide, cost="each").duels[0].decided and read({"ant": times, "bee": 2 * times[::-1]}).duels[0].decided


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("1m30.5s", 90.5),
        ("0:01:30", 90),
        ("1:30", 90),
        ("200 ms", 0.2),
        ("1 days 00:00:10", 86410),
        ("PT1M30S", 90),
        ("1,5 min", 90),
    ],
)
def test_durations(text, seconds):
    assert duration(text) == pytest.approx(seconds)
    assert costs(f'solver,time\nant,1s\nant,3s\nbee,"{text}"') == {"ant": 2, "bee": seconds}


def test_a_number_with_no_unit_among_minutes_is_refused():
    with pytest.raises(InputError, match=r"line 3.*no unit"):
        read("time\n2 min\n30\n1 min")
    with pytest.raises(InputError, match=r"line 3.*one unit"):
        read("time,unit\n2,s\n30,ms")


def test_hidden_sheets_are_listed_and_merged_cells_filled():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in (["Results"], ["solver", "time"], ["ant", 1], [None, 3], ["bee", 5], [None, 9]):
        book.active.append(row)
    for cells in ("A1:B1", "A3:A4", "A5:A6"):
        book.active.merge_cells(cells)
    old = book.create_sheet("old")
    old.sheet_state = "hidden"
    for value in (100, 200, 300):
        old.append([value])
    book.save(file)
    assert costs(file.getvalue()) == {"ant": 2, "bee": 7} and "hidden sheet “old”" in repr(read(file.getvalue()))


def test_a_scan_by_hyperfine_has_sizes():
    results = [{"command": f"sort -n {n}", "times": [n * n, n * n], "parameters": {"n": str(n)}} for n in (2, 3, 5)]
    (growth,) = read(json.dumps({"results": results}), size="n").as_dict()["growth"]
    assert (growth["name"], growth["model"], growth["exponent"]) == ("sort -n {n}", "power", pytest.approx(2))


@given(st.text(st.characters(categories=["Lu", "Ll", "Lo", "So"]), min_size=1, max_size=6), st.integers(0, 1))
def test_valid_utf_8_is_read_as_such(name, far):
    content = ("solver,time\n" + "ant,1\nant,2\n" * (2 + 20_000 * far * (len(name) == 6)) + f"x{name},7").encode()
    assert read(content, limit=100).samples[-1].name == f"x{name}"


@given(st.floats(1e-9, 1e15))
def test_each_number_that_a_message_suggests_parses_back(limit):
    assert checked_choices({"limit": as_typed(limit)}) == {"limit": limit}
    assert float(typed_number(number(limit, 9))) == pytest.approx(limit, rel=1e-8)
    doubt = question("time\n" + "\n".join(map(repr, [limit / 7, limit / 3, limit, limit, limit])))
    assert (
        read("time\n" + "\n".join(map(repr, [limit / 7, limit])), limit=doubt.choices[0]).samples[0].summary.censored
        == 1
    )


@pytest.mark.parametrize(
    ("text", "value"),
    [("1,800", 1800), ("1 800", 1800), ("1.800,5", 1800.5), ("26,9", 26.9), ("0,125", 0.125), ("10^4", 1e4)],
)
def test_typed_numbers(text, value):
    assert checked_choices({"limit": text}) == {"limit": value}


def test_rows_that_do_not_replay_are_flagged():
    frame = pifpt.batch(k=3, cap=219, runs=40, replicates=1).to_frame()
    assert read(frame).accounts[0].flagged == ()
    frame.loc[[4, 9], "throws"] -= 219
    assert read(frame.to_csv(index=False)).accounts[0].flagged == (6, 11)
    large = pifpt.batch(k=2, cap=100, runs=6000, replicates=1).to_frame().assign(throws=7)
    assert "a sample of 2,500 of the 6,000 rows" in repr(result := read(large)) and result.accounts[0].flagged


def test_the_same_file_twice_is_flagged():
    ours, theirs = runs_csv([pifpt.batch(k=2, runs=5, replicates=1)]), "solver,time\nant,1\nant,5"
    for content in (ours, theirs):
        assert pifpt.compare(Upload("a", content), Upload("a", content)).notes[0].startswith("Repeated")


def test_a_tally_names_the_student_at_fault():
    with pytest.raises(InputError, match=r"line 3 \(B\)"):
        pifpt.tally(Upload("class", "name,throws,hits\nA,10,5\nB,10,lots\nC,10,6"))
    facts = pifpt.tally(Upload("class", "name,throws,hits\nA,10,5\nB,10,\nC,absent,absent\nD,10,6")).as_dict()
    assert (facts["throws"], [each["line"] for each in facts["left_out"]]) == (20, [3, 4])


def test_running_totals_by_student():
    text = "name,throws,hits\nA,10,6\nA,20,13\nB,10,7\nA,30,19\nB,20,12"
    with pytest.raises(Ambiguous, match="running totals"):
        pifpt.tally(Upload("class", text))
    assert pifpt.tally(Upload("class", text), rows="running").hits.tolist() == [19, 12, 31]


@pytest.mark.parametrize(
    "text",
    [
        "1. T20\n2. 5\n3. 19\n4. bull",
        "Round 1: T20 5\nRound 2: 19 bull",
        "Dart 1;Dart 2;Score\n60;5;65\n19;50;69\n",
        "dart,score\n1,60\n2,5\n3,19\n4,50\nTotal,134",
    ],
)
def test_numbering_and_totals_are_no_scores(text):
    assert read_scores(Upload("scores", text)).tolist() == [60, 5, 19, 50]
