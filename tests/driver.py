"""A real server and a real browser, for the browser tests and the benchmarks."""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parent.parent
PATIENCE = 1000 * int(os.environ.get("PIFPT_PATIENCE", 60))  # how long a browser waits for anything
LAPTOP = "laptop.test"  # a name for loopback under which the browser withholds its secure-only features
PANEL = [sys.executable, "-m", "panel", "serve", "app.py", "--address", "127.0.0.1"]
PIFPT = [sys.executable, "-m", "pifpt_dash", "serve"]
_DATA = tempfile.TemporaryDirectory(prefix="pifpt-data-")
os.environ["PIFPT_DATA"] = _DATA.name  # so that no server opens the user's own class


def find_chromium(playwright):
    """The path in PIFPT_CHROMIUM, a Chromium on PATH, or Playwright's own."""
    names = [
        os.environ.get("PIFPT_CHROMIUM", ""),
        "chromium-headless-shell",  # which draws no windows of its own, and so takes a fifth less time
        "chromium",
        "chromium-browser",
        "google-chrome",
        playwright.chromium.executable_path,
    ]
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright):
    # Without the flag, a machine with no graphics card emulates one, which is slower than having none.
    flags = ["--disable-gpu", f"--host-resolver-rules=MAP {LAPTOP} 127.0.0.1"]
    return playwright.chromium.launch(executable_path=find_chromium(playwright), args=flags)


@contextmanager
def serving(command=PANEL, log=subprocess.DEVNULL, port=None, **options):
    """Yields the app's address and the server's process."""
    port = port or free_port()
    process = subprocess.Popen([*command, "--port", str(port)], **{"cwd": ROOT, "stdout": log, "stderr": log} | options)
    try:
        for _ in range(600):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            assert process.poll() is None, "the server stopped"
            time.sleep(0.1)
        yield f"http://localhost:{port}/app", process
    finally:
        process.kill()
        process.wait()


@contextmanager
def hosting(folder, *flags, port=None):
    """`pifpt serve` with its data and its log in this folder. Yields the app's address, the key and the process."""
    log, environment = folder / "log", os.environ | {"PIFPT_DATA": str(folder / "data")}
    with log.open("w") as file, serving([*PIFPT, *flags], file, port, env=environment) as (address, process):
        while not (key := re.search(r"#key=(\w+)\n", log.read_text(encoding="utf-8"))):
            assert process.poll() is None, "the server stopped"
            time.sleep(0.05)
        yield address, key[1], process
    assert "Traceback" not in log.read_text(encoding="utf-8")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Visitor:
    """One browser tab. `problems` collects console errors and requests to anywhere else, and `sent` its messages."""

    def __init__(self, browser, address, query="", width=1280, height=720, opening=True, **options):
        permissions = ["clipboard-read", "clipboard-write"]
        self.context = browser.new_context(
            viewport={"width": width, "height": height}, permissions=permissions, **options
        )
        self.page, self.problems = self.context.new_page(), []
        self.page.set_default_timeout(PATIENCE)
        ours = (address.rpartition("/")[0] + "/", "data:", "blob:")
        self.page.on("console", lambda message: message.type == "error" and self.problems.append(message.text))
        self.page.on("pageerror", lambda error: self.problems.append(str(error)))
        self.page.on("request", lambda request: request.url.startswith(ours) or self.problems.append(request.url))
        self.sent, self._url = [], f"{address}?{query}"
        self.page.on("websocket", lambda socket: socket.on("framesent", lambda frame: self.sent.append(frame)))
        if opening:
            self.arrive()

    def arrive(self):
        self.page.goto(self._url)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True).first

    def press(self, name):
        self.button(name).click()

    def text(self, words):
        return self.page.get_by_text(words).locator("visible=true").first

    def see(self, words):
        self.text(words).wait_for()

    def open(self, tab):
        self.page.get_by_role("tab", name=tab).click()

    def field(self, label):
        return self.page.get_by_role("textbox", name=label, exact=True)

    def type(self, label, text):
        self.field(label).fill(text)
        self.field(label).press("Enter")

    def choose(self, label, option):
        self.page.get_by_role("combobox", name=label, exact=True).select_option(label=option)

    def download(self, name):
        with self.page.expect_download() as download:
            self.page.get_by_role("button", name=name).first.click()
        return Path(download.value.path()).read_bytes()

    def place(self, card, x, y):
        """The pixel at which a chart shows these values."""
        self.page.wait_for_function("card => window.pifpt?.plots.has(card)", arg=card)
        script = """async ([card, x, y]) => {
            for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame)
            const {el, frame} = pifpt.plots.get(card), {left, top} = el.getBoundingClientRect()
            return [left + frame.x_scale.compute(x), top + frame.y_scale.compute(y)]
        }"""
        return self.page.evaluate(script, [card, x, y])

    def drawn(self, card, layer):
        """How many rows a chart's layer holds in the browser."""
        script = "([card, layer]) => pifpt.plots.get(card).model.renderers[layer].data_source.get_length()"
        self.page.wait_for_function("card => window.pifpt?.plots.has(card)", arg=card)
        return self.page.evaluate(script, [card, layer])
