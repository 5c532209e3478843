"""A teacher and three phones, under a name for which the browser withholds its secure-only features."""

import csv
import io
from contextlib import ExitStack

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import pifpt
from driver import LAPTOP, Visitor, free_port, hosting

LESSON = 'title = "Mine"\n[[step]]\nask = "Which <b>one</b>?"\nreveal = "That."\nchoices = ["This", "That"]'
NAME = "=<img src=x onerror=a()>"


def assert_accessible(visitor):
    violations = Axe().run(visitor.page).response["violations"]
    assert not [each["id"] for each in violations if each["impact"] in ("serious", "critical")]


def count_toothpicks(teacher, first, second, third):
    first.page.get_by_label("Name").fill(NAME)
    for label in ("Crossed", "Crossed", "Missed", "Missed", "Undo"):
        first.press(label)
    first.page.reload()
    first.press("Crossed")
    first.see("From 3 of 4: π ≈ 2.667")
    assert_accessible(first)
    for phone, hits in ((second, "60"), (third, "20")):
        phone.press("Type totals")
        phone.page.get_by_label("Throws in all").fill("100")
        for typed in ("101", hits):
            phone.page.get_by_label("Crossed").fill(typed)
            phone.press("Use these totals")
    teacher.see("83 hits in 204 throws")
    teacher.see("1 of 3 misses π")
    teacher.press("Check rows")
    teacher.see("too far off")
    teacher.press("Leave out student 3")
    teacher.see("π ≈ 3.302")
    teacher.press("Put back student 3")
    teacher.see("π ≈ 4.916")
    teacher.press("Close")
    teacher.choose("Floor", "Needles on squares")
    teacher.see("Not in use yet")
    teacher.press("Use this floor")
    teacher.see("π ≈ 7.373")  # 3 × 204 / 83
    expect(teacher.text("Not in use yet")).to_be_hidden()
    teacher.choose("Floor", "Needles on lines")
    teacher.press("Use this floor")
    teacher.see("π ≈ 4.916")
    teacher.press("Pause")
    expect(second.button("Crossed")).to_be_disabled()
    teacher.press("Pause")
    expect(second.button("Crossed")).to_be_enabled()


def run_seeds(teacher, *phones):
    teacher.press("Run my seed")
    runs = list(pifpt.batch(k=2, runs=3, replicates=1))
    slowest = max(runs, key=lambda run: run.throws)
    for phone, run in zip(phones, runs, strict=True):
        phone.press("Run my seed")
        phone.see(f"{run.throws:,} throws")
    phones[runs.index(slowest)].see("Place 3 of 3")
    teacher.see("3 runs in")
    teacher.press("Replay the slowest run")
    teacher.see(f"seed {slowest.settings.seed}")


def vote(teacher, *phones):
    teacher.press("Lessons")
    teacher.page.get_by_role("button", name="Mine").click()
    teacher.press("Ask the phones")
    for phone, choice in zip(phones, ("This", "That", "That"), strict=True):
        phone.see("Which <b>one</b>?")
        phone.press(choice)
    teacher.see("3 votes in")
    bars = teacher.page.locator(".class-vote li")
    expect(bars).to_have_count(0)
    teacher.press("Reveal")
    expect(bars).to_have_text(["This 1", "That 2"])
    phones[0].see("Voting has closed")


def test_a_class_goes_through_every_activity_and_outlives_its_server(browser, tmp_path):
    (tmp_path / "mine.toml").write_text(LESSON)
    port = free_port()
    root, flags = (
        f"http://{LAPTOP}:{port}/pi",
        ["--origin", f"{LAPTOP}:{port}", "--prefix", "pi", "--lessons", tmp_path],
    )
    with ExitStack() as servers:
        _, key, _ = servers.enter_context(hosting(tmp_path, *flags, port=port))
        teacher = Visitor(browser, f"{root}/teacher", f"tab=class&k=2#key={key}")
        phones = [Visitor(browser, f"{root}/join", width=320, height=560)]
        first = phones[0]
        first.see("has not started")
        assert not first.page.evaluate("isSecureContext") and not (tmp_path / "data").exists()
        teacher.press("Start a class")
        teacher.see(f"{LAPTOP}:{port}/pi/join")
        first.see("Student 1")
        for number in (2, 3):
            phones.append(Visitor(browser, f"{root}/join", width=390, height=660))
            phones[-1].see(f"Student {number}")
        count_toothpicks(teacher, *phones)
        assert key not in teacher.page.url
        run_seeds(teacher, *phones)
        vote(teacher, *phones)
        teacher.open("Class")
        teacher.press("Count toothpicks")
        first.see("3 of 4 crossed")
        assert not [problem for each in (teacher, *phones) for problem in each.problems]

        servers.close()
        first.see("No connection")
        first.press("Crossed")
        first.press("Missed")
        assert servers.enter_context(hosting(tmp_path, *flags, port=port))[1] == key
        teacher.see("84 hits in 206 throws")
        teacher.press("Show names")
        teacher.press("Check rows")
        teacher.see(f"Student 1: {NAME}")
        assert_accessible(teacher)
        teacher.page.keyboard.press("Escape")

        teacher.press("End class")
        table = teacher.download("Download the CSV").decode("utf-8-sig")
        row = next(csv.DictReader(io.StringIO(table)))
        assert (row["name"], row["throws"], row["vote: mine 1"]) == (f"'{NAME}", "6", "This") and key not in table
        teacher.press("Delete the class")
        first.see("The class has ended")
        assert [path.name for path in (tmp_path / "data").iterdir()] == ["teacher-key"]
        teacher.press("Undo: bring it back")
        first.press("Crossed")
        teacher.see("85 hits in 207 throws")
    for each in (teacher, *phones):
        each.context.close()
