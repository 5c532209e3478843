"""The docs' commands and examples run, and their lists are whole."""

import re
import shlex
import shutil
import subprocess

import pytest

import pifpt
from driver import ROOT
from pifpt_dash.cli import main
from pifpt_dash.lessons import read_lesson
from pifpt_dash.settings import FIELDS
from pifpt_dash.state import Store, resolve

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
    monkeypatch.setattr("pifpt_dash.server.run_server", lambda *options: served.append(options))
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


def test_the_sample_lesson_loads(tmp_path):
    (tmp_path / "lesson.toml").write_text(blocks("toml")[0], encoding="utf-8")
    store = Store()
    store.show(read_lesson(tmp_path / "lesson.toml").view(1, True))
    assert store.play and resolve(store.options()).length == 0.5


def test_links_lead_somewhere_and_every_setting_is_listed():
    for name, text in PAGES.items():
        for target in re.findall(r"\]\((?!http)([^)#]+)", text):
            assert (ROOT / ("" if name == "README.md" else "docs") / target).exists(), target
    assert set(FIELDS) <= set(re.findall(r"\w+", " ".join(re.findall("`(.*?)`", PAGES["formats.md"]))))
