"""Every public name explains itself: to a reader, to an editor, and to someone who calls it wrongly."""

import doctest
import inspect
import re
import subprocess
import sys
from pathlib import Path

import pytest

import pifpt
from pifpt.dartboard.settings import Spread

PUBLIC = {name: getattr(package, name) for package in (pifpt, pifpt.dartboard) for name in package.__all__}
FUNCTIONS = [name for name, value in PUBLIC.items() if callable(value) and not inspect.isclass(value)]
CLASSES = [name for name, value in PUBLIC.items() if inspect.isclass(value) and not issubclass(value, Exception)]


def sections(name):
    """The text under each numpy-style heading of a docstring."""
    _, *parts = re.split(r"^(\w+)\n-{3,}\n", inspect.getdoc(PUBLIC[name]) or "", flags=re.MULTILINE)
    return dict(zip(parts[::2], parts[1::2], strict=True))


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_documents_its_real_signature(name):
    parameters = inspect.signature(PUBLIC[name]).parameters
    assert not [each for each in parameters.values() if each.kind == each.VAR_KEYWORD]
    entries = re.findall(r"^\*?(\w+(?:, \w+)*)(?: :.*)?\n +\S", sections(name).get("Parameters", ""), re.MULTILINE)
    assert [each for entry in entries for each in entry.split(", ")] == list(parameters)
    assert "Returns" in sections(name)


@pytest.mark.parametrize("name", CLASSES)
def test_a_class_documents_what_it_holds(name):
    assert {"Parameters", "Attributes"} & set(sections(name))


@pytest.mark.parametrize("name", FUNCTIONS + CLASSES)
def test_the_examples_run(name):
    text = sections(name).get("Examples", "")
    examples = doctest.DocTestParser().get_doctest(text, {"pifpt": pifpt}, name, None, 0)
    assert any(example.want for example in examples.examples)
    assert doctest.DocTestRunner(verbose=False).run(examples).failed == 0


@pytest.mark.parametrize("name", FUNCTIONS)
def test_an_unknown_keyword_names_the_right_ones(name):
    with pytest.raises(TypeError, match=f"{name}.*banana") as raised:
        PUBLIC[name](banana=1)
    assert set(inspect.signature(PUBLIC[name]).parameters) <= set(re.findall(r"\w+", str(raised.value)))


def test_editors_see_the_names_that_load_lazily():
    for package in (pifpt, pifpt.dartboard):
        stub = Path(package.__file__).with_suffix(".pyi").read_text()
        assert sorted(re.findall(r" as (\w+)", stub)) == dir(package)
    assert Path(pifpt.__file__).with_name("py.typed").exists()
    code = "import sys, pifpt.dartboard; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_arguments_after_settings_change_them():
    base, wanted = pifpt.settings(seed=7), pifpt.settings("darts", 3, "fptR", 7)
    assert pifpt.run(base, 3).settings.k == 3
    assert pifpt.run(base, 3, "fptR").settings == wanted
    assert pifpt.batch(base, 3, "fptR", runs=1).settings == wanted
    assert pifpt.record(base, 3, "fptR").run.settings == wanted
    assert pifpt.exact(base, 3, "fptR").cap == pifpt.law(base, 3, "fptR").horizon == wanted.cap
    assert pifpt.settings(wanted, seed=0).seed == 0


def test_a_cap_comes_and_goes_with_the_criterion():
    free, capped = pifpt.settings(), pifpt.settings(cap=500)
    assert pifpt.settings(free, cap=500) == capped == pifpt.settings(capped, criterion="fptr")
    assert pifpt.settings(capped, criterion="fptC") == free
    assert pifpt.settings(capped, cap=None) == pifpt.settings(criterion="fptR")


def test_arguments_after_a_spread_change_it():
    assert pifpt.dartboard.best_aim("standard", Spread(20, 20), 30) == pifpt.dartboard.best_aim("standard", 20, 30)
