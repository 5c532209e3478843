import io
import os
import signal
import subprocess
import sys
import time

import pandas as pd
import psutil
import pytest
from PIL import Image

from pifpt_dash.cli.progress import progress_line


def test_run(ask, tmp_path):
    facts = ask("run", "--criterion", "fptR", "--plot", tmp_path / "run.png")
    assert (
        facts.items()
        >= {
            "throws": 2712,
            "misses": 97,
            "censored": False,
            "restarts": 5,
            "last_seed": 783967185,
            "estimate": 355 / 113,
        }.items()
    )
    assert Image.open(tmp_path / "run.png").width == 2400


def test_each_row_of_a_batch_file_replays(ask, tmp_path):
    facts = ask(
        "batch",
        "--solver",
        "needles2",
        "--k",
        8,
        "--length",
        "5/6",
        "--runs",
        5,
        "--replicates",
        3,
        "--csv",
        tmp_path / "runs.csv",
    )
    runs = pd.read_csv(tmp_path / "runs.csv")
    assert (facts["runs"], facts["mean"], facts["median"]) == (
        15,
        pytest.approx(runs.throws.mean()),
        runs.throws.median(),
    )
    row = runs.iloc[-1]
    flags = [
        f"--{name.replace('_', '-')}={row[name]}"
        for name in ("solver", "k", "criterion", "seed", "limit", "length", "real_throws")
    ]
    assert ask("run", *flags)["throws"] == row.throws and row.replicate == 3


def test_a_censored_batch_has_no_mean(ask, tmp_path):
    facts = ask("batch", "--limit", 1000, "--plot", tmp_path / "batch.svg")
    assert facts["censored"] > 900 and facts["mean"] is facts["se"] is facts["median"] is None


def test_exact(ask):
    facts = ask("exact", "--k", 3, "--cap", "best")
    assert (facts["min_throws"], facts["min_misses"], facts["cap"], round(facts["mean"], 3)) == (219, 47, 555, 895.96)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("run --k 0", "1 to 15"),
        ("run --cap 5", "452"),
        ("batch --csv /no/such/x.csv", "cannot write"),
        ("run --plot x.jpg", ".png"),
        ("run --kk 1", "--kk"),
        ("", "COMMAND"),
    ],
)
def test_bad_input_exits_2_with_its_cause(refusal, arguments, cause):
    assert cause in refusal(*arguments.split())


def test_a_series_is_a_solver(ask):
    assert ask("run", "--solver", "newton", "--k", 0)["terms"] == 2


def test_paper_writes_every_figure_and_table(ask, tmp_path):
    files = ask("paper", "--out", tmp_path / "slides")["files"]
    assert len(set(files)) == len(files) and sorted(files) == sorted(
        path.name for path in (tmp_path / "slides").iterdir()
    )
    for prefix, suffix in [(f"figure-{n}-", ".png") for n in (2, 3, 4, 5, 6, 7, 9, 10, 11, 12, 13, 14)] + [
        (f"table-{n}-", ".csv") for n in (1, 2, 4, 5, 6, 7, 10, 11)
    ]:
        assert any(name.startswith(prefix) and name.endswith(suffix) for name in files)
    table = pd.read_csv(next((tmp_path / "slides").glob("table-11*")))
    assert (table.printed[0], table.exact[0]) == (9445.1, pytest.approx(9898.153332))


def test_paper_names_an_unwritable_folder(refusal, tmp_path):
    (tmp_path / "file").touch()
    assert "file/slides" in refusal("paper", "--out", tmp_path / "file" / "slides")


def test_board_commands(ask, refusal, tmp_path):
    best = ask("board", "best", "--board", "standard", "--sigma", 20, "--plot", tmp_path / "map.png")
    assert (best["score"], best["x"], best["y"]) == pytest.approx((17.786949, -36.533451, -100.599774), abs=1e-3)
    found = ask(
        "board",
        "search",
        "--sigma",
        25,
        "--start",
        "curtis",
        "--seed",
        2,
        "--steps",
        "1e5",
        "--plot",
        tmp_path / "chain.svg",
    )
    assert ask("board", "difficulty", "--board", ",".join(map(str, found["board"])))["f"] == found["value"] < 14.42
    assert ask("board", "passage", "--runs", 3, "--above", 3)["solvers"][1]["runs"] == 3
    (tmp_path / "scores").write_text("20 T20 bull 5 1 25 23")
    assert "score 7" in refusal("board", "fit", tmp_path / "scores")


def test_compare_and_tally(ask, refusal, tmp_path):
    (tmp_path / "runs").write_text("time,steps\n1,10\n3,50")
    assert "--cost one of: time, steps" in refusal("compare", tmp_path / "runs")
    assert (
        ask("compare", tmp_path / "runs", "--cost", "STEPS", "--plot", tmp_path / "ecdf.png")["solvers"][0][
            "cost_per_success"
        ]
        == 30
    )
    (tmp_path / "class").write_text("$a$ 100 36\nb 100 40")
    assert ask("tally", tmp_path / "class", "--counts", "misses", "--plot", tmp_path / "class.png")["hits"] == 124
    assert "cannot read" in refusal("tally", tmp_path / "nothing")


def test_ctrl_c_is_not_lost_in_a_callback_from_c():
    code = """
import ctypes, time
from pifpt_dash.serving.process import keep_ctrl_c

def interrupted():
    raise KeyboardInterrupt

keep_ctrl_c()
try:
    ctypes.CFUNCTYPE(None)(interrupted)()
    for _ in range(500):
        time.sleep(0.01)
except KeyboardInterrupt:
    print("stopped")
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, preexec_fn=heed_ctrl_c)
    assert (done.stdout, done.stderr) == ("stopped\n", "")


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [("--help", 0, "π"), ("board best", 0, "σ"), ("run --solver 針", 2, "針")],
)
def test_piped_output_is_utf_8_as_on_any_other_system(line, status, words):
    windows_pipe = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run([sys.executable, "-m", "pifpt_dash", *line.split()], capture_output=True, env=windows_pipe)
    assert done.returncode == status
    assert words in (done.stdout + done.stderr).decode("utf-8")


@pytest.mark.parametrize(("is_terminal", "delay"), [(True, 3600), (False, 0)], ids=["quick", "piped"])
def test_a_quick_or_piped_command_shows_no_progress(monkeypatch, is_terminal, delay):
    stderr = io.StringIO()
    stderr.isatty = lambda: is_terminal
    monkeypatch.setattr(sys, "stderr", stderr)
    monkeypatch.setattr("pifpt_dash.cli.progress.DELAY", delay)
    with progress_line() as progress:
        progress(0.5)
    assert stderr.getvalue() == ""


def test_a_terminal_shows_progress_and_is_left_clean(monkeypatch):
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    monkeypatch.setattr(sys, "stderr", terminal)
    with progress_line() as progress:
        for fraction, words in ((0, "Working"), (0.5, " 50%")):
            progress(fraction)
            deadline = time.monotonic() + 30
            while words not in terminal.getvalue():
                assert time.monotonic() < deadline
                time.sleep(0.01)
    assert terminal.getvalue().split("\r")[-2].isspace()


def heed_ctrl_c():
    """A process started in the background inherits the habit of ignoring it."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")
@pytest.mark.parametrize(
    "line",
    [
        "run --k 15 --real-throws 1e15",
        "batch --runs 1e6 --replicates 1",
        "board search --steps 1e10",
        "board passage --runs 1e4",
        "exact --solver needles1 --k 7",
        "paper --scale 10 --only figure-9 --out slides",
    ],
)
def test_ctrl_c_stops_a_long_command(line, tmp_path):
    with subprocess.Popen(
        [sys.executable, "-m", "pifpt_dash", *line.split()],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=heed_ctrl_c,
    ) as process:
        try:
            while process.poll() is None and sum(psutil.Process(process.pid).cpu_times()[:2]) < 2:
                time.sleep(0.05)
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 130 and process.stderr.read().strip() == "pifpt: stopped"
        finally:
            process.kill()
