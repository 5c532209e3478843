"""uv and conda install the same libraries, at the versions that are tested."""

import tomllib
from importlib.metadata import version

import pytest
import yaml
from packaging.requirements import Requirement
from packaging.version import Version

from driver import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
RANGES = {each.name: each.specifier for each in map(Requirement, PROJECT["dependencies"]) if not each.marker}


@pytest.mark.parametrize("name", ["bokeh", "panel"])
def test_no_minor_version_after_the_tested_one_is_allowed(name):
    tested = Version(version(name))
    assert tested in RANGES[name]
    assert f"{tested.major}.{tested.minor + 1}" not in RANGES[name]


def test_conda_is_given_the_same_ranges():
    lines = yaml.safe_load((ROOT / "environment.yml").read_text(encoding="utf-8"))["dependencies"]
    requirements = [Requirement(line) for line in lines if isinstance(line, str)]
    conda = {each.name.removesuffix("-base"): each.specifier for each in requirements}
    wanted = {name: specifier for name, specifier in RANGES.items() if specifier}
    assert {name: conda.get(name) for name in wanted} == wanted
