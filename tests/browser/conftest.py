import os

import pytest
from playwright.sync_api import expect, sync_playwright

from driver import PATIENCE, Visitor, find_chromium, launch, serving

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        if not find_chromium(playwright):
            refuse = pytest.fail if os.environ.get("CI") else pytest.skip
            refuse(
                "Chromium was not found: install it, set PIFPT_CHROMIUM, or run `uv run playwright install chromium`"
            )
        yield launch(playwright)


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    log = tmp_path_factory.mktemp("server") / "log"
    with log.open("w") as file, serving(log=file) as (address, process):
        yield address, process, log


@pytest.fixture
def visit(browser, server):
    """Opens the app. The test fails on a console error, an outside request or a traceback on the server."""
    address, _, log = server
    visitors, logged = [], len(log.read_text())

    def visit(query="", **options):
        visitors.append(Visitor(browser, address, query, **options))
        return visitors[-1]

    yield visit
    problems = [problem for visitor in visitors for problem in visitor.problems]
    for visitor in visitors:
        visitor.context.close()
    assert not problems
    assert "Traceback" not in log.read_text()[logged:]
