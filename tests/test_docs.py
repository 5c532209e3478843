"""The docs' commands and examples run, and their lists are whole."""

import re
import shlex
import shutil
import subprocess
import sys
import tomllib

import pytest

import pifpt
from driver import ROOT
from pifpt_dash.cli import main
from pifpt_dash.state.facts import NAMES
from pifpt_dash.state.lessons import LESSONS, read_lesson
from pifpt_dash.state.settings import FIELDS
from pifpt_dash.state.store import SettingsStore, resolve

PAGES = {
    path.name: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
}


def blocks(language):
    found = [block for text in PAGES.values() for block in re.findall(f"```{language}\n(.*?)```", text, re.DOTALL)]
    assert found
    return found


@pytest.mark.parametrize("code", blocks("python"), ids=lambda code: code.split("\n")[-2][:30])
def test_python_examples_run(code, capsys):
    names = {}
    exec(code, names)
    assert capsys.readouterr().out or names["png"].startswith(b"\x89PNG")


def test_commands_run(tmp_path, monkeypatch):
    served = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("pifpt_dash.serving.server.run_server", lambda *options: served.append(options))
    lines = [line.removeprefix("uv run ") for block in blocks("sh") for line in block.splitlines()]
    for line in (line for line in lines if line.startswith("pifpt ")):
        assert main(shlex.split(line, comments=True)[1:]) == 0, line
    assert served and {"run.png", "runs.csv", "aim.png", "slides"} <= {path.name for path in tmp_path.iterdir()}


@pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")
def test_the_r_lines_check_a_run():
    printed = subprocess.run(
        ["Rscript", "-"], input="\n".join(blocks("r")), capture_output=True, text=True, check=True
    ).stdout
    expected = [pifpt.run().misses, *(pifpt.run(f"needles{n}", criterion="plain").misses for n in (1, 2, 3))]
    assert list(map(int, printed.split())) == expected


NEW_SOLVER = """
import pifpt
from pifpt.pi.survey import fewest_table, survey
from pifpt.progress import quiet
from pifpt.stream import runif
from pifpt_dash.page.tabs.live.played import played_outputs, played_run
from pifpt_dash.state.store import SettingsStore

x, y = 2 * runif(2624, 20_000).reshape(-1, 2).T - 1
assert pifpt.run("ellipse", criterion="plain").misses == (x * x + 4 * y * y > 1).sum()
runs = pifpt.batch("ellipse", 2, cap=100, runs=2000).throws.summary
assert abs(runs.mean - pifpt.exact("ellipse", 2, cap=100).mean) < 3 * runs.se < 0.05 * runs.mean
store = SettingsStore(solver="ellipse")
assert played_outputs(played_run(store, quiet), store, quiet)["floor"].title == "Darts on an ellipse"
assert "ellipse throws" in fewest_table(survey()).columns
"""


def test_a_solver_is_added_in_one_place(tmp_path):
    solvers = shutil.copytree(ROOT / "engine/pifpt", tmp_path / "pifpt") / "pi/solvers.py"
    entry = re.sub(r"^\+", "", blocks("diff")[0], flags=re.MULTILINE)
    before, end, after = solvers.read_text(encoding="utf-8").partition("    )\n}\n")
    solvers.write_text(before + entry + end + after, encoding="utf-8")
    subprocess.run([sys.executable, "-c", NEW_SOLVER], cwd=tmp_path, check=True)


def test_the_sample_lesson_loads(tmp_path):
    (tmp_path / "lesson.toml").write_text(blocks("toml")[0], encoding="utf-8")
    store = SettingsStore()
    store.show(read_lesson(tmp_path / "lesson.toml").view(1, True))
    assert store.play and resolve(store).length == 0.5


def test_the_glossary_page_holds_the_dashboards_definitions():
    terms = tomllib.loads((ROOT / "assets/glossary.toml").read_text(encoding="utf-8"))
    rows = dict(re.findall(r"^\| (.+?) \| (.+) \|$", PAGES["glossary.md"], re.MULTILINE)[1:])
    assert rows == {term: entry["means"] for term, entry in terms.items()}


def test_the_teachers_page_times_every_lesson_and_lists_what_one_may_quote():
    plans = re.findall(r"^\| (\d+)–(\d+) \| (.+?) \|", PAGES["teaching.md"], re.MULTILINE)
    minutes = {title: int(end) - int(start) for start, end, title in plans}
    assert {each.title: each.minutes for each in LESSONS.values()}.items() <= minutes.items()
    listed = set(re.findall(r"\w+", PAGES["teaching.md"]))
    assert {name for source, names in NAMES.items() if "Batch" not in source for name in names} <= listed


def test_links_lead_somewhere_and_every_setting_is_listed():
    for name, text in PAGES.items():
        for target in re.findall(r"\]\((?!http)([^)#]+)", text):
            assert (ROOT / ("" if name == "README.md" else "docs") / target).exists(), target
    assert set(FIELDS) <= set(re.findall(r"\w+", " ".join(re.findall("`(.*?)`", PAGES["formats.md"]))))
