import pandas as pd
import pytest
from PIL import Image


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
        ("run --plot x.gif", ".png"),
        ("run --kk 1", "--kk"),
        ("", "COMMAND"),
    ],
)
def test_bad_input_exits_2_with_its_cause(refusal, arguments, cause):
    assert cause in refusal(*arguments.split())
