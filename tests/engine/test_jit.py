"""Kernels can be called from Python, and their cache never outlives their source."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import pifpt
from pifpt import digests

KERNEL = """
from pifpt.constants import ANSWER
from pifpt.jit import kernel

@kernel
def answer():
    return ANSWER
"""
CALL = "from pifpt.toy.kernels import answer; print(answer(), sum(answer.stats.cache_hits.values()))"


def python(code, **options):
    return subprocess.check_output([sys.executable, "-c", code], text=True, **options).split()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets a test move the user's cache folder")
def test_an_upgrade_of_an_unwritable_install_is_noticed(tmp_path):
    package = shutil.copytree(
        Path(pifpt.__file__).parent, tmp_path / "pifpt", ignore=shutil.ignore_patterns("__pycache__")
    )
    (package / "toy").mkdir()
    (package / "toy/kernels.py").write_text(KERNEL)
    (package / "toy/__pycache__").touch()  # a file in the folder's place, which stops even root
    environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path / "cache"), "PYTHONDONTWRITEBYTECODE": "1"}
    environment.pop("NUMBA_CACHE_DIR", None)

    def answer_and_cache_hits(constant):
        (package / "constants.py").write_text(f"ANSWER = {constant}")
        return python(CALL, cwd=tmp_path, env=environment)

    assert answer_and_cache_hits(1) == ["1", "0"]
    assert answer_and_cache_hits(2) == ["2", "0"]
    assert answer_and_cache_hits(2) == ["2", "1"]


@pytest.mark.parametrize(
    "statement",
    [
        "from pifpt.deep.constants import ANSWER",
        "from pifpt.deep import (\n    other,\n    constants,\n)",
        "import math, pifpt.deep.constants as constants",
        "from .deep.constants import ANSWER",
        "if True:\n    from pifpt.deep import constants",
        "from pifpt.between import ANSWER",
        "from pifpt.lazy import ANSWER",
    ],
)
def test_the_digest_follows_every_form_of_import(statement, tmp_path, monkeypatch):
    def digest(version, answer, unrelated):
        files = {
            "kernels.py": f'"""Prose may start with\nimport and go on."""\n{statement}',
            "between.py": "from pifpt.deep.constants import ANSWER",
            "lazy/__init__.pyi": "from ..between import ANSWER",
            "deep/constants.py": f"ANSWER = {answer}",
            "unrelated.py": f"VALUE = {unrelated}",
        }
        package = tmp_path / version / "pifpt"
        for name, text in files.items():
            (package / name).parent.mkdir(parents=True, exist_ok=True)
            (package / name).write_text(text)
        monkeypatch.setattr(digests, "_ROOT", package.parent)
        return digests.source_digest(package / "kernels.py")

    first = digest("first", answer=1, unrelated=1)
    assert digest("second", answer=2, unrelated=1) != first
    assert digest("third", answer=1, unrelated=2) == first


def test_python_can_call_the_kernels_that_kernels_call():
    code = """
import pifpt
from pifpt import stream
from pifpt.pi.kernels import lattice

window = lattice.window(pifpt.settings("darts", 5).target)
print(lattice.passes(window, 452, 97), lattice.passes(window, 452, misses=98), lattice.next_point(window, 1))
generator = stream.new_stream()
stream.set_seed(generator, 2624)
print(stream.uniform(generator) == stream.runif(2624, 1)[0])
"""
    assert python(code) == ["True", "False", "452", "True"]
