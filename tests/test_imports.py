"""The rules of docs/architecture.md on who may import whom."""

import ast
import subprocess
import sys

import pytest

from driver import ROOT

SCREEN = ("panel", "param")
SIMULATION = (
    "runs",
    "batches",
    "batch_statistics",
    "recording",
    "kernels.walk",
    "kernels.attempts",
    "kernels.binomial",
    "kernels.geometry",
    "kernels.snapshots",
)
EXACT = ("exact", "laws", "growing", "edges", "racing", "caps", "sweep", "sides", "accuracy", "kernels.passage")
RULES = {
    "engine/pifpt": (*SCREEN, "bokeh", "holoviews", "matplotlib", "pifpt_dash"),
    "engine/pifpt/runlengths": ("pifpt.pi", "pifpt.dartboard"),
    "engine/pifpt/reading": ("pifpt.pi", "pifpt.dartboard", "pifpt.runlengths"),
    "engine/pifpt/dartboard": ("pifpt.pi",),
    "engine/pifpt/pi": ("pifpt.dartboard",),
    **{
        f"engine/pifpt/pi/{name.replace('.', '/')}.py": tuple(f"pifpt.pi.{other}" for other in SIMULATION)
        for name in EXACT
    },
    **{
        f"engine/pifpt/pi/{name.replace('.', '/')}.py": tuple(f"pifpt.pi.{other}" for other in EXACT)
        for name in SIMULATION
    },
    "pifpt_dash/figures": (
        *SCREEN,
        "bokeh",
        "holoviews",
        "matplotlib",
        "pifpt_dash.state.store",
        "pifpt_dash.page.components",
    ),
    "pifpt_dash/drawing": (*SCREEN, "pifpt_dash.figures", "pifpt_dash.page.components"),
    "pifpt_dash/page/components": ("pifpt_dash.page.tabs",),
    "pifpt_dash/cli": SCREEN,
}


def imports(place):
    paths = [place] if place.is_file() else list(place.rglob("*.py"))
    assert paths
    for node in (node for path in paths for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            yield from (f"{getattr(node, 'module', '')}.{alias.name}.".lstrip(".") for alias in node.names)


@pytest.mark.parametrize("place", RULES)
def test_layers_import_only_downward(place):
    assert not [
        name for name in imports(ROOT / place) if name.startswith(tuple(f"{banned}." for banned in RULES[place]))
    ]


def test_tabs_never_import_each_other():
    for tab in (path for path in (ROOT / "pifpt_dash/page/tabs").iterdir() if not path.name.startswith("_")):
        assert all(
            name.split(".")[3].startswith(tab.stem.split("_")[0])
            for name in imports(tab)
            if name.startswith("pifpt_dash.page.tabs.")
        )


def test_the_command_line_starts_without_the_heavy_libraries():
    code = "import sys, pifpt_dash.cli; print(sorted({'numpy', 'numba', 'panel'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
