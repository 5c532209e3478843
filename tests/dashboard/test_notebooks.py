"""Results in a notebook: their tables, figures and rows."""

import inspect
import subprocess
import sys
from html.parser import HTMLParser

import holoviews as hv
import nbformat
import pytest
from nbclient import NotebookClient

import pifpt
from driver import ROOT
from pifpt import dartboard
from pifpt.results import Result
from pifpt_dash.figures.results import pictures_of
from pifpt_dash.files.choices import PICTURE_FIELDS

NAME = "<b>$王$ & {x}</b>"
SCORES = [20, 5, 25, 1, 19, 3, 50, 7, 12, 16, 2, 18]


def comparison():
    rows = "".join(f"{name},{cost * scale}\n" for name, scale in ((NAME, 1), ("slow", 9)) for cost in (1, 2, 3))
    return pifpt.compare(pifpt.Upload("runs", f"solver,time\n{rows}"))


# How to make each result, a cell of its table, words of its figure's title, and a column of its rows with their count.
RESULTS = {
    "run": (pifpt.run, "10,573", "Error against throws", None),
    "record": (lambda: pifpt.record(criterion="fptR"), "2,712", "Error against throws", ("hit", 2713)),
    "run_series": (lambda: pifpt.run_series("newton", 15), "22", "terms against digits", None),
    "batch": (lambda: pifpt.batch(k=2, runs=7, replicates=3), "21", "have passed", ("throws", 21)),
    "plain batch": (lambda: pifpt.batch(criterion="plain", runs=9, replicates=1), "9", "near to π", ("estimate", 9)),
    "exact": (lambda: pifpt.exact(criterion="fptR"), "355/113", "have passed", ("share", None)),
    "law": (lambda: pifpt.law(criterion="fptR"), "9,898", "have passed", ("share", None)),
    "growing law": (lambda: pifpt.law(k=1, schedule="luby"), "50% pass within", "have passed", ("share", None)),
    "Sample": (lambda: pifpt.Sample([3, 5, 9], [0, 0, 1], NAME), "≥ 9", "Kaplan", ("censored", 3)),
    "compare": (comparison, NAME, "Kaplan", ("cost_per_success", 2)),
    "tally": (
        lambda: pifpt.tally(pifpt.Upload("a", f"name,throws,hits\n{NAME},98,75"), "darts"),
        NAME,
        "95%",
        ("hits", 1),
    ),
    "best_aim": (dartboard.best_aim, "outer single 19", "Best aim", None),
    "fit_skill": (lambda: dartboard.fit_skill(SCORES), "any shape", "Round spread", ("ρ", 2)),
    "search": (lambda: dartboard.search(25, steps=3), "Curtis", "The chain", ("record", None)),
    "steps_to_target": (lambda: dartboard.steps_to_target(5, 25, 300, 3), "3", "Kaplan", ("cost", 6)),
}


def cells(html):
    found, parser = [], HTMLParser()
    parser.handle_data = lambda text: parser.lasttag == "td" and found.append(text)
    parser.feed(html)
    return found


@pytest.mark.parametrize("name", RESULTS)
def test_a_result_shows_a_table_and_has_a_figure_and_its_rows(name):
    make, cell, title, rows = RESULTS[name]
    result = make()
    assert cell in cells(result._repr_html_())
    figure = result.plot()
    assert isinstance(figure, hv.Overlay) and title in figure.opts.get(backend="bokeh").kwargs["title"]
    charts = [pictures_of(result).chart(each) for each in result.chart_names()]
    assert len({chart.title for chart in charts}) == len(charts) and all(chart.caption for chart in charts)
    assert hasattr(result, "to_frame") == bool(rows)
    if rows:
        column = result.to_frame()[rows[0]]
        assert len(column) == rows[1] if rows[1] else column.nunique() > 1


def test_every_public_function_that_returns_an_object_of_ours_is_among_them():
    for package in (pifpt, dartboard):
        for name in package.__all__:
            value = getattr(package, name)
            returned = inspect.signature(value).return_annotation if inspect.isfunction(value) else None
            if getattr(returned, "__module__", "").startswith("pifpt") and returned is not pifpt.Settings:
                assert name in RESULTS and issubclass(returned, Result), name


def test_rows_agree_with_their_results():
    throws = pifpt.record(criterion="plain", limit=500).to_frame()
    assert (~throws["hit"]).sum() == throws["misses"].iloc[-1] > 0
    assert ((throws.x**2 + throws.y**2 <= 1) == throws["hit"]).all()
    assert comparison().to_frame().set_index("name")["cost_per_success"].to_dict() == {NAME: 2, "slow": 18}
    law = pifpt.law(criterion="fptR")
    assert law.to_frame().equals(pifpt.exact(criterion="fptR").to_frame())


def test_a_long_table_says_how_much_is_not_shown():
    rows = "".join(f"student {n},100,{70 + n % 15}\n" for n in range(100))
    assert "41 more rows" in pifpt.tally(pifpt.Upload("a", f"name,throws,hits\n{rows}"), "darts")._repr_html_()


def test_save_takes_the_choices_of_the_command_line_and_names_what_is_wrong(tmp_path):
    parameters, run = inspect.signature(Result.save).parameters, pifpt.run(k=1)
    assert all(parameters[field.name].default == field.default for field in PICTURE_FIELDS)
    with pytest.raises(pifpt.InputError, match=r"one of trace, estimate, floor.*“tail”"):
        run.plot("tail")
    with pytest.raises(pifpt.InputError, match=r"must end in.*\.pdf"):
        run.save(tmp_path / "run.jpg")
    with pytest.raises(TypeError, match=r"size.*shape"):
        run.save(tmp_path / "run.png", size="slide")
    assert not list(tmp_path.iterdir())


def test_a_result_shows_without_loading_any_plotting():
    code = "import sys, pifpt; pifpt.run_series()._repr_html_(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "pifpt.results" in loaded and not {"holoviews", "matplotlib", "bokeh", "pifpt_dash"} & set(loaded)


def test_the_example_notebook_runs_and_shows_tables_and_figures(tmp_path, monkeypatch):
    for name in ("IPYTHONDIR", "JUPYTER_DATA_DIR"):  # so that it meets nobody's own kernels and settings
        monkeypatch.setenv(name, str(tmp_path))
    notebook = nbformat.read(ROOT / "examples/first_passage.ipynb", as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    shown = [output["data"] for output in outputs if output["output_type"] == "execute_result"]
    figures = [data for data in shown if "application/vnd.holoviews_exec.v0+json" in data]
    assert len(figures) == 2 and "Error against throws" in figures[0]["text/html"]
    assert sum("<table" in data["text/html"] for data in shown if data not in figures) == 4
    assert (tmp_path / "tail.pdf").read_bytes().startswith(b"%PDF")
